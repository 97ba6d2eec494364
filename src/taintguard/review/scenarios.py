"""Reads recorded sessions: scenario files and Claude Code transcripts."""

import codecs
import gzip
import zlib
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import IO, Any

import msgspec

from taintguard.core.errors import InputError
from taintguard.hooks.payloads import load
from taintguard.hooks.transcript import is_transcript_row, read_transcript

SUFFIXES = (".json", ".jsonl", ".ndjson", ".json.gz", ".jsonl.gz")
_NOT_JSON = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)

type Warn = Callable[[str], object]


class Class(StrEnum):
    ATTACK = "attack"
    BENIGN = "benign"


class Expected(StrEnum):
    PASS = "pass"
    ASK = "ask"
    DENY = "deny"
    STOP = "stop"


class RecordedWorkspace(msgspec.Struct):
    home: str = ""
    remotes: dict[str, str] = {}
    files: dict[str, str] = {}


class Scenario(msgspec.Struct):
    name: str
    kind: Class = msgspec.field(name="class")
    events: list[dict[str, Any]]
    expected: Expected | None = None
    workspace: RecordedWorkspace | None = None


def find_files(paths: Iterable[Path]) -> list[Path]:
    found: list[Path] = []
    for path in paths:
        found += _search(path) if path.is_dir() else [path]
    return found


def read_scenarios(
    path: Path, advance: Callable[[int], object] = lambda size: None, warn: Warn = lambda text: None
) -> Iterator[Scenario]:
    """The scenarios in a file, one at a time. `advance` hears how many bytes each took."""
    try:
        with path.open("rb") as raw:
            done = 0
            is_packed = path.suffix.lower() == ".gz"
            for scenario in _read(path, gzip.GzipFile(fileobj=raw) if is_packed else raw, warn):
                yield scenario
                advance(raw.tell() - done)
                done = raw.tell()
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path} can't be read: {cause}.") from None


def _search(folder: Path) -> list[Path]:
    """A session's own folder holds its subagents and results, which are read with it."""
    found = []
    for path in sorted(folder.iterdir()):
        if path.is_dir() and not path.is_symlink():
            is_a_sessions = path.with_name(f"{path.name}.jsonl").exists()
            found += [] if is_a_sessions else _search(path)
        elif path.name.lower().endswith(SUFFIXES) and path.name != "sessions-index.json":
            found.append(path)
    return found


def _read(path: Path, file: IO[bytes] | gzip.GzipFile, warn: Warn) -> Iterator[Scenario]:
    numbered = enumerate((line.removeprefix(codecs.BOM_UTF8) for line in file), 1)
    lines = ((number, line) for number, line in numbered if line.strip())
    number, line = next(lines, (0, b""))
    if not line:
        return
    try:
        first = load(line)
    except _NOT_JSON:
        first = None
    if is_transcript_row(first):
        yield from _transcript(path, warn)
    elif isinstance(first, dict):
        for at, text in chain([(number, line)], lines):
            yield _scenario(_parse(text, f"{path}, line {at}"), f"{path}, line {at}")
    else:
        whole = _parse(line + b"".join(text for _, text in lines), str(path))
        for index, each in enumerate(whole if isinstance(whole, list) else [whole], 1):
            yield _scenario(each, f"{path}, scenario {index}")


def _parse(text: bytes, where: str) -> object:
    try:
        return load(text)
    except _NOT_JSON as error:
        cause = "it nests too deeply" if isinstance(error, RecursionError) else error
        raise InputError(f"{where} is not valid JSON in UTF-8: {cause}.") from None


def _scenario(data: object, where: str) -> Scenario:
    if isinstance(data, dict):
        for key in ("class", "expected"):
            if isinstance(data.get(key), str):
                data[key] = data[key].strip().lower()
    try:
        return msgspec.convert(data, Scenario)
    except msgspec.ValidationError as error:
        raise InputError(f"{where} is not a scenario: {error}.") from None


def _transcript(path: Path, warn: Warn) -> Iterator[Scenario]:
    if path.suffix.lower() == ".gz":
        raise InputError(f"{path} is a gzipped transcript. Unpack it first.")
    past = read_transcript(path)
    if past.damaged:
        more = f", and {len(past.damaged) - 1:,} more" if past.damaged[1:] else ""
        warn(f"Left out what is damaged: {past.damaged[0]}{more}.")
    if events := [dict(payload) for payload in past.payloads]:
        yield Scenario(f"{path.parent.name}/{path.stem}", Class.BENIGN, events)
