"""A second lock on the commands that loosen. The first is the `guard-itself` rule."""

from collections.abc import Callable, Mapping

from taintguard.core.errors import InputError
from taintguard.hooks.agent_variables import AGENT_FLAGS, SESSION_IDS


def require_person(environment: Mapping[str, str], guards: Callable[[str], bool]) -> None:
    """Refuse inside an agent, unless it names its session and that is none of this store's."""
    ids = [name for name in SESSION_IDS if environment.get(name)]
    flags = [name for name in AGENT_FLAGS if environment.get(name)]
    signs = [name for name in ids if guards(environment[name])] if ids else flags
    if signs:
        raise InputError(
            f"Only a person may loosen the guard, and this runs inside an agent ({signs[0]} is "
            "set). Run it in a terminal of your own, or type it as `/taintguard …` in an "
            "interactive Claude Code."
        )
