"""One page, with no network use, that shows what the guard decided and why."""

from taintguard.review.report.columns import with_their_labels
from taintguard.review.report.page import render

__all__ = ["render", "with_their_labels"]
