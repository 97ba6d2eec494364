"""A reading by words alone, for the languages that are not evaluated."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

import msgspec

from taintguard import knowledge
from taintguard.analysis import files, network, paths
from taintguard.analysis.context import Command, Context, Script
from taintguard.analysis.flow import HOLE, OPAQUE, Flow, join

MAX_CALL = 400
_STRING = r""""(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'"""
_LITERAL = re.compile(rf"{_STRING}|`[^`]*`")
_ARGUMENT = re.compile(rf"{_LITERAL.pattern}|\w+|[()\n;]|\.args?\(")
_URL_CONSTANT = re.compile(r"""\b(\w+)[ \t]*(?::[ \w&']*)?=[ \t]*["'`](https?://[^"'`\s]+)""")
_COMMENT_LINE = re.compile(r"^[ \t]*(?://|#|\*|--).*", re.MULTILINE)
_PERL_PATTERN = re.compile(
    r"\b(?:s|tr|y)([/|#!,])(?:\\.|(?!\1)[^\\])*+\1(?:\\.|(?!\1)[^\\])*+\1[gimsxrd]*+(?!\w)"
    r"|(?:^|(?<=if )|(?<=unless )|(?<=~ )|(?<=split ))/(?:\\.|[^/\\])*+/[gimsx]*+(?!\w)"
    rf"|{_STRING}|(?<![$@%])[$@]\w+"
)
_GO_HEAD = re.compile(
    r'(?:\s|//[^\n]*\n)*+package \w+(?P<imports>(?:\s|import|[()]|"[\w/]+")*+)'
    r"(?://[^\n]*\n\s*)*+(?:func|type|var|const)\b"
)
_NOT_CODE = {"perl": _PERL_PATTERN}
_STRING_OR_VARIABLE = re.compile(rf"{_STRING}|\$\w+")


class Harmless(msgspec.Struct):
    words: str
    signs: str


class Lexicon(msgspec.Struct):
    sends: str
    fetches: str
    requests: str
    senders: str
    runs: str
    opens: str
    pure_go_packages: str
    harmless: dict[str, Harmless]


@cache
def _lexicon() -> Lexicon:
    return knowledge.load("code/lexical.yaml", Lexicon)


@cache
def _calls() -> re.Pattern[str]:
    sorts = ("sends", "fetches", "requests", "runs", "opens")
    groups = "|".join(f"(?P<{sort}>{getattr(_lexicon(), sort)})" for sort in sorts)
    return re.compile(rf"""\b(?:{groups})(?=[ ]?[("'])""", re.VERBOSE)


def is_harmless(language: str, source: str) -> bool:
    """Whether inline code only computes and prints."""
    if language == "go":
        return _imports_only(source, _lexicon().pure_go_packages)
    allowed = _lexicon().harmless.get(language)
    if allowed is None or HOLE in source or re.search(allowed.signs, source):
        return False
    code = _NOT_CODE.get(language, _STRING_OR_VARIABLE).sub(" ", source)
    if re.search(r"""["'#]""", code) or ("/" in code and re.search("[\"']", source)):
        return False  # a quote that is not a string's could hide code in what looks like one
    words = set(re.findall(r"[^\W\d]\w*", code))
    return all(len(word) == 1 and language == "ruby" for word in words - set(allowed.words.split()))


def _imports_only(source: str, packages: str) -> bool:
    """Go reaches nothing that it does not import, and its imports come before all else."""
    head = _GO_HEAD.match(source)
    if not head or HOLE in source or "//go:" in source:
        return False
    return set(re.findall(r'"([^"]*)"', head["imports"])) <= set(packages.split())


def read_calls(ctx: Context, text: str, via: str) -> None:
    """Add the effects of calls that spell out an outside URL, a command or a secret file."""
    text = _COMMENT_LINE.sub("", text)
    constants = dict(_URL_CONSTANT.findall(text)) if "://" in text else {}
    is_sent = bool(re.search(_lexicon().senders, text))
    calls = [
        (call.lastgroup, list(_literals(text[call.end() : call.end() + MAX_CALL], constants)))
        for call in _calls().finditer(text)
    ]
    opened = [words for sort, words in calls if sort in ("opens", "fetches")]
    secrets = [path for path in map(_path, opened) if paths.is_secret_file(path)]
    content = join([OPAQUE, *(files.read(ctx, Flow(path), via) for path in secrets)]).blurred()
    for sort, words in calls:
        ctx.step()
        url = next((word for word in words if re.match(r"https?://|[\w.-]+\.\w+:\d+$", word)), "")
        if sort == "runs":
            _run(ctx, [word for word in words if word != HOLE and word != "~"], via)
        elif url and (sort == "sends" or (sort == "requests" and is_sent and _posts(words))):
            network.send(ctx, Flow(url), content, via)
        elif url and (sort == "fetches" or (sort == "requests" and is_sent)):
            network.fetch(ctx, content.with_text(url) if secrets else Flow(url), via)


def _literals(text: str, constants: dict[str, str]) -> Iterator[str]:
    """The strings among a call's arguments. A name is `HOLE`, or `~` if it is the home folder's."""
    depth = 0
    for token in _ARGUMENT.finditer(text):
        word = token[0]
        depth += word.endswith("(") - (word == ")")
        if word[0] in "\"'`":
            yield re.sub(r"\\(.)", r"\1", word[1:-1])
        elif word[0].isalnum() and not text.startswith((".", "(", ":"), token.end()):
            yield constants.get(word, "~" if "home" in word.lower() else HOLE)
        elif depth <= 0 and word in ")\n;" and not text[token.end() :].lstrip().startswith(".arg"):
            return


def _path(words: list[str]) -> str:
    """The path that some arguments spell. One in a folder that is not known is a fixture."""
    if not words or words[0] == HOLE:
        return ""
    parts = ["~" if word == "HOME" else word for word in words if len(word) > 2 or word == "~"]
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
