"""A session's own provenance, behind the face of a `TaintLedger`."""

from taintguard.analysis.tools.description import ALL, ToolDescription
from taintguard.core.events import Attempt, Call, Content, Vouch
from taintguard.library.ledger import TaintLedger, TaintMatch, match_of
from taintguard.library.strings import TaintSpan
from taintguard.runtime.monitor import Monitor

PROBE = "taintguard:trace"
PROBES = {PROBE: ToolDescription(watch=ALL, does="nothing")}
"""A dry run of this tool traces its argument just as a real call's would be."""


class SessionLedger(TaintLedger):
    def __init__(
        self, monitor: Monitor, session_id: str, *, min_match_chars: int, ngram_k: int
    ) -> None:
        super().__init__(min_match_chars=min_match_chars, ngram_k=ngram_k)
        self._monitor = monitor
        self._session_id = session_id

    def _take(self, span: TaintSpan) -> None:
        self._monitor.handle(Content(self._session_id, span.text, span.marks))

    def _vouch(self, value: str) -> None:
        self._monitor.handle(Vouch(self._session_id, value))

    def _trace(self, value: str) -> TaintMatch | None:
        probe = Attempt(self._session_id, Call(PROBE, {"value": value}), dry_run=True)
        return next(filter(None, map(match_of, self._monitor.handle(probe).effects)), None)
