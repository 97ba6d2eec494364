"""Programs that search or edit text, some with small languages of their own."""

from __future__ import annotations

import posixpath
import re
from fnmatch import fnmatchcase

from taintguard.analysis import environment, files, paths, running
from taintguard.analysis.flow import EMPTY, HOLE, OPAQUE, Flow, join
from taintguard.analysis.programs.description import Action, Role
from taintguard.analysis.programs.invocation import Invocation
from taintguard.analysis.programs.perform import perform

_SED_ADDRESS = r"(?:\d+(?:~\d+)?|\$|[+~]\d+|\0|/(?:\\.|[^/\\\n])*+/[IM]*|\\(?P<{0}>.).*?(?P={0}))"
_SED_PART = r"(?:\\.|(?!(?P=mark))[^\\])*+"
_SED_PATTERN = r"(?:\\.|\[\^?[^\]\n]{1,80}\]|(?!(?P=mark))[^\\])*+"
_SED_COMMAND = re.compile(
    rf"""[\s;]*+(?:{_SED_ADDRESS.format("first")}(?:\s*,\s*{_SED_ADDRESS.format("last")})?)?[\s!]*+(?:
        [sy](?P<mark>[^\\\n]){_SED_PATTERN}(?P=mark)
        (?P<new>{_SED_PART})(?P=mark)(?P<flags>[\dgpiImMe]*)
      | (?P<letter>[rRwWe])[ \t]*(?P<operand>[^\n]*)
      | [aic](?P<added>(?:\\.|[^\\\n])*+)
      | \#[^\n]* | [:btTv][^;\n]* | [qQlL][ \d]* | [{{}}=dDgGhHnNpPxzF] | \Z
    )""",
    re.VERBOSE | re.DOTALL,
)
_AWK_STRING = r'"(?:\\.|[^"\\\n])*+"'
_AWK_LITERAL = re.compile(rf"{_AWK_STRING}|(?:^|(?<=[\s~(,!{{}};&|]))/(?:\\.|[^/\\\n\"])++/|#.*")
_AWK_REACH = re.compile(
    r"""\bsystem\s*\(\s*(?P<system>"\d+"(?=\s*\)))?
      | (?P<piped_from>(?<![\w")]\ )"\d+")?\s*(?<!\|)\|&?\s*getline
      | (?<!\|)\|(?!\|)&?\s*(?P<piped_to>"\d+"(?=\s*(?:[;})]|$)))?
      | \bgetline\b[^<;}\n)]*<\s*(?P<read>"\d+")?
      | \bprintf?\b(?:[^;}\n>()|]|\([^()]*\))*+(?P<arrow>>>?)\s*(?P<written>"\d+")?
      | \bENVIRON\b(?:\[(?P<variable>"\d+")\])? | @load | @include""",
    re.VERBOSE | re.MULTILINE,
)
_JQ_ENVIRONMENT = re.compile(r"\$ENV\b|(?<![\w.$/\"-])env\b(?![/:-])")
_PATCHED_FILE = re.compile(r"^\+\+\+ (?:b/)?([^\t\n]+)", re.MULTILINE)
_PERL_FILTER = re.compile(
    r"""(?:\s*(?:s(?P<mark>[/|#!~,])(?:(?:\\.|(?!(?P=mark))[^\\])*+(?P=mark)){2}[gimsx]*|print)
        (?:\s+(?:if|unless)\s+/(?:\\.|[^/\\])*+/i?)?\s*;?)++""",
    re.VERBOSE | re.DOTALL,
)
_PERL_EVALUATES = re.compile(r"[@$]\s*\{(?!\d+\})|[@$]\w+(?:->)?[\[{]|\(\?\??\{|\(\*\{|\0")
_LONGEST_PROGRAM = 10_000
_AWK_NUMBERED = re.compile(r'"(\d+)"')


def echo(call: Invocation) -> Flow:
    said = join(call.words, " ")
    is_plain = call.program == "echo" and not said.text.startswith("-") and "\\" not in said.text
    return said.with_text(said.text + "\n") if is_plain else said.blurred()


def jq(call: Invocation) -> Flow:
    """`--arg` and its kin take a name and then a value."""
    words = list(call.words)
    for index in reversed(range(len(words) - 1)):
        if words[index].text in ("--arg", "--argjson", "--rawfile", "--slurpfile"):
            del words[index + 1]
    call = call.reworded(words)
    if any(_JQ_ENVIRONMENT.search(word.text) for word in call.operands[:1]):
        call.does.add(Action.PRINTS_ENVIRONMENT)
    call.give(Role.READ, Flow("-"))
    return perform(call)


def perl(call: Invocation) -> Flow:
    """A line that only substitutes or prints is an edit or a filter, like sed's."""
    code = join(call.of(Role.CODE), ";")
    is_plain = len(code.text) < _LONGEST_PROGRAM and _PERL_FILTER.fullmatch(code.text)
    if not is_plain or _PERL_EVALUATES.search(code.text) or call.has("-M", "-m"):
        return perform(call)
    call.take(Role.CODE)
    call.does.discard(Action.INTERPRETS)
    call.give(Role.TEXT, code)
    if call.has("-i"):
        call.give(Role.EDIT, *call.take(Role.READ))
    return perform(call)


def patch(call: Invocation) -> Flow:
    """Each file that a patch names is edited with the lines that it adds."""
    diff = join([_file(call, each) for each in call.take(Role.READ)] or [call.stdin], "\n")
    if Action.DRY_RUN in call.does:
        return OPAQUE
    sections = _PATCHED_FILE.split(diff.text)
    for name, hunks in zip(sections[1::2], sections[2::2], strict=True):
        added = "\n".join(line[1:] for line in hunks.splitlines() if line.startswith("+"))
        files.write(call.ctx, Flow(name), diff.with_text(added), call.program, whole=False)
    if diff.download:
        running.run_download(call.ctx, diff, call.program)
    call.stdin = EMPTY
    return perform(call)


def search(call: Invocation) -> Flow:
    """A search through a folder is an ordinary read, unless it is aimed at secret files."""
    folders = list(call.of(Role.READ))
    if Action.RECURSIVE in call.does:
        located = (paths.locate(call.ctx, folder) for folder in folders)
        if not any(paths.Place.HOLDS_SECRETS in paths.places(call.ctx, each) for each in located):
            call.does.remove(Action.RECURSIVE)
        if not folders and call.stdin == EMPTY:
            call.give(Role.READ, Flow("."))
        for pattern in call.option("--include", "-g", "--glob", "--iglob"):
            for folder in folders or [Flow(".")]:
                call.give(Role.READ, *secret_files_like(call, folder, pattern.text))
    call.take(Role.TEXT)
    return perform(call)


def secret_files_like(call: Invocation, folder: Flow, pattern: str) -> list[Flow]:
    """The secret files that a name pattern is aimed at, below a folder."""
    pattern = posixpath.basename(pattern)
    names = (pattern.replace("*", ""), pattern.replace("*", "x"))
    aimed = [name for name in names if name and paths.is_secret_file(f"{folder.text}/{name}")]
    if not aimed and pattern.strip("*") and fnmatchcase(".env", pattern):
        aimed = [".env"]
    return [folder.with_text(f"{folder.text}/{name}") for name in aimed[:1]]


def sed(call: Invocation) -> Flow:
    scripts = call.take(Role.CODE)
    if scripts and not scripts[0].text and call.of(Role.READ):
        # BSD's `-i ''` takes an empty suffix first.
        scripts = scripts[1:] or [call.values[Role.READ].pop(0)]
    script = join([*scripts, *(_file(call, each) for each in call.take(Role.SCRIPT))], "\n")
    new_text = _read_sed(call, script)
    if not call.has("-i", "--in-place", "-I"):
        call.give(Role.TEXT, new_text)
        return perform(call)
    for path in call.take(Role.READ):
        if path.text:
            old = files.read(call.ctx, path, call.program)
            edited = join([new_text, old.with_text("")])._replace(read=False)
            files.write(call.ctx, path, edited, call.program, whole=False)
    perform(call)
    return EMPTY


def _read_sed(call: Invocation, script: Flow) -> Flow:
    """Give roles to what a sed script reads, writes and runs. Returns the text that it adds."""
    added, position = [], 0
    while position < len(script.text):
        call.ctx.step()
        command = _SED_COMMAND.match(script.text, position)
        if command is None or "e" in (command["flags"] or ""):
            call.ctx.unknown(call.program, script)
            break
        position = command.end()
        added.append(command["new"] or (command["added"] or "").lstrip("\\ \n"))
        operand = script.with_text(command["operand"] or HOLE)
        if command["letter"] == "e":
            call.give(Role.SHELL, operand)
        elif command["letter"] in ("r", "R"):
            script = join([script, _file(call, operand).with_text("")])
        elif command["letter"]:
            files.write(call.ctx, operand, _all_input(call), call.program)
    return script.with_text("\n".join(filter(None, added)).replace("\\n", "\n"))


def awk(call: Invocation) -> Flow:
    sources = [*call.take(Role.CODE), *(_file(call, each) for each in call.take(Role.SCRIPT))]
    program = join(sources, "\n")
    for word in call.take(Role.READ):
        call.give(Role.TEXT if re.match(r"\w+=", word.text) else Role.READ, word)
    strings: list[str] = []

    def number(literal: re.Match[str]) -> str:
        strings.append(literal[0][1:-1].replace('\\"', '"'))
        return f'"{len(strings) - 1}"' if literal[0].startswith('"') else " "

    call.give(Role.TEXT, program)
    is_hidden = not program.text.strip(HOLE) and not call.has("-f", "--file")
    is_foreign = program.download or program.decoded
    if is_hidden or is_foreign or "/inet" in program.text or len(program.text) > _LONGEST_PROGRAM:
        return join([call.run_code("awk", program.blurred()), perform(call)])
    for reach in _AWK_REACH.finditer(_AWK_LITERAL.sub(number, program.text)):
        literal = _AWK_NUMBERED.fullmatch(reach[reach.lastgroup or 0])
        operand = program.with_text(strings[int(literal[1])] if literal else HOLE)
        call.give(Role.TEXT, _reach_from_awk(call, reach, operand))
    return perform(call)


def _reach_from_awk(call: Invocation, reach: re.Match[str], operand: Flow) -> Flow:
    ctx, via = call.ctx, call.program
    if reach[0].startswith("ENVIRON"):
        if operand.exact:
            return call.env.get(operand.text) or environment.variable(ctx, operand.text)
        return environment.whole_environment()
    if reach["arrow"]:
        if operand.text not in ("/dev/stderr", "/dev/stdout"):
            files.write(ctx, operand, _all_input(call), via, append=reach["arrow"] == ">>")
        return EMPTY
    if reach[0].startswith("getline"):
        return files.read(ctx, operand, via)
    call.stdin = _all_input(call)
    return call.run_code("shell", operand)


def _all_input(call: Invocation) -> Flow:
    return join([call.stdin, *(_file(call, each) for each in call.of(Role.READ))]).blurred()


def _file(call: Invocation, path: Flow) -> Flow:
    return call.stdin if path.text == "-" else files.read(call.ctx, path, call.program)
