"""`taintguard lint`"""

import os
from collections.abc import Iterator

import click

from taintguard.analysis.analyser import blank_context
from taintguard.analysis.context import Context
from taintguard.analysis.programs.examples import failed_examples
from taintguard.analysis.tools import example_faults
from taintguard.cli import EXIT_FOUND, output
from taintguard.core.decision import Decision
from taintguard.core.errors import PolicyConfigError
from taintguard.core.events import Attempt, Call, Content, Prompt, Start
from taintguard.core.labels import UNTRUSTED, Mark
from taintguard.core.policy import Policy
from taintguard.core.workspace import Workspace
from taintguard.policy import PolicyFinder
from taintguard.policy.document import Document, Problem
from taintguard.policy.entries import Folders
from taintguard.policy.format import Example, PolicyFile, Preset
from taintguard.policy.layers import read_preset
from taintguard.policy.lint import find_problems
from taintguard.policy.loading import open_document, stack
from taintguard.policy.names import label_names
from taintguard.runtime.machine import RealMachine, RecordedMachine
from taintguard.runtime.monitor import Monitor
from taintguard.runtime.stores import MemoryStore
from taintguard.runtime.workspace import pin

_EXAMPLE_FOLDERS = Folders("/home/dev", "/home/dev/project")
_SESSION = "example"


@click.command("lint")
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path())
@output.json_option
def command(files: tuple[str, ...], as_json: bool) -> None:
    """Check policy or allow-list files, and try their examples. Exits 1 on a problem.

    With no FILE, it checks those in force in this folder.
    """
    finder, root = PolicyFinder(), pin(RealMachine(), os.getcwd()).root
    in_force = [] if files else [path for path in finder.files(root) if os.path.lexists(path)]
    documents = [_open(file) for file in files or in_force]
    has_own_base = files or set(in_force).intersection(finder.files(""))
    base = [] if has_own_base else [read_preset(Preset.CODING)]
    problems = [
        problem
        for at, document in enumerate(documents)
        for problem in _problems(document, [] if files else [*base, *documents[:at]])
    ]
    for problem in problems:
        if as_json:
            output.print_json(problem._asdict())
        else:
            output.say(problem)
    if problems:
        raise SystemExit(EXIT_FOUND)
    if not as_json:
        _say_sound(documents)
        for note in finder(root).problems if in_force else ():
            output.warn(note)


def _open(file: str) -> Document[PolicyFile]:
    """A file that can't be read is no good policy, and does not hide the others' problems."""
    try:
        return open_document(file)
    except PolicyConfigError as error:
        return Document(file, PolicyFile(), [Problem(file, 1, str(error))])


def _say_sound(documents: list[Document[PolicyFile]]) -> None:
    for document in documents:
        output.say(f"{document.file}: no problems.")
    if not documents:
        output.say("No policy file is here, so `coding` is in force. `taintguard init` starts one.")


def _problems(document: Document[PolicyFile], below: list[Document[PolicyFile]]) -> list[Problem]:
    if document.problems:  # what was left out would make the rest look wrong
        return document.problems
    layers = stack([*below, document], _EXAMPLE_FOLDERS, Preset.CODING)
    own = [problem for problem in layers.problems if problem.file == document.file]
    checks = (find_problems, _failures, _misdescriptions)
    return sorted({*own, *(p for check in checks for p in check(document, layers.policy))})


def _failures(document: Document[PolicyFile], policy: Policy) -> Iterator[Problem]:
    for example in document.content.examples:
        decision = _try(example, policy)
        rules = {
            finding.rule for finding in decision.findings if finding.outcome >= decision.judged
        }
        if str(decision.judged) != example.expect or (example.rule and example.rule not in rules):
            wanted, got = _told(example.expect, example.rule), _told(decision.judged, decision.rule)
            cause = f"The example expects {wanted}, but gets {got}. {decision.reason}"
            yield document.problem(example, "expect", cause.strip())


def _misdescriptions(document: Document[PolicyFile], policy: Policy) -> Iterator[Problem]:
    """The examples beside a description say what effects a call has."""

    def context() -> Context:
        home, root = _EXAMPLE_FOLDERS
        return blank_context(policy, Workspace(root, home), RecordedMachine(home, {}))

    for name, tool in document.content.tools.items():
        for example in tool.examples:
            faults = example_faults(context(), name, example)
            yield from (document.problem(example, "", fault) for fault in faults)
    for program in document.content.programs.values():
        faults = iter(failed_examples(program, context))
        yield from (document.problem(program, "examples", fault) for fault in faults)


def _try(example: Example, policy: Policy) -> Decision:
    home, root = _EXAMPLE_FOLDERS
    machine = RecordedMachine(home, {f"{root}/README.md": ""})
    monitor = Monitor(MemoryStore(), policy, machine)
    monitor.handle(Start(_SESSION, root))
    if example.prompt:
        monitor.handle(Prompt(_SESSION, example.prompt))
    if example.untrusted_text:
        monitor.handle(Content(_SESSION, example.untrusted_text, (Mark(UNTRUSTED, "the example"),)))
    for label in label_names(example.labels):
        monitor.handle(Content(_SESSION, "", (Mark(label, "the example"),)))
    args = {"command": example.command} if example.command else example.args
    return monitor.handle(Attempt(_SESSION, Call(example.tool or "Bash", args, cwd=root)))


def _told(outcome: object, rule: str) -> str:
    return f"{outcome} by `{rule}`" if rule else str(outcome)
