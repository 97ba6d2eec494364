"""Bytes in, reply out, for both routes. Whatever goes wrong here becomes a refusal."""

import gc
import sys
import threading
import time
import traceback
from contextlib import suppress

from taintguard.core.decision import Decision
from taintguard.core.errors import InputError, TaintGuardError
from taintguard.core.events import Attempt, Result
from taintguard.core.policy import Code, Outcome
from taintguard.core.reasons import printable
from taintguard.core.record import Record
from taintguard.hooks import claude, payloads, wire
from taintguard.hooks.door import Door
from taintguard.hooks.host import Caller, Host, Reply, host_named
from taintguard.hooks.server import PLUGIN, STATUS_LINE
from taintguard.hooks.server.processes import HostProcesses
from taintguard.hooks.server.slash import Slash
from taintguard.hooks.server.status_line import status_line
from taintguard.hooks.server.warming import rehearse
from taintguard.runtime.local import open_monitor
from taintguard.runtime.monitor import Monitor


class Service:
    def __init__(self, port: int | None) -> None:
        self.port = port
        self.hosts = HostProcesses()
        self.last_used = time.monotonic()
        self._door: Door | None = None
        self._monitor: Monitor | None = None
        self._opening = threading.RLock()
        self._slash = Slash()
        self._unrecorded: set[str] = set()
        """The sessions whose model has seen a result that the guard has not."""

    def answer_client(self, agent: str, data: bytes, caller: Caller) -> Reply:
        if agent == STATUS_LINE:
            return self._status_line(data)
        try:
            host = host_named("claude" if agent == PLUGIN else agent)
        except InputError as error:
            return claude.failure(str(error))
        reply = self.answer(host, data, caller)
        port = caller.environment.get(wire.PORT_VARIABLE)
        if port and port != str(self.port):
            return host.failure(
                f"TaintGuard's server does not hold port {port}, where this agent sends its "
                "calls. Run `taintguard install` in a terminal to mend that."
            )
        return reply

    def answer(self, host: Host, data: bytes, caller: Caller) -> Reply:
        self.last_used = time.monotonic()
        try:
            return self._answer(host, data, caller)
        except TaintGuardError as error:
            cause = str(error)
        except Exception as error:
            _log(error)
            cause = (
                f"It met an internal error ({type(error).__name__}). "
                f"Please report it with the {wire.LOG} in its state folder."
            )
        with suppress(Exception):
            self._note_refusal(host, data, caller, cause)
        return host.failure(f"TaintGuard could not check this. {cause}")

    def warm(self) -> None:
        """Loads what the first call will need, while the user is still typing."""
        try:
            self.hosts.forget_ended()
            rehearse()
        except Exception as error:
            _log(error)
        gc.freeze()

    def _answer(self, host: Host, data: bytes, caller: Caller) -> Reply:
        payload = payloads.decode(data)
        hook = host.translate(payload, caller)
        if hook is None:
            return host.reply(payload, Decision(), caller)
        if caller.environment:
            self.hosts.note(hook.session, caller.environment)
        if hook.session in self._unrecorded:
            self._make_up_for(hook.session)
        decision = self._open_door().handle(host, hook, caller)
        # Only the thin client brings an environment, so the HTTP route never steers.
        if caller.environment and claude.is_steering(payload):
            return self._slash.answer(payload, caller)
        environment = caller.environment or self.hosts.environment(hook.session)
        return host.reply(payload, decision, caller._replace(environment=environment))

    def _status_line(self, data: bytes) -> Reply:
        try:
            session = payloads.text_field(payloads.decode(data), "session_id")
            line = status_line(self._open_monitor(), session)
        except TaintGuardError as error:
            line = f"TaintGuard: {error}"
        return Reply(f"{line}\n".encode(errors="replace"))

    def _note_refusal(self, host: Host, data: bytes, caller: Caller, cause: str) -> None:
        """What never reached the monitor still counts, if its session can be told."""
        hook = host.translate(host.salvage(data), caller)
        if hook and hook.session:
            match hook.events:
                case [Attempt(call=call), *_]:
                    self._audit_refusal(hook.session, call.tool, cause)
                case [Result(), *_]:
                    self._unrecorded.add(hook.session)
                    self._make_up_for(hook.session)

    def _audit_refusal(self, session: str, tool: str, cause: str) -> None:
        monitor = self._open_monitor()
        key, root = monitor.session_key(session), monitor.state(session).workspace.root
        record = Record(time.time(), str(key), "attempt", root, printable(tool), reason=cause)
        record.outcome = record.enforced = str(Outcome.DENY)
        record.rule, record.code = "unreadable-call", Code.GUARD_FAILURE.value
        with monitor.store.transaction(key) as transaction:
            transaction.read(None)
            transaction.audit(record)

    def _make_up_for(self, session: str) -> None:
        self._open_door().assume_the_worst(session)
        self._unrecorded.discard(session)

    def _open_monitor(self) -> Monitor:
        """A store that can't be opened now may have been mended by the next call."""
        with self._opening:
            self._monitor = self._monitor or open_monitor(self.port)
            return self._monitor

    def _open_door(self) -> Door:
        with self._opening:
            self._door = self._door or Door(self._open_monitor())
            return self._door


def _log(error: Exception) -> None:
    """Where it happened, without the error's message, which may quote a secret."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    sys.stderr.write(f"{time.ctime()} {type(error).__name__}\n{frames}")
    sys.stderr.flush()
