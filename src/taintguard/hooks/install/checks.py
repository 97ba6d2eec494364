"""What can keep an installed hook from running, each with the way to mend it."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from taintguard import knowledge
from taintguard.analysis.agent_settings import Settings
from taintguard.analysis.values import select
from taintguard.hooks.agents.files import settings_in


def of_commands(agent: str, commands: list[list[str]], project: Path | None) -> list[str]:
    mend = f"Run `taintguard install {agent}{' --project' if project else ''}`."
    if not commands:
        return [f"The hooks are not installed. {mend}"]
    missing = [words[0] for words in commands if not shutil.which(words[0])]
    scripts = [word for words in commands for word in words if word.endswith(".py")]
    missing += [script for script in scripts if not Path(script).is_file()]
    return [f"The hooks run {path}, which is not there. {mend}" for path in missing]


def switched_off(files: Iterable[Path]) -> list[str]:
    switches = knowledge.load("settings.yaml", Settings).switches
    return [
        f"{file} switches hooks off with {key}. Remove that setting."
        for file in dict.fromkeys(files)
        for key, off in switches.items()
        if off in select(settings_in(file), key)
    ]
