"""What an external program would do, read from its description in `knowledge/programs`."""

from taintguard.analysis.programs.command import read_command
from taintguard.analysis.programs.description import ProgramDescription

__all__ = ["ProgramDescription", "read_command"]
