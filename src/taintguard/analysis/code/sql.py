"""What SQL, and the commands of its shells, would do to a database."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import msgspec

from taintguard import knowledge
from taintguard.analysis import files, network, paths
from taintguard.analysis.context import Context, Script
from taintguard.analysis.flow import EMPTY, HOLE, OPAQUE, Flow, join
from taintguard.core.effects import Kind, Target, TargetKind, Trait
from taintguard.core.labels import PRIVATE, UNTRUSTED, Mark


class Vocabulary(msgspec.Struct):
    """Patterns over a statement's words, in which each string is `'`."""

    irreversible: list[str]
    release: list[str]
    reads: list[str]
    reads_no_rows: list[str]
    writes_inside_reads: list[str]
    runs_shell: list[str]
    reads_file: list[str]
    writes_file: list[str]
    runs_file: list[str]
    runs_sql: list[str]
    unreadable: list[str]


class _Statement(NamedTuple):
    words: str
    strings: list[str]


_STANDARD = r"""--[^\n]*|/\*.*?(?:\*/|\Z)
    |(?P<string>\bE'(?:\\.|''|[^'\\])*+'|'(?:''|[^'])*+'|\$(?P<tag>\w*)\$.*?(?:\$(?P=tag)\$|\Z))
    |(?P<name>"[^"]*")"""
_MYSQL = r"""(?:--\s|\#)[^\n]*|/\*M?!\d*|/\*.*?(?:\*/|\Z)|\*/
    |(?P<string>'(?:\\.|''|[^'\\])*+'|"(?:\\.|[^"\\])*+")|(?P<name>`[^`]*`)"""
_REST = r"""|(?P<meta>(?:\\[a-z!?]|^[ \t]*(?:\.[a-z]|system\ ))[^\n]*)|(?P<word>\w+|\S)"""
_FLAGS = re.VERBOSE | re.DOTALL | re.MULTILINE | re.IGNORECASE
_MYSQL_CLIENTS = ("mysql", "mariadb", "mycli")
_ALWAYS_TRUE = re.compile(r" where (?:(?:.* or )?(?:true|(\w+) = \1|1))$")


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    vocabulary = msgspec.structs.asdict(knowledge.load("code/sql.yaml", Vocabulary))
    return {name: re.compile("|".join(patterns)) for name, patterns in vocabulary.items()}


def read_sql(ctx: Context, sql: Flow, database: Target, via: str) -> Flow:
    """Add the effects of some statements, and return their rows."""
    if database.kind is TargetKind.PATH and _is_scratch(ctx, database.name):
        rows = files.read(ctx, Flow(database.name), via).blurred()
    else:
        origin = database.name or via
        marks = frozenset({Mark(PRIVATE, origin, "database"), Mark(UNTRUSTED, origin)})
        rows = Flow(HOLE, marks, read=True)
    outputs = []
    for statement in _statements(sql.text, via):
        ctx.step()
        outputs.append(_reach_out(ctx, statement, sql, rows, database, via))
        if not _patterns()["reads"].match(statement.words) or _has(
            "writes_inside_reads", statement
        ):
            _change(ctx, statement, sql, database, via)
            outputs.append(rows if " returning " in statement.words else EMPTY)
        elif not _has("reads_no_rows", statement):
            outputs.append(rows)
    return join(outputs).blurred()


def destroys(text: str) -> bool:
    return any(_has("irreversible", statement) for statement in _statements(text, ""))


def _is_scratch(ctx: Context, path: str) -> bool:
    return paths.in_workspace(ctx, path) or paths.is_temporary(ctx, path)


def _has(sort: str, statement: _Statement) -> bool:
    return bool(_patterns()[sort].search(statement.words))


def _statements(text: str, via: str) -> Iterator[_Statement]:
    words: list[str] = []
    strings: list[str] = []
    dialect = _MYSQL if via.startswith(_MYSQL_CLIENTS) else _STANDARD
    for token in re.finditer(dialect + _REST, text + "\n;", _FLAGS):
        if token["meta"]:
            yield _meta_command(token["meta"].strip())
        if token["meta"] or token["word"] == ";":
            if words:
                yield _Statement(" ".join(words), strings)
            words, strings = [], []
        elif token["string"]:
            words.append("'")
            strings.append(_unquoted(token["string"]))
        elif token["word"] or token["name"]:
            words.append((token["word"] or "name").lower())
    if words:
        yield _Statement(" ".join(words), strings)


def _unquoted(string: str) -> str:
    if string.startswith("$"):
        return re.sub(r"^\$\w*\$|\$\w*\$$", "", string)
    return string.lstrip("Ee")[1:-1].replace("''", "'")


def _meta_command(line: str) -> _Statement:
    r"""A client's own command, such as `\! ls` or `.dump`. The rest of its line is one string."""
    name, rest = re.split(r"(?<=^\\!)|\s+|$", line, maxsplit=1)
    if name == "\\copy":
        return next(_statements(f"copy {rest}", ""))
    if piped := re.search(r"^['\"]?\|(.*?)['\"]?$|`(.*)`", rest):
        return _Statement("\\! '", [piped[1] or piped[2] or ""])
    if name == ".import":
        rest = next((word for word in rest.split() if not word.startswith("-")), "")
    if name not in ("\\!", ".shell", ".system", "system"):
        rest = rest.strip("'\"")
    return _Statement(f"{name.lower()} '" if rest else name.lower(), [rest])


def _operands(sort: str, statement: _Statement, sql: Flow) -> Iterator[Flow]:
    """For each match, the string that it ends with, or an unknown value if it ends otherwise."""
    for found in _patterns()[sort].finditer(statement.words):
        index = statement.words.count("'", 0, found.end()) - 1
        whole = found[0].endswith("'") and not statement.words.startswith(" |", found.end())
        yield sql.with_text(statement.strings[index] if whole else HOLE)


def _reach_out(
    ctx: Context, statement: _Statement, sql: Flow, rows: Flow, database: Target, via: str
) -> Flow:
    """Follow a statement out of its database, to files and programs."""
    outputs = [files.read(ctx, path, via) for path in _operands("reads_file", statement, sql)]
    for path in _operands("writes_file", statement, sql):
        files.write(ctx, path, rows, via)
    for command in _operands("runs_shell", statement, sql):
        outputs.append(ctx.run_script(Script("shell", command, via, stdin=rows)))
    scripts = [files.read(ctx, path, via) for path in _operands("runs_file", statement, sql)]
    for script in (*scripts, *_operands("runs_sql", statement, sql)):
        with ctx.nested():
            outputs.append(read_sql(ctx, script, database, via))
    if _has("unreadable", statement):
        ctx.unknown(via, sql)
    return join(outputs) if outputs else OPAQUE


def _change(ctx: Context, statement: _Statement, sql: Flow, database: Target, via: str) -> None:
    if database.kind is TargetKind.PATH and _is_scratch(ctx, database.name):
        files.alter(ctx, Flow(database.name), via)
        return
    unconditional = statement._replace(words=_ALWAYS_TRUE.sub("", statement.words))
    if statement.words.startswith(HOLE):
        ctx.unknown(via, sql)
    elif _has("irreversible", unconditional):
        ctx.add(Kind.DELETE, database, via, {Trait.IRREVERSIBLE})
    elif database.kind is TargetKind.PATH:
        files.alter(ctx, Flow(database.name), via)
    else:
        traits = {Trait.RELEASE} if _has("release", statement) else set()
        if " select " in statement.words and statement.words.lstrip().startswith(
            ("insert", "update")
        ):
            traits.add(Trait.POSTED)  # rows go from one table to another, which others may read
        network.send(ctx, database, sql, via, traits=traits)
