import pytest

from taintguard.analysis.flow import HOLE
from tests.support.analysis import ROOT, brief, context
from tests.support.tools import called

FILES = {"a.txt": "one\ntwo\ntwo\n"}


def after(tool, args):
    return called(tool, args, context(files=FILES))


def edit(old, new, **more):
    return {"old_string": old, "new_string": new, **more}


@pytest.mark.parametrize(
    ("tool", "args", "text"),
    [
        ("Edit", edit("one", "1"), "1\ntwo\ntwo\n"),
        ("Edit", edit("one\n", ""), "two\ntwo\n"),
        ("Edit", edit("two", "2", replace_all=True), "one\n2\n2\n"),
        ("Edit", edit("two", "2"), "2" + HOLE),
        ("Edit", edit("three", "3"), "3" + HOLE),
        ("MultiEdit", {"edits": [edit("one", "cu"), edit("cu", "curl")]}, "curl\ntwo\ntwo\n"),
        ("Write", {"content": ""}, ""),
    ],
)
def test_an_edit_is_applied_where_its_place_is_sure(tool, args, text):
    assert after(tool, {"file_path": "a.txt", **args}).contents[f"{ROOT}/a.txt"].text == text


@pytest.mark.parametrize(
    ("patch", "changed"),
    [
        ("*** Add File: b.txt\n+x\n*** Delete File: a.txt", {"write b.txt", "delete a.txt"}),
        ("*** Update File: a.txt\r\n*** Move to: c d.txt\r\n", {"write c d.txt", "delete a.txt"}),
        ("*** Add File: b.txt\n+*** Delete File: a.txt\n", {"write b.txt"}),
        ("*** Add File: b.txt\n+x\n  *** Delete File: a.txt", {"write b.txt", "delete a.txt"}),
        ("--- /dev/null\n+++ b/b.txt\t2027-01-04\n@@ -0,0 +1 @@\n+x\n", {"write b.txt"}),
        ('--- /dev/null\n+++ "b/\\303\\251.txt"\n@@ -0,0 +1 @@\n+x\n', {"write é.txt"}),
        ("--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n--- x\n+++ b/y\n", {"write a.txt"}),
        ("rename from a.txt\nrename to b.txt\n", {"write b.txt", "delete a.txt"}),
        ("copy from a.txt\ncopy to b.txt\n", {"write b.txt"}),
    ],
)
def test_the_files_that_a_patch_changes(patch, changed):
    assert brief(after("ApplyPatch", {"patch": patch}).effects) - {"read a.txt"} == changed


@pytest.mark.parametrize(
    "patch",
    [
        "*** Begin Patch\n*** Update File: a.txt\n@@\n-one\n+1\n two\n*** End Patch",
        "--- a/a.txt\n+++ b/a.txt\n@@ -1,2 +1,2 @@\n-one\n+1\n two\n",
    ],
)
def test_a_patch_is_applied(patch):
    assert after("ApplyPatch", {"patch": patch}).contents[f"{ROOT}/a.txt"].text == "1\ntwo\ntwo\n"
