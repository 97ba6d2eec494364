"""Settings as text that is edited in place, so that comments and layout stay as they are."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import tomlkit

type Keys = tuple[str, ...]

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_STRING_OR_COMMENT = re.compile(rf"{_STRING}|(//[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z))")
_STRING_OR_LAST_COMMA = re.compile(rf"{_STRING}|(,)(?=\s*[\]}}])")
_BETWEEN = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


class Document(Protocol):
    """Raises `ValueError` for text that it can't read, or can't edit without a loss."""

    @property
    def text(self) -> str: ...

    @property
    def data(self) -> Any: ...

    def put(self, keys: Keys, value: object) -> None: ...

    def remove(self, keys: Keys) -> None: ...

    def prepend(self, keys: Keys, words: Sequence[str]) -> None: ...

    def drop_first(self, keys: Keys, count: int) -> None: ...


class Toml:
    def __init__(self, text: str) -> None:
        self._document = tomlkit.parse(text)

    @property
    def text(self) -> str:
        return self._document.as_string()

    @property
    def data(self) -> Any:
        return self._document.unwrap()

    def put(self, keys: Keys, value: object) -> None:
        if isinstance(value, dict):
            table = tomlkit.inline_table()
            table.update(value)
            value = table
        self._at(keys[:-1])[keys[-1]] = value

    def remove(self, keys: Keys) -> None:
        del self._at(keys[:-1])[keys[-1]]

    def prepend(self, keys: Keys, words: Sequence[str]) -> None:
        for word in reversed(words):
            self._at(keys).insert(0, word)

    def drop_first(self, keys: Keys, count: int) -> None:
        for _ in range(count):
            del self._at(keys)[0]

    def _at(self, keys: Keys) -> Any:
        found: Any = self._document
        for key in keys:
            found = found[key]
        return found


class _Member(NamedTuple):
    key: str
    start: int
    value: int
    """Where its value starts."""
    end: int


class Jsonc:
    """JSON that may have comments and trailing commas."""

    def __init__(self, text: str) -> None:
        self._load(text)

    @property
    def data(self) -> Any:
        return json.loads(self._plain) if self._plain.strip() else {}

    def put(self, keys: Keys, value: object) -> None:
        opening = self._find(keys[:-1])
        members, written = self._members(opening), _written(value)
        entry = f"{_written(keys[-1])}: {written}"
        if member := next((each for each in members if each.key == keys[-1]), None):
            self._splice(member.value, member.end, written)
        elif members:
            spacing = re.search(r"\r?\n[ \t]*\Z", self._plain[opening : members[-1].start])
            self._splice(
                members[-1].end, members[-1].end, f",{spacing[0] if spacing else ' '}{entry}"
            )
        else:
            self._splice(opening + 1, opening + 1, entry)

    def remove(self, keys: Keys) -> None:
        members = self._members(self._find(keys[:-1]))
        at = [member.key for member in members].index(keys[-1])
        if at:
            self._splice(members[at - 1].end, members[at].end, "")
        else:
            self._drop_before(members, 1)

    def prepend(self, keys: Keys, words: Sequence[str]) -> None:
        opening = self._find(keys)
        first = next(iter(self._members(opening)), None)
        at = first.start if first else opening + 1
        self._splice(at, at, ", ".join(map(_written, words)) + (", " if first else ""))

    def drop_first(self, keys: Keys, count: int) -> None:
        self._drop_before(self._members(self._find(keys)), count)

    def _drop_before(self, members: list[_Member], count: int) -> None:
        start = members[0].start
        if members[count:]:
            self._splice(start, members[count].start, "")
        else:
            comma = re.compile(r"(\s*,)?").match(self._uncommented, members[-1].end)
            self._splice(start, comma.end() if comma else members[-1].end, "")

    def _load(self, text: str) -> None:
        self.text = text
        # Blanks of the same length keep every position the same as in the text.
        self._uncommented = _STRING_OR_COMMENT.sub(_blank, text)
        self._plain = _STRING_OR_LAST_COMMA.sub(_blank, self._uncommented)

    def _splice(self, start: int, end: int, new: str) -> None:
        """Replace a stretch of the text. Its comments stay, in front of what follows."""
        found = _STRING_OR_COMMENT.finditer(self.text[start:end])
        line_end = "\r\n" if "\r\n" in self.text else "\n"
        comments = "".join(f" {each[1]}{line_end}" for each in found if each[1])
        self._load(self.text[:start] + new + comments + self.text[end:])

    def _find(self, keys: Keys) -> int:
        at = self._skip(0)
        for key in keys:
            at = next(member.value for member in self._members(at) if member.key == key)
        return at

    def _members(self, opening: int) -> list[_Member]:
        is_object, at = self._plain[opening] == "{", self._skip(opening + 1)
        members: list[_Member] = []
        seen: set[str] = set()
        while self._plain[at] not in "]}":
            key, value = "", at
            if is_object:
                key, after = _DECODER.raw_decode(self._plain, at)
                if key in seen:
                    raise ValueError(f"the key {key!a} is there twice")
                seen.add(key)
                value = self._skip(after)
            _, end = _DECODER.raw_decode(self._plain, value)
            members.append(_Member(key, at, value, end))
            at = self._skip(end)
        return members

    def _skip(self, at: int) -> int:
        between = _BETWEEN.match(self._plain, at)
        return between.end() if between else at


def _blank(found: re.Match[str]) -> str:
    return re.sub(r"[^\r\n]", " ", found[0]) if found[1] else found[0]


def _written(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
