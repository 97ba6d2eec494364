"""What analysis may ask of the machine. A replay answers from its scenario."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from taintguard.core.workspace import LabelledFile, Workspace


class Machine(Protocol):
    @property
    def home(self) -> str: ...

    @property
    def temporary_folders(self) -> tuple[str, ...]: ...

    @property
    def guard_folders(self) -> tuple[str, ...]:
        """Where the guard keeps its state."""

    @property
    def guard_port(self) -> int | None: ...

    def read(self, path: str) -> str | None:
        """A regular file's text, unless it is missing or too large."""

    def resolve(self, path: str) -> str:
        """An absolute path with its symbolic links followed."""

    def is_file(self, path: str) -> bool: ...

    def is_folder(self, path: str) -> bool: ...

    def glob(self, pattern: str) -> list[str]:
        """The paths that an absolute shell pattern matches."""

    def files_under(self, folder: str) -> Iterable[str]:
        """The files below a folder, nearest first, without those of dependencies and `.git`."""

    def tracks_text(self, workspace: Workspace, text: str) -> bool:
        """Whether a file in the workspace's pinned commit holds this text as a whole word."""

    def note_written(self, contents: Mapping[str, str | None]) -> None:
        """Hear what a call that has run wrote: each file's text, where that is known."""


class LabelledFiles(Protocol):
    """What earlier calls, in any session, left in files."""

    def at(self, paths: Iterable[str]) -> Mapping[str, LabelledFile]: ...

    def under(self, folder: str) -> Mapping[str, LabelledFile]: ...
