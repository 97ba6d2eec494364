"""Each check, in the order in which one thing depends on another."""

import os
import shlex
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from taintguard import places
from taintguard.core.errors import StoreError, TaintGuardError
from taintguard.core.policy import Mode
from taintguard.hooks import client
from taintguard.hooks.host import HOSTS, host_named
from taintguard.hooks.install import claude
from taintguard.hooks.server import endpoint, supervisor
from taintguard.policy import PolicyFinder
from taintguard.policy.finder import user_file
from taintguard.review.doctor.routes import Route
from taintguard.review.doctor.trial import inject
from taintguard.runtime.stores import Store, open_sql_store
from taintguard.runtime.stores.sql import SqlStore

_ANY_RIGHT_OF_OTHERS = 0o077
_ANYONE_MAY_WRITE = 0o002


class Check(NamedTuple):
    check: str
    ok: bool
    message: str
    """For a problem, it ends with the way to mend it."""


def examine(root: Path, agents: Sequence[str] = ()) -> Iterator[Check]:
    """With no agent named, every one that is present is checked."""
    # Opening the store puts its modes right, which would hide that they were wrong.
    yield from _outcome("files", _exposed_files(), "Only you can read the guard's state.")
    yield from _policy(root)
    with ExitStack() as stack:
        store = None
        try:
            store = stack.enter_context(closing(open_sql_store()))
            yield from _store(store)
        except StoreError as error:
            yield Check("store", False, str(error))
        present = agents or [name for name in HOSTS if host_named(name).installer().is_present()]
        routes = {name: _routes(name, root) for name in present}
        if any(routes.values()):
            yield _server()
        if not present:
            yield Check("agents", False, "No agent was found. Add one; run `taintguard install`.")
        for name, installed in routes.items():
            yield from _agent(name, installed, store)


def _outcome(check: str, problems: Iterable[str], otherwise: str) -> list[Check]:
    found = [Check(check, False, problem) for problem in dict.fromkeys(problems)]
    return found or [Check(check, True, otherwise)]


def _exposed_files() -> Iterator[str]:
    state, policy = Path(places.state_folder()), Path(user_file())
    forbidden = dict.fromkeys([state, *state.glob("store.*")], _ANY_RIGHT_OF_OTHERS)
    forbidden = {policy.parent: _ANYONE_MAY_WRITE, policy: _ANYONE_MAY_WRITE} | forbidden
    with suppress(OSError):
        settings = claude.settings_path(None)
        if (saved := endpoint.saved()) and saved.token.encode() in settings.read_bytes():
            forbidden[settings] = _ANY_RIGHT_OF_OTHERS
    for path, rights in forbidden.items():
        with suppress(OSError):
            found, quoted = path.stat(), shlex.quote(str(path))
            if found.st_uid not in (os.geteuid(), 0):
                yield f"{path} belongs to another user. Run `sudo chown {os.geteuid()} {quoted}`."
            elif found.st_mode & rights:
                yield f"{path} is open to other users. Run `chmod go-rwx {quoted}`."


def _policy(root: Path) -> list[Check]:
    finder = PolicyFinder()
    policy = finder(str(root))
    problems = list(policy.problems)
    if policy.mode is Mode.OBSERVE:
        problems.append("The policy only observes, so nothing is stopped. Set `mode: enforce`.")
    files = ", ".join(filter(os.path.exists, finder.files(str(root)))) or "the `coding` preset"
    return _outcome("policy", problems, f"{len(policy.sinks)} sinks are in force, from {files}.")


def _store(store: SqlStore) -> list[Check]:
    verdict = store.verify()
    edits = [f"{each} `taintguard audit --verify` says more." for each in verdict.problems[:1]]
    sound = f"It is intact, and its {verdict.checked:,} audit records verify."
    return _outcome("store", [*store.notices, *edits], sound)


def _server() -> Check:
    try:
        client.start_server()
        if (pid := supervisor.running()) is None:
            raise client.UnreachableError("it ended at once")
        server = psutil.Process(pid)
        held = {each.laddr.port for each in server.net_connections("tcp4") if each.laddr}
    except (client.UnreachableError, OSError, psutil.Error) as error:
        cause = client.explain(error, places.state_folder())
        return Check("server", False, f"It does not run: {cause}")
    if (saved := endpoint.saved()) and saved.port not in held:
        mend = "Run `taintguard install` to choose another."
        return Check("server", False, f"It does not hold its port, {saved.port}. {mend}")
    return Check("server", True, f"It runs as process {server.pid}.")


def _routes(agent: str, root: Path) -> list[Route]:
    installer = host_named(agent).installer()
    # In the home folder, the project's settings are the user's own.
    projects = (None,) if root == Path.home().resolve() else (None, root)
    return [Route(agent, project) for project in projects if installer.is_installed(project)]


def _agent(agent: str, routes: list[Route], store: Store | None) -> Iterator[Check]:
    if not routes:
        yield Check(agent, False, f"It is not guarded. {_reinstall(Route(agent, None))}")
    for route in routes:
        problems = host_named(agent).installer().problems(route.project)
        whose = "the project's" if route.project else "your"
        yield from _outcome(agent, problems, f"The hooks are in {whose} settings, and switched on.")
        if store:
            try:
                yield Check(f"{agent} injection", True, inject(route, store, _reinstall(route)))
            except TaintGuardError as error:
                yield Check(f"{agent} injection", False, str(error))


def _reinstall(route: Route) -> str:
    return f"Run `taintguard install {route.agent}{' --project' if route.project else ''}`."
