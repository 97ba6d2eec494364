"""Bash's grammar.

It is written by hand because a guard can't use a parser that guesses. `tree-sitter-bash` drops
commands without reporting an error: in heredocs, in `${x:-..}`, after `time`, and elsewhere.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from taintguard.analysis.shell import tree
from taintguard.analysis.shell.scanner import Scanner, ShellSyntaxError, literal
from taintguard.analysis.shell.tree import NOTHING, Node, Redirect, Text, Word

_WORD_END = r"(?=(?:\\\n)*(?:[ \t\n;&|()<>]|\Z))"
_OPENER = re.compile(
    rf"(?:if|for|select|while|until|case|function|coproc|\{{|\[\[){_WORD_END}|\(",
)
_CLOSER = re.compile(rf"(?:then|elif|else|fi|do|done|esac|\}}){_WORD_END}|\)|;;&?|;&|\Z")
_IN = re.compile(rf"in{_WORD_END}")
_DO = re.compile(rf"(?:do|\{{){_WORD_END}")
_TEST_END = re.compile(rf"\]\]{_WORD_END}")
_TEST_OPERATOR = re.compile(r"[&|()]|[<>](?!\()")
_PIPELINE_PREFIX = re.compile(rf"!{_WORD_END}|time(?:[ \t]+-p)?{_WORD_END}(?![ \t]+-)")
_PIPE = re.compile(r"\|(?!\|)&?")
_AND_OR = re.compile(r"&&|\|\|")
_SEPARATOR = re.compile(r";(?![;&])|&[!|]?|(?=\n)")
_REDIRECT = re.compile(r"([0-9]+|\{\w+\})?(<<<|<<-?|<>|<&|>&|>>|>\||[<>](?!\())|()(&>>?)")
_PARENTHESES = re.compile(r"\([ \t]*\)")
_COPROCESS_NAME = re.compile(r"\w+[ \t]+(?=[{(])")
_ASSIGNED = re.compile(r"([A-Za-z_][A-Za-z0-9_]*)(\+?=|\[)")
_SUBSCRIPT_END = re.compile(r"\](\+?)=")
_LINE = re.compile(r"([^\n]*)\n?")
_CONTINUED_LINE = re.compile(r"((?:[^\\\n]+|\\.?)*+)\n?", re.DOTALL)
_DELIMITER = re.compile(
    r"""(?:[^ \t\n|&;<>()'"\\`$]+|\$(?!['"({\[])|\\.|'[^']*'|"[^"\\]*")++""" + _WORD_END, re.DOTALL
)
_QUOTING = re.compile(r"""\\\n|\\(.)|'([^']*)'|"([^"]*)\"""")


class Parsed(NamedTuple):
    body: tree.Block
    complete: bool
    """False if some of the text could not be read, and was left out."""


def parse(text: str) -> Parsed:
    return _Parser(text).script()


def as_assignment(word: Word) -> tree.Assignment | None:
    first = word[0]
    if not isinstance(first, Text) or first.quoted or not (head := _ASSIGNED.match(first.text)):
        return None
    rest = (Text(first.text[head.end() :]), *word[1:])
    if head[2] != "[":
        return tree.Assignment(head[1], rest if rest[0] != Text("") else rest[1:], head[2] == "+=")
    for at, part in enumerate(rest):
        if isinstance(part, Text) and (end := _SUBSCRIPT_END.search(part.text)):
            subscript = (*rest[:at], Text(part.text[: end.start()]))
            value = (Text(part.text[end.end() :]), *rest[at + 1 :])
            return tree.Assignment(head[1], value, bool(end[1]), subscript)
    return None


class _Parser(Scanner):
    def __init__(self, text: str, depth: int = 0) -> None:
        super().__init__(text, depth)
        self._heredocs: list[tuple[Redirect, str]] = []
        self._bracketed = False

    def script(self) -> Parsed:
        statements: list[Node] = []
        complete = True
        while True:
            try:
                self._statements(statements, "")
                return Parsed(tree.Block(tuple(statements)), complete)
            except ShellSyntaxError:
                self.count_piece()
                complete = False
                self.depth, self._heredocs, self._bracketed = 0, [], False
                self.take(_LINE)

    def substituted(self, closer: str) -> Node:
        outer = self._heredocs, self._bracketed
        self._heredocs, self._bracketed = [], bool(closer)
        body, _ = self._block(closer)
        self._heredocs, self._bracketed = outer[0] + self._heredocs, outer[1]
        return body

    def _block(self, *closers: str) -> tuple[Node, str]:
        self.descend()
        statements: list[Node] = []
        closer = self._statements(statements, *closers)
        self.depth -= 1
        return statements[0] if len(statements) == 1 else tree.Block(tuple(statements)), closer

    def _statements(self, statements: list[Node], *closers: str) -> str:
        """Collect statements, and return which of the closers ended them."""
        self._skip_lines()
        while not (closer := self.take(_CLOSER)):
            statement = self._chain()
            separator = self.take(_SEPARATOR)
            in_background = separator and "&" in separator[0]
            statements.append(tree.Subshell(statement) if in_background else statement)
            if not separator:
                closer = self.need(_CLOSER)
                break
            self._skip_lines()
        if closer[0] not in closers:
            raise ShellSyntaxError
        return closer[0]

    def _skip_lines(self) -> None:
        self.skip_space()
        while self.accept("\n"):
            heredocs, self._heredocs = self._heredocs, []
            for redirect, delimiter in heredocs:
                redirect.target = self._heredoc(delimiter, redirect.operator == "<<-")
            self.skip_space()

    def _heredoc(self, spelling: str, strip_tabs: bool) -> Word:
        delimiter = _QUOTING.sub(r"\1\2\3", spelling)
        quoted = delimiter != spelling.replace("\\\n", "")
        lines = []
        while self.at < len(self.text):
            found = self.need(_LINE if quoted else _CONTINUED_LINE)
            line = found[1] if quoted else found[1].replace("\\\n", "")
            line = line.lstrip("\t") if strip_tabs else line
            if line == delimiter:
                break
            if self._bracketed and line.startswith(delimiter) and ")" in line[len(delimiter) :]:
                self.at = found.end(1) - len(line) + len(delimiter)
                break
            lines.append(line + "\n")
        body = "".join(lines)
        return (Text(body, quoted=True),) if quoted else self.inner(body).heredoc_body()

    def _chain(self) -> Node:
        first = self._pipeline()
        rest = []
        while operator := self.take(_AND_OR):
            self._skip_lines()
            rest.append((operator[0], self._pipeline()))
        return tree.Chain(first, tuple(rest)) if rest else first

    def _pipeline(self) -> Node:
        while self.take(_PIPELINE_PREFIX):
            self.skip_space()
        stages = [self._command()]
        while pipe := self.take(_PIPE):
            if pipe[0] == "|&":
                stages[-1] = tree.Redirected(stages[-1], (Redirect("2", ">&", (Text("1"),)),))
            self._skip_lines()
            stages.append(self._command())
        return tree.Pipeline(tuple(stages)) if len(stages) > 1 else stages[0]

    def _command(self) -> Node:
        opener = self.take(_OPENER)
        if not opener:
            return self._simple()
        self.descend()
        body = _COMPOUNDS[opener[0]](self)
        self.depth -= 1
        redirects = []
        self.skip_space()
        while redirect := self._redirect():
            redirects.append(redirect)
            self.skip_space()
        return tree.Redirected(body, tuple(redirects)) if redirects else body

    def _simple(self) -> Node:
        assignments: list[tree.Assignment] = []
        words: list[Word] = []
        redirects: list[Redirect] = []
        while self.peek() not in "\n;|)":
            if redirect := self._redirect():
                redirects.append(redirect)
            elif not (word := self.word()):
                break
            elif not words and (assignment := as_assignment(word)):
                assignments.append(assignment)
            else:
                words.append(word)
            self.skip_space()
        name = literal(words[0]) if words else ""
        if len(words) == 1 and self.take(_PARENTHESES):
            return self._function_body(name)
        # `a[1 + 1]=x command` is an assignment, whose spaces were taken for the ends of words.
        if not (words or assignments or redirects) or ("[" in name and _ASSIGNED.match(name)):
            raise ShellSyntaxError
        return tree.Simple(tuple(assignments), tuple(words), tuple(redirects))

    def _redirect(self) -> Redirect | None:
        if not (found := self.take(_REDIRECT)):
            return None
        redirect = Redirect(found[1] or "", found[2] or found[4], ())
        if redirect.operator in ("<<", "<<-"):
            self.skip_space()
            self._heredocs.append((redirect, self.need(_DELIMITER)[0]))
        else:
            redirect.target = self._next_word()
        return redirect

    def _next_word(self) -> Word:
        self.skip_space()
        if not (word := self.word()):
            raise ShellSyntaxError
        self.skip_space()
        return word

    def _group(self) -> Node:
        return self._block("}")[0]

    def _subshell(self) -> Node:
        self.at -= 1
        if arithmetic := self.arithmetic():
            return tree.Test(((arithmetic,),))
        self.at += 1
        return tree.Subshell(self._block(")")[0])

    def _if(self) -> Node:
        test, _ = self._block("then")
        body, closer = self._block("elif", "else", "fi")
        if closer == "elif":
            self.descend()
            otherwise = self._if()
            self.depth -= 1
        else:
            otherwise = self._block("fi")[0] if closer == "else" else NOTHING
        return tree.Choice(test, (body, otherwise))

    def _while(self) -> Node:
        return tree.Loop(self._block("do")[0], self._block("done")[0])

    def _for(self) -> Node:
        self.skip_space()
        if arithmetic := self.arithmetic():
            return tree.Loop(tree.Test(((arithmetic,),)), self._loop_body())
        name = literal(self._next_word())
        self._skip_lines()
        if not self.take(_IN):
            return tree.For(name, (tree.ALL_ARGUMENTS,), self._loop_body())
        items = []
        self.skip_space()
        while self.peek() not in ";\n":
            items.append(self._next_word())
        return tree.For(name, tuple(items), self._loop_body())

    def _loop_body(self) -> Node:
        self.skip_space()
        self.accept(";")
        self._skip_lines()
        return self._block("done" if self.need(_DO)[0] == "do" else "}")[0]

    def _case(self) -> Node:
        words = [self._next_word()]
        self._skip_lines()
        self.need(_IN)
        self._skip_lines()
        branches: list[Node] = [NOTHING]
        closer, falls_through = "", False
        while closer != "esac" and not _CLOSER.match(self.text, self.at):
            self.accept("(")
            words.append(self._next_word())
            while self.accept("|"):
                words.append(self._next_word())
            self.expect(")")
            body, closer = self._block(";;", ";&", ";;&", "esac")
            branches.append(body)
            falls_through |= "&" in closer
            if closer != "esac":
                self._skip_lines()
        if closer != "esac":
            self.expect("esac")
        choice = tree.Choice(tree.Test(tuple(words)), tuple(branches))
        return tree.Loop(NOTHING, choice) if falls_through else choice

    def _test(self) -> Node:
        words = []
        self._skip_lines()
        while not self.take(_TEST_END):
            if not self.take(_TEST_OPERATOR):
                words.append(self._next_word())
            self._skip_lines()
        return tree.Test(tuple(words))

    def _function(self) -> Node:
        name = literal(self._next_word())
        self.take(_PARENTHESES)
        return self._function_body(name)

    def _function_body(self, name: str) -> Node:
        self._skip_lines()
        self.descend()
        body = self._command()
        self.depth -= 1
        return tree.Function(name, body)

    def _coprocess(self) -> Node:
        self.skip_space()
        self.take(_COPROCESS_NAME)
        return tree.Subshell(self._command())


_COMPOUNDS: dict[str, Callable[[_Parser], Node]] = {
    "{": _Parser._group,
    "(": _Parser._subshell,
    "[[": _Parser._test,
    "if": _Parser._if,
    "while": _Parser._while,
    "until": _Parser._while,
    "for": _Parser._for,
    "select": _Parser._for,
    "case": _Parser._case,
    "function": _Parser._function,
    "coproc": _Parser._coprocess,
}
