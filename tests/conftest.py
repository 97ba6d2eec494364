import pytest


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """No test sees the policy or the store of whoever runs it."""
    monkeypatch.setenv("TAINTGUARD_HOME", str(tmp_path_factory.getbasetemp() / "unused-home"))
    for name in ("TAINTGUARD_STORE", "TAINTGUARD_KEY", "CLAUDE_CONFIG_DIR"):
        monkeypatch.delenv(name, raising=False)
