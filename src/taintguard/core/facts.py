"""The entries of a session's append-only log. None holds an argument, a result or a secret."""

from taintguard.core.immutable import immutable
from taintguard.core.labels import Mark
from taintguard.core.workspace import Workspace


@immutable
class Started:
    workspace: Workspace


@immutable
class Lost:
    """Some of the session's past is missing, so it holds every label."""


@immutable
class Rebuilt:
    """The missing past has been read again."""


@immutable
class Labelled:
    mark: Mark


@immutable
class Told:
    """The user has heard of this label or secret."""

    topic: str


@immutable
class Cleared:
    labels: tuple[str, ...] = ()


@immutable
class Seen:
    """Keyed hashes of text or values, which only provenance can read."""

    index: str
    prints: bytes
    mark: Mark | None = None


@immutable
class Noted:
    """Something that a call left behind for later ones: a changed remote, a browser's page."""

    key: str
    value: str


@immutable
class Counted:
    """A call used up some of its tool's budget."""

    tool: str


@immutable
class Asked:
    id: str
    tool: str
    call: str
    """A keyed hash of the tool and its arguments."""
    call_id: str
    lasting: tuple[str, ...]
    """The approvals that a yes gives until the session gains a label."""
    single: tuple[str, ...]
    """The approvals that a yes gives for one repeat of this very call."""
    expires: float
    in_host: bool
    """The host shows the ask, so a result for this call means that the user said yes."""


@immutable
class Answered:
    ask: str
    approved: bool
    ran: bool = False
    """The call has already run, so there is no repeat to approve."""
    expires: float = 0.0


@immutable
class Spent:
    approval: str


@immutable
class Paused:
    until: float


Fact = (
    Started
    | Lost
    | Rebuilt
    | Labelled
    | Told
    | Cleared
    | Seen
    | Noted
    | Counted
    | Asked
    | Answered
    | Spent
    | Paused
)
