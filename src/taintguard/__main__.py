"""The entry point."""


def main() -> None:
    from taintguard.cli import cli

    cli(prog_name="taintguard")


if __name__ == "__main__":
    main()
