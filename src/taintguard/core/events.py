"""What a door tells the monitor."""

from collections.abc import Mapping
from enum import StrEnum

from taintguard.core.immutable import immutable
from taintguard.core.labels import Mark


@immutable
class Call:
    tool: str
    """Claude Code's name for it, whichever agent called: `Bash`, `mcp__github__issue_read`."""
    args: Mapping[str, object]
    id: str = ""
    cwd: str = ""
    hints: Mapping[str, object] | None = None
    """An MCP tool's annotations."""


@immutable
class Scope:
    """What the program that opened a session says of it."""

    allowed_tools: frozenset[str] | None = None
    forbidden_tools: frozenset[str] = frozenset()
    context: Mapping[str, object] | None = None
    """What argument rules compare with."""


class History(StrEnum):
    NONE = "none"
    """The host says that the conversation begins here."""
    ASSUMED_NONE = "assumed-none"
    """Nothing suggests a past, which is believed only in a store that has lost nothing."""
    UNKNOWN = "unknown"
    """It holds every label until it is rebuilt."""


@immutable
class Start:
    """A session begins. This changes nothing in one that is already known."""

    session: str
    cwd: str = ""
    history: History = History.NONE


@immutable
class Rebuild:
    """The whole past of a session that holds every label, as its transcript has it."""

    session: str
    past: tuple[Prompt | Result | Content, ...]


@immutable
class Prompt:
    """Text that the host says the user typed."""

    session: str
    text: str


@immutable
class Attempt:
    """The agent wants to make a call."""

    session: str
    call: Call
    can_ask: bool = True
    """Where nobody can be asked, an ask becomes a deny that a person can lift."""
    scope: Scope | None = None
    dry_run: bool = False
    """Decide, and remember nothing."""


@immutable
class Result:
    """A call ran, well or not, and the model will see its output."""

    session: str
    call: Call
    output: object = None
    witnessed: bool = True
    """False where the agent could have forged this event: it then approves and vouches nothing."""
    marks: tuple[Mark, ...] = ()
    """Labels that the tool itself put on its output."""


@immutable
class Content:
    """Labelled text reaches the model by some way other than a call."""

    session: str
    text: str
    marks: tuple[Mark, ...]


@immutable
class Vouch:
    """A person, or the program that owns the session, vouches for a value or takes that back."""

    session: str
    value: str
    withdrawn: bool = False
    shown: str = ""
    """What the audit may call the value, which it never holds otherwise."""


@immutable
class Answer:
    """A person answers an ask outside the host's own dialog."""

    session: str
    ask: str
    approved: bool = True


@immutable
class Clear:
    """A person takes labels off the session: all of them, unless some are named."""

    session: str
    labels: tuple[str, ...] = ()
    files: str = ""
    """A file or folder whose labels go instead, in every session."""


@immutable
class Pause:
    """A person lets calls through for a time. Zero seconds ends the pause."""

    session: str
    seconds: float


type Event = Start | Rebuild | Prompt | Attempt | Result | Content | Vouch | Answer | Clear | Pause
