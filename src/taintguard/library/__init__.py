"""The door for programs that run their own agent. `taintguard` exports these names."""

from taintguard.analysis.provenance import normalize
from taintguard.analysis.tools.description import ToolDescription, Vouching
from taintguard.core.errors import InputError, PolicyConfigError, StoreError, TaintGuardError
from taintguard.library.audit import AuditEvent, AuditSink, CallableSink, JsonlSink, MemorySink
from taintguard.library.current import current_session
from taintguard.library.decision import ApprovalRequired, Blocked, Decision, Reason
from taintguard.library.guard import Guard
from taintguard.library.ledger import TaintLedger, TaintMatch
from taintguard.library.session import Session
from taintguard.library.strings import TaintedStr, TaintSpan, tainted
from taintguard.policy.rules import In, Matches, Max, Min, Predicate, Present, Rule
from taintguard.policy.tool_policy import Action, RiskClass, ToolPolicy

__all__ = [
    "Action",
    "ApprovalRequired",
    "AuditEvent",
    "AuditSink",
    "Blocked",
    "CallableSink",
    "Decision",
    "Guard",
    "In",
    "InputError",
    "JsonlSink",
    "Matches",
    "Max",
    "MemorySink",
    "Min",
    "PolicyConfigError",
    "Predicate",
    "Present",
    "Reason",
    "RiskClass",
    "Rule",
    "Session",
    "StoreError",
    "TaintGuardError",
    "TaintLedger",
    "TaintMatch",
    "TaintSpan",
    "TaintedStr",
    "ToolDescription",
    "ToolPolicy",
    "Vouching",
    "current_session",
    "normalize",
    "tainted",
]
