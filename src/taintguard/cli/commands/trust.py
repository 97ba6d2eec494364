"""`taintguard trust`."""

from taintguard.cli.steering.trusting import make_command

command = make_command(
    "trust",
    """Vouch for a destination, or for this project's policy.

    DESTINATION is a host, a URL, a repository (github.com/acme/shop), a mail address or a package
    (npm:left-pad). It is trusted for the current session, unless --project or --always is given.
    """,
    withdrawn=False,
)
