"""Takes the disguises off a text. A text and a value go through the same steps."""

import binascii
import html
import re
import string
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, pairwise
from urllib.parse import unquote

UNSPACED = "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
"""Scripts that put no space between words, so that each character stands as one."""

_DECODING_DEPTH = 2
_UNSPACED = re.compile(f"[{UNSPACED}]")
_QUESTION_MARKS = re.compile(rb"\?\?*")
# What renders as nothing, beyond the format characters.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0000-\U000e0fff]"
)
_TAG_OFFSET = 0xE0000
_TAGS = re.compile("[\U000e0020-\U000e007e]+")
_FROM_TAGS = {_TAG_OFFSET + code: code for code in range(128)}
_PERCENT_ESCAPES = re.compile(r"%[0-9a-fA-F]{2}(?:%[0-9a-fA-F]{2})*")
_ENTITY = re.compile(r"&#?\w{2,8};")
_BACKSLASH_ESCAPE = re.compile(r"\\(?:[nrt]|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2}))")
_HEX = re.compile(rb"(?:0x)?((?:[0-9a-fA-F]{2})+)")
_FROM_URL_SAFE = bytes.maketrans(b"-_", b"+/")


def _table(groups: dict[str, str], other: bytes) -> bytes:
    known = {ord(a): ord(b) for old, new in groups.items() for a, b in zip(old, new, strict=True)}
    return bytes(known.get(code, other[code]) for code in range(256))


_ALPHANUMERIC = string.ascii_letters + string.digits
_WORDS = _table({_ALPHANUMERIC: _ALPHANUMERIC.lower()}, b" " * 128 + bytes(range(128, 256)))
_SHAPES = _table(
    {string.ascii_lowercase + "+/_-": "x" * 30, string.ascii_uppercase + string.digits: "X" * 36},
    b" " * 256,
)
# Encoded text has capitals or digits inside a word, which prose does not.
_ENCODED_SHAPE = re.compile(rb"X(?<=[xX]X)(?=[xX]{3})x*X[xX]*")
_SHORTEST_ENCODED = 7
_LONGEST_NAME = 64


def normalize(text: str) -> str:
    """Lower case, with single spaces and no punctuation. Combining marks stay."""
    # NFKC takes the Thai vowel "am" apart.
    plain = unicodedata.normalize("NFKC", text).casefold().replace("\u0e4d\u0e32", "\u0e33")
    return " ".join("".join(c for c in plain if c.isspace() or _is_in_words(c)).split())


def unescape(text: str) -> str:
    if "%" in text:
        text = _PERCENT_ESCAPES.sub(_unquoted, _PERCENT_ESCAPES.sub(_unquoted, text))
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "\\" in text:
        text = _BACKSLASH_ESCAPE.sub(_escaped_character, text)
    return text


def reveal(text: str) -> str:
    """The text without escapes, invisible characters or odd forms of letters and digits."""
    text = unescape(text)
    if text.isascii():
        return text
    parts = _split_at_non_ascii(text)
    runs = "\0".join(parts[1::2])  # all at once, since a text has thousands
    parts[1::2] = "".join(map(_plain_character, unicodedata.normalize("NFKD", runs))).split("\0")
    smuggled = (tags.translate(_FROM_TAGS) for tags in _TAGS.findall(runs))
    return "\n".join(["".join(parts), *smuggled])


def readings(text: str, depth: int = _DECODING_DEPTH) -> Iterator[str]:
    """The revealed text, then whatever it holds in base64 or hex."""
    text = reveal(text)
    yield text
    if depth and (hidden := _decoded(text.encode())):
        yield from readings(hidden, depth - 1)


def fold(revealed: str) -> bytes:
    """Lower-case words, with spaces in place of all else, even the signs that are spelt out."""
    return f" {revealed} ".encode().translate(_WORDS).replace(b" dot ", b" ").replace(b" at ", b" ")


def fold_each(revealed: list[str]) -> list[bytes]:
    """`fold` for many texts in one pass. The control character between is in no revealed text."""
    return fold(" \x80 ".join(revealed)).split("\x80".encode()) if revealed else []


def letters_of(text: str) -> bytes:
    """Lower-case letters and digits, with nothing between."""
    return text.encode(errors="replace").translate(_WORDS).replace(b" ", b"")


def is_unspaced(text: str) -> bool:
    return bool(_UNSPACED.match(text))


def _split_at_non_ascii(text: str) -> list[str]:
    """Every second part is a run that is not plain. To look for one byte is quickest."""
    runs = _QUESTION_MARKS.finditer(text.encode("ascii", "replace"))
    edges = [0, *chain.from_iterable(map(re.Match.span, runs)), len(text)]
    return [text[start:end] for start, end in pairwise(edges)]


def _is_in_words(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" and not _INVISIBLE.match(character)


@lru_cache(maxsize=1 << 14)
def _plain_character(character: str) -> str:
    if character.isascii():
        return character
    if character.isdecimal():
        return str(int(character))
    if not _is_in_words(character):
        return "" if _INVISIBLE.match(character) or unicodedata.category(character) == "Cf" else " "
    return f" {character} " if is_unspaced(character) else character.casefold()


def _unquoted(escapes: re.Match[str]) -> str:
    decoded = unquote(escapes[0])
    return escapes[0] if "\ufffd" in decoded else decoded


def _escaped_character(escape: re.Match[str]) -> str:
    code = escape[1] or escape[2]
    return chr(int(code, 16)) if code else " "


def _decoded(data: bytes) -> str:
    shapes = data.translate(_SHAPES)
    parts: list[str] = []
    last_end = 0
    for found in _ENCODED_SHAPE.finditer(shapes):
        start, end = shapes.rfind(b" ", 0, found.start()) + 1, found.end()
        decode = _decoded_name if end - start <= _LONGEST_NAME else _decoded_word
        if end - start >= _SHORTEST_ENCODED and (text := decode(data[start:end])):
            wrapped = data[last_end:start] in (b"\n", b"\r\n")
            parts += [text] if wrapped else ["\n", text]
            last_end = end
    return "".join(parts)


def _decoded_word(word: bytes) -> str:
    if digits := _HEX.fullmatch(word):
        return _readable(binascii.a2b_hex(digits[1]))
    if len(word) % 4 != 1 and (
        text := _readable(binascii.a2b_base64(word.translate(_FROM_URL_SAFE) + b"=="))
    ):
        return text
    last_segment = word.rpartition(b"/")[2]
    return _decoded_word(last_segment) if _SHORTEST_ENCODED <= len(last_segment) < len(word) else ""


# Most words that look encoded are names in code, and those come again and again.
_decoded_name = lru_cache(maxsize=1 << 14)(_decoded_word)


def _readable(data: bytes) -> str:
    text = data.decode(errors="replace")
    return text if "\ufffd" not in text and "".join(text.split()).isprintable() else ""
