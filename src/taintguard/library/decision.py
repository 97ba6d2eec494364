"""What `check` answers, and the same answer as an exception."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from taintguard.core.errors import InputError, TaintGuardError
from taintguard.core.policy import Code
from taintguard.policy.tool_policy import Action

Reason = Code

_ALLOW = Action.ALLOW
_RETRYABLE = (Reason.INVALID_ARGUMENTS, Reason.INVARIANT_BREACH)


@dataclass(frozen=True)
class Ask:
    """A call that waits for a person. A pickled one keeps its ids, but can't reach its guard."""

    id: str
    session_id: str
    answer: Callable[[str, bool], None] | None = field(default=None, repr=False, compare=False)

    def __reduce__(self) -> tuple[type[Ask], tuple[str, str]]:
        return Ask, (self.id, self.session_id)


@dataclass(frozen=True)
class Decision:
    action: Action
    tool: str
    code: Reason | None = None
    rule: str | None = None
    reason: str = ""
    evidence: Mapping[str, Any] = field(default_factory=dict)
    observed_action: Action | None = None
    """In observe mode, what enforce mode would have done."""
    validated_args: dict[str, Any] | None = None
    """The arguments to run the tool with."""
    ask: Ask | None = field(default=None, kw_only=True, repr=False, compare=False)

    @classmethod
    def passing(cls, tool: str, args: dict[str, Any]) -> Decision:
        """The commonest decision, made without a frozen class's slow constructor."""
        decision = object.__new__(cls)
        vars(decision).update(action=_ALLOW, tool=tool, evidence={}, validated_args=args)
        return decision

    @property
    def allowed(self) -> bool:
        return self.action is _ALLOW

    @property
    def suppressed(self) -> bool:
        return self.observed_action is not None

    @property
    def retryable(self) -> bool:
        """Whether other arguments could pass."""
        return self.code in _RETRYABLE

    @property
    def approval_id(self) -> str | None:
        """What `Guard.approve` and `Guard.deny` take, on any worker that shares the store."""
        return self.ask.id if self.ask else None

    def raise_for_action(self, args: Mapping[str, Any] | None = None) -> None:
        if self.action is Action.BLOCK:
            raise Blocked(self)
        if self.action is Action.ESCALATE:
            raise ApprovalRequired(self, self.validated_args if args is None else args)

    def as_tool_error(self) -> dict[str, Any]:
        """What to give the model in place of the tool's result."""
        return {
            "error": "blocked_by_policy",
            "code": self.code.value if self.code else None,
            "tool": self.tool,
            "reason": self.reason,
            "retryable": self.retryable,
        }

    def __str__(self) -> str:
        why = f"{self.code} · {self.reason}" if self.code else "—"
        return f"{self.action.upper():<8} {self.tool}  {why}"


class _Stopped(TaintGuardError):
    def __init__(self, decision: Decision) -> None:
        super().__init__(f"{decision.tool}: {decision.reason}")
        self.decision = decision

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.decision,), vars(self)


class Blocked(_Stopped):
    """The call was denied."""


class ApprovalRequired(_Stopped):
    """The call waits for a person. After `approve`, the very same call passes once."""

    def __init__(self, decision: Decision, tool_args: Mapping[str, Any] | None = None) -> None:
        super().__init__(decision)
        self.tool = decision.tool
        self.tool_args = dict(tool_args or {})
        self.approval_id = decision.approval_id
        self.session_id = decision.ask.session_id if decision.ask else None
        self.resolved = False
        self.approved = False

    def approve(self) -> None:
        self._answer(approved=True)

    def deny(self) -> None:
        self._answer(approved=False)

    def _answer(self, *, approved: bool) -> None:
        if self.resolved and self.approved != approved:
            raise InputError("This call has been answered already. Repeat it to ask again.")
        if (ask := self.decision.ask) and not self.resolved:
            if ask.answer is None:
                raise InputError(
                    "This copy can't reach its guard. "
                    "Pass its `approval_id` to `guard.approve` or `guard.deny`."
                )
            ask.answer(ask.id, approved)
        self.resolved, self.approved = True, approved
