"""Asking the user through the client's elicitation, and saying no."""

import hmac
import json
import secrets
from typing import NamedTuple

from taintguard.proxy.messages import INTERNAL_ERROR, Json, Message, compose, failure, part
from taintguard.proxy.translation import ELICITATION, TOOL_CALL

PREFIX = "taintguard-"
"""Starts the ids and the states that are the guard's own. The server never sees them."""
MAX_REMEMBERED = 1000
ROUND_FIELDS = ("requestState", "inputResponses")

_QUESTION_KEY = "taintguard"
# Some clients accept a form that has no field without showing it.
_FORM = {
    "type": "object",
    "properties": {"ok": {"type": "boolean", "title": "Allow it", "default": True}},
}


class Question(NamedTuple):
    message: Message
    """What waits for the answer."""
    session: str
    ask: str


class Questions:
    """The open questions. Each is named by a signed token that fits one request, once."""

    def __init__(self) -> None:
        self._key = secrets.token_bytes(32)
        self._open: dict[str, Question] = {}

    def pose(self, question: Question, reason: str) -> Message:
        """The message that asks, in the era of the request."""
        request = question.message
        token = self._token(secrets.token_hex(16), request)
        remember(self._open, token, question)
        params = {"message": f"TaintGuard: {reason}", "requestedSchema": _FORM}
        if not request.version:
            return compose(id=token, method=ELICITATION, params=params)
        asked = {_QUESTION_KEY: {"method": ELICITATION, "params": {"mode": "form", **params}}}
        result = {"resultType": "input_required", "inputRequests": asked, "requestState": token}
        return compose(id=request.id, result=result)

    def answered_by(self, response: Message) -> Question | None:
        return self._open.pop(response.key, None)

    def resumed_by(self, retry: Message) -> tuple[Message, Question | None, Json]:
        """The request as the server should get it, the question that it answers, and the answer."""
        token = retry.params["requestState"]
        nonce = token.removeprefix(PREFIX).partition(".")[0]
        is_signed = token.isascii() and hmac.compare_digest(token, self._token(nonce, retry))
        question = self._open.pop(token, None) if is_signed else None
        params = {key: value for key, value in retry.params.items() if key not in ROUND_FIELDS}
        if question:  # It may have been in a round of the server's own.
            params |= {k: v for k, v in question.message.params.items() if k in ROUND_FIELDS}
        answer = part(part(retry.params, "inputResponses"), _QUESTION_KEY)
        return compose(**retry.body | {"params": params}), question, answer

    def withdraw(self, request_key: str) -> list[Message]:
        """Close the questions about a cancelled request, and their dialogs."""
        tokens = [
            token
            for token, (message, _, _) in self._open.items()
            if message.is_request and message.key == request_key and not message.version
        ]
        for token in tokens:
            del self._open[token]
        return [compose(method="notifications/cancelled", params={"requestId": t}) for t in tokens]

    def _token(self, nonce: str, request: Message) -> str:
        signature = hmac.new(self._key, f"{nonce!a} {subject(request)}".encode(), "sha256")
        return f"{PREFIX}{nonce}.{signature.hexdigest()[:32]}"


def subject(request: Message) -> str:
    """What stays the same in every round of a request."""
    params = {k: v for k, v in request.params.items() if k not in (*ROUND_FIELDS, "_meta")}
    return json.dumps([request.method, params], sort_keys=True)


def is_ours(token: object) -> bool:
    return isinstance(token, str) and token.startswith(PREFIX)


def shows_forms(capabilities: Json) -> bool:
    modes = capabilities.get("elicitation")
    return isinstance(modes, dict) and ("form" in modes or "url" not in modes)


def approves(answer: Json) -> bool:
    return answer.get("action") == "accept" and part(answer, "content").get("ok", True) is True


def refusal(message: Message, reason: str) -> Message:
    """What takes the place of a refused request's result, or of a refused reply."""
    text = f"TaintGuard stopped this. {reason}"
    if not message.method:  # The reason tells of the session, which is not the server's business.
        return failure(message.id, "TaintGuard stopped the client's reply.")
    if message.method != TOOL_CALL:
        return failure(message.id, text, INTERNAL_ERROR)
    result = {"content": [{"type": "text", "text": text}], "isError": True}
    return compose(
        id=message.id, result=result | {"resultType": "complete"} if message.version else result
    )


def remember[T](table: dict[str, T], key: str, value: T) -> None:
    """Add to a table whose entries may never be claimed."""
    table[key] = value
    if len(table) > MAX_REMEMBERED:
        table.pop(next(iter(table)), None)
