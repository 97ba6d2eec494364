"""Who chose a value: the user, a stranger's text, or nobody we know."""

from taintguard.analysis.provenance.index import Match, TextIndex
from taintguard.analysis.provenance.memory import Provenance
from taintguard.analysis.provenance.text import normalize

__all__ = ["Match", "Provenance", "TextIndex", "normalize"]
