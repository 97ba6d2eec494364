import pytest

from taintguard.analysis import paths
from taintguard.analysis.flow import HOLE, Flow
from tests.support.analysis import HOME, ROOT, context

EXAMPLES = [
    (place, path.replace("~", HOME), matches)
    for place, each in paths.descriptions().items()
    for matches, listed in ((True, each.match), (False, each.not_match))
    for path in listed
]


@pytest.mark.parametrize(("place", "path", "matches"), EXAMPLES)
def test_each_list_fits_its_examples(place, path, matches):
    assert (place in paths.classify(path, HOME)) is matches


@pytest.mark.parametrize(
    ("spelled", "located"),
    [
        ("a/../.env", f"{ROOT}/.env"),
        ("~/.ssh//id_rsa", f"{HOME}/.ssh/id_rsa"),
        ("~other/x", "/home/other/x"),
        ("//etc/./passwd", "/etc/passwd"),
        (f"{HOLE}/.env", f"{HOLE}/.env"),
        (f"build/{HOLE}/../../x", f"{HOLE}/x"),
    ],
)
def test_locate(spelled, located):
    assert paths.locate(context(), Flow(spelled)) == located


@pytest.mark.parametrize(
    ("path", "is_secret"),
    [(".e*", True), (".en?", True), ("~/.ss*/work", True), ("*", False), (".git*nore", False)],
)
def test_a_wildcard_that_would_match_a_secret_is_one(path, is_secret):
    assert paths.is_secret_file(path) is is_secret
