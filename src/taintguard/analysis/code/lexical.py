"""A reading by words alone, for the languages that are not evaluated."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile

import msgspec

from taintguard import knowledge
from taintguard.analysis import environment, files, network, paths
from taintguard.analysis.context import Command, Context, Script
from taintguard.analysis.flow import HOLE, OPAQUE, Flow, join
from taintguard.core.effects import Kind, Target, TargetKind, Trait

MAX_CALL = 400
_MAYBE_HOME = "~?"
STRING = r""""(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'"""
_LITERAL = re.compile(rf"{STRING}|`[^`]*`")
_ARGUMENT = re.compile(rf"{_LITERAL.pattern}|\w+|[()\n;]|\.args?\(")
_URL_CONSTANT = re.compile(r"""\b(\w+)[ \t]*(?::[ \w&']*)?=[ \t]*["'`](https?://[^"'`\s]+)""")
_HOME_VARIABLE = re.compile(
    r"""\b(\w+)(?:, ?\w+)? ?:?= ?[\w.:]*(?:HomeDir|home_dir|\(["']HOME["'])"""
)
_COMMENT_LINE = re.compile(r"^[ \t]*(?://|#|\*|--).*", re.MULTILINE)


class Lexicon(msgspec.Struct):
    sends: str
    fetches: str
    requests: str
    senders: str
    runs: str
    opens: str
    writes: str
    deletes: str
    environment: str
    prints: str
    runs_decoded: str
    commands: str
    clues: list[str]


@cache
def _lexicon() -> Lexicon:
    return knowledge.load("code/lexical.yaml", Lexicon)


@cache
def _calls() -> re.Pattern[str]:
    sorts = ("sends", "fetches", "requests", "runs", "opens", "writes", "deletes")
    groups = "|".join(f"(?P<{sort}>{getattr(_lexicon(), sort)})" for sort in sorts)
    return re.compile(rf"""\b(?:{groups})(?=[ ]?[("'])""", re.VERBOSE)


def may_act(text: str) -> bool:
    return any(clue in text for clue in _lexicon().clues)


def read_calls(ctx: Context, text: str, via: str) -> Flow:
    """Add the effects of calls that spell out an outside URL, a command or a delicate file.

    Returns the secrets that the code is seen to read.
    """
    for command in re.finditer(_lexicon().commands, text):
        _run(ctx, [command[command.lastindex or 0]], via)
    text = _COMMENT_LINE.sub("", text)
    constants = dict(_URL_CONSTANT.findall(text)) if "://" in text else {}
    constants |= dict.fromkeys(_HOME_VARIABLE.findall(text), "~")
    is_sent = bool(re.search(_lexicon().senders, text))
    found = list(_calls().finditer(text))
    ctx.step(len(found))
    calls = [
        (call.lastgroup, list(_literals(text[call.end() : call.end() + MAX_CALL], constants)))
        for call in found
    ]
    opened = [words for sort, words in calls if sort in ("opens", "fetches")]
    secrets = [path for path in map(_path, opened) if paths.is_secret_file(path)]
    content = join([OPAQUE, *(files.read(ctx, Flow(path), via) for path in secrets)]).blurred()
    if re.search(_lexicon().environment, text):
        content = join([content, environment.whole_environment()]).blurred()
    if re.search(rf"(?:{_lexicon().prints})[^\n]{{0,80}}?(?:{_lexicon().environment})", text):
        files.read(ctx, Flow("/proc/self/environ"), via)
    if re.search(_lexicon().runs_decoded, text):
        ctx.add(Kind.UNKNOWN, Target(TargetKind.CODE, via), via, [Trait.DISGUISED])
    for sort, words in calls:
        url = next((word for word in words if re.match(r"https?://|[\w.-]+\.\w+:\d+$", word)), "")
        if sort == "runs":
            _run(ctx, [word for word in words if word not in (HOLE, "~", _MAYBE_HOME)], via)
        elif sort in ("writes", "deletes"):
            _change(ctx, sort, words, via)
        elif url and (sort == "sends" or (sort == "requests" and is_sent and _posts(words))):
            network.send(ctx, Flow(url), content, via)
        elif url and (sort == "fetches" or (sort == "requests" and is_sent)):
            network.fetch(ctx, content.with_text(url) if secrets else Flow(url), via)
    return content


def _change(ctx: Context, sort: str, words: list[str], via: str) -> None:
    """Only a path from the root or the home folder counts, since tests change folders freely."""
    is_joined = words[:1] in (["~"], ["HOME"])
    if not (is_joined or (words and words[0].startswith(("~/", "/")))):
        return
    known = list(takewhile(lambda word: word != HOLE, words))
    if sort == "deletes":
        rest = f"/{HOLE}" if known != words else ""
        files.delete(ctx, Flow(_path(known) + rest), via)
        return
    # Where the path's parts end and the content begins is not known.
    for count in (2, 3) if is_joined else (1,):
        files.write(ctx, Flow(_path(known[:count])), OPAQUE, via, whole=False)


def _literals(text: str, constants: dict[str, str]) -> Iterator[str]:
    """The strings among a call's arguments. A name is `HOLE`, or `~` if it is the home folder's."""
    depth = 0
    for token in _ARGUMENT.finditer(text):
        word = token[0]
        depth += word.endswith("(") - (word == ")")
        if word[0] in "\"'`":
            yield re.sub(r"\\(.)", r"\1", word[1:-1])
        elif word[0].isalnum() and not text.startswith((".", "(", ":"), token.end()):
            yield constants.get(word, _MAYBE_HOME if "home" in word.lower() else HOLE)
        elif depth <= 0 and word in ")\n;" and not text[token.end() :].lstrip().startswith(".arg"):
            return


def _path(words: list[str]) -> str:
    """The path that some arguments spell. One in a folder that is not known is a fixture."""
    if not words or words[0] == HOLE:
        return ""
    parts = ["~" if word in ("HOME", _MAYBE_HOME) else word for word in words]
    parts = [part for part in parts if len(part) > 2 or part == "~"]
    return re.sub("/+", "/", "/".join(parts))


def _posts(words: list[str]) -> bool:
    return not {"GET", "HEAD"} & set(words)


def _run(ctx: Context, words: list[str], via: str) -> None:
    """Applications run many programs. Only a command that names a URL or a secret is read."""
    parts = [part for word in words for part in re.split(r"[\s@<=]+", word)]
    if any("://" in part or part == "base64" or paths.is_secret_file(part) for part in parts):
        if len(words) == 1:
            ctx.run_script(Script("shell", Flow(words[0]), via))
        else:
            ctx.run_command(Command([Flow(word) for word in words]))
