"""Ids as people type them."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Iterable

_APOSTROPHES = re.compile("['\u2018\u2019`]")
_GAPS = re.compile(r"[\W_]+")
_HUMPS = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
BOOLEANS = {"true": True, "yes": True, "on": True, "1": True}
BOOLEANS |= {"false": False, "no": False, "off": False, "0": False}


def slug(text: str) -> str:
    """The id that a name stands for: `The Black_Knight` gives `black-knight`."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return _GAPS.sub("-", _APOSTROPHES.sub("", text.casefold())).strip("-").removeprefix("the-")


def class_slug(name: str) -> str:
    return slug(_HUMPS.sub("-", name))


def titled(name: str) -> str:
    return name.replace("-", " ").title()


def near_miss(word: str, known: Iterable[str]) -> str:
    """The known id of which a word looks like a misspelling; empty if there is none."""
    typed = slug(word)
    alike = {slug(name): name for name in known if abs(len(name) - len(typed)) <= 1}
    for plain, name in alike.items():
        if typed == plain or (len(typed) > 3 and sorted(typed) == sorted(plain)):
            return name
    return "".join(alike[n] for n in difflib.get_close_matches(typed, alike, n=1, cutoff=0.79))


def quoted(value: object) -> str:
    """A user's value, short and free of control characters, for a message."""
    text = repr(value)
    return text if len(text) <= 80 else f"{text[:76]}..."


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    """The message for a wrong id, with the nearest right one."""
    choices = list(dict.fromkeys(known))
    start = f"unknown {what} {quoted(word)}"
    if not choices:
        return f"{start}; there is none to choose from"
    near = difflib.get_close_matches(slug(str(word)[:80]), choices, n=1, cutoff=0.6)
    if near:
        return f"{start}; did you mean '{near[0]}'?"
    if len(choices) <= 16:
        return f"{start}; choose from {', '.join(choices)}"
    nearest = difflib.get_close_matches(slug(str(word)[:80]), choices, n=3, cutoff=0)
    return f"{start}; the nearest are {', '.join(nearest)}"
