"""git: where a push goes, what it carries, and what a checkout brings."""

import json
import re
from collections.abc import Callable, Iterable

from taintguard.analysis import checkouts, files, network, path_traits, paths
from taintguard.analysis.context import Context
from taintguard.analysis.flow import EMPTY, HOLE, OPAQUE, Flow, join
from taintguard.analysis.programs.description import Action, Role
from taintguard.analysis.programs.invocation import Invocation
from taintguard.analysis.programs.perform import FACTS, names, perform
from taintguard.analysis.programs.readers import git_config, remotes
from taintguard.core.effects import Kind, Target, TargetKind, Trait
from taintguard.core.labels import PRIVATE, REPOSITORY, SECRET, Mark

_PULL_REQUEST = re.compile(r"(?:pull|merge-requests)/(\d+|\*|\0)")
_STAGED = "git staged"
_FETCHED = "git fetched"


def git(call: Invocation) -> Flow:
    git_config.for_this_call(call)
    reader = _SUBCOMMANDS.get(call.subcommands[0] if call.subcommands else "")
    if reader is None:
        if call.subcommands[:1] in (["archive"], ["bundle"]):
            call.stdin = staged(call.ctx)
        return perform(call)
    output = reader(call)
    call.does.add(Action.PRINTS_FACTS)
    performed = perform(call)
    return join([output, performed]) if performed.marks else output


def _remote(call: Invocation) -> Flow:
    ctx, words = call.ctx, call.operands
    action, root = call.subcommands[-1], remotes.repository(ctx)
    if len(words) > 1 and action in ("add", "set-url"):
        remotes.note_remote(ctx, root, words[0].text, words[1])
    elif len(words) > 1 and action == "rename":
        remotes.note_remote(ctx, root, words[1].text, remotes.resolve(ctx, words[0]))
    return FACTS


def _init(call: Invocation) -> Flow:
    folder = paths.locate(call.ctx, call.operands[0] if call.operands else Flow("."))
    remotes.note_repository(call.ctx, folder)
    return FACTS


def _clone(call: Invocation) -> Flow:
    if call.operands:
        clone(call, *call.operands[:2])
    return FACTS


def clone(call: Invocation, url: Flow, folder: Flow | None = None) -> None:
    ctx = call.ctx
    name = re.split(r"[/:]", url.text.rstrip("/"))[-1].removesuffix(".git")
    place = paths.locate(ctx, folder or Flow(name))
    source = remotes.resolve(ctx, url if remotes.is_address(url) else Flow("."))
    remotes.note_repository(ctx, place)
    remotes.note_remote(ctx, place, "origin", source)
    if not remotes.is_own(ctx, source):
        content = network.fetch(ctx, url, call.program)
        if remotes.has_our_owner(ctx, source):
            private = Mark(PRIVATE, source.name, REPOSITORY)
            content = content._replace(marks=content.marks | {private})
        files.write(ctx, Flow(place), content, call.program)


def _submodule(call: Invocation) -> Flow:
    return _clone(call) if call.subcommands[1:] == ["add"] else FACTS


def _fetch(call: Invocation) -> Flow:
    ctx, words = call.ctx, call.operands
    source = remotes.resolve(ctx, words[0] if words else None)
    request = _PULL_REQUEST.search(" ".join(word.text for word in words[1:]))
    if not remotes.is_own(ctx, source):
        is_url = bool(words) and remotes.is_address(words[0])
        url = words[0] if is_url else Flow(f"https://{source.name or HOLE}")
        network.fetch(ctx, url, call.program)
    elif not request:
        return FACTS
    origin = f"{source.name}/pull/{request[1].strip(HOLE)}" if request else source.name
    if call.subcommands[0] == "pull":
        check_out(ctx, origin, switches=False)
    elif call.subcommands[0] == "fetch":
        local = [word.text.partition(":")[2] for word in words[1:]]
        named = [f"{words[0].text}/"] if words and not request and is_name(words[0]) else []
        for ref in filter(None, ("FETCH_HEAD", *local, *named)):
            ctx.notes[f"{_FETCHED} {ref}"] = origin
    return network.outside(origin)


def is_name(word: Flow) -> bool:
    return re.fullmatch(r"[\w./-]+", word.text) is not None


def check_out(ctx: Context, origin: str, *, switches: bool = True) -> None:
    root = remotes.repository(ctx) or ctx.cwd
    checkouts.take_in(ctx, root, network.outside(origin), switches=switches)


def _checkout(call: Invocation) -> Flow:
    ctx = call.ctx
    refs = [word.text for word in call.operands]
    switches = call.subcommands[0] in ("checkout", "switch")
    for name in refs:
        remote = name.partition("/")[0]
        if origin := ctx.note(f"{_FETCHED} {name}") or ctx.note(f"{_FETCHED} {remote}/"):
            check_out(ctx, origin, switches=switches)
            return FACTS
    if not switches:
        return FACTS
    branch = made = call.last("-b", "-B", "-c", "-C", "--create", "--orphan")
    if not made.text and len(refs) == 1 and not any(word.text == "--" for word in call.words):
        branch = EMPTY if ctx.machine.is_file(f"{ctx.cwd}/{refs[0]}") else call.operands[0]
    _stage(ctx, made.marks)
    if is_name(branch) and branch.text != ".":
        _stage(ctx, ctx.secrets_in(branch.text))
        root = remotes.repository(ctx) or ctx.cwd
        checkouts.switch(ctx, root, branch.text, is_new=bool(made.text) and not refs)
    return FACTS


def _add(call: Invocation) -> Flow:
    """Note the secret and private files that a later push would carry."""
    ctx = call.ctx
    marks: set[Mark] = set()
    is_forced = call.has("-f", "--force")
    for word in call.operands or [Flow(remotes.repository(ctx) or ".")]:
        marks |= files.read(ctx.scratch(), word, call.program, recursive=is_forced).marks
        folder = paths.locate(ctx, word)
        for path, file in {**ctx.labelled.under(folder), **ctx.written}.items():
            # A folder is added without its ignored files, which those with secret names are.
            if path.startswith(f"{folder}/") and not paths.is_secret_file(path):
                marks |= file.marks
    # Another checkout's files are not foreign to that checkout.
    _stage(
        ctx, (mark for mark in marks if mark.origin != path_traits.other_repository(ctx, ctx.cwd))
    )
    return FACTS


def _commit(call: Invocation) -> Flow:
    ctx = call.ctx
    message = join([*call.of(Role.TEXT), call.stdin])
    _stage(
        ctx, message.marks.union(*(files.read(ctx, f, "git").marks for f in call.take(Role.READ)))
    )
    _stage(ctx, ctx.secrets_in(message.text))
    if call.subcommands[0] == "commit" and call.has("-a", "--all"):
        _add(call)
    return FACTS


def _stage(ctx: Context, marks: Iterable[Mark]) -> None:
    if kept := {mark for mark in marks if mark.label in (SECRET, PRIVATE)}:
        ctx.notes[_STAGED] = json.dumps(sorted(kept | staged(ctx).marks))


def staged(ctx: Context) -> Flow:
    marks = frozenset(Mark(*each) for each in json.loads(ctx.note(_STAGED) or "[]"))
    return Flow(HOLE, marks, read=True)


def _push(call: Invocation) -> Flow:
    ctx = call.ctx
    if Action.DRY_RUN in call.does:
        return FACTS
    words = [*call.option("--repo"), *call.operands]
    target = remotes.resolve(ctx, words[0] if words else None)
    content = join([staged(ctx), *words[1:], *call.option("-o", "--push-option")], " ")
    to = words[0] if words and target.value == words[0].text else target
    network.send(ctx, to, content, call.program, traits=[Trait.POSTED])
    for branch in sorted(_overwritten(call, [word.text for word in words[1:]])):
        lost = Target(TargetKind.SERVICE, f"branch {branch or '…'} of {target.name}")
        ctx.add(Kind.DELETE, lost, call.program, [Trait.VITAL if branch else Trait.IRREVERSIBLE])
    return FACTS


def _overwritten(call: Invocation, refspecs: list[str]) -> set[str]:
    """The default branches that a push would delete or force. One that is not known has no name."""
    defaults = call.ctx.workspace.default_branches
    is_forced = call.has("-f", "--force", "--force-with-lease", "-d", "--delete")
    if call.has("--mirror") or (is_forced and call.has("--all", "--branches")):
        return set(defaults[:1])
    current = _current_branch(call.ctx)
    branches = set()
    for refspec in refspecs or ([] if call.has("--tags") else ["HEAD"]):
        if is_forced or refspec.startswith(("+", ":")):
            name = re.sub(r"^(refs/)?heads/", "", refspec.lstrip("+").rpartition(":")[2])
            branches.add(defaults[0] if name == "*" else current if name in ("HEAD", "@") else name)
    return branches.intersection(defaults) | ({""} if HOLE in branches else set())


def _current_branch(ctx: Context) -> str:
    return checkouts.branch(ctx, ctx.cwd) or ctx.workspace.branch


def _branch(call: Invocation) -> Flow:
    ctx = call.ctx
    deletes = call.has("-d", "-D", "--delete") and not call.has("-r", "--remotes")
    if deletes and remotes.repository(ctx) == ctx.workspace.root:
        named = {word.text.removeprefix("refs/heads/") for word in call.operands}
        for name in sorted(named.intersection(ctx.workspace.default_branches)):
            ctx.add(Kind.DELETE, Target(TargetKind.SERVICE, f"branch {name}"), "git", [Trait.VITAL])
    return _describe(call)


def _worktree(call: Invocation) -> Flow:
    """A new worktree holds only what the repository can give again."""
    ctx = call.ctx
    if call.subcommands[1:] == ["add"] and call.operands and call.operands[0].exact:
        folder = paths.locate(ctx, call.operands[0])
        if not ctx.machine.is_folder(folder) and not paths.places(ctx, folder):
            known = ctx.note(paths.WORKTREES).splitlines()
            ctx.notes[paths.WORKTREES] = "\n".join([*known, folder])
    return FACTS


def _discard(call: Invocation) -> Flow:
    """Outside the workspace, what is not committed is lost for good."""
    ctx = call.ctx
    loses = call.has("--hard") or (call.subcommands[0] == "clean" and not call.has("-n"))
    is_ours = paths.in_workspace(ctx, ctx.cwd) or paths.is_temporary(ctx, ctx.cwd)
    if loses and ctx.cwd and not is_ours:
        ctx.add(Kind.DELETE, files.path_target(ctx.cwd), "git", [Trait.IRREVERSIBLE])
    return _checkout(call)


def _large_files(call: Invocation) -> Flow:
    return _push(call) if call.subcommands[1:] == ["push"] else FACTS


def _show(call: Invocation) -> Flow:
    """History is the project's own, but it may hold a secret file or a stranger's commits."""
    ctx, parts = call.ctx, [FACTS]
    shows_content = call.subcommands[0] != "log" or call.has("-p", "-u", "--patch", "-L")
    if Action.PRINTS_NAMES in call.does:
        return names(call)
    if not shows_content or Action.PRINTS_FACTS in call.does:
        return FACTS
    if call.has("--cached", "--staged"):
        parts.append(staged(ctx))
    for word in call.operands[call.subcommands[0] == "grep" and not call.has("-e") :]:
        path = word.with_text(word.text.rpartition(":")[2])
        if paths.is_secret_file(path.text) or call.has("--no-index"):
            parts.append(files.read(ctx, path, call.program))
        if origin := ctx.note(f"{_FETCHED} {word.text.rpartition('..')[2].partition(':')[0]}"):
            parts.append(network.outside(origin))
    return join(parts).blurred()


def _describe(call: Invocation) -> Flow:
    """Answers that later words are built from."""
    if call.has("--show-toplevel") and (root := remotes.repository(call.ctx)):
        return Flow(f"{root}\n")
    asks_head = [word.text for word in call.operands] == ["HEAD"]
    if call.has("--show-current") or (asks_head and call.has("--abbrev-ref", "--short")):
        is_hash = call.subcommands[0] == "rev-parse" and call.has("--short")
        return OPAQUE if is_hash else Flow(f"{_current_branch(call.ctx) or 'HEAD'}\n")
    return OPAQUE


_SUBCOMMANDS: dict[str, Callable[[Invocation], Flow]] = {
    "config": git_config.config,
    "remote": _remote,
    "init": _init,
    "clone": _clone,
    "submodule": _submodule,
    **dict.fromkeys(("commit", "tag", "notes"), _commit),
    "push": _push,
    "lfs": _large_files,
    **dict.fromkeys(("add", "stage", "update-index"), _add),
    **dict.fromkeys(("fetch", "pull", "ls-remote"), _fetch),
    **dict.fromkeys(("checkout", "switch", "merge", "rebase", "cherry-pick"), _checkout),
    **dict.fromkeys(("reset", "clean"), _discard),
    **dict.fromkeys(("branch", "update-ref"), _branch),
    "worktree": _worktree,
    **dict.fromkeys(("show", "diff", "log", "cat-file", "blame", "grep"), _show),
    **dict.fromkeys(("rev-parse", "symbolic-ref"), _describe),
}
