"""A guard's policy: its files, its `ToolPolicy` objects and its options, as the core's model."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from taintguard.analysis.tools.catalogue import describe
from taintguard.core.errors import PolicyConfigError
from taintguard.core.events import Call
from taintguard.core.policy import Mode, Outcome, Policy
from taintguard.library.session_ledger import PROBES
from taintguard.policy.format import Preset
from taintguard.policy.loading import File, load_policy, open_document
from taintguard.policy.tool_policy import Action, ToolPolicy


class Files(NamedTuple):
    policy: Policy
    tools: dict[str, ToolPolicy]


@cache
def no_files() -> Files:
    return load([Preset.LIBRARY], "")


def load(files: Iterable[File], root: str) -> Files:
    """A tool that no entry names is blocked, unless a file or an agent's preset says otherwise."""
    policy = load_policy(*files, default=Preset.LIBRARY, root=root)
    contents = [open_document(file).content for file in files]
    if not (policy.built_in_tools or any(each.other_tools for each in contents)):
        policy = replace(policy, other_tools=Outcome.DENY)
    tools = {name: entry.policy(name) for each in contents for name, entry in each.tools.items()}
    return Files(replace(policy, tools={**policy.tools, **PROBES}), tools)


def speaks_of_result(policy: Policy, call: Call) -> bool:
    described = (plan.description for plan in describe(policy, call)[1])
    return bool(policy.plan(call.tool).sources) or any(
        each.labels is not None or each.vouches or each.private for each in described
    )


def lacks_labels(policy: Policy, call: Call) -> bool:
    """Whether neither the policy nor the guard's own knowledge says what a result adds."""
    tool, plans = describe(policy, call)
    is_known = policy.built_in_tools and (tool.foreign or call.tool not in policy.tools)
    return not is_known and all(plan.description.labels is None for plan in plans)


def mode_named(mode: str) -> Mode:
    if mode not in tuple(Mode):
        raise PolicyConfigError('`mode` must be "enforce" or "observe".')
    return Mode(mode)


def action_named(action: str) -> Action:
    if action not in ("warn", *Action):
        raise PolicyConfigError('`default_action` must be "block", "escalate", "warn" or "allow".')
    return Action.ALLOW if action == "warn" else Action(action)
