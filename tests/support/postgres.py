"""A real PostgreSQL in a throw-away folder, reached only by a Unix socket in that folder."""

import os
import pwd
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psutil
import psycopg
import pytest

_INSTALLED = ("usr/lib/postgresql/*/bin", "opt/homebrew/opt/postgresql*/bin")


def _programs():
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    found = sorted(each for pattern in _INSTALLED for each in Path("/").glob(f"{pattern}/initdb"))
    if not found:
        raise RuntimeError("These tests need PostgreSQL's initdb. Install PostgreSQL.")
    return found[-1].parent


class Server:
    def __init__(self, folder, *, durable):
        self._folder = folder
        self._programs = _programs()
        self._numbers = count()
        self._user = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            self._user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        self._run("initdb", "-U", "guard", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        with open(f"{folder}/data/postgresql.conf", "a") as settings:
            settings.write(f"listen_addresses = ''\nunix_socket_directories = '{folder}'\n")
            settings.write(f"port = 5432\nfsync = {durable}\n")

    def _run(self, program, *arguments, check=True):
        done = subprocess.run(
            [self._programs / program, "-D", f"{self._folder}/data", *arguments],
            cwd=self._folder,
            capture_output=True,
            text=True,
            **self._user,
        )
        assert done.returncode == 0 or not check, done.stdout + done.stderr

    def start(self):
        self._run("pg_ctl", "-w", "-l", f"{self._folder}/log", "start")

    def crash(self):
        """Stop with no checkpoint, so that the next start has to recover."""
        self._run("pg_ctl", "-w", "-m", "immediate", "stop", check=False)

    def cpu_seconds(self):
        """Of the server and its processes, after those that are ending have ended."""
        pid = Path(self._folder, "data/postmaster.pid").read_text().split()[0]
        server = psutil.Process(int(pid))
        processes = psutil.wait_procs(server.children(), timeout=1)[1]
        return sum(sum(each.cpu_times()[:4]) for each in (server, *processes))

    def url(self, database):
        return f"postgresql://guard@/{database}?host={self._folder}&port=5432"

    def new_database(self):
        name = f"store{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@contextmanager
def running(*, durable=False):
    # A socket's path must be short, and pytest's own folders are closed to other users.
    with tempfile.TemporaryDirectory(prefix="taintguard-pg-", dir="/tmp") as folder:
        server = Server(folder, durable=durable)
        try:
            server.start()
            yield server
        finally:
            server.crash()


@pytest.fixture(scope="session")
def postgres():
    with running() as server:
        yield server
