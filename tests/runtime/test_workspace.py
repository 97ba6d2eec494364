import subprocess

from taintguard.core.workspace import Workspace
from taintguard.runtime.machine import RealMachine, RecordedMachine
from taintguard.runtime.workspace import pin


def test_a_real_repository_and_its_worktree(tmp_path, monkeypatch):
    monkeypatch.setenv("TAINTGUARD_HOME", str(tmp_path / "guard"))
    main, other = tmp_path.resolve() / "main", tmp_path.resolve() / "other"
    (main / "web").mkdir(parents=True)
    (main / "web/package.json").write_text('{"dependencies": {"react": "19"}}')

    def git(line):
        command = ["git", "-c", "user.name=a", "-c", "user.email=a@a.example", *line.split()]
        return subprocess.check_output(command, cwd=main, text=True).strip()

    git("init -qb trunk")
    git("commit -q --allow-empty -m first")
    git("remote add origin https://user:key@github.com/acme/shop.git")
    git("symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/trunk")
    git(f"worktree add -qb fix {other}")
    git("pack-refs --all")

    outer, inner = pin(RealMachine(), str(main / "web")), pin(RealMachine(), str(other))
    assert (outer.root, outer.worktrees, outer.branch) == (str(main), (str(other),), "trunk")
    assert (inner.root, inner.worktrees, inner.branch) == (str(other), (str(main),), "fix")
    assert outer.remotes == inner.remotes == {"origin": "github.com/acme/shop"}
    assert outer.commit == inner.commit == git("rev-parse HEAD")
    assert (outer.default_branches, outer.packages) == (("trunk",), {"npm:react"})


def test_ssh_hosts_without_wildcards():
    config = "Host Box *.corp\r\n  HostName=10.0.0.2\r\nInclude more\r\n"
    machine = RecordedMachine("/h", {"/h/.ssh/config": config, "/h/.ssh/more": "host b"})
    assert pin(machine, "/h/shop").ssh_hosts == {"box", "10.0.0.2", "b"}


def test_no_folder_pins_nothing():
    assert pin(RecordedMachine("/h", {}), "") == Workspace()
