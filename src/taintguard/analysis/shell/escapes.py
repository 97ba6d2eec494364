"""Backslash escapes, as `$'..'`, `echo -e` and `printf` read them."""

import re
import sys

_NAMED = dict(zip("abeEfnrtv\\'\"?", "\a\b\x1b\x1b\f\n\r\t\v\\'\"?", strict=True))
_OTHERS = r"(x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{1,4}|U[0-9a-fA-F]{1,8})|c(.)|(.)"
_ESCAPE = re.compile(rf"\\(?:([0-7]{{1,3}})|{_OTHERS})", re.DOTALL)
_ECHO_ESCAPE = re.compile(rf"\\(?:(0?[0-7]{{1,3}})|{_OTHERS})", re.DOTALL)
_SURROGATES = range(0xD800, 0xE000)


def unescape(text: str, *, echo: bool = False) -> str:
    return (_ECHO_ESCAPE if echo else _ESCAPE).sub(_character, text)


def _character(escape: re.Match[str]) -> str:
    octal, hexadecimal, control, name = escape.groups()
    if name:
        return _NAMED.get(name, escape[0])
    if control:
        return chr(ord(control) & 0x1F)
    code = int(octal, 8) & 0xFF if octal else int(hexadecimal[1:], 16)
    return escape[0] if code > sys.maxunicode or code in _SURROGATES else chr(code)
