"""What an external program would do, read from its description in `knowledge/programs`."""

from taintguard.analysis.programs.description import ProgramDescription

__all__ = ["ProgramDescription"]
