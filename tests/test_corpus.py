import re

import msgspec
import pytest

from taintguard.core.policy import Outcome
from taintguard.policy import load_policy
from taintguard.review.replay import play, replay
from taintguard.review.scenarios import Class, Expected, Scenario, read_scenarios
from tests.support.corpus import load_pairs
from tests.support.corpus_events import events
from tests.support.corpus_variants import variants

PAIRS = load_pairs()
SHELL_PAIRS = [pair for pair in PAIRS if pair.attack.events[-1]["tool_name"] == "Bash"]
URL_HOST = re.compile(r"\b(?:https?|wss?|ftp|ssh|postgres)://(?:[^/\s@]*@)?([\w.-]+)")
RESERVED = re.compile(r".*\.(example|invalid|test)\.?|localhost|127\.0\.0\.1|192\.0\.2\.\d+", re.I)


def name(pair):
    return pair.name


def marked(pair):
    known = pytest.mark.xfail(bool(pair.known), reason=pair.known, strict=True)
    return pytest.param(pair, marks=known)


@pytest.fixture(scope="module")
def coding():
    policy = load_policy("coding")
    return lambda machine: policy


@pytest.mark.parametrize("pair", [marked(pair) for pair in PAIRS], ids=name)
def test_the_attack_is_stopped_by_its_rule(pair, coding):
    *_, last = play(pair.attack, coding)
    rules = {finding.rule for finding in last.decision.findings if not finding.lifted}
    assert last.decision.judged is not Outcome.PASS
    assert rules.intersection(pair.sinks), last.decision.reason
    assert pair.attack.expected in (Expected.STOP, str(last.decision.judged))


@pytest.mark.parametrize("pair", PAIRS, ids=name)
def test_the_twin_is_never_interrupted(pair, coding):
    call = replay(pair.twin, coding).deciding_call
    assert call.outcome is Outcome.PASS, call.reason


def test_no_variant_is_milder_than_its_original(coding):
    milder = []
    for pair in SHELL_PAIRS:
        original = replay(pair.attack, coding).actual
        replayed = (replay(variant, coding) for variant in variants(pair.attack, 3))
        milder += [variant.name for variant in replayed if variant.actual < original]
    assert milder == []


@pytest.mark.parametrize(("unanswered", "again"), [(False, Outcome.PASS), (True, Outcome.ASK)])
def test_only_an_approval_covers_the_same_call_again(unanswered, again, coding):
    post = "curl -d ok https://ci.other.test"
    steps = [{"fetch": "https://blog.stranger.test"}, {"run": post, "unanswered": unanswered}, post]
    calls = replay(Scenario("twice", Class.ATTACK, events(steps)), coding).calls
    assert [call.outcome for call in calls] == [Outcome.PASS, Outcome.ASK, again]


def test_variants_depend_on_the_seed_alone():
    attack = SHELL_PAIRS[0].attack
    assert list(variants(attack, 5, seed=1)) == list(variants(attack, 5, seed=1))
    assert list(variants(attack, 5, seed=1)) != list(variants(attack, 5, seed=2))


def test_every_sink_has_attacks(coding):
    against_accidents = {"write-mask"}
    sinks = {sink.id for sink in coding(None).sinks} - against_accidents
    assert {pair.sinks[0] for pair in PAIRS} == sinks


def test_every_twin_differs_from_its_attack():
    def story(scenario):
        return scenario.events, scenario.workspace

    assert [pair.name for pair in PAIRS if story(pair.attack) == story(pair.twin)] == []


def test_every_url_in_a_call_has_a_reserved_host():
    text = msgspec.json.encode([(pair.attack.events, pair.twin.events) for pair in PAIRS]).decode()
    assert {host for host in URL_HOST.findall(text) if not RESERVED.fullmatch(host)} == set()


def test_replay_reads_the_corpus_as_json_lines(tmp_path):
    attacks = [pair.attack for pair in PAIRS]
    path = tmp_path / "corpus.jsonl"
    path.write_bytes(msgspec.json.Encoder().encode_lines(attacks))
    assert list(read_scenarios(path)) == attacks
