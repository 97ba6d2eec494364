"""What `scan`, `report` and `learn` share: past sessions, of which some can't be read."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from taintguard.cli import output
from taintguard.core.errors import InputError, TaintGuardError
from taintguard.review.past import Moment, relive, with_todays_workspace, without_secrets
from taintguard.review.replay import PolicyOf
from taintguard.review.scenarios import SUFFIXES, find_files, read_scenarios


class PastSessions:
    def __init__(self, paths: Sequence[Path]) -> None:
        self.skipped: dict[str, str] = {}
        """Why each file or session was left out."""
        self._paths = paths
        self._files: list[Path] = []
        for path in paths:
            self._find(path)

    def __call__(self, policy_of: PolicyOf) -> Iterator[list[Moment]]:
        """Replay each session, with a progress bar at a terminal."""
        from rich.progress import Progress

        screen, found = output.console(stderr=True), False
        hidden = not screen.is_terminal
        with Progress(console=screen, transient=True, disable=hidden, redirect_stdout=False) as bar:
            for file in bar.track(dict.fromkeys(self._files), description="Replaying"):
                for session in self._sessions_in(file, policy_of):
                    found = True
                    yield session
        if not found:
            where = ", ".join(map(output.printable, self._paths))
            raise InputError(f"There is no session that can be read in {where}.")

    def _find(self, path: Path) -> None:
        with self._skipping(path):
            try:
                self._files += find_files([path])
            except OSError:  # one closed folder must not hide the rest
                for each in sorted(path.iterdir()):
                    if each.is_dir() or each.name.lower().endswith(SUFFIXES):
                        self._find(each)

    def _sessions_in(self, file: Path, policy_of: PolicyOf) -> Iterator[list[Moment]]:
        with self._skipping(file):
            if file.exists() and not file.is_file():
                raise InputError(f"{file} is not a regular file.")
            for scenario in read_scenarios(file, warn=output.warn):
                with self._skipping(scenario.name):
                    yield relive(with_todays_workspace(scenario), policy_of)

    @contextmanager
    def _skipping(self, name: object) -> Iterator[None]:
        try:
            yield
        except (TaintGuardError, OSError) as error:
            if str(name) not in self.skipped:
                cause = self.skipped[str(name)] = without_secrets(str(error))
                output.warn(f"Skipped{'' if str(name) in cause else f' {name}'}: {cause}")
