import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taintguard.analysis.context import TooComplexError
from taintguard.analysis.shell import commands
from tests.support.shell import read


@pytest.mark.parametrize(
    "text",
    [
        "a | b | c > f\nhidden",
        "cat <<E\n`hidden`\nE",
        "cat <<E\n  $(hidden)\nE",
        "cat <<A <<B\na\nA\n$(hidden)\nB",
        "cat <<E; hidden\nx\nE",
        'cat <<E"O"F\nx\nEOF\nhidden',
        "cat <<EOF\nE\\\nOF\nhidden",
        "cat <<-E\n\tx\n\tE\nhidden",
        "x=$(cat <<E\nx\nE)\nhidden",
        "hid\\\nden",
        "X\\\n=1 hidden",
        'echo "$\\\n(hidden)"',
        "echo a\n\\hidden",
        "echo a#b; hidden",
        "echo ${x:-`hidden`}",
        'echo "${x#$(hidden)}"',
        "echo \"${x:-'$(hidden)'}\"",
        "echo ${a[$(hidden)]}",
        "echo `echo \\`hidden\\``",
        "echo $((1 + $(hidden)))",
        "echo $[$(hidden)]",
        "echo $((hidden) )",
        "((hidden) )",
        "for ((i = $(hidden); i < 3; i++)); do :; done",
        "[[ $x =~ ^(a|b)$ && -n $(hidden) ]]",
        "echo $(case x in x) hidden;; esac)",
        "case $(hidden) in (a|b) ;; esac",
        "a=(1 $(hidden))",
        "time { hidden; }",
        "! time -p hidden",
        "!(hidden)",
        "coproc NAME { hidden; }",
        "function f { hidden; }",
        "select x in a; do hidden; done",
        "> f hidden",
        "$'\\x68\\151dden\\0junk'",
        "h'i'\"d\"d\\en",
    ],
)
def test_no_command_is_missed(text):
    assert ("hidden",) in commands(text)


@pytest.mark.parametrize(
    "text",
    [
        "echo 'a; $(hidden)'",
        'echo "a; \\$(hidden) \\`hidden\\`"',
        "echo a # ; hidden",
        "cat <<'E'\n$(hidden)\nhidden\nE",
        "cat <<\\E\n`hidden`\nE",
        "cat <<E\nhidden\n E\nhidden\nE",
        "cat <<E\na\\\nE\nhidden\nE",
        "git commit -m \"$(cat <<'E'\ndon't (ever)\nhidden\nE\n)\"",
        "ls *.py(N) @(a|hidden)",
        'for l in ${(f)x} ${=y}; do echo "$l"; done &!',
    ],
)
def test_data_is_not_a_command(text):
    found = commands(text)
    assert found
    assert ("hidden",) not in found


@pytest.mark.parametrize(
    "text",
    ["echo 'a", 'echo "a', "echo $(a", "if a; then b", "a &&", "fi", "a[1 + 1]=x b", "ls *(e:a:)"],
)
def test_what_is_not_shell_is_unknown(text):
    reading = read(f"before\n{text}")
    assert "unknown Bash" in reading.effects
    assert reading.commands[0] == "before"
    assert commands(text) == []


@pytest.mark.parametrize(
    "opening", ["(", "$(", "{ ", '"$(', "${a:-", "$((", "a=(", "if ", "f() ", "coproc ", "<("]
)
def test_deep_nesting_is_refused(opening):
    with pytest.raises(TooComplexError):
        read(opening * 5000)


TOKENS = """a b=1 $b "$b" ' " ` \\ $( ${ ${b $(( ( ) { } [ ] [[ ]] ; ;; & && | ||
    < > << <<< >& <( >( # * ,
    .. ~ = - : :- / % ! @ 1 if then else fi for in do done while case esac f() f eval read cd set
    printf echo export local shift source trap alias exec unset IFS= \0 é ²""".split()  # noqa: SIM905


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*TOKENS, *" " * 30, "\n"]), max_size=16).map("".join))
def test_any_text_is_read_or_refused(text):
    with contextlib.suppress(TooComplexError):
        assert read(f"first\n{text}").commands[0] == "first"
