"""Whether the guard works on this machine, and how to mend it where it does not."""
