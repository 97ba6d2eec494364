"""A program in a real terminal: a private tmux server that a test types into and reads."""

import subprocess
import tempfile
import time

from tests.support.guard import wait_until


class Terminal:
    def __init__(self, command, *, cwd, env):
        self._folder = tempfile.TemporaryDirectory()  # short enough for a socket's path
        variables = {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | env
        clean = ["env", "-i", *(f"{name}={value}" for name, value in variables.items())]
        self._tmux("new-session", "-d", "-x", "200", "-y", "60", "-c", cwd, *clean, *command)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._tmux("kill-server", check=False)
        self._folder.cleanup()

    def screen(self):
        return self._tmux("capture-pane", "-p", "-J")

    def wait_for(self, text, seconds=60):
        """The screen, once it shows the text."""
        try:
            wait_until(lambda: text in self.screen(), seconds)
        except AssertionError:
            raise AssertionError(f"{text!r} did not appear in:\n{self.screen()}") from None
        return self.screen()

    def enter(self, line):
        self._tmux("send-keys", "-l", line)
        self.wait_for(line[-40:])
        self.press("Enter")

    def press(self, key):
        time.sleep(0.5)  # A program takes a key that follows at once for part of a paste.
        self._tmux("send-keys", key)

    def _tmux(self, *words, check=True):
        server = ["tmux", "-u", "-f", "/dev/null", "-S", f"{self._folder.name}/tmux"]
        return subprocess.run(
            [*server, *words], capture_output=True, encoding="utf-8", check=check
        ).stdout
