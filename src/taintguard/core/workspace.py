"""What is known of a session's surroundings."""

from collections.abc import Mapping
from dataclasses import field

from taintguard.core.effects import Effect
from taintguard.core.immutable import immutable
from taintguard.core.labels import Mark

NO_WORKSPACE = "/nonexistent"
"""Desktop apps start their servers in the root folder, which is nobody's project."""


@immutable
class Workspace:
    """The project as it stood when the session started, before the agent could change it."""

    root: str = ""
    home: str = ""
    worktrees: tuple[str, ...] = ()
    remotes: Mapping[str, str] = field(default_factory=dict)
    """Each remote's destination: `{"origin": "github.com/acme/shop"}`."""
    default_branches: tuple[str, ...] = ("main", "master")
    branch: str = ""
    commit: str = ""
    packages: frozenset[str] = frozenset()
    """Declared dependencies and locked tools: `npm:left-pad`."""
    ssh_hosts: frozenset[str] = frozenset()
    secret_files: tuple[str, ...] = ()


@immutable
class LabelledFile:
    """What the guard remembers of a file or folder, in every session."""

    marks: frozenset[Mark] = frozenset()
    """The labels of its content."""
    effects: tuple[Effect, ...] = ()
    """What the code that an agent wrote into it does when it runs."""
    download: str = ""
    """The destination that it was downloaded from."""
    decoded: bool = False
    steered_by: Mark | None = None
    """The untrusted content that the agent had seen when it wrote the file."""
    authored: bool = False
    """An agent made it, so none of it is the project's own."""
    branches: tuple[str, ...] | None = None
    """For a repository that is a stranger's only on some branches: those."""
    on_disk: bool = False
    """The write was seen to happen, so from then on the disk tells what the file holds."""
