"""The door for recorded sessions: replay, and what is made from it."""
