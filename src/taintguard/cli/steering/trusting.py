"""`trust` and `untrust`, which differ only in their direction."""

import re
from typing import TYPE_CHECKING, NamedTuple

import click

from taintguard.cli import output, steering
from taintguard.core.effects import TargetKind
from taintguard.core.errors import InputError
from taintguard.core.events import Vouch

if TYPE_CHECKING:
    from taintguard.cli.steering.desk import Desk

_PACKAGE = re.compile(r"(?!mailto:|localhost:)([a-z]+):(?!//|\d+$)(\S+)")
_SPANS = {"session": "for this session", "project": "in this project", "always": "in every project"}


class Place(NamedTuple):
    """What a person named, spelled as the guard spells a call's target."""

    value: str
    shown: str
    """What the audit may hold of it."""
    is_package: bool = False


def make_command(name: str, summary: str, *, withdrawn: bool) -> click.Command:
    @click.command(name, help=summary)
    @click.argument("named", metavar="[DESTINATION]", required=False)
    @click.option("--project", is_flag=True, help="In every session of this project.")
    @click.option("--always", is_flag=True, help="In every project.")
    @click.option("--policy", is_flag=True, help="This project's policy files, as they now stand.")
    @steering.session_option
    @output.json_option
    def command(
        named: str | None,
        project: bool,
        always: bool,
        policy: bool,
        session: str | None,
        as_json: bool,
    ) -> None:
        if (named is None) != policy or project + always + policy > 1:
            raise click.UsageError(
                "Name one destination (with --project or --always), or --policy."
            )
        with steering.opened(session) as desk:
            if not withdrawn:
                desk.require_person()
            if named is None:
                message, files = _policy(desk, withdrawn)
                desk.audit("vouch", message)
                output.report(as_json, message, files=files, trusted=not withdrawn)
                return
            place = read_place(named)
            span = "project" if project else "always" if always else "session"
            lines = (_untrust if withdrawn else _trust)(desk, place, span)
        output.report(as_json, *lines, destination=place.value, span=span, trusted=not withdrawn)

    return command


def read_place(named: str) -> Place:
    from taintguard.analysis.code.manifests import package_name
    from taintguard.analysis.destinations import destination, host_of, is_shared

    text = named.strip()
    if text.split() != [text] or not text.isprintable():
        raise InputError("Name one host, URL, repository, address or package, with no spaces.")
    if package := _PACKAGE.fullmatch(text):
        name = package_name(package[1], package[2])
        return Place(name, name, is_package=True)
    if "*" in text:
        return Place(text, f"An address at {text.rpartition('@')[2]}" if "@" in text else text)
    target = destination(text)
    if target.kind is TargetKind.ADDRESS:
        return Place(target.value, f"An address at {target.name}")
    name = target.name
    if not name or ("/" in text and "." not in host_of(name) and ":" not in text):
        raise InputError(
            f"{text} names no one place. Write it as api.example.com, github.com/acme/shop, "
            "bob@example.com or npm:left-pad."
        )
    if is_shared(name):
        raise InputError(f"Anyone can publish on {name}. Name the account too: {name}/OWNER.")
    return Place(name, name)


def _trust(desk: Desk, place: Place, span: str) -> list[str]:
    from taintguard.policy.trust import trust_destination

    if span == "session":
        if "*" in place.value:
            raise InputError("A pattern can be trusted only with --project or --always.")
        _vouch(desk, place, withdrawn=False)
    elif place.is_package:
        raise InputError("To trust a package for good, list it in the policy's trusted.packages.")
    else:
        trust_destination(place.value, desk.root if span == "project" else "")
        desk.audit("vouch", f"{place.shown} is trusted {_SPANS[span]}.")
        policy = desk.monitor.policy_for(desk.root)
        if place.value not in policy.trusted_destinations:
            raise InputError(" ".join(policy.problems))
    return [f"{place.value} is trusted {_SPANS[span]}. Tell the agent to try again."]


def _untrust(desk: Desk, place: Place, span: str) -> list[str]:
    from taintguard.policy.trust import untrust_destination

    was_trusted = True
    if span == "session":
        _vouch(desk, place, withdrawn=True)
    else:
        was_trusted = untrust_destination(place.value, desk.root if span == "project" else "")
        if was_trusted:
            desk.audit("vouch", f"{place.shown} is no longer trusted {_SPANS[span]}.")
    lines = [
        f"{place.value} {'is no longer' if was_trusted else 'was not'} trusted {_SPANS[span]}."
    ]
    if place.value in desk.monitor.policy_for(desk.root).trusted_destinations:
        lines.append("It is still trusted by --project, by --always or in a policy file.")
    return lines


def _vouch(desk: Desk, place: Place, *, withdrawn: bool) -> None:
    is_host = "." in place.value and not place.is_package and not re.search("@|://", place.value)
    # Without a scheme, `shop.sh` would be taken for a file.
    value = f"https://{place.value}" if is_host else place.value
    desk.monitor.handle(Vouch(desk.session, value, withdrawn, place.shown))


def _policy(desk: Desk, withdrawn: bool) -> tuple[str, list[str]]:
    from taintguard.policy.trust import trust_policy, untrust_policy

    if not withdrawn:
        files = trust_policy(desk.root)
        return f"{' and '.join(files)} may now loosen your policy, until edited.", files
    files = untrust_policy(desk.root)
    return f"The policy files of {desk.root} can only tighten yours.", files
