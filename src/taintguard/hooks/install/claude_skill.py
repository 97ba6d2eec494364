"""The skill that makes `/taintguard` a command. A hook answers it, so its text is a fallback."""

from contextlib import suppress
from pathlib import Path

from taintguard.core.errors import InputError

_DESCRIPTION = "description: See and steer TaintGuard."
TEXT = f"""\
---
name: taintguard
{_DESCRIPTION}
argument-hint: status | why | check | approve | trust | untrust | clear | pause | exposures | lint
disable-model-invocation: true
---

TaintGuard's hook should have answered this command, and did not. Run nothing. Tell the user that
the guard's hooks are not running in this session, and that `taintguard doctor` in a terminal
finds the cause.
"""


def path(settings_folder: Path) -> Path:
    return settings_folder / "skills" / "taintguard" / "SKILL.md"


def write(settings_folder: Path) -> None:
    """A skill of the user's own with this name is left alone."""
    file = path(settings_folder)
    try:
        if not file.exists() or _is_ours(file):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(TEXT, encoding="utf-8")
    except OSError as error:
        raise InputError(f"The hooks are installed, but not {file}: {error.strerror}.") from None


def remove(settings_folder: Path) -> None:
    file = path(settings_folder)
    with suppress(OSError):  # The folders stay if they hold anything else.
        if _is_ours(file):
            file.unlink()
            file.parent.rmdir()
            file.parent.parent.rmdir()


def _is_ours(file: Path) -> bool:
    return _DESCRIPTION.encode() in file.read_bytes()
