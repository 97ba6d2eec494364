"""The shape of a policy file and of an allow-list file."""

import shlex
from enum import StrEnum
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from taintguard.analysis.programs.description import ProgramDescription
from taintguard.core.effects import Kind, Trait
from taintguard.core.errors import PolicyConfigError
from taintguard.core.policy import AllowedCommand, Code, Covers, Mode
from taintguard.policy.tool_entry import ToolEntry
from taintguard.policy.tool_policy import APPROVAL_SINK, TAINT_SINK

Name = Annotated[str, Meta(min_length=1)]
_BOUNDED = Meta(max_length=500)


class Preset(StrEnum):
    CODING = "coding"
    RULE_OF_TWO = "rule-of-two"
    CONFIRM_WRITES = "confirm-writes"
    ALLOWLIST = "allowlist"
    UNATTENDED = "unattended"
    LIBRARY = "library"


class Freedom(StrEnum):
    """A way of loosening a policy."""

    TRUST = "trust"
    DESCRIBE = "describe"
    PAUSE = "pause"
    CHANGE = "change"


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class EffectEntry(Entry, frozen=True):
    """Matches an effect of which every part that is given holds."""

    kinds: tuple[Kind, ...] = ()
    traits: tuple[Trait, ...] = field(default=(), name="with")
    without: tuple[Trait, ...] = ()
    carries: str = ""
    targets: tuple[Name, ...] = ()
    via: tuple[Name, ...] = ()


class SourceEntry(Entry, frozen=True):
    """Adds labels to the session."""

    labels: Annotated[tuple[Name, ...], Meta(min_length=1)]
    tools: tuple[Name, ...] = ()
    effects: tuple[EffectEntry, ...] = ()
    at: Literal["attempt", "result"] = "result"


class SinkEntry(Entry, frozen=True):
    """Stops or audits a call. With the id of an earlier sink, it changes the keys that it gives."""

    id: Name
    action: Literal["deny", "ask", "audit", "off"] | None = None
    labels: tuple[Name, ...] | None = None
    any_label: tuple[Name, ...] | None = None
    tools: tuple[Name, ...] | None = None
    effects: tuple[EffectEntry, ...] | None = None
    after: dict[str, Literal["deny", "ask"]] | None = None
    says: str | None = None
    code: Code | None = None
    covers: Covers | None = None
    pausable: bool | None = None

    def __post_init__(self) -> None:
        if self.id in (TAINT_SINK, APPROVAL_SINK):
            raise PolicyConfigError(f"The id `{self.id}` belongs to `tools`. Choose another.")


class Trusted(Entry, frozen=True):
    """What is vouched for in every session."""

    destinations: tuple[Name, ...] = ()
    packages: tuple[Name, ...] = ()
    keys: dict[str, tuple[Name, ...]] = {}
    workspace: bool | None = None
    prompt: bool | None = None


class Secrets(Entry, frozen=True):
    """Whether results are scanned for secrets, and whether those are hidden from the model."""

    scan: bool | None = None
    mask: bool | None = None


class CommandEntry(Struct, frozen=True):
    """A shell command that is on the allow-list."""

    command: str
    match: Literal["exact", "prefix"] = "exact"

    def __post_init__(self) -> None:
        try:
            words = self.compile().words
        except ValueError:
            raise PolicyConfigError("The command has an open quote or escape. Close it.") from None
        if not words:
            raise PolicyConfigError("The command is empty. Name a program, or remove the entry.")

    def compile(self) -> AllowedCommand:
        words = shlex.split(self.command.replace("\N{NO-BREAK SPACE}", " "))
        return AllowedCommand(tuple(words), self.match == "prefix")


class Example(Entry, frozen=True):
    """A call and the outcome that it must get. Give a shell `command`, or a `tool` with `args`."""

    expect: Literal["pass", "ask", "deny"]
    command: str = ""
    tool: str = ""
    args: dict[str, Any] = {}
    labels: tuple[Name, ...] = ()
    prompt: str = ""
    untrusted_text: str = ""
    rule: str = ""

    def __post_init__(self) -> None:
        if bool(self.command) == bool(self.tool):
            raise PolicyConfigError("Give the example either a `command` or a `tool`.")


class PolicyFile(Entry, frozen=True):
    """A TaintGuard policy."""

    extends: tuple[Preset, ...] | None = None
    mode: Mode | None = None
    trusted: Trusted = Trusted()
    secrets: Secrets = Secrets()
    sources: tuple[SourceEntry, ...] = ()
    sinks: Annotated[tuple[SinkEntry, ...], _BOUNDED] = ()
    tools: Annotated[dict[str, ToolEntry], _BOUNDED] = {}
    programs: dict[str, ProgramDescription] = {}
    other_tools: Literal["pass", "ask", "deny"] | None = None
    built_in_tools: bool | None = None
    allow: tuple[CommandEntry, ...] = ()
    deny_reason_shown_to_agent: bool | None = None
    approval_seconds: Annotated[int, Meta(gt=0, le=10**9)] | None = None
    users_may: tuple[Freedom, ...] = ()
    examples: tuple[Example, ...] = ()


class AllowlistFile(Struct, frozen=True):
    """A project's allow-list. Keys that only annotate it are ignored."""

    allow: tuple[CommandEntry, ...] = ()
    deny_reason_shown_to_agent: bool | None = None
