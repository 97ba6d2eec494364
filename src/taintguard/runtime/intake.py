"""Taking in what reaches the model: results, prompts and other content."""

import re
from collections.abc import Iterable

from taintguard.analysis.secrets import Secret, find_secrets
from taintguard.analysis.tools import read_result
from taintguard.analysis.values import text_of
from taintguard.core import facts
from taintguard.core.decision import Decision
from taintguard.core.effects import Kind
from taintguard.core.errors import InputError
from taintguard.core.events import Call, Content, Prompt, Result
from taintguard.core.labels import REPOSITORY, SECRET, UNTRUSTED, Mark
from taintguard.core.policy import Mode
from taintguard.core.reasons import announce, announce_secrets, printable
from taintguard.core.workspace import LabelledFile
from taintguard.runtime import calls
from taintguard.runtime.session import Analysis, Turn

LONG_TEXT = 200_000
"""Longer text is hashed with the store released, and stored a part at a time."""
_SHORT_REPLY = 300
_NOT_FOUND = re.compile(
    r'Not Found \(HTTP 404|Could not resolve to a Repo|404 Not Found|"Not Found"'
)


def take_result(turn: Turn, event: Result) -> Decision:
    call, session = event.call, turn.session
    record = turn.record("result")
    record.tool, record.call = printable(call.tool), calls.digest(session.hasher, call)
    analysis = session.attempts.pop(call.id or record.call, None) or _read_late(turn, call)
    ctx = turn.context(call.cwd)
    reading = read_result(ctx, call, event.output, session.provenance.said)
    marks = calls.shown_marks(analysis) | calls.source_marks(turn, call.tool, analysis, ran=True)
    marks.update(reading.marks, event.marks)
    if len(reading.text) < _SHORT_REPLY and _NOT_FOUND.search(reading.text):
        marks = {mark for mark in marks if mark.kind != REPOSITORY}
    secret_marks = sorted(mark for mark in analysis.marks if mark.label == SECRET)
    if event.output is None or reading.output_files:  # what it held can't be checked
        marks.update(secret_marks)
    calls.confirm_files(turn, analysis)
    for path in reading.output_files:
        if marks:
            turn.transaction.label_file(path, LabelledFile(frozenset(marks)))
    origin = secret_marks[0].origin if secret_marks else ""
    own = text_of(call.args, keys=False)
    decision = _take_text(turn, reading.text, marks, origin, own, _page_of(analysis))
    if event.witnessed:
        turn.extend(facts.Noted(*n) for n in ctx.notes.items() if n not in turn.state.notes.items())
        for value, sort, named in reading.vouched:
            turn.extend(turn.session.provenance.vouch(value, sort, named=named))
        record.ask = _see_approval(turn, call, record.call, analysis)
    record.marks = decision.marks
    return decision._replace(record=record)


def take_content(turn: Turn, event: Content) -> Decision:
    record = turn.record("content")
    decision = _take_text(turn, event.text, set(event.marks))
    record.marks = decision.marks
    return decision._replace(record=record)


def take_prompt(turn: Turn, event: Prompt) -> Decision:
    record, session = turn.record("prompt"), turn.session
    if not turn.policy.trusts_prompt:
        return take_content(
            turn, Content(event.session, event.text, (Mark(UNTRUSTED, "the prompt"),))
        )
    if turn.transaction.recall(calls.prompt_key(session.hasher, event.text)):
        record.reason = "The agent wrote this prompt, so it vouches for nothing."
    else:
        turn.extend(session.provenance.hear(event.text))
    return Decision(record=record)


def _read_late(turn: Turn, call: Call) -> Analysis:
    """Read a call whose attempt this process did not let run."""
    try:
        analysis = calls.read(turn, call, call.args)
    except InputError:
        if call.args:  # it ran, and nobody knows what it read
            turn.label([Mark(UNTRUSTED, f"a {printable(call.tool)} call that could not be read")])
        return Analysis((), turn.context(call.cwd), frozenset())
    calls.remember(turn, analysis)
    return analysis


def _page_of(analysis: Analysis) -> str:
    """The URL that a call fetched, if it fetched just one."""
    urls = [effect.target.value for effect in analysis.effects if effect.kind is Kind.FETCH]
    return urls[0] if len(urls) == 1 else ""


def _take_text(
    turn: Turn, text: str, marks: set[Mark], secret_origin: str = "", own: str = "", url: str = ""
) -> Decision:
    """`own` is the text of the call that this answers."""
    provenance, policy = turn.session.provenance, turn.policy

    def fingerprint() -> tuple[list[Secret], list[facts.Seen]]:
        secrets = find_secrets(text, secret_origin=secret_origin) if policy.scans_secrets else []
        seen = provenance.see(text, tuple(sorted(marks)), own=own, url=url)
        return secrets, seen + provenance.see_secrets(secrets) if secrets else seen

    turn.label(marks)
    is_long = len(text) > LONG_TEXT
    secrets, seen = turn.aside(fingerprint) if is_long else fingerprint()
    for fact in seen:
        turn.append(fact)
        if is_long:
            turn.give_way()
    exposed = list(dict.fromkeys(Mark(SECRET, each.name, each.issuer) for each in secrets))
    turn.label(exposed)
    masking = policy.masks_secrets and policy.mode is Mode.ENFORCE
    return Decision(
        marks=tuple(sorted(marks.union(exposed))),
        notices=_news(turn, marks, exposed, masked=masking),
        masks=tuple(each.value for each in secrets) if masking else (),
    )


def _news(
    turn: Turn, marks: Iterable[Mark], exposed: list[Mark], *, masked: bool
) -> tuple[str, ...]:
    state = turn.state
    enforcing = turn.policy.mode is Mode.ENFORCE
    gained = (mark for mark in sorted(marks) if turn.is_news(mark.label))
    notices = [announce(mark, state, enforcing=enforcing) for mark in gained]
    new = [mark for mark in exposed if turn.is_news(f"{SECRET} {mark.origin}")]
    return (*notices, announce_secrets(new, state, masked=masked)) if new else tuple(notices)


def _see_approval(turn: Turn, call: Call, digest: str, analysis: Analysis) -> str:
    """A result for a call that the host asked about means that the user said yes."""
    for ask in reversed(turn.state.asks.values()):
        same = ask.call_id == call.id if ask.call_id and call.id else ask.call == digest
        if same and ask.in_host and ask.tool == call.tool:
            turn.append(facts.Answered(ask.id, approved=True, ran=True))
            calls.count(turn, call.tool, analysis.effects)
            return ask.id
    return ""
