"""One call's analysis in progress: its surroundings, and what has been found so far."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from taintguard.analysis.flow import EMPTY, Flow
from taintguard.analysis.machine import LabelledFiles, Machine
from taintguard.core.effects import Effect, Kind, Target, TargetKind, Trait
from taintguard.core.hashing import Hasher
from taintguard.core.labels import Mark
from taintguard.core.policy import Policy
from taintguard.core.workspace import LabelledFile, Workspace

MAX_DEPTH = 24
MAX_STEPS = 50_000


class TooComplexError(Exception):
    """The call nests too deeply, or does too much, to be read."""


class Script(NamedTuple):
    """Code that is about to run."""

    language: str
    """`shell`, `python`, `javascript` (TypeScript too), or any other name."""
    source: Flow
    via: str
    args: Sequence[Flow] = ()
    stdin: Flow = EMPTY
    env: Mapping[str, Flow] | None = None
    """The variables that the call has set or changed."""


class Command(NamedTuple):
    """A program that is about to run, after the shell has expanded its words."""

    words: Sequence[Flow]
    stdin: Flow = EMPTY
    env: Mapping[str, Flow] | None = None
    """The variables that the call has set or changed."""


class Readers(NamedTuple):
    """Languages and programs start each other, so each reaches the others through these.

    `script` and `command` add effects to the context, and return what is printed.
    """

    script: Callable[[Context, Script], Flow]
    command: Callable[[Context, Command], Flow]
    written: Callable[[Context, str, Flow, str], tuple[Effect, ...]]
    """What a file at a path would newly do when run, given its new content and its old text."""


@dataclass(slots=True)
class Context:
    policy: Policy
    workspace: Workspace
    machine: Machine
    labelled: LabelledFiles
    readers: Readers
    hasher: Hasher
    earlier_notes: Mapping[str, str]
    steered_by: Mark | None
    """The latest untrusted content that the agent saw before this call."""
    secrets_in: Callable[[str], set[Mark]]
    """Finds the secret values that the session has seen."""
    cwd: str
    """Empty after a `cd` to a folder that is not known."""
    effects: list[Effect] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)
    """What later calls should know. Names, hosts and paths only, since these are stored."""
    written: dict[str, LabelledFile] = field(default_factory=dict)
    contents: dict[str, Flow] = field(default_factory=dict)
    """The files that this call has written so far."""
    texts_before: dict[str, str] = field(default_factory=dict)
    """The old text of those whose new text can be known only after the call."""
    links: dict[str, str] = field(default_factory=dict)
    """The symbolic links that this call has made so far."""
    prompts: list[str] = field(default_factory=list)
    """Text of the agent's that will come back as a prompt."""
    projects_run: set[str] = field(default_factory=set)
    depth: int = 0
    steps: int = 0

    def add(
        self,
        kind: Kind,
        target: Target,
        via: str,
        traits: Iterable[Trait] = (),
        content: Flow = EMPTY,
    ) -> None:
        self.effects.append(Effect(kind, target, via, frozenset(traits), content.marks))

    def unknown(self, via: str, source: Flow) -> None:
        """Record code that can't be read."""
        target = Target(TargetKind.CODE, via, source.text if source.exact else "")
        self.add(Kind.UNKNOWN, target, via, content=source)

    def note(self, key: str) -> str:
        return self.notes.get(key, self.earlier_notes.get(key, ""))

    def run_script(self, script: Script) -> Flow:
        """Read code that runs here. Source that is wholly unknown never reaches its reader."""
        with self.nested():
            return self.readers.script(self, script)

    def run_command(self, command: Command) -> Flow:
        with self.nested():
            return self.readers.command(self, command)

    def step(self, count: int = 1) -> None:
        """Count units of work, so that no call takes long to read."""
        self.steps += count
        if self.steps > MAX_STEPS:
            raise TooComplexError(f"it has more than {MAX_STEPS:,} steps")

    @contextmanager
    def nested(self) -> Iterator[None]:
        """Enter a child process, whose `cd` ends with it."""
        self.step()
        if self.depth >= MAX_DEPTH:
            raise TooComplexError(f"it nests more than {MAX_DEPTH} deep")
        cwd = self.cwd
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1
            self.cwd = cwd

    def scratch(self) -> Context:
        """A copy for code that does not run here and now. Nothing that it finds is kept."""
        return replace(
            self,
            effects=[],
            notes=dict(self.notes),
            written=dict(self.written),
            contents=dict(self.contents),
            texts_before={},
            links=dict(self.links),
            prompts=[],
            # Written code carries its own effects, not those of the whole project.
            projects_run={self.workspace.root, self.cwd},
        )
