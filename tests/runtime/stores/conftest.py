import pytest

from taintguard.runtime.stores import open_store
from tests.support.postgres import postgres  # noqa: F401
from tests.support.stores import KEY


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TAINTGUARD_HOME", str(tmp_path / "home"))
    for name in ("STORE", "KEY", "KEY_FILE", "KEEP_DAYS", "KEEP_MB", "KEEP_ENTRIES"):
        monkeypatch.delenv(f"TAINTGUARD_{name}", raising=False)
    return tmp_path / "home"


@pytest.fixture
def opener():
    """`open_store`, with each store closed afterwards."""
    stores = []

    def opener(*arguments, **options):
        stores.append(open_store(*arguments, **options))
        return stores[-1]

    yield opener
    for store in stores:
        store.close()


def _url(request):
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database()
    folder = request.getfixturevalue("tmp_path")
    return "memory:" if request.param == "memory" else f"sqlite://{folder}/store.db"


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    return _url(request)


@pytest.fixture
def lasting(url, opener):
    return opener(url, key=KEY)


@pytest.fixture(params=["memory", "sqlite", "postgres"])
def store(request, opener):
    return opener(_url(request), key=KEY)
