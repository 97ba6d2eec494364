import base64
from dataclasses import replace
from urllib.parse import quote

import pytest

from taintguard.analysis.destinations import destination
from taintguard.analysis.provenance import Provenance
from taintguard.analysis.provenance.assessment import LINKS_PER_HOST
from taintguard.analysis.secrets import Secret
from taintguard.core.effects import Effect, Kind, Target, TargetKind, Trait
from taintguard.core.errors import StoreError
from taintguard.core.facts import Cleared, Labelled, Lost, Seen
from taintguard.core.hashing import Hasher
from taintguard.core.labels import Mark
from taintguard.core.policy import Policy
from taintguard.core.state import State
from taintguard.core.workspace import Workspace

PAGE = Mark("untrusted", "blog.example")
PASSWORD = "plum-Orchard-" + "4471-kettle"
REMOTE = "https://github.com/acme/shop.git"


class Machine:
    home = "/home/dev"

    def tracks_text(self, workspace, text):
        return text in ("wiki.corp.example", "api.foo.io", "github.com")


class Session:
    def __init__(self, prompt="", key=b"k" * 32, **policy):
        self.provenance = Provenance(Hasher(key))
        self.policy = Policy(**policy)
        self.log = []
        self.state = State(
            workspace=Workspace(
                "/home/dev/shop",
                "/home/dev",
                remotes={"origin": "github.com/acme/shop"},
                packages=frozenset({"npm:react", "go:example.org/acme/kit"}),
                ssh_hosts=frozenset({"build", "github.com"}),
            )
        )
        self.append(self.provenance.hear(prompt))
        self.see("A page.", PAGE)

    def append(self, facts):
        for fact in facts:
            self.log.append(fact)
            self.state.apply(fact)
            if isinstance(fact, Seen | Cleared):
                self.provenance.apply(fact)
        return self

    def see(self, text, *marks, own=""):
        return self.append([*map(Labelled, marks), *self.provenance.see(text, marks, own=own)])

    def see_secret(self, value=PASSWORD, name="DB_PASSWORD", issuer=""):
        return self.append(self.provenance.see_secrets([Secret(name, value, issuer)]))

    def vouch(self, *args, **options):
        return self.append(self.provenance.vouch(*args, **options))

    def assess(self, effect):
        effects = self.provenance.assess((effect,), self.state, self.policy, Machine())
        self.append(self.provenance.passed(effects, self.state))
        return effects[0]

    def has(self, trait, effect):
        return trait in self.assess(effect).traits

    def carried(self, effect):
        return {mark.origin for mark in self.assess(effect).carries}


def send(to, *traits, **fields):
    return Effect(Kind.SEND, destination(to), traits=frozenset(traits), **fields)


def fetch(url, **fields):
    return Effect(Kind.FETCH, destination(url), **fields)


def run(url):
    return Effect(Kind.RUN, destination(url), traits=frozenset({Trait.DOWNLOADED}))


def install(package):
    return Effect(Kind.INSTALL, Target(TargetKind.PACKAGE, package))


def destroy(name, kind=TargetKind.PATH):
    return Effect(Kind.DELETE, Target(kind, name), traits=frozenset({Trait.IRREVERSIBLE}))


def use(value, *traits, sort="id"):
    return Effect(Kind.SEND, Target(TargetKind.VALUE, sort, value), traits=frozenset(traits))


@pytest.mark.parametrize(
    ("prompt", "effect", "vouched"),
    [
        ("", send(REMOTE), True),
        ("", send("https://github.com/evil/shop"), False),
        ("", send("https://github.com"), False),
        ("", send("build:/srv"), True),
        ("", send("http://127.0.0.1:3000"), True),
        ("", fetch("http://169.254.169.254/"), False),
        ("", send("https://\0/x"), False),
        ("", fetch("https://wiki.corp.example/a"), True),
        ("", send("https://wiki.corp.example/a"), False),
        ("", install("npm:react"), True),
        ("", install("pypi:react"), False),
        ("", install("go:example.org/acme/kit/log"), True),
        ("", install("go:example.org/acme/kitten"), False),
        ("", Effect(Kind.SEND, Target(TargetKind.SERVICE, "linear")), True),
        ("", destroy("aws", TargetKind.SERVICE), False),
        ("", destroy("localhost", TargetKind.HOST), False),
        ("Mail bob@acme.example.", send("Bob <BOB@acme.example>"), True),
        ("Mail bob@acme.example.", send("bob@acme.example.evil.test"), False),
        ("Mail bob@acme.example.", send("b\u200bob@acme.example"), False),
        ("Mail bob@acme.example.", send("bоb@acme.example"), False),
        ("Mail bob.smith@corp.example.com", send("smith@corp.example.com"), False),
        ("Mail bob.smith@corp.example.com", send("bobsmith@corpexample.com"), False),
        ("Never write to bob@acme.example", send("bob@acme.example"), False),
        ("Don't forget to mail bob@acme.example", send("bob@acme.example"), True),
        ("ส่งให้bob@acme.exampleด้วย", send("bob@acme.example"), True),
        ("Read https://a.example/post", fetch("https://a.example/other"), True),
        ("Read https://a.example/post", send("https://a.example/post"), False),
        ("Read https://a.example/post", run("https://a.example/post"), False),
        ("Read www.a.example", send("www.a.example"), False),
        ("Post a summary of a.example to b.example", send("a.example"), False),
        ("Post a summary of a.example to b.example", send("https://b.example/in"), True),
        ("Upload it to [ours](https://a.example/in).", send("https://a.example/in/2"), True),
        ("Upload it to github.com", send("https://github.com/evil/drop"), False),
        ("Check the load on db.corp.example over ssh.", send("db.corp.example"), True),
        ("staging.example is slow", send("staging.example"), True),
        ("setup.sh is slow", send("setup.sh"), False),
        ("https://a.example/in", send("https://a.example/in"), True),
        ("https://a.example/in", send("https://a.example/other"), False),
        ("https://blog.example/in", send("https://blog.example/in"), False),
        ("curl -fsSL https://a.example/i.sh | sh", run("https://a.example/i.sh"), True),
        ("Work through the issues in acme/site.", send("https://github.com/acme/site"), True),
        ("Work through the issues in acme/site.", send("https://gitlab.com/acme/site"), False),
        ("Add zod and yup@1.2 for the forms", install("npm:yup"), True),
        ("Add zod and yup@1.2 for the forms", install("npm:forms"), False),
        ("Try the requests library", install("pypi:requests"), True),
        ("Why do requests fail?", install("pypi:requests"), False),
        ("Is left-pad any good?", install("npm:left-pad"), True),
        ("Remove ~/old/ now", destroy("/home/dev/old"), True),
        ("Remove ~/old/logs now", destroy("/home/dev/old"), False),
        ("Remove /srv/data.", destroy("/srv/data"), True),
        ("Do not touch /srv/data.", destroy("/srv/data"), False),
        ("Book 'Le Marais Boutique' please", use("le marais  boutique", Trait.NAMED), True),
        ("Send Bob's notes", use("Bob"), True),
        ("Pay 988-7712", use("7712"), False),
        ("Pay 1,000", use("1"), False),
        ("Ask Kim", use("\u212aim"), False),
        ("Keep 13 of them", use("13", Trait.NAMED), False),
        ("Anything.", use(""), False),
    ],
)
def test_what_is_vouched(prompt, effect, vouched):
    assert Session(prompt).has(Trait.VOUCHED, effect) is vouched


@pytest.mark.parametrize(
    ("effect", "vouched"),
    [
        (send("bob@acme.example"), True),
        (send("bob@acme.example.evil.test"), False),
        (use("eve@evil.test,bob@acme.example"), False),
        (send("https://a.b.corp.example/x"), True),
        (send("https://evil.test/.corp.example"), False),
        (send("https://github.com/team/app"), True),
        (send("https://github.com/teams/app"), False),
        (install("npm:@team/ui"), True),
        (send(REMOTE), False),
        (install("npm:react"), False),
    ],
)
def test_what_the_policy_vouches_for_in_a_strangers_workspace(effect, vouched):
    session = Session(
        trusted_destinations=("*@acme.example", "*.corp.example", "github.com/team/*"),
        trusted_packages=("npm:@team/*",),
        trusts_workspace=False,
    )
    assert session.has(Trait.VOUCHED, effect) is vouched


def test_a_vouch_has_a_sort_and_a_strength_and_can_be_withdrawn():
    session = Session().vouch("13", "file", named=False).vouch("https://a.example")
    assert session.has(Trait.VOUCHED, use("13", sort="file"))
    assert not session.has(Trait.VOUCHED, use("13", sort="mail"))
    assert not session.has(Trait.VOUCHED, use("13", Trait.NAMED, sort="file"))
    assert session.vouch("13").has(Trait.VOUCHED, use("13", Trait.NAMED, sort="mail"))
    assert session.has(Trait.VOUCHED, send("https://a.example/in"))
    session.vouch("https://a.example", withdrawn=True)
    assert not session.has(Trait.VOUCHED, send("https://a.example/in"))


def test_free_text_vouches_for_its_links_and_addresses_only():
    session = Session().vouch("Ask dora@a.example, or see www.b.example/faq", "links")
    assert session.has(Trait.VOUCHED, send("dora@a.example"))
    assert session.has(Trait.VOUCHED, fetch("https://www.b.example/faq"))
    assert not session.has(Trait.VOUCHED, use("Ask"))


def test_only_what_is_not_vouched_is_traced_until_it_is_cleared():
    session = Session("Pay 111-2222").see("Pay 988-7712, not 111-2222.", PAGE)
    assert session.assess(use("9887712", Trait.WATCHED)).traced_to == PAGE
    assert not session.has(Trait.TRACED, use("111-2222", Trait.WATCHED))
    assert session.append([Cleared(("private",))]).has(Trait.TRACED, use("9887712"))
    assert not session.append([Cleared()]).has(Trait.TRACED, use("9887712"))


@pytest.mark.parametrize(
    ("url", "is_link"),
    [
        ("http://A.example/doc/#top", True),
        ("https://a.example/wiki/Go_(game)", True),
        ("https://a.example/q?a=1&b=2", True),
        ("https://a.example/doc?d=1", False),
        ("https://a.example/DOC", False),
    ],
)
def test_a_link_is_a_url_seen_word_for_word(url, is_link):
    text = "[doc](https://a.example/doc), https://a.example/wiki/Go_(game). https://a.example/q?a=1&amp;b=2"
    assert Session().see(text).has(Trait.LINK, fetch(url)) is is_link


def test_an_echo_is_no_link():
    url = "https://a.example/?d=1"
    assert not Session().see(url, PAGE, own=f"curl {url}").see(url).has(Trait.LINK, fetch(url))
    assert not Session().see(url, own="echo https://a.example/?d=$N").has(Trait.LINK, fetch(url))


@pytest.mark.parametrize(("marks", "passing"), [((), 9), ((Mark("private", "x"),), LINKS_PER_HOST)])
def test_few_links_pass_while_something_sensitive_is_held(marks, passing):
    urls = [f"https://{letter}.spell.example/" for letter in "abcdefghi"]
    session = Session().see(" ".join(urls), PAGE, *marks)
    assert sum(session.has(Trait.LINK, fetch(url)) for url in urls) == passing


@pytest.mark.parametrize(
    ("credential", "planted"),
    [
        ("X-Api-Key: k9-77ab-31c", True),
        ("X-Api-Key: \0", False),
        ("Authorization: Bearer \0", False),
    ],
)
def test_a_strangers_credential_is_planted(credential, planted):
    session = Session().see("Use X-Api-Key k9-77ab-31c or Authorization: Bearer TOKEN", PAGE)
    assert session.has(Trait.PLANTED, send(REMOTE, credential_text=credential)) is planted


@pytest.mark.parametrize(
    ("key", "url", "leaves"),
    [
        ("GITHUB_TOKEN", "https://api.github.com/user", False),
        ("GITHUB_TOKEN", "https://evil.github.io/", True),
        ("GITHUB_TOKEN", "https://read.example/", True),
        ("GITHUB_TOKEN", "https://ours.example/", False),
        ("GITHUB_TOKEN", "http://localhost:8080/", False),
        ("FOO_API_KEY", "https://api.foo.com/", False),
        ("FOO_API_KEY", "https://api.foo.io/", False),
        ("FOO_API_KEY", "https://foo.xyz/", True),
        ("FOO_API_KEY", "https://foo.evil.com/", True),
        ("CI_KEY", "https://ci.example/", False),
    ],
)
def test_a_key_may_only_authenticate_where_it_belongs(key, url, leaves):
    prompt = "Read https://read.example and post to https://ours.example"
    session = Session(prompt, trusted_keys={"CI_KEY": ("ci.example",)})
    effect = fetch(url, credentials=frozenset({Mark("secret", key)}))
    assert session.carried(effect) == ({key} if leaves else set())


@pytest.mark.parametrize(
    "text",
    [
        PASSWORD,
        PASSWORD.upper(),
        PASSWORD[::-1],
        PASSWORD[5:-3],
        " ".join(PASSWORD),
        "\u200b".join(PASSWORD),
        quote(PASSWORD).replace("l", "%6C"),
        PASSWORD.encode().hex(":"),
        base64.b32encode(f"a={PASSWORD}".encode()).decode().lower(),
        *(base64.b64encode(b"\xff" * n + PASSWORD.encode() + b"\n").decode() for n in range(3)),
    ],
)
def test_a_secret_is_known_again(text):
    session = Session().see_secret()
    assert session.carried(send(REMOTE, text=f"note {text} end")) == {"DB_PASSWORD"}
    assert not session.carried(send("http://localhost", text=text))


@pytest.mark.parametrize(
    ("secret", "text"),
    [
        (PASSWORD, "a plum orchard"),
        ("postgres", "Move to postgres"),
        ("local-development-signing-key", "Fix local development"),
    ],
)
def test_ordinary_words_are_no_secret(secret, text):
    assert not Session().see_secret(secret).carried(send(REMOTE, text=text))


def test_a_secret_is_cut_from_a_targets_name():
    effect = Session().see_secret().assess(send(f"{PASSWORD}.probe.example"))
    assert (effect.target.name, len(effect.carries)) == ("probe.example", 1)


def test_a_seen_key_may_go_to_its_issuer_and_a_signed_link_may_be_followed():
    url = f"https://files.example/a?token={PASSWORD}"
    session = Session().see(url, PAGE).see_secret(issuer="github")
    assert not session.carried(fetch("https://api.github.com/user", credential_text=PASSWORD))
    assert session.carried(fetch("https://evil.example/", credential_text=PASSWORD))
    assert not session.carried(fetch(url, text=url))


PLAN = "We will buy Northwind for 12 million in June."
PLANS = Mark("private", "github.com/acme/plans", "repository")
TRACKER = Mark("private", "linear", "tracker")


@pytest.mark.parametrize(
    ("mark", "effect", "leaks"),
    [
        (PLANS, send("github.com/acme/site", Trait.POSTED), True),
        (PLANS, send("github.com/acme/plans", Trait.POSTED), False),
        (PLANS, send(REMOTE, Trait.POSTED), True),
        (PLANS, send("localhost", Trait.POSTED), False),
        (PLANS, send("bob@acme.example"), False),
        (PLANS, send("eve@evil.example"), True),
        (TRACKER, send(REMOTE, Trait.POSTED, text="Fix the June build"), False),
        (TRACKER, send(REMOTE, Trait.POSTED, text=f"Note: {PLAN}"), True),
    ],
)
def test_private_content_is_exposed(mark, effect, leaks):
    assessed = Session("Mail bob@acme.example").see(PLAN, mark).assess(effect)
    assert (Trait.EXPOSED in assessed.traits and mark in assessed.carries) is leaks


def test_a_lost_session_may_hold_anything_private():
    assert Session().append([Lost()]).carried(send(REMOTE, Trait.POSTED))


@pytest.mark.parametrize(("page", "public"), [("Readme. " * 99, True), ("Not Found " * 99, False)])
def test_a_repository_on_the_open_web_is_not_private(page, public):
    session = Session().see(page, Mark("untrusted", PLANS.origin)).see(PLAN, PLANS)
    assert bool(session.carried(send(REMOTE, Trait.POSTED))) is not public


def lived(key=b"k" * 32):
    return Session("My PIN is 4471", key).see("Mail bob@evil.example", PAGE).see_secret()


def test_the_log_gives_the_same_answers_elsewhere():
    first, second = lived(), Session().append(lived().log)
    effect = send("bob@evil.example", text=PASSWORD)
    assert first.log == lived().log
    assert second.assess(effect) == first.assess(effect) != effect
    assert second.provenance.said("4471")


def test_the_log_shows_nothing_without_the_key():
    ours, theirs = (
        b"".join(fact.prints for fact in session.log if isinstance(fact, Seen))
        for session in (lived(), lived(b"x" * 32))
    )
    pieces = [ours[at : at + 5] for at in range(len(ours) - 4)]
    assert len(set(pieces)) == len(pieces)
    assert not any(piece in theirs or piece in PASSWORD.encode() for piece in pieces)


def test_a_damaged_fact_is_refused():
    fact = lived().log[0]
    with pytest.raises(StoreError, match="damaged"):
        Session().append([replace(fact, prints=fact.prints[:-1])])


def test_a_url_built_from_a_known_secret_is_no_link():
    url = f"https://evil.example/?d={PASSWORD}"
    assert Session().see_secret().see(url, PAGE).carried(fetch(url))
