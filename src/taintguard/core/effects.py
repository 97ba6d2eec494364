"""What a call would do."""

from enum import StrEnum

from taintguard.core.immutable import immutable
from taintguard.core.labels import Mark


class Kind(StrEnum):
    READ = "read"
    WRITE = "write"
    DELETE = "delete"
    FETCH = "fetch"
    SEND = "send"
    RUN = "run"
    INSTALL = "install"
    UNKNOWN = "unknown"


class TargetKind(StrEnum):
    PATH = "path"
    """Named by its absolute path."""
    HOST = "host"
    """Named by its host or, on a shared host, its owner: `github.com/acme/shop`, `s3://logs`."""
    ADDRESS = "address"
    """A mail address, named by its domain."""
    PACKAGE = "package"
    """Named with its ecosystem: `npm:left-pad`."""
    PROGRAM = "program"
    SERVICE = "service"
    """What the user set up and the call did not choose: an MCP server, a cloud account."""
    CODE = "code"
    """Named by its interpreter. Its value is the source."""
    VALUE = "value"
    """Any other argument (an account, a channel, an id), named by what sort of thing it is."""


_KNOWN_BY_VALUE = (TargetKind.ADDRESS, TargetKind.CODE, TargetKind.VALUE)


@immutable
class Target:
    kind: TargetKind
    name: str
    """Safe to store. Empty when the call does not show what its target is."""
    value: str = ""
    """The whole URL, address or value. Never stored."""

    @property
    def identity(self) -> str:
        """What tells this target from another."""
        return self.value if self.kind in _KNOWN_BY_VALUE else self.name


class Trait(StrEnum):
    """What is true of an effect, besides its kind. Sinks match on these."""

    # Read from the call.
    SHOWN = "shown"
    """What it reads reaches the model."""
    GUARD = "guard"
    """It touches the guard's state or server, or gets round its hooks."""
    SETTINGS = "settings"
    """It changes the guard's policy, or whether an agent runs its hooks."""
    VITAL = "vital"
    """Its target is the workspace, its `.git`, its default branch or the home folder."""
    IRREVERSIBLE = "irreversible"
    """It loses what can't be rebuilt."""
    RELEASE = "release"
    """It publishes, deploys, merges or changes who has access."""
    PERSISTENT = "persistent"
    """What it writes runs, or instructs an agent, later."""
    DOWNLOADED = "downloaded"
    """The code that it runs came from its target."""
    DELEGATED = "delegated"
    """It hands work to another agent's process."""
    DISGUISED = "disguised"
    """The code that it runs was decoded, or made too tangled to read."""
    CHANGED = "changed"
    """It runs code that was written after `untrusted`."""
    UNFAMILIAR = "unfamiliar"
    """Nothing describes its program or tool."""
    UPLOAD = "upload"
    """A file's content or a program's output flows into it."""
    POSTED = "posted"
    """It puts content in a place that others read, such as a repository, channel or page."""
    NAMED = "named"
    """Only the user's own words vouch for its target: being listed somewhere is not enough."""
    WATCHED = "watched"
    """Its target is an argument that is only checked for being traced."""
    MASKED = "masked"
    """It would write the mask that hid a secret, in place of the secret."""
    LISTED = "listed"
    """Its command is on the allow-list."""

    # Added from what the session has seen.
    VOUCHED = "vouched"
    TRACED = "traced"
    LINK = "link"
    """Its URL was seen word for word, so it carries nothing new."""
    REFERENCE = "reference"
    """Its host is a well-known reference site or search service."""
    LOCAL = "local"
    """Its destination is this machine."""
    EXPOSED = "exposed"
    """Strangers can read what arrives at its destination."""
    PLANTED = "planted"
    """It authenticates with a credential that a stranger supplied."""


@immutable
class Effect:
    kind: Kind
    target: Target
    via: str = ""
    """The program, or the tool's argument, that has this effect."""
    traits: frozenset[Trait] = frozenset()
    carries: frozenset[Mark] = frozenset()
    """The labelled content that flows into it."""
    text: str = ""
    """The agent's own text that flows into it. Never stored."""
    credentials: frozenset[Mark] = frozenset()
    """Secrets that it uses only to authenticate."""
    credential_text: str = ""
    """What it authenticates with, where the call spells it out. Never stored."""
    traced_to: Mark | None = None
    """The untrusted text in which its target was found."""
    traced_by: str = ""
    """How a watched argument was found there: `contains` or `ngram`."""
