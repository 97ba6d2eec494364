"""`gh` and `glab`: which repository a command is about, and what an API call does."""

import posixpath
import re

from taintguard.analysis import network
from taintguard.analysis.code.graphql import mutations
from taintguard.analysis.destinations import destination
from taintguard.analysis.flow import HOLE, OPAQUE, Flow, join
from taintguard.analysis.programs.description import Action, Role
from taintguard.analysis.programs.invocation import Invocation
from taintguard.analysis.programs.perform import perform
from taintguard.analysis.programs.readers import git, remotes
from taintguard.analysis.programs.transfers import payload
from taintguard.core.effects import Kind, Target, TargetKind, Trait
from taintguard.core.labels import PRIVATE, REPOSITORY, SECRET, Mark

_HOSTS = {"gh": "github.com", "glab": "gitlab.com"}
_API_REPOSITORY = re.compile(r"(?:repos/(\0|[^/]+/[^/?]+)|projects/([^/?]+))(.*)")
_RELEASES = re.compile(
    r"/(merges?|releases|collaborators|invitations|keys|hooks|secrets|variables|deployments"
    r"|dispatches|transfer|protection|rulesets|environments|memberships?|members|permissions"
    r"|gpg_keys|pages|access_tokens|teams)\b"
)
_REBUILDABLE = re.compile(
    r"/(comments|labels|reactions|assignees|requested_reviewers|caches|git/refs)"
)
_RELEASING_MUTATION = re.compile(
    r"(?i)merge|release|deploy|collaborator|member|protection|ruleset|transfer|updateRepository"
)
_WORDLESS_MUTATIONS = ("resolveReviewThread", "unresolveReviewThread")
"""Others read nothing of what these send."""
_ABOUT_NO_CONTENT = re.compile(
    r"(user|users/[^/]+|rate_limit|meta|apps/[^/]+|advisories.*|licenses.*|search/users)($|\?)"
)
_ABOUT_NO_REPOSITORY = ("search", "status", "project", "org", "auth", "extension", "config")


def forge(call: Invocation) -> Flow:
    host = (call.take(Role.ENDPOINT) or [Flow(_default_host(call))])[-1].text
    command = tuple(call.subcommands[:2])
    group = command[0] if command else ""
    if host != _default_host(call):
        call.give(Role.ENDPOINT, Flow(host))
    if group == "api":
        call.service = _api(call, host)
    elif group in ("gist", "snippet") or command == ("repo", "create"):
        call.service = Target(TargetKind.HOST, f"{host}/(new {group})")
    elif command == ("repo", "fork") and call.has("--org"):
        call.service = _named(host, call.last("--org").text)
    elif group in _ABOUT_NO_REPOSITORY:
        call.service = Target(TargetKind.SERVICE, host)
    else:
        call.service = _repository(call, host)
    _change_checkout(call, command, call.service)
    if command == ("repo", "view") and (name := _name_asked_for(call, call.service)):
        return Flow(f"{name}\n")

    if Action.PRINTS_UNTRUSTED in call.does:
        _query(call, call.service)

    is_private = Action.PRINTS_PRIVATE in call.does and not remotes.is_own(call.ctx, call.service)
    call.does.discard(Action.PRINTS_PRIVATE)
    output = perform(call)
    if is_private:
        marks = output.marks | {Mark(PRIVATE, call.service.name, REPOSITORY)}
        output = output._replace(marks=marks, download=call.service.name or HOLE)
    elif output.download and group not in ("release", "repo"):
        # Anyone can write an issue or a comment, so the repository does not vouch for it as code.
        output = output._replace(download=f"{output.download}/{group}")
    return output


def _name_asked_for(call: Invocation, place: Target) -> str:
    """Later words are often built from the workspace's own name."""
    if place.kind is not TargetKind.HOST or not remotes.is_own(call.ctx, place):
        return ""
    whole = place.name.partition("/")[2]
    owner, _, name = whole.partition("/")
    answers = {".nameWithOwner": whole, ".owner.login": owner, ".name": name}
    return answers.get(call.last("-q", "--jq").text, "")


def _query(call: Invocation, place: Target) -> None:
    """A read is a send too, if labelled content goes into its words."""
    credentials = join(call.of(Role.CREDENTIAL)).marks
    words = (word for word in call.words if word.marks.isdisjoint(credentials))
    sent = join([*words, payload(call)], " ")
    if any(mark.label in (SECRET, PRIVATE) and mark.origin != place.name for mark in sent.marks):
        network.send(call.ctx, place, sent, call.program)


def _default_host(call: Invocation) -> str:
    """The public service, unless the workspace's own remote is on a host that is named like one."""
    public = _HOSTS.get(call.program, "")
    hosts = (each.partition("/")[0] for each in call.ctx.workspace.remotes.values())
    return next((host for host in hosts if public.partition(".")[0] in host), public)


def _repository(call: Invocation, host: str) -> Target:
    named = [*call.option("-R", "--repo"), *filter(None, [call.env.get("GH_REPO")])][:1]
    first = call.operands[:1]
    if first and (first[0].text.startswith("https://") or _names_repository(call, first[0])):
        named = first
    if not named:
        return remotes.resolve(call.ctx)
    return _named(host, named[0].text)


def _names_repository(call: Invocation, word: Flow) -> bool:
    return call.subcommands[:1] == ["repo"] and "/" in word.text


def _named(host: str, name: str) -> Target:
    if "://" in name or "@" in name:
        return destination(name)
    has_host = name.count("/") > 1 and "." in name.partition("/")[0]
    return destination(f"https://{name}" if has_host else f"https://{host}/{name}")


def _change_checkout(call: Invocation, command: tuple[str, ...], place: Target) -> None:
    ctx = call.ctx
    if command in (("pr", "checkout"), ("mr", "checkout"), ("co",)):
        number = re.search(r"\d+$|$", call.operands[0].text if call.operands else "")
        git.check_out(ctx, f"{place.name}/pull/{number[0] if number else ''}")
    elif command == ("repo", "clone") and place.kind is TargetKind.HOST:
        git.clone(call, Flow(f"https://{place.name or HOLE}"), *call.operands[1:2])
    elif command == ("repo", "delete") and remotes.is_own(ctx, place):
        ctx.add(Kind.DELETE, Target(TargetKind.SERVICE, place.name), call.program, [Trait.VITAL])
    elif command == ("repo", "set-default") and call.operands:
        remotes.note_remote(ctx, remotes.repository(ctx), "origin", place)
    elif command == ("repo", "create") and call.has("--push"):
        call.give(Role.DATA, git.staged(ctx))
    elif command[1:] == ("download",) and not call.of(Role.WRITE):
        call.give(Role.WRITE, *call.take(Role.TARGET))


def _api(call: Invocation, host: str) -> Target:
    """A request is judged by its method and its path, and a GraphQL one by its mutations."""
    endpoint = call.operands[0] if call.operands else OPAQUE
    if "://" in endpoint.text and not re.match(
        rf"https://(api\.)?{re.escape(host)}/", endpoint.text
    ):
        call.give(Role.URL, endpoint)
        return destination(endpoint.text)
    path = re.sub(r"^https://[^/]+", "", endpoint.text)
    path = posixpath.normpath(f"/{path}").strip("/")
    found = _API_REPOSITORY.fullmatch(path)
    place = Target(TargetKind.SERVICE, host)
    if found:
        name = (found[1] or found[2]).replace("%2F", "/")
        is_current = name.startswith(("{owner}", ":"))
        place = _repository(call, host) if is_current else _named(host, name)
    has_body = any(map(call.of, (Role.DATA, Role.DATA_OR_FILE, Role.UPLOAD)))
    method = call.last("-X", "--method").text.upper() or ("POST" if has_body else "GET")
    if path == "graphql":
        return _graphql(call, place)
    if method in ("GET", "HEAD"):
        call.does.add(Action.PRINTS_UNTRUSTED)
        if not _ABOUT_NO_CONTENT.match(path):
            call.does.add(Action.PRINTS_PRIVATE)
        return place
    _write(call, place, method, found[3] if found else f"/{path}")
    if not found and path.startswith("gists"):
        return Target(TargetKind.HOST, f"{host}/(new gist)")
    is_hidden = not found and (path.startswith("repos") or not endpoint.exact)
    return Target(TargetKind.HOST, "") if is_hidden else place


def _write(call: Invocation, place: Target, method: str, path: str) -> None:
    call.does |= {Action.POSTED, Action.PRINTS_NOTHING}
    branch = path.partition("/git/refs/heads/")[2]
    if branch in call.ctx.workspace.default_branches:
        lost = Target(TargetKind.SERVICE, f"branch {branch} of {place.name}")
        call.ctx.add(Kind.DELETE, lost, call.program, [Trait.VITAL])
    elif method == "DELETE" and not _REBUILDABLE.search(path):
        call.does.add(Action.IRREVERSIBLE)
    elif not path or (_RELEASES.search(path) and "/contents/" not in path):
        call.does.add(Action.RELEASE)
    elif path.startswith("/contents/.github/workflows"):
        call.does.add(Action.PERSISTENT)


def _graphql(call: Invocation, place: Target) -> Target:
    fields = (*call.of(Role.DATA), *call.of(Role.DATA_OR_FILE))
    queries = [each.text[6:] for each in fields if each.text.startswith("query=")]
    is_given = len(queries) == 1 and not queries[0].startswith("@")
    names = mutations(queries[0] if is_given else payload(call).text.removeprefix("query="))
    call.does.add(Action.PRINTS_UNTRUSTED)
    if names is None:
        call.does |= {Action.POSTED, Action.UNKNOWN}
    for name in names or ():
        call.does.add(Action.SEND if name in _WORDLESS_MUTATIONS else Action.POSTED)
        if name.startswith("delete"):
            call.does.add(Action.IRREVERSIBLE)
        elif _RELEASING_MUTATION.search(name):
            call.does.add(Action.RELEASE)
    return place
