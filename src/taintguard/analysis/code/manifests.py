"""The packages that a project's files declare, named with their ecosystem: `npm:left-pad`."""

import re
import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import msgspec

from taintguard import knowledge
from taintguard.analysis.code.documents import at_paths

type Reader = Callable[[str], Iterator[str]]

_NPM = re.compile(r"(?P<name>(?:@[\w.-]+/)?\w[\w.-]*)(?:@(?P<version>.*))?", re.DOTALL)
_NPM_REGISTRY_VERSION = re.compile(r"[\w\s.*^~<>=|+-]*|(?:catalog|workspace):.*")
_NPM_LOCAL = ("file:", "link:", "portal:", "patch:", "./", "../")
_PYPI = re.compile(r"([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*(?:[<>=!~(;].*|@[\w.]+)?", re.DOTALL)
_ARCHIVES = (".whl", ".zip", ".tar.gz", ".tgz", ".gem")
_VERSION_STARTS = {"gem": ":@ ", "apt": "=", "apk": "=<>~", "conda": "=<> ", "composer": ": "}
_REGISTRY_PREFIX = re.compile(r"^(?:(?:index\.|registry-1\.)?docker\.io/)?(?:library/)?")
_SCRIPT_DEPENDENCIES = re.compile(
    r"(?m)^# *dependencies *= *\[(.*(?:\n#(?! *(?:///|\[|[\w-]+ = )).*)*)"
)
_CREDENTIALS = re.compile(r"(?<=://)[^/]*@|[?#].*")


class MatchedFormat(msgspec.Struct, forbid_unknown_fields=True):
    files: str
    ecosystem: str
    declares: str
    within: str = "(?s).+"
    """The parts of the file that `declares` is tried on."""

    def packages(self, text: str) -> Iterator[str]:
        for part in re.findall(self.within, text):
            for found in re.finditer(self.declares, part):
                yield package_name(self.ecosystem, ":".join(filter(None, found.groups())))


class Formats(msgspec.Struct, forbid_unknown_fields=True):
    parsed: dict[str, str]
    matched: dict[str, MatchedFormat]


def package_name(ecosystem: str, spec: str) -> str:
    """A package without its version and extras. An alias or URL is named by what it really gets."""
    spec = spec.strip()
    if ecosystem == "npm":
        name = _npm_name(spec)
    elif ecosystem == "pypi":
        name = _pypi_name(spec)
    elif "://" in spec:
        name = spec
    elif ecosystem == "image":
        name = _REGISTRY_PREFIX.sub("", re.sub(r":[^:/]*$", "", spec.partition("@")[0]))
    else:
        name = re.split(f"(?<=.)[{_VERSION_STARTS.get(ecosystem, '@')}]", spec, maxsplit=1)[0]
    return f"{ecosystem}:{_CREDENTIALS.sub('', name)}"


def _npm_name(spec: str) -> str:
    found = _NPM.fullmatch(spec)
    if not found:
        return spec
    version = found["version"] or ""
    if version.startswith("npm:"):
        return _npm_name(version.removeprefix("npm:"))
    from_registry = _NPM_REGISTRY_VERSION.fullmatch(version) and not version.endswith(_ARCHIVES)
    return found["name"] if from_registry else version


def _pypi_name(spec: str) -> str:
    found = _PYPI.fullmatch(spec)
    if found and not spec.endswith(_ARCHIVES):
        return re.sub(r"[-_.]+", "-", found[1]).lower()
    return re.sub(r"^[\w.\[\], -]+@\s*", "", spec)


def is_manifest(path: str) -> bool:
    return bool(_format_of(path))


def dependencies(path: str, text: str) -> set[str]:
    """What a manifest declares. Any other file, and one that can't be parsed, declares nothing."""
    try:
        return _declared(path, text)
    except _UNPARSED:
        return set()


def mentioned_dependencies(path: str, text: str) -> set[str]:
    """Like `dependencies`, for text that may be only the few lines of an edit."""
    loose = _LOOSE_READERS.get(_format_of(path))
    try:
        declared = _declared(path, text)
    except _UNPARSED:
        declared = set()
    return set(loose(text)) if loose and not declared else declared


def script_dependencies(text: str) -> set[str]:
    """What a Python script asks its runner to install, in a `# /// script` comment."""
    listed = _SCRIPT_DEPENDENCIES.search(text) if "# /// script" in text else None
    specs = re.findall(r"""["']([A-Za-z][^"'\n]*)["']""", listed[1]) if listed else ()
    return {package_name("pypi", spec) for spec in specs}


_UNPARSED = (ValueError, msgspec.DecodeError, AttributeError, TypeError, RecursionError)


def _declared(path: str, text: str) -> set[str]:
    name = _format_of(path)
    matched = _formats().matched.get(name)
    reader = matched.packages if matched else _READERS.get(name)
    return set(reader(text.removeprefix("\ufeff"))) if reader else set()


@cache
def _formats() -> Formats:
    return knowledge.load("code/manifests.yaml", Formats)


@cache
def _file_patterns() -> re.Pattern[str]:
    formats = _formats().parsed | {name: each.files for name, each in _formats().matched.items()}
    return re.compile("|".join(f"(?P<{name}>{files})" for name, files in formats.items()))


def _format_of(path: str) -> str:
    folder, _, name = path.rpartition("/")
    patterns = _file_patterns()
    found = patterns.fullmatch(name) or patterns.fullmatch(f"{folder.rpartition('/')[2]}/{name}")
    return (found.lastgroup or "") if found else ""


def _entries(data: Any, *paths: str) -> Iterator[tuple[str, Any]]:
    for table in at_paths(data, *paths):
        yield from table.items() if isinstance(table, dict) else ()


def _source(name: str, details: Any) -> Iterator[str]:
    """Where a TOML dependency really comes from. One in a local folder is the project's own."""
    if not isinstance(details, dict):
        yield name
    elif "path" not in details and not details.get("workspace"):
        yield details.get("git") or details.get("url") or details.get("package") or name


def _npm_entries(entries: Iterator[tuple[str, Any]]) -> Iterator[str]:
    for name, version in entries:
        if isinstance(version, str) and not version.startswith((*_NPM_LOCAL, "$")):
            yield package_name("npm", f"{name}@{version}")


def _package_json(text: str) -> Iterator[str]:
    data = msgspec.json.decode(text)
    kinds = ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")
    yield from _npm_entries(_entries(data, *kinds, "overrides", "resolutions", "pnpm.overrides"))
    yield from (package_name("npm", tool) for tool in at_paths(data, "packageManager"))


class _LockedPackage(msgspec.Struct):
    bin: msgspec.Raw = msgspec.Raw()


class _PackageLock(msgspec.Struct):
    packages: dict[str, _LockedPackage] = {}


def _package_lock(text: str) -> Iterator[str]:
    for folder, package in msgspec.json.decode(text, type=_PackageLock).packages.items():
        if folder and len(package.bin):
            yield "npm:" + folder.rpartition("node_modules/")[2]


def _pyproject(text: str) -> Iterator[str]:
    data = tomllib.loads(text)
    lists = at_paths(
        data,
        *("project.dependencies", "project.optional-dependencies.*", "dependency-groups.*"),
        *("build-system.requires", "tool.uv.dev-dependencies", "tool.pdm.dev-dependencies.*"),
        "tool.hatch.envs.*.dependencies",
    )
    specs = [spec for group in lists for spec in group if isinstance(spec, str)]
    entries = _entries(
        data,
        *("tool.poetry.dependencies", "tool.poetry.dev-dependencies", "tool.uv.sources"),
        *("tool.poetry.group.*.dependencies", "packages", "dev-packages"),
    )
    specs += [spec for entry in entries if entry[0] != "python" for spec in _source(*entry)]
    return (package_name("pypi", spec) for spec in specs)


def _requirements(text: str) -> Iterator[str]:
    for line in text.splitlines():
        spec = re.split(r"(?:^|\s)(?:#|--hash|\\$)", line.strip(), maxsplit=1)[0].strip()
        if url := re.match(r"-[\w-]+[ =]*(\S+://\S+)", spec):
            yield package_name("pypi", url[1])
        elif spec and not spec.startswith(("-", ".", "/")):
            yield package_name("pypi", spec)


def _cargo(text: str) -> Iterator[str]:
    kinds = ("dependencies", "dev-dependencies", "build-dependencies")
    paths = [f"{scope}{kind}" for scope in ("", "workspace.", "target.*.") for kind in kinds]
    for entry in _entries(tomllib.loads(text), *paths, "patch.*"):
        yield from (package_name("cargo", spec) for spec in _source(*entry))


def _composer(text: str) -> Iterator[str]:
    entries = _entries(msgspec.json.decode(text), "require", "require-dev")
    return (f"composer:{name.lower()}" for name, _ in entries if "/" in name)


def _tool(name: str) -> str:
    """A version manager's tool, which may name its own ecosystem: `npm:prettier`."""
    backend, _, spec = name.rpartition(":")
    return package_name({"pipx": "pypi"}.get(backend, backend or "mise"), spec)


def _mise(text: str) -> Iterator[str]:
    return (_tool(name) for name, _ in _entries(tomllib.loads(text), "tools"))


def _tool_versions(text: str) -> Iterator[str]:
    return map(_tool, re.findall(r"(?m)^(\w\S*)[ \t]+\S", text))


def _dockerfile(text: str) -> Iterator[str]:
    stages = {"scratch"}
    lines = re.findall(r"(?im)^[ \t]*FROM +(?:--\S+ +)*([^\s$]\S*)(?: +AS +(\S+))?", text)
    for image, stage in lines:
        if image.lower() not in stages:
            yield package_name("image", image)
        stages.add(stage.lower())


def _matches(ecosystem: str, pattern: str) -> Reader:
    return lambda text: (package_name(ecosystem, spec) for spec in re.findall(pattern, text))


def _loose_package_json(text: str) -> Iterator[str]:
    version = r"[\^~<>=]*\d[^\"]*|\*|latest|(?:npm|github|git\+\w+):[^\"]*|https?:[^\"]*\.tgz"
    entries = re.findall(rf'"([@\w./-]+)"\s*:\s*"({version})"', text)
    return _npm_entries(entry for entry in entries if entry[0] not in ("version", "node", "npm"))


_READERS: dict[str, Reader] = {
    "package_json": _package_json,
    "package_lock": _package_lock,
    "pyproject": _pyproject,
    "requirements": _requirements,
    "cargo": _cargo,
    "composer": _composer,
    "mise": _mise,
    "tool_versions": _tool_versions,
    "dockerfile": _dockerfile,
}
_LOOSE_READERS: dict[str, Reader] = {
    "package_json": _loose_package_json,
    "pyproject": _matches(
        "pypi", r'"([A-Za-z][\w.-]*(?:\[[\w, -]*\])? ?(?:[<>=~]=? ?\d|@ ?[\w+]+://)[^"\n]*)"'
    ),
    "cargo": _matches(
        "cargo",
        r"(?m)^(?!(?:rust-)?version|edition|resolver)"
        r'([\w-]+) *= *(?:"[\^~=]?\d|\{ *(?:version|git))',
    ),
    "composer": _matches("composer", r'"([\w.-]+/[\w.-]+)"\s*:\s*"'),
}
