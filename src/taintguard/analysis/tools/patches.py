"""The files that a patch changes, in the `*** Add File:` format or as a unified diff."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_HEADER = re.compile(r"\*\*\* (Add File|Update File|Delete File|Move to):\s*+(.+)")
_HUNK = re.compile(r"@@ -\d+(?:,(\d{1,9}))? \+\d+(?:,(\d{1,9}))? @@")
_GIT_MOVE = re.compile(r"(rename|copy) (from|to) (.+)")
_NO_FILE = "/dev/null"


@dataclass(slots=True)
class Hunk:
    old: list[str] = field(default_factory=list)
    new: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)

    def take(self, line: str) -> None:
        sign, text = line[:1], line[1:]
        if sign != "+":
            self.old.append(text)
        if sign != "-":
            self.new.append(text)
        if sign == "+":
            self.added.append(text)


@dataclass(slots=True)
class Change:
    before: str
    """Empty for a new file."""
    after: str
    """Empty for a deleted file."""
    copied: bool = False
    hunks: list[Hunk] = field(default_factory=list)


def changes(patch: str) -> list[Change]:
    lines = patch.replace("\r\n", "\n").split("\n")
    return [*_enveloped(lines), *_unified(lines)]


def _enveloped(lines: list[str]) -> list[Change]:
    found: list[Change] = []
    for line in lines:
        if header := _HEADER.fullmatch(line.strip()):
            action, path = header.groups()
            if action == "Move to" and found:
                found[-1].after = path
            else:
                before, after = action != "Add File", action != "Delete File"
                found.append(Change(path * before, path * after, hunks=[Hunk()]))
        elif found and line.startswith("@@"):
            found[-1].hunks.append(Hunk())
        elif found and line.startswith(("+", "-", " ")):
            found[-1].hunks[-1].take(line)
    return found


def _unified(lines: list[str]) -> list[Change]:
    found: list[Change] = []
    before = ""
    rest = iter(lines)
    for line in rest:
        if line.startswith("--- "):
            before = _path(line[4:], "a/")
        elif line.startswith("+++ "):
            found.append(Change(before, _path(line[4:], "b/")))
        elif move := _GIT_MOVE.fullmatch(line):
            if move[2] == "from":
                before = _path(move[3], "")
            else:
                found.append(Change(before, _path(move[3], ""), copied=move[1] == "copy"))
        elif found and (sizes := _HUNK.match(line)):
            found[-1].hunks.append(_hunk(rest, int(sizes[1] or 1), int(sizes[2] or 1)))
        elif found and found[-1].hunks and line.startswith("+"):
            found[-1].hunks[-1].take(line)  # some tools forgive a hunk that is miscounted
    return found


def _hunk(lines: Iterator[str], old: int, new: int) -> Hunk:
    hunk = Hunk()
    while len(hunk.old) < old or len(hunk.new) < new:
        line = next(lines, None)
        if line is None or line[:1] not in " +-\\":
            break
        if not line.startswith("\\"):
            hunk.take(line)
    return hunk


def _path(header: str, prefix: str) -> str:
    name = header.partition("\t")[0].strip()
    if name.startswith('"'):
        escaped = name.strip('"').encode(errors="replace")
        name = (
            escaped.decode("unicode_escape", "replace")
            .encode("latin-1", "replace")
            .decode(errors="replace")
        )
    return "" if name == _NO_FILE else name.removeprefix(prefix)
