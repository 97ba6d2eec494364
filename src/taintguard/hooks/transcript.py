"""A Claude Code transcript as the hook payloads that its session sent."""

import codecs
import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from taintguard.core.errors import InputError
from taintguard.hooks.host import Past, Payload
from taintguard.hooks.payloads import load

type Row = dict[str, Any]

_PEOPLE = ("typed", "queued", "sdk")
"""The values of `promptSource` that mean the user."""
_SLASH_COMMAND = re.compile(r"\s*<command-(?:name|message)>")
_REFUSALS = (
    "The user doesn't want to proceed with this tool use",
    "<tool_use_error>",
    "PreToolUse:",
)
_ODD_ROW = (ValueError, TypeError, KeyError, AttributeError, RecursionError, msgspec.DecodeError)


def is_transcript_row(value: object) -> bool:
    """Whether a line of JSON is a transcript's, as against a scenario or an event."""
    return isinstance(value, dict) and "type" in value and "events" not in value


def read_transcript(path: str | Path, since: float = 0.0) -> Past:
    """The session's prompts, calls and results in order, with its subagents' and its parents'.

    A refused call has no result. A prompt that no person typed has `"typed": false`.
    """
    try:
        reader = _Reader(Path(path))
    except OSError as error:
        raise InputError(f"The transcript {path} can't be read: {error.strerror}.") from None
    timeline = sorted(reader.timeline, key=lambda entry: entry[0])
    payloads = [payload for time, payload in timeline if time >= since]
    files = list(map(str, reader.files))
    return Past(payloads, reader.is_whole(), files, reader.unfinished(), reader.damaged)


class _Reader:
    def __init__(self, path: Path) -> None:
        self.timeline: list[tuple[float, Payload]] = []
        self.files: list[Path] = []
        self.damaged: list[str] = []
        self._session = path.stem
        self._place = (path, 0)
        self._time = 0.0
        self._cwd = ""
        self._compacted = False
        self._has_beginning = False
        """Some file holds the conversation from its first message, not from a summary."""
        self._calls: dict[str, Payload] = {}
        self._finished: set[str] = set()
        self._ids: set[str] = set()
        """Of the rows and the subagents that were read."""
        self._subagents: set[str] = set()
        self._parents: set[str] = set()
        self._read_family(path)

    def is_whole(self) -> bool:
        return self._has_beginning and not self.damaged and self._subagents <= self._ids

    def unfinished(self) -> list[Payload]:
        return [
            {**self._common(), "hook_event_name": "PostToolUse", **call}
            for call_id, call in self._calls.items()
            if call_id not in self._finished
        ]

    def _common(self) -> Row:
        return {"session_id": self._session, "cwd": self._cwd}

    def _read_family(self, path: Path) -> None:
        """A fork copies neither its parent's subagents nor what came before a compaction."""
        waiting = [path]
        while waiting:
            main = _regular(waiting.pop())
            for file in (main, *sorted(main.with_suffix("").glob("subagents/**/agent-*.jsonl"))):
                self._read_file(file)
            parents = {path.parent / f"{Path(parent).name}.jsonl" for parent in self._parents}
            waiting = sorted(file for file in parents.difference(self.files) if file.is_file())

    def _read_file(self, path: Path) -> None:
        self.files.append(path)
        self._compacted = False
        with _regular(path).open("rb") as lines:
            for number, line in enumerate(lines, 1):
                self._place = (path, number)
                try:
                    self._read_line(line.removeprefix(codecs.BOM_UTF8))
                except _ODD_ROW:
                    self._note_damage()

    def _read_line(self, line: bytes) -> None:
        row = load(line) if line.strip() else {}
        is_copy = row.get("uuid") in self._ids
        self._note(row)
        if not is_copy:
            self.timeline += [(self._time, self._common() | own) for own in self._payloads(row)]

    def _note_damage(self) -> None:
        self.damaged.append("{}, line {}".format(*self._place))

    def _note(self, row: Row) -> None:
        self._ids.update(filter(None, (row.get("uuid"), row.get("agentId"))))
        self._cwd = row.get("cwd") or self._cwd
        if "timestamp" in row:
            self._time = datetime.fromisoformat(row["timestamp"]).timestamp()
        if parent := row.get("requestSessionId") or (row.get("forkedFrom") or {}).get("sessionId"):
            self._parents.add(str(parent))
        if row.get("type") in ("user", "assistant") and not row.get("isSidechain"):
            self._compacted |= bool(row.get("isCompactSummary"))
            self._has_beginning |= not self._compacted

    def _payloads(self, row: Row) -> Iterator[Row]:
        match row:
            case {"type": "assistant", "message": {"content": content}}:
                yield from (self._attempt(block) for block in _blocks(content, "tool_use"))
            case {"type": "user", "message": {"content": content}}:
                if results := _blocks(content, "tool_result"):
                    for block in results:
                        yield from self._result(block, row, alone=len(results) == 1)
                elif not row.get("isCompactSummary"):
                    yield _prompt(_text(content), row)
            case {"attachment": {"type": "queued_command", "prompt": content} as queued}:
                yield _prompt(_text(content), row | queued)

    def _attempt(self, block: Row) -> Row:
        call = {
            "tool_name": "Agent" if block["name"] == "Task" else block["name"],
            "tool_input": block.get("input") or {},
            "tool_use_id": block.get("id", ""),
        }
        self._calls[call["tool_use_id"]] = call
        return {"hook_event_name": "PreToolUse", **call}

    def _result(self, block: Row, row: Row, *, alone: bool) -> Iterator[Row]:
        call = self._calls.get(block.get("tool_use_id", ""))
        if call is None:
            self._note_damage()
            return
        self._finished.add(call["tool_use_id"])
        content = block.get("content") or ""
        if not block.get("is_error"):
            structured = row.get("toolUseResult") if alone else None
            if call["tool_name"] == "Agent" and isinstance(structured, dict):
                self._subagents.update(filter(None, [structured.get("agentId")]))
            yield {"hook_event_name": "PostToolUse", **call, "tool_response": structured or content}
        elif not _was_refused(row, error := _text(content)):
            yield {"hook_event_name": "PostToolUseFailure", **call, "error": error}


def _regular(path: Path) -> Path:
    """Opening a pipe would wait for good."""
    if not path.is_file():
        raise InputError(f"The transcript {path} is not a file.")
    return path


def _blocks(content: str | list[Row], kind: str) -> list[Row]:
    return [] if isinstance(content, str) else [b for b in content if b["type"] == kind]


def _text(content: str | list[Row]) -> str:
    if isinstance(content, str):
        return content
    return "\n".join(block["text"] for block in _blocks(content, "text"))


def _was_refused(row: Row, error: str) -> bool:
    """A server can word its error like a refusal, so the words count only in older transcripts."""
    if decision := row.get("permissionDecision"):
        return bool(decision["decision"] == "reject")
    return "toolDenialKind" in row or error.startswith(_REFUSALS)


def _prompt(text: str, row: Row) -> Row:
    if _SLASH_COMMAND.match(text):
        text = text.partition("<command-args>")[2].partition("</command-args>")[0]
    typed = (
        row.get("promptSource", "typed") in _PEOPLE
        and row.get("commandMode", "prompt") == "prompt"
        and not (row.get("isMeta") or row.get("isSidechain"))
    )
    return {"hook_event_name": "UserPromptSubmit", "prompt": text, "typed": typed}
