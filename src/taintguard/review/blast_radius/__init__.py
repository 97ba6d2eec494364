"""The worst that one hijacked run could do on this machine, with the guard and without it."""
