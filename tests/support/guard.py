"""A throw-away installation of the guard, used through its real commands."""

import http.client
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import psutil

CLIENTS = Path(__file__).parents[1] / "clients" / "node_modules" / ".bin"


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)
    return value


def kill(*processes):
    for process in processes:
        process.kill()
    wait_until(lambda: all(map(has_ended, processes)))


def has_ended(process):
    """A zombie's sockets stay open until its last thread is gone."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
    except psutil.NoSuchProcess:
        return True


def outcome(stdout):
    """pass, ask or deny, from a hook's reply."""
    specific = json.loads(stdout or "{}").get("hookSpecificOutput", {})
    return specific.get("permissionDecision", "pass")


class Guard:
    """ROOT holds `home`, `project`, `guard` (TAINTGUARD_HOME) and `bin` (first on the PATH).

    Use it in a `with`, which stops the server.
    """

    def __init__(self, root, python=sys.executable):
        self.root = root = Path(root).resolve()
        self.python = str(python)
        self.home, self.project, self.bin = root / "home", root / "project", root / "bin"
        self.settings = self.home / ".claude" / "settings.json"
        for folder in (self.settings.parent, self.project, self.bin, root / "tmp"):
            folder.mkdir(parents=True, exist_ok=True)
        self.env = {
            "PATH": os.pathsep.join([str(self.bin), os.defpath]),
            "HOME": str(self.home),
            "TMPDIR": str(root / "tmp"),
            "TAINTGUARD_HOME": str(root / "guard"),
            "CLAUDE_CONFIG_DIR": str(self.settings.parent),
        }

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.run("stop")

    @property
    def folder(self):
        return self.project / self.env["TAINTGUARD_HOME"]

    def run(self, *words, stdin=b"", env=None):
        done = subprocess.run(
            [self.python, "-m", "taintguard", *words],
            input=stdin,
            capture_output=True,
            cwd=self.project,
            env=self.env | (env or {}),
            timeout=120,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return done

    def stand_in(self, name, script):
        """Puts a shell script on the PATH."""
        program = self.bin / name
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)

    def install(self, *words, version="2.1.358"):
        """Installs as if Claude Code of this version were there."""
        self.stand_in("claude", f"echo '{version} (Claude Code)'")
        done = self.run("install", *words)
        assert done.returncode == 0, done.stderr

    def event(self, name, **fields):
        return {"session_id": "s", "cwd": str(self.project), "hook_event_name": name} | fields

    def hook(self, payload, env=None):
        return self.run("hook", stdin=_encoded(payload), env=env)

    def installed(self, event):
        return json.loads(self.settings.read_text())["hooks"][event][-1]["hooks"][0]

    def installed_hook(self, payload, env=None):
        """Runs the command in the settings, as Claude Code would."""
        hook = self.installed("SessionStart")
        command = [hook["command"], *hook["args"]] if "args" in hook else hook["command"]
        return subprocess.run(
            command,
            shell="args" not in hook,
            input=json.dumps(payload),
            capture_output=True,
            text=True,
            env={"PATH": self.env["PATH"], "HOME": str(self.home)} | (env or {}),
            timeout=120,
        )

    @property
    def port(self):
        return urlsplit(self.installed("PreToolUse")["url"]).port

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def post(self, payload, headers=None, connection=None):
        """The status and the body that the installed HTTP route answers."""
        hook = self.installed("PreToolUse")
        link = connection or self.connect()
        try:
            path = urlsplit(hook["url"]).path
            link.request("POST", path, _encoded(payload), hook["headers"] | (headers or {}))
            response = link.getresponse()
            return response.status, response.read().decode()
        finally:
            if not connection:
                link.close()

    def audit(self):
        return [json.loads(line) for line in self.run("audit", "--json").stdout.splitlines()]

    def supervisor(self):
        return psutil.Process(int(wait_until((self.folder / "server.lock").read_text)))

    def worker(self):
        return wait_until(self.supervisor().children)[0]


def _encoded(payload):
    return payload if isinstance(payload, bytes) else json.dumps(payload).encode()
