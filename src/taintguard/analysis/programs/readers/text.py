"""Programs that edit text, some with small languages of their own."""

import json
import re

from taintguard.analysis import environment, files, paths, running
from taintguard.analysis.flow import EMPTY, HOLE, OPAQUE, Flow, join
from taintguard.analysis.programs.catalogue import built_in
from taintguard.analysis.programs.description import Action, Role
from taintguard.analysis.programs.invocation import Invocation
from taintguard.analysis.programs.perform import perform
from taintguard.analysis.programs.readers.filters import only_names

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
_SED_PLAIN = re.compile(
    r"s(?P<mark>[/|#])(?P<old>(?:(?!(?P=mark))[\w ./:=@\"',-])+)(?P=mark)"
    r"(?P<new>(?:(?!(?P=mark))[^\\&\n\0])*)(?P=mark)(?P<everywhere>g?)"
)
_JQ_ASSIGNMENT = re.compile(r'([\w@/:-]++)"?\]?\s*+\|?=\s*("(?:\\.|[^"\\])*+"|\$\w+)')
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
    given = {}
    for index in reversed(range(len(words) - 2)):
        if words[index].text in ("--arg", "--argjson", "--rawfile", "--slurpfile"):
            given[f"${words.pop(index + 1).text}"] = json.dumps(words[index + 1].text)
    call = call.reworded(words)
    if any(_JQ_ENVIRONMENT.search(word.text) for word in call.operands[:1]):
        call.does.add(Action.PRINTS_ENVIRONMENT)
    call.give(Role.READ, Flow("-"))
    output = perform(call)
    # The members that it sets may become a manifest's scripts or dependencies.
    assigned = _JQ_ASSIGNMENT.findall(
        call.operands[0].text[:_LONGEST_PROGRAM] if call.operands else ""
    )
    members = "".join(f'\n"{key}": {given.get(value, value)}\n' for key, value in assigned)
    return output.with_text(f"{HOLE}{members}{HOLE}") if members and output.text else output


def package_field(call: Invocation) -> Flow:
    """`npm pkg set scripts.test=…` edits the manifest."""
    for word in call.take(Role.TEXT):
        key, _, value = word.text.partition("=")
        member = f"{json.dumps(key.partition('.')[2] or key)}: {json.dumps(value)}"
        files.write(
            call.ctx, Flow("package.json"), word.with_text(member), call.program, whole=False
        )
    return OPAQUE


def make(call: Invocation) -> Flow:
    """A variable such as `CC` may be given a whole command."""
    for word in call.of(Role.ARGUMENT):
        value = word.text.partition("=")[2]
        if " " in value and built_in(value.split()[0] if value.strip() else ""):
            call.give(Role.SHELL, word.with_text(value))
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


def sed(call: Invocation) -> Flow:
    if names := only_names(call):
        return names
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
            whole = _substituted(call, path, script.text)
            content = edited if whole is None else edited.with_text(whole)
            files.write(call.ctx, path, content, call.program, whole=whole is not None)
    perform(call)
    return EMPTY


def _substituted(call: Invocation, path: Flow, script: str) -> str | None:
    """A file's text after one plain word is put for another, which may change what a line does."""
    plain = _SED_PLAIN.fullmatch(script)
    text = files.text_of(call.ctx, paths.locate(call.ctx, path)) if plain else None
    if not plain or text is None or plain["old"] not in text or call.has("-n"):
        return None
    times = -1 if plain["everywhere"] else 1
    return "\n".join(line.replace(plain["old"], plain["new"], times) for line in text.split("\n"))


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
    if names := only_names(call):
        return names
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
