"""Ids as people type them, and the messages for those that they mistype."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

_APOSTROPHES = re.compile("['\u2018\u2019`]")
_GAPS = re.compile(r"[\W_]+")
_WORD_STARTS = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
BOOLEANS = {"true": True, "yes": True, "on": True, "1": True}
BOOLEANS |= {"false": False, "no": False, "off": False, "0": False}


def slug(text: str) -> str:
    """Turn a name into the id that it stands for: `The Black_Knight` gives `black-knight`."""
    if not text.isascii():  # drop the accents
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return _GAPS.sub("-", _APOSTROPHES.sub("", text.casefold())).strip("-").removeprefix("the-")


def class_slug(name: str) -> str:
    """Turn a class's name into an id: `GainVp` gives `gain-vp`."""
    return slug(_WORD_STARTS.sub("-", name))


def titled(name: str) -> str:
    """Turn an id into a title: `knight-of-ash` gives `Knight of Ash`."""
    title = name.replace("-", " ").title()
    return re.sub(r" (And|In|Of|On|The|To)(?= )", lambda word: word[0].lower(), title)


def quoted(value: object) -> str:
    """Quote a user's value for a message: short, and free of control characters."""
    text = repr(value)
    return text if len(text) <= 80 else f"{text[:76]}..."


def near_miss(word: str, known: Iterable[str]) -> str:
    """Find the id of which a word looks like a misspelling.

    Args:
        word: What was typed.
        known: The right ids.

    Returns:
        One of `known`, or an empty text if none is near enough.
    """
    typed = slug(word)
    alike = {slug(name): name for name in known if abs(len(name) - len(typed)) <= 1}
    for plain, name in alike.items():
        if typed == plain or (len(typed) > 3 and sorted(typed) == sorted(plain)):
            return name
    close = difflib.get_close_matches(typed, alike, n=1, cutoff=0.79)
    return alike[close[0]] if close else ""


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    """Word the message for a wrong id.

    Args:
        what: The sort of thing that was wanted, such as `seat`.
        word: What was given.
        known: The right ids.

    Returns:
        A message such as "unknown seat 'rde'; did you mean 'red'?".
    """
    choices, typed = list(dict.fromkeys(known)), slug(str(word)[:80])
    start = f"unknown {what} {quoted(word)}"
    if not choices:
        return f"{start}; there is none to choose from"
    if near := difflib.get_close_matches(typed, choices, n=1, cutoff=0.6):
        return f"{start}; did you mean '{near[0]}'?"
    if len(choices) <= 16:
        return f"{start}; choose from {', '.join(choices)}"
    nearest = difflib.get_close_matches(typed, choices, n=3, cutoff=0)
    return f"{start}; the nearest are {', '.join(nearest)}"
