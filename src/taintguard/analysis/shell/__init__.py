"""Reads shell code as the shell would, without running it."""

from taintguard.analysis.shell.interpreter import read_shell
from taintguard.analysis.shell.listing import commands

__all__ = ["commands", "read_shell"]
