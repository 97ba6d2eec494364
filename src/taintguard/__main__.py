"""The entry point. A hook call goes straight to the thin client, past the slow imports."""

import sys


def main() -> None:
    words = sys.argv[1:]
    if words[:1] == ["hook"] and len(words) <= 2 and not words[-1].startswith("-"):
        from taintguard.hooks import client

        sys.exit(client.run(*words[1:]))

    from taintguard.cli import cli

    cli(prog_name="taintguard")


if __name__ == "__main__":
    main()
