"""An entry under a policy file's `tools`: a tool's description and its limits together."""

from collections.abc import Iterator
from typing import Any, Literal

import msgspec

from taintguard.analysis.tools.description import Names, Shape, ToolDescription
from taintguard.core.errors import PolicyConfigError
from taintguard.policy.arguments import TypedArguments
from taintguard.policy.rules import In, Matches, Max, Min, Present, Rule
from taintguard.policy.tool_policy import Action, RiskClass, ToolPolicy

_ACTIONS = {"audit": Action.ALLOW, "ask": Action.ESCALATE, "deny": Action.BLOCK}


class RuleEntry(Shape, frozen=True, kw_only=True):
    """What must be true of one argument."""

    field: str
    present: bool = False
    min: float | None = None
    max: float | None = None
    optional: bool = False
    values: tuple[Any, ...] | None = msgspec.field(default=None, name="in")
    in_context: str | None = None
    matches: str | None = None

    def __post_init__(self) -> None:
        if not list(self.rules()):
            raise PolicyConfigError("Give the rule a test: present, min, max, in or matches.")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise PolicyConfigError("`min` is above `max`, so no call could pass. Swap them.")

    def rules(self) -> Iterator[Rule]:
        if self.present:
            yield Present(self.field)
        for bound, limit in ((Min, self.min), (Max, self.max)):
            if limit is not None:
                yield bound(
                    self.field, int(limit) if limit % 1 == 0 else limit, optional=self.optional
                )
        if self.values is not None or self.in_context:
            yield In(self.field, self.values, self.in_context)
        if self.matches is not None:
            yield Matches(self.field, self.matches)


class ToolEntry(ToolDescription, frozen=True, kw_only=True):
    """What a tool does, and what it may do."""

    description: str = ""
    risk: RiskClass | None = None
    arguments: dict[str, str] | None = None
    require: tuple[RuleEntry, ...] = ()
    taint_fields: Names | None = None
    taint_action: Literal["deny", "ask", "audit", "block", "escalate", "allow"] | None = None
    requires_approval: bool | None = None
    max_calls_per_session: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.policy("this tool")

    def describes(self) -> bool:
        """Whether it says what the tool does, and not only what to check."""
        said = msgspec.structs.asdict(self)
        blank = msgspec.structs.asdict(ToolDescription(watch=self.watch, examples=self.examples))
        return any(said[key] != value for key, value in blank.items())

    def policy(self, name: str) -> ToolPolicy:
        watched = (self.watch or None) if self.taint_fields is None else self.taint_fields
        if watched is None and not (self.risk or self.taint_action):
            watched = ()  # a budget for Bash must not start asking about its words
        action = self.taint_action
        return ToolPolicy(
            name,
            self.risk,
            None if self.arguments is None else TypedArguments(self.arguments),
            [rule for entry in self.require for rule in entry.rules()],
            watched,
            action and (_ACTIONS.get(action) or Action(action)),
            self.requires_approval,
            self.max_calls_per_session,
            self.description,
            destinations=self.sends_to,
            targets=self.named,
            labels=self.labels,
            describes=self,
        )
