"""`taintguard untrust`."""

from taintguard.cli.steering.trusting import make_command

command = make_command(
    "untrust",
    """Take back a `trust`.

    Give the same DESTINATION and options. In a session, this also takes back a destination that
    you typed in a prompt.
    """,
    withdrawn=True,
)
