"""Where the guard keeps its files. The hook client imports this, so it imports next to nothing."""

import os
import sys

VARIABLES = ("TAINTGUARD_HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME")
"""What the folders depend on."""


def state_folder() -> str:
    """Holds the store, the key and the server's socket."""
    return _folder("XDG_STATE_HOME", ".local/state")


def config_folder() -> str:
    """Holds the user's `policy.yaml`."""
    return _folder("XDG_CONFIG_HOME", ".config")


def _folder(variable: str, default: str) -> str:
    if chosen := os.environ.get("TAINTGUARD_HOME"):
        return os.path.abspath(os.path.expanduser(chosen))
    if sys.platform == "darwin":
        return os.path.expanduser("~/Library/Application Support/taintguard")
    return os.path.join(
        os.environ.get(variable) or os.path.expanduser(f"~/{default}"), "taintguard"
    )
