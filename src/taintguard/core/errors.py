"""Errors that reach people. Each message names the cause and the way to mend it."""


class TaintGuardError(Exception):
    """The base of every error that TaintGuard raises on purpose."""


class InputError(TaintGuardError):
    """An event, a file or an argument can't be read, or is past a limit."""


class PolicyConfigError(TaintGuardError):
    """A policy is set up wrongly."""


class StoreError(TaintGuardError):
    """The session log or the audit can't be read or written."""
