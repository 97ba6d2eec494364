"""Two installs that see one call get one decision, so that it is asked about and counted once."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from taintguard.core.decision import Decision
from taintguard.core.events import Attempt
from taintguard.core.policy import Outcome
from taintguard.hooks.host import Hook

_SECONDS = 10
_DIALOG_SECONDS = 3600
_MAX_SIGHTINGS = 32


@dataclass(slots=True)
class _Sighting:
    hook: Hook
    installs: set[str]
    expires: float
    echo: Decision | None = None
    """What the other installs get."""
    deciding: threading.Lock = field(default_factory=threading.Lock)


class Echoes:
    """An install that brings a call again means that the agent has repeated it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._sightings: list[_Sighting] = []

    def once(self, hook: Hook, install: str, decide: Callable[[], Decision]) -> Decision:
        if not (hook.events and isinstance(hook.events[0], Attempt)):
            with self._lock:  # What the session takes in now can change any earlier decision.
                self._sightings = [s for s in self._sightings if s.hook.session != hook.session]
            return decide()
        sighting = self._sighting(hook, install)
        with sighting.deciding:
            if sighting.echo is not None:
                return sighting.echo
            decision = decide()
            sighting.echo = decision._replace(notices=())
            if decision.outcome is Outcome.ASK and hook.dialog_per_hook:
                # The next hook runs only once the user has said yes to this one.
                sighting.echo = Decision()
                sighting.expires += _DIALOG_SECONDS
            return decision

    def _sighting(self, hook: Hook, install: str) -> _Sighting:
        now = time.monotonic()
        with self._lock:
            for earlier in reversed(self._sightings):
                is_open = install not in earlier.installs and now < earlier.expires
                if is_open and earlier.hook.events == hook.events:
                    earlier.installs.add(install)
                    return earlier
            self._sightings.append(_Sighting(hook, {install}, now + _SECONDS))
            del self._sightings[:-_MAX_SIGHTINGS]
            return self._sightings[-1]
