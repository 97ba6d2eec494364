"""Passes messages between one client and one server, through the door.

Each direction runs on its own thread and holds no lock while it writes, so a peer that is slow to
read never blocks the other direction.
"""

import re
import threading
from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from taintguard.core.decision import Decision
from taintguard.core.errors import TaintGuardError
from taintguard.core.policy import Outcome
from taintguard.core.reasons import printable
from taintguard.hooks.masking import masked
from taintguard.proxy import asking, messages
from taintguard.proxy.asking import Question, Questions
from taintguard.proxy.door import Door, Step
from taintguard.proxy.messages import META, Json, Message, UnreadableError, failure, part, report
from taintguard.proxy.translation import HOUSEKEEPING, task_of, use_of, use_of_replies

_LIKE_A_MESSAGE = re.compile(rb'[^\w{]*+\{.*?"jsonrpc"', re.DOTALL)
"""What else a server prints on its output is its log."""


class Upstream(Protocol):
    """The way to a server."""

    def start(self, relay: Relay) -> None:
        """From now on, give the relay what the server sends."""

    def send(self, message: Message) -> None: ...

    def finish(self) -> None:
        """No more will be sent. Wait a little for the answers that are due."""

    def close(self) -> None: ...


class _Pending(NamedTuple):
    request: Message
    step: Step | None


class Relay:
    def __init__(
        self,
        door: Door,
        upstream: Upstream,
        to_client: Callable[[Message], None],
        on_end: Callable[[str], None],
    ) -> None:
        self.upstream = upstream
        self.ending = ""
        """Why the server is gone, once it is."""
        self._door = door
        self._to_client = to_client
        self._on_end = on_end
        self._capabilities: Json = {}
        self._questions = Questions()
        self._pending: dict[str, _Pending] = {}
        self._tasks: dict[str, Step] = {}
        self._unfinished: dict[str, Step] = {}
        upstream.start(self)

    @property
    def tools(self) -> Mapping[str, Json]:
        return self._door.tools

    @property
    def is_busy(self) -> bool:
        return bool(self._pending)

    def from_client(self, raw: bytes) -> None:
        try:
            self._send_out(messages.parse(raw))
        except Exception as error:
            known, text = messages.salvage(raw), _explain(error)
            code = error.code if isinstance(error, UnreadableError) else messages.INTERNAL_ERROR
            if known and not known.method:
                self.upstream.send(failure(known.id, text, code))
            else:
                self._to_client(failure(known.id if known else None, text, code))

    def from_server(self, raw: bytes) -> None:
        try:
            message = self._take_in(messages.parse(raw))
        except Exception as error:
            self._refuse_from_server(raw, error)
        else:
            if message:
                self._to_client(message)

    def fail(self, key: str, text: str, code: int = messages.INTERNAL_ERROR) -> None:
        """Answer a request in the server's place, if it is still waiting."""
        if pending := self._pending.pop(key, None):
            self._to_client(failure(pending.request.id, text, code))

    def is_waiting(self, request: Message) -> bool:
        pending = self._pending.get(request.key)
        return pending is not None and pending.request is request

    def end(self, cause: str) -> None:
        is_news = not self.ending
        self.ending = self.ending or f"The MCP server {self._door.server} {cause}."
        for key in list(self._pending):
            self.fail(key, self.ending)
        if is_news:
            self._on_end(self.ending)

    def _send_out(self, message: Message) -> None:
        if message.is_request:
            self._open_request(message)
        elif not message.method and asking.is_ours(message.id):
            if question := self._questions.answered_by(message):
                self._settle(question.message, question, message.result)
        elif not message.method:
            self._judge(message)
        elif use_of(message, self.tools) or "inputResponses" in message.params:
            raise UnreadableError(f"asks for {printable(message.method)} without an id")
        else:
            if message.method == messages.CANCELLED:
                for withdrawal in self._questions.withdraw(str(message.params.get("requestId"))):
                    self._to_client(withdrawal)
            self.upstream.send(message)

    def _open_request(self, request: Message) -> None:
        if request.key in self._pending:
            raise UnreadableError("has the id of a request that is still open")
        if request.method == "initialize":
            self._capabilities = part(request.params, "capabilities")
        if asking.is_ours(request.params.get("requestState")):
            request, question, answer = self._questions.resumed_by(request)
            if question:
                self._settle(request, question, answer)
                return
        self._judge(request)

    def _settle(self, message: Message, question: Question, answer: Json) -> None:
        """Without a yes, it is judged as if nobody could be asked, so `approve` can lift it."""
        approved = asking.approves(answer)
        try:
            if approved or answer.get("action") in ("accept", "decline"):
                self._door.answer(question.session, question.ask, approved=approved)
            self._judge(message, unapproved=not approved)
        except Exception as error:
            self._refuse(message, _explain(error))

    def _judge(self, message: Message, *, unapproved: bool = False) -> None:
        use, replies = use_of(message, self.tools), use_of_replies(message)
        step = self._door.step(use, message) if use else None
        steps = [self._door.step(replies, message)] if replies else []
        round_key = _round(message, message.params) if self._unfinished else ""
        # A further round of a call that has passed is the same call, with more replies.
        if step and self._unfinished.get(round_key) != step:
            steps.append(step)
        can_ask = not unapproved and self._can_ask(message)
        preface = "The user did not approve it. " if unapproved else ""
        for each in steps:
            decision = self._door.judge(each, can_ask=can_ask)
            if decision.outcome is Outcome.ASK:
                question = Question(message, each.session, decision.ask)
                self._to_client(self._questions.pose(question, decision.reason))
                return
            if decision.outcome is Outcome.DENY:
                self._refuse(message, preface + decision.reason)
                return
        if unapproved:
            self._refuse(message, preface.strip())
        else:
            self._unfinished.pop(round_key, None)
            self._forward(message, step)

    def _can_ask(self, message: Message) -> bool:
        stated = part(message.meta, f"{META}clientCapabilities")
        return asking.shows_forms(stated if message.version else self._capabilities)

    def _forward(self, message: Message, step: Step | None) -> None:
        if message.is_request:
            self._pending[message.key] = _Pending(message, step)
        if not self.ending:
            self.upstream.send(message)
        elif message.is_request:
            self.fail(message.key, self.ending)

    def _refuse(self, message: Message, reason: str) -> None:
        report(f"Stopped: {reason}")
        send = self._to_client if message.method else self.upstream.send
        send(asking.refusal(message, reason))

    def _take_in(self, message: Message) -> Message | None:
        """Label a server's message. Returns it as the client may see it."""
        if message.method in HOUSEKEEPING:
            return message
        if message.method or message.id is None:
            decision = self._door.take_content(message.params or message.body)
        elif pending := self._pending.get(message.key):
            decision = self._take_response(pending, message)
            self._pending.pop(message.key, None)
        else:  # A client might match it to a request that the guard still holds.
            return None
        if not decision.masks:
            return message
        return messages.compose(**masked(message.body, sorted(decision.masks, key=len)[::-1]))

    def _take_response(self, pending: _Pending, response: Message) -> Decision:
        request, result, door = pending.request, response.result, self._door
        if request.method == "tools/list":
            door.take_tools(result.get("tools"))
        elif request.method in ("initialize", "server/discover") and result:
            door.take_definitions({"instructions": result.get("instructions") or ""})
        if request.method in HOUSEKEEPING:
            return Decision()
        output = response.body if response.body.get("error") else response.body.get("result")
        step = pending.step or self._tasks.get(task_of(request.params))
        if step is None:
            return door.take_content(output)
        if task := task_of(result):
            asking.remember(self._tasks, task, step)
        if pending.step and result.get("resultType") == "input_required":
            asking.remember(self._unfinished, _round(request, result), step)
        return door.take_result(step, output)

    def _refuse_from_server(self, raw: bytes, error: Exception) -> None:
        known = messages.salvage(raw)
        is_protocol = _LIKE_A_MESSAGE.match(raw) or len(raw) > messages.MAX_BYTES
        if not is_protocol and not (known and known.key in self._pending):
            report(
                f"{self._door.server} printed: {printable(raw.decode(errors='replace').strip())}"
            )
            return
        text = f"{_explain(error)} It came from the MCP server {self._door.server}."
        if known and known.method:
            refusal = failure(known.id, text)
            threading.Thread(target=self.upstream.send, args=[refusal], daemon=True).start()
            return
        for key in [known.key] if known else list(self._pending):
            self.fail(key, text)


def _round(request: Message, holder: Json) -> str:
    return f"{asking.subject(request)} {holder.get('requestState')!r}"


def _explain(error: Exception) -> str:
    """Any failure of the guard stops the message, and is told to whoever waits and to the log."""
    is_ours = isinstance(error, TaintGuardError)
    text = str(error) if is_ours else f"TaintGuard failed on a message ({type(error).__name__})."
    report(text)
    return text
