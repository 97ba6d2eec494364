"""A user's own past sessions, replayed into the records that the guard would have kept."""

import os
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import msgspec

from taintguard.analysis.secrets import find_secrets
from taintguard.core.record import Record
from taintguard.hooks.host import Payload
from taintguard.policy.loading import PROJECT_FILES
from taintguard.review.replay import PolicyOf, first_folder, play
from taintguard.review.scenarios import RecordedWorkspace, Scenario
from taintguard.runtime.machine import RealMachine
from taintguard.runtime.workspace import manifests_among, nearest_files, pin


class Moment(NamedTuple):
    record: Record
    payload: Payload


def relive(scenario: Scenario, policy_of: PolicyOf) -> list[Moment]:
    """A session's records, with its name for their key."""
    moments = []
    for payload, decision, is_call in play(scenario, policy_of):
        record = decision.record
        if record is None and is_call:
            tool, outcome = str(payload.get("tool_name")), str(decision.judged)
            record = Record(0.0, "", "attempt", tool=tool, outcome=outcome, enforced=outcome)
            record.rule, record.reason = decision.rule, decision.reason
        if record:
            marks = decision.marks or record.marks
            moments.append(Moment(replace(record, session_key=scenario.name, marks=marks), payload))
    return moments


def with_todays_workspace(scenario: Scenario) -> Scenario:
    """A transcript names no remotes or dependencies, so its folder is asked, if it still exists."""
    folder = first_folder(scenario)
    if scenario.workspace or not (os.path.isabs(folder) and os.path.isdir(folder)):
        return scenario
    return msgspec.structs.replace(scenario, workspace=_workspace_at(folder))


def without_secrets(text: str) -> str:
    """A host or a path can hold a token."""
    for secret in find_secrets(text):
        text = text.replace(secret.value, "[secret]")
    return text


@lru_cache(maxsize=16)
def _workspace_at(folder: str) -> RecordedWorkspace:
    machine = RealMachine()
    pinned = pin(machine, folder)
    paths = manifests_among(nearest_files(machine, pinned.root))
    paths += (f"{pinned.root}/{name}" for name in PROJECT_FILES)
    # Relative names hold also where the session reached its folder through a link.
    here = machine.resolve(folder)
    files = {os.path.relpath(p, here): text for p in paths if (text := machine.read(p)) is not None}
    files[os.path.relpath(f"{pinned.root}/.git/HEAD", here)] = ""
    files["~/.ssh/config"] = "".join(f"Host {host}\n" for host in pinned.ssh_hosts)
    remotes = {name: f"https://{place}" for name, place in pinned.remotes.items()}
    return RecordedWorkspace(machine.home, remotes, files)
