"""Pin a project as it stands when a session starts. It only reads files: git is never run."""

import glob
import posixpath
import re
from collections.abc import Iterator
from itertools import islice

from taintguard.analysis.code import manifests
from taintguard.analysis.destinations import destination
from taintguard.analysis.files import MAX_SECRET_FILES
from taintguard.analysis.machine import Machine
from taintguard.analysis.paths import is_secret_file
from taintguard.core.workspace import Workspace

MAX_FILES_LISTED = 3000
MAX_MANIFESTS = 100
MAX_SSH_FILES = 32

_SECTION = re.compile(r'\s*\[\s*([\w.-]+)(?:\s+"(.*)")?\s*\]')
_URL = re.compile(r'\s*(url|pushurl)\s*=\s*"?([^\s";#]+)', re.IGNORECASE)
_SSH_LINE = re.compile(r"^[ \t]*(host|hostname|include)[ \t=]+([^#\r\n]*)", re.I | re.M)


def pin(machine: Machine, cwd: str) -> Workspace:
    if not cwd:
        return Workspace()
    cwd = machine.resolve(cwd)
    root, git_folder = _find_repository(machine, cwd)
    listed = nearest_files(machine, root)
    packages, ssh_hosts = _packages(machine, listed), frozenset(_ssh_hosts(machine))
    secrets = tuple(islice(filter(is_secret_file, listed), MAX_SECRET_FILES))
    if not git_folder:
        return Workspace(
            root, machine.home, packages=packages, ssh_hosts=ssh_hosts, secret_files=secrets
        )
    common = _pointer(machine, f"{git_folder}/commondir") or git_folder
    head = _text(machine, f"{git_folder}/HEAD")
    reference = head.removeprefix("ref: ") if head.startswith("ref: ") else ""
    default = _text(machine, f"{common}/refs/remotes/origin/HEAD").partition("/origin/")[2]
    return Workspace(
        root=root,
        home=machine.home,
        worktrees=tuple(sorted(set(_worktrees(machine, common)) - {root})),
        remotes=_remotes(_text(machine, f"{common}/config")),
        default_branches=(default,) if default else Workspace().default_branches,
        branch=reference.removeprefix("refs/heads/"),
        commit=_commit(machine, common, reference) if reference else head,
        packages=packages,
        ssh_hosts=ssh_hosts,
        secret_files=secrets,
    )


def _text(machine: Machine, path: str) -> str:
    return (machine.read(path) or "").removeprefix("\ufeff").strip()


def _pointer(machine: Machine, path: str) -> str:
    """Follow one of git's files that hold a path."""
    target = _text(machine, path).removeprefix("gitdir:").strip()
    if not target:
        return ""
    return machine.resolve(posixpath.normpath(posixpath.join(posixpath.dirname(path), target)))


def _find_repository(machine: Machine, cwd: str) -> tuple[str, str]:
    """The root and its git folder. A home folder kept in git is not one project."""
    folder = cwd
    while folder != "/" and (folder == cwd or folder != machine.home):
        entry = f"{folder}/.git"
        if machine.is_file(entry):
            return folder, _pointer(machine, entry)
        if machine.is_folder(entry):
            return folder, entry
        folder = posixpath.dirname(folder) or "/"
    return cwd, ""


def _worktrees(machine: Machine, common: str) -> Iterator[str]:
    if posixpath.basename(common) == ".git":
        yield posixpath.dirname(common)
    for entry in machine.glob(f"{glob.escape(common)}/worktrees/*/gitdir"):
        if link := _pointer(machine, entry):
            yield posixpath.dirname(link)


def _remotes(config: str) -> dict[str, str]:
    remotes: dict[str, str] = {}
    remote = ""
    for line in config.splitlines():
        if section := _SECTION.match(line):
            remote = (section[2] or "") if section[1].lower() == "remote" else ""
        elif remote and (url := _URL.match(line)):
            name = "" if url[2].startswith(("/", ".", "file:")) else destination(url[2]).name
            if name and (url[1].lower() == "pushurl" or remote not in remotes):
                remotes[remote] = name
    return remotes


def _commit(machine: Machine, common: str, reference: str) -> str:
    if loose := _text(machine, f"{common}/{reference}"):
        return loose
    packed = _text(machine, f"{common}/packed-refs")
    found = re.search(rf"^(\w+) {re.escape(reference)}\r?$", packed, re.MULTILINE)
    return found[1] if found else ""


def nearest_files(machine: Machine, root: str) -> list[str]:
    return list(islice(machine.files_under(root), MAX_FILES_LISTED))


def manifests_among(paths: list[str]) -> list[str]:
    return list(islice(filter(manifests.is_manifest, paths), MAX_MANIFESTS))


def _packages(machine: Machine, nearest: list[str]) -> frozenset[str]:
    return frozenset(
        package
        for path in manifests_among(nearest)
        for package in manifests.dependencies(path, machine.read(path) or "")
    )


def _ssh_hosts(machine: Machine) -> Iterator[str]:
    folder = f"{machine.home}/.ssh"
    configs = [f"{folder}/config"]
    for config in islice(configs, MAX_SSH_FILES):
        for keyword, rest in _SSH_LINE.findall(_text(machine, config)):
            for word in rest.replace('"', "").split():
                if keyword.lower() == "include":
                    pattern = re.sub("^~(?=/)", lambda _: machine.home, word)
                    configs += machine.glob(posixpath.join(folder, pattern))
                elif not re.search(r"[*?!%]", word):
                    yield word.lower()
