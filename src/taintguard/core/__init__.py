"""The pure core: what a session is, what a policy says, and the one `decide`."""
