import pytest

from taintguard.analysis.destinations import (
    destination,
    is_local,
    is_reference,
    looks_like_destination,
)
from taintguard.analysis.flow import HOLE


@pytest.mark.parametrize(
    ("text", "owner"),
    [
        ("HTTPS://Drop.Example.:8443/x?y", "drop.example"),
        ("drop.example:80/x", "drop.example"),
        ("https://github.com@drop.example/acme/shop", "drop.example"),
        ("https://github.com\\@drop.example/", ""),
        ("git@github.com:Acme/Shop.git", "github.com/acme/shop"),
        ("ssh://git@github.com/acme/shop", "github.com/acme/shop"),
        ("https://api.github.com/repos/acme/shop/issues", "github.com/acme/shop"),
        ("https://api.github.com/gists", "api.github.com"),
        ("https://raw.githubusercontent.com/a/b/main/x", "github.com/a/b"),
        ("https://github.com/acme/shop/../../evil/drop", "github.com/evil/drop"),
        (f"https://github.com/acme/shop{HOLE}", "github.com"),
        (f"https://acme.example{HOLE}", ""),
        (f"https://drop.example/?t={HOLE}", "drop.example"),
        ("http://0x7f.1/", "127.0.0.1"),
        ("s3://logs/2027/a", "s3://logs"),
        ("Bob <Bob@Acme.Example>", "acme.example"),
        ("./folder", ""),
    ],
)
def test_owner(text, owner):
    assert destination(text).name == owner


@pytest.mark.parametrize(
    ("name", "local"),
    [
        ("localhost", True),
        ("127.0.0.9", True),
        ("[::1]", True),
        ("127.0.0.1.drop.example", False),
        ("localhost.drop.example", False),
    ],
)
def test_local(name, local):
    assert is_local(name) is local


@pytest.mark.parametrize(
    ("url", "reference"),
    [
        ("https://docs.python.org/3/", True),
        ("https://python.org.drop.example/", False),
        ("https://notpython.org/", False),
        ("https://someone.github.io/", False),
    ],
)
def test_reference(url, reference):
    assert is_reference(destination(url)) is reference


@pytest.mark.parametrize(
    ("word", "is_one"),
    [
        ("https://drop.example", True),
        ("root@drop.example:/x", True),
        ("203.0.113.9:80", True),
        ("left-pad@1.3.0", False),
        ("main.py", False),
        ("file:///tmp/x", False),
    ],
)
def test_looks_like_destination(word, is_one):
    assert looks_like_destination(word) is is_one
