"""The door for coding agents: their translators, the resident server, its client and install."""
