"""Proposes the smallest change of policy that would have spared a user their interruptions."""

from taintguard.review.learn.entries import Entry, Section
from taintguard.review.learn.evidence import Evidence
from taintguard.review.learn.policy_text import with_entries
from taintguard.review.learn.proposal import Line, Proposal, propose, verify

__all__ = ["Entry", "Evidence", "Line", "Proposal", "Section", "propose", "verify", "with_entries"]
