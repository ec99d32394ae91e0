"""As much grammar as card text needs."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from attrs import frozen

from meeplug import Effect, Rules

type Tense = Literal["present", "past", "never", "would"]
_PLURALS = {"die": "dice", "hero": "heroes", "wolf": "wolves", "thief": "thieves", "man": "men"}
_THIRD = {"be": "is", "have": "has", "can": "can", "cannot": "cannot", "may": "may"}
_PAST = {"slay": "slew", "draw": "drew", "lose": "lost", "take": "took", "leave": "left"}
_PAST |= {"fall": "fell", "wake": "woke", "begin": "began", "strike": "struck", "have": "had"}
_PAST |= {"come": "came", "get": "got", "choose": "chose", "set": "set", "win": "won"}
_VERB = re.compile(r"<(\w+)>")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_THEIRS = {"you": "they", "your": "their", "yours": "theirs", "yourself": "themselves"}
_NO_COMMAND = re.compile(
    r"(\(\d+|after|an?|at|by|each|every|for|from|here|if|in|no|nobody|once|one|the|they|this|that|unless"
    r"|until|when|while|you_?|your_?|\w+[^s\W]s)\b"
)
_LATER_COMMAND = re.compile(
    r"((?:[,;:]|[,;] (?:then|or|and)|\. Then|\(\d\)) )(?=(?:add|advance|choose|change|control|deal"
    r"|discard|draw|earn|exchange|fight|gain|give|heal|hide|kill|look|lose|lower|make|mark|move"
    r"|pay|place|put|raise|remove|replace|return|roll|search|slay|summon|take|wake) )"
)


@frozen
class Noun:
    """A thing that is counted, as `one` and as `many`. A mass noun has the same for both."""

    one: str
    many: str

    @classmethod
    def of(cls, word: str) -> Noun:
        """From `die|dice`. A word with no bar is a mass noun, such as `attack`."""
        one, _, many = word.partition("|")
        return cls(one, many or one)

    @classmethod
    def usual(cls, one: str) -> Noun:
        """One that has the usual plural."""
        return cls(one, plural(one))

    def __call__(self, number: int) -> str:
        return self.one if number == 1 else self.many


def plural(noun: str) -> str:
    """The usual plural: `Swarm of Bats` gives `Swarms of Bats`."""
    head, of, rest = noun.partition(" of ")
    start, _, last = head.rpartition(" ")
    odd = _PLURALS.get(last.lower())
    last = last[0] + odd[1:] if odd else _with_s(last)
    return f"{start} {last}{of}{rest}".strip()


def _with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh", "go", "do")) else "s")


def counted(count: int, one: str, many: str = "") -> str:
    """Such as `1 die` or `2 dice`."""
    return f"{count} {one if count == 1 else many or plural(one)}"


def joined(words: Iterable[str], last: str = "and") -> str:
    """Such as `one, two and three`."""
    *rest, final = list(words) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def a(noun: str) -> str:
    """A noun with `a` or `an`."""
    if noun.startswith("other "):
        return f"an{noun}"
    return f"{'an' if re.match('[aeio]|u(?!ni|s[eu])', noun.lower()) else 'a'} {noun}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def spaced(*words: str) -> str:
    return " ".join(filter(None, words))


def sentence(text: str) -> str:
    """The text with a capital, a full stop, and no stray spaces or commas."""
    text = re.sub(r" +([,.:;])", r"\1", " ".join(text.split()))
    text = re.sub(r",+([,.:;])", r"\1", text).strip(", ").replace(" do, if ", " do, and ")
    text = text.replace(" here here", " here")
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith('.') else '.'}"


def clause(text: str) -> str:
    """A sentence, to go on within another."""
    return text[:1].lower() + text[1:].removesuffix(".")


def filled(template: str, several: bool, tense: Tense = "present", /, **parts: str) -> str:
    """A template with its `{parts}`, and each `<verb>` made to agree with its subject."""
    verbs = _VERB.sub(lambda verb: _conjugated(verb[1], several, tense), template)
    return " ".join(_PLACEHOLDER.sub(lambda name: parts.get(name[1], ""), verbs).split())


def _conjugated(verb: str, several: bool, tense: Tense) -> str:
    if tense == "would":
        return f"would {verb}"
    if verb == "be" and tense != "present":
        return ("were" if several else "was") + (" not" if tense == "never" else "")
    if tense == "never":
        return f"did not {verb}"
    if tense == "past":
        return _PAST.get(verb, f"{verb.removesuffix('e')}ed")
    return {"be": "are"}.get(verb, verb) if several else _THIRD.get(verb) or _with_s(verb)


def told(effects: Iterable[Effect], rules: Rules, *, apart: bool = False) -> str:
    """Effects as one clause with its full stop, to follow a comma or a colon.

    With `apart`, long ones get a sentence each. That would mislead after an "if" or a "may".
    """
    clauses, place, is_mixed = [], "here", False
    for effect in effects:
        text = clause(effect.describe(rules))
        text = with_subject(text) if is_mixed else text
        clauses.append(text if place == "here" else moved(text, place))
        is_mixed |= getattr(effect, "is_about_others", False)
        place = "where it was" if getattr(effect, "leaves_here", False) else place
    if not any(re.search("[,:;.]", each) for each in clauses):
        return f"{_in_turn(clauses)}."
    text = (". Then " if apart else "; then ").join(clauses)
    return re.sub(r"\b([Tt]hen) (?=(?:if|unless|until|at|during|from)\b)", r"\1, ", text) + "."


def _in_turn(clauses: Iterable[str]) -> str:
    return joined(clauses, ", then").replace(" ,", ",")


def done_by(who: str, effects: Sequence[Effect], rules: Rules) -> str:
    """Effects that are for "you", as a sentence about one other player."""
    text = theirs(with_subject(told(effects, rules)))
    if not text.startswith("they "):
        return sentence(f"for {who.rstrip(',')}: {text}")
    first, end = re.split(r"(?=[.:;] |\.$| and you)", text.removeprefix("they "), maxsplit=1)
    verbs = re.sub(r"^(\w+)|(?:(?<=, )|(?<=then )|(?<=and ))they (\w+)", r"<\1\2>", first)
    return sentence(f"{who} {filled(verbs, False)}{end}")


def denied(text: str) -> str:
    """Such as "No creature can move", in place of "Each creature cannot move"."""
    text = re.sub(r"^Each ([^,]*?) (?:cannot|can never) ", r"No \1 can ", text)
    if not re.search(",| every ", text):
        text = re.sub(r"^Each (.*?) has no ", r"No \1 has any ", text)
    return re.sub(r"^Each ([^,]*?) never ", r"No \1 ", text).replace("No of ", "None of ")


def moved(text: str, place: str = "there") -> str:
    """Text about "here", for use where that is some other place."""
    if place == "on the map":  # of events, that goes without saying
        text = re.sub(r" here(?= (?:this|last) )", "", text)
    text = re.sub(r"\b(from|of|to) here\b", rf"\1 {place.removeprefix('in ')}", text)
    text = re.sub(r"\bhere\b", place, text)
    return re.sub(r"\bthis (?=(?:[Aa]rea|region|room)\b)", "that ", text)


def theirs(text: str) -> str:
    """Text about "you", for use where that is someone else."""
    text = re.sub(r"\b(to|on|against|for|with|from|than|attacks?) you\b(?! have)", r"\1 them", text)
    text = text.replace("each rival ", "each of their rivals ")
    text = text.replace("no rival ", "none of their rivals ")
    return re.sub(r"\b(you|your|yours|yourself)\b", lambda word: _THEIRS[word[1]], text)


def with_subject(text: str) -> str:
    """Clauses that say who acts, as they must beside one that is about someone else."""
    text = _LATER_COMMAND.sub(r"\1you ", text)
    return f"you {text}" if is_command(text) else text


def is_command(text: str) -> bool:
    """Whether a clause begins with its verb, as in "draw 1 card"."""
    return not _NO_COMMAND.match(text)
