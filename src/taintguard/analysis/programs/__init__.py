"""What an external program would do, read from its description in `knowledge/programs`."""
