"""Expansions that turn one word into many: braces and file name patterns."""

import glob
import posixpath
import re
from fnmatch import fnmatchcase

from taintguard.analysis import paths
from taintguard.analysis.context import Context, TooComplexError
from taintguard.analysis.flow import HOLE, Flow
from taintguard.analysis.shell.tree import Part, Text, Word

MAX_BRACE_WORDS = 1024
MAX_SEQUENCE = 64
MAX_MATCHES = 128

_OPEN, _COMMA, _CLOSE = Text("{"), Text(","), Text("}")
_BRACE_TOKEN = re.compile(r"[{},]|[^{},]+")
_SEQUENCE = re.compile(
    r"(-?\d{1,18})\.\.(-?\d{1,18})(?:\.\.-?(\d{1,18}))?|([A-Za-z])\.\.([A-Za-z])"
)


def expand_braces(ctx: Context, word: Word) -> list[Word]:
    if not any(isinstance(p, Text) and not p.quoted and "{" in p.text for p in word):
        return [word]
    tokens: list[Part] = []
    for part in word:
        if isinstance(part, Text) and not part.quoted:
            ctx.step(part.text.count("{") // 8)
            tokens += map(Text, _BRACE_TOKEN.findall(part.text))
        else:
            tokens.append(part)
    pending, words = [tuple(tokens)], []
    while pending:
        ctx.step(1 + len(tokens) // 8)
        current = pending.pop()
        if expanded := _expand_first(current):
            pending += reversed(expanded)
        else:
            words.append(current)
        if len(words) > MAX_BRACE_WORDS:
            raise TooComplexError(f"its braces make more than {MAX_BRACE_WORDS:,} words")
    return list(dict.fromkeys(words))


def _expand_first(tokens: Word) -> list[Word]:
    """The words that the first pair of braces to close on a list or a sequence gives."""
    groups: list[list[int]] = []
    for at, token in enumerate(tokens):
        if token == _OPEN:
            groups.append([at])
        elif groups and token == _COMMA:
            groups[-1].append(at)
        elif groups and token == _CLOSE:
            edges = [*groups.pop(), at]
            items = [tokens[edges[i] + 1 : edges[i + 1]] for i in range(len(edges) - 1)]
            if items := items if len(items) > 1 else _sequence(items[0]):
                return [(*tokens[: edges[0]], *item, *tokens[at + 1 :]) for item in items]
    return []


def _sequence(inside: Word) -> list[Word]:
    match inside:
        case (Text(text, False),) if found := _SEQUENCE.fullmatch(text):
            first, last, stride, first_letter, last_letter = found.groups()
        case _:
            return []
    start, end = (int(first), int(last)) if first else (ord(first_letter), ord(last_letter))
    direction = 1 if start <= end else -1
    numbers = range(start, end + direction, direction * (int(stride or 1) or 1))
    width = len(first) if first and first[0] == "0" else 0
    texts = [f"{number:0{width}}" if first else chr(number) for number in numbers[:MAX_SEQUENCE]]
    return [(Text(text),) for text in (texts if len(numbers) <= MAX_SEQUENCE else (texts[0], HOLE))]


def expand_glob(ctx: Context, word: Flow, pattern: str) -> list[Flow]:
    """The files that a pattern matches, or else the word itself."""
    if not word.exact or not (ctx.cwd or pattern[0] == "/") or "://" in pattern:
        return [word]
    ctx.step()
    absolute = posixpath.normpath(posixpath.join(glob.escape(ctx.cwd), pattern.replace("[^", "[!")))
    written = (path for path in (*ctx.contents, *ctx.links) if _matches(path, absolute))
    folder = "" if pattern[0] == "/" else ctx.cwd + "/"
    start = "./" if pattern.startswith("./") else ""
    found = [
        word.with_text(start + path[len(folder) :] if path.startswith(folder) else path)
        for path in sorted({*ctx.machine.glob(absolute), *written})
    ]
    # A bare `*` also says "everything in this folder", which no list of names does.
    complete = 0 < len(found) <= MAX_MATCHES and not absolute.endswith("/*")
    return found if complete else [*sample(found, MAX_MATCHES), word]


def _matches(path: str, pattern: str) -> bool:
    return path.count("/") == pattern.count("/") and fnmatchcase(path, pattern)


def sample(words: list[Flow], limit: int) -> list[Flow]:
    """The first few of many words, and any later one that is known to matter."""
    return words[:limit] + [w for w in words[limit:] if w.marks or paths.is_secret_file(w.text)]
