import pytest

from taintguard.policy import PolicyFinder, load_policy


class Place:
    """An administrator, a user and a project, each of whom may write a policy."""

    def __init__(self, folder):
        self.root = str(folder / "project")
        self.files = {
            "admin": folder / "etc/policy.yaml",
            "user": folder / "home/policy.yaml",
            "project": folder / "project/.taintguard.yaml",
            "allowlist": folder / "project/guardrail-allowlist.json",
        }
        for file in self.files.values():
            file.parent.mkdir(exist_ok=True)
        self.finder = PolicyFinder(self.files["admin"])

    def write(self, **texts):
        for layer, text in texts.items():
            self.files[layer].write_text(text)
        return self.policy()

    def policy(self):
        return self.finder(self.root)


@pytest.fixture
def place(tmp_path, monkeypatch):
    monkeypatch.setenv("TAINTGUARD_HOME", str(tmp_path / "home"))
    return Place(tmp_path)


@pytest.fixture
def load(tmp_path):
    def load(content, name="policy.yaml", **options):
        file = tmp_path / name
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_policy(file, **options)

    return load
