import re

import pytest
from click.testing import CliRunner

from taintguard.cli import cli
from taintguard.policy import load_policy


@pytest.mark.parametrize(
    ("flags", "name"), [([], "home/policy.yaml"), (["--project"], ".taintguard.yaml")]
)
def test_it_starts_a_policy_and_never_overwrites_one(tmp_path, monkeypatch, flags, name):
    monkeypatch.setenv("TAINTGUARD_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    file, run = tmp_path / name, CliRunner().invoke
    assert run(cli, ["init", *flags]).exit_code == 0
    assert load_policy(file).sinks == load_policy("coding").sinks

    uncommented = re.sub(r"(?m)^# (?=\w+:$| )", "", file.read_text())
    file.write_text(uncommented)
    assert run(cli, ["lint"]).exit_code == 0
    assert load_policy(file).sinks[-1].id == "no-shell-with-customer-data"

    again = run(cli, ["init", *flags])
    assert (again.exit_code, file.read_text()) == (2, uncommented)
