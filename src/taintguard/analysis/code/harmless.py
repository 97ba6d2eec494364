"""Shows code to be harmless by its words alone, in the languages that are not evaluated."""

import re
from functools import cache

import msgspec

from taintguard import knowledge
from taintguard.analysis import environment, files
from taintguard.analysis.code.lexical import STRING
from taintguard.analysis.context import Context, Script
from taintguard.analysis.flow import Flow, join

_PERL_PATTERN = re.compile(
    r"\b(?:s|tr|y)([/|#!,])(?:\\.|(?!\1)[^\\])*+\1(?:\\.|(?!\1)[^\\])*+\1[gimsxrd]*+(?!\w)"
    r"|(?:^|(?<=if )|(?<=unless )|(?<=~ )|(?<=split ))/(?:\\.|[^/\\])*+/[gimsx]*+(?!\w)"
    rf"|{STRING}|(?<![$@%])[$@]\w+"
)
_GO_HEAD = re.compile(
    r'(?:\s|//[^\n]*\n)*+package \w+(?P<imports>(?:\s|import|[();]|"[\w/]+")*+)'
    r"(?://[^\n]*\n\s*)*+(?:func|type|var|const)\b"
)
_NOT_CODE = {"perl": _PERL_PATTERN}
_STRING_OR_VARIABLE = re.compile(rf"{STRING}|\$\w+")


class Vocabulary(msgspec.Struct, forbid_unknown_fields=True):
    words: str = ""
    signs: str = "(?!)"
    inert: str = "(?!)"
    reads_file: str = "(?!)"
    reads_variable: str = "(?!)"
    packages: dict[str, str] = {}


@cache
def _vocabularies() -> dict[str, Vocabulary]:
    return knowledge.load("code/harmless.yaml", dict[str, Vocabulary])


def read_if_harmless(ctx: Context, script: Script) -> Flow | None:
    """What code reads, if it only reads files and variables that it names, computes and prints."""
    allowed, source = _vocabularies().get(script.language), script.source.text
    if allowed is None or not script.source.exact:
        return None
    code = source
    for phrase in (allowed.inert, allowed.reads_file, allowed.reads_variable):
        code = re.sub(phrase, " 0 ", code)
    if script.language == "go":
        is_harmless = _imports_only(code, allowed.packages)
    else:
        is_harmless = _has_only(script.language, code, allowed)
    if not is_harmless or re.search(allowed.signs, code):
        return None
    env = script.env or {}
    paths, names = (
        re.findall(each, source) for each in (allowed.reads_file, allowed.reads_variable)
    )
    contents = [files.read(ctx, Flow(path), script.via) for path in paths]
    return join([*contents, *(env.get(name) or environment.variable(ctx, name) for name in names)])


def _has_only(language: str, source: str, allowed: Vocabulary) -> bool:
    code = _NOT_CODE.get(language, _STRING_OR_VARIABLE).sub(" ", source)
    if re.search(r"""["'#]""", code) or ("/" in code and re.search("[\"']", source)):
        return False  # a quote that is not a string's could hide code in what looks like one
    words = set(re.findall(r"[^\W\d]\w*", code))
    return all(len(word) == 1 and language == "ruby" for word in words - set(allowed.words.split()))


def _imports_only(source: str, packages: dict[str, str]) -> bool:
    """Go reaches nothing that it does not import, and its imports come before all else."""
    head = _GO_HEAD.match(source)
    if not head:
        return False
    members = {name: listed.split() for names, listed in packages.items() for name in names.split()}
    for package in re.findall(r'"([^"]*)"', head["imports"]):
        if package not in members:
            return False
        uses = re.findall(rf"\b{package.rpartition('/')[2]}\b(?!://)\.?(\w*)", source[head.end() :])
        if members[package] != ["*"] and not set(uses) <= set(members[package]):
            return False
    return True
