"""The resident server: a supervisor that holds the sockets, and a worker that holds the engine."""
