"""Times the guard beside its peers, and on inputs of two sizes. See docs/speed.md."""
