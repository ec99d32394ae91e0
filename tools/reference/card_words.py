"""The numbers, lists and events that a game's cards can name, as its card text words them."""

import importlib
import re
from collections.abc import Iterator

import meeplug
from meeplug.kit import _adjusting, _english, _events, _numbers, _vocabulary

from . import markdown, surface

_KEYS = {"figure": "figures", "kind": "figures", "target": "target", "seat": "whose"}
_KEYS |= {"area": "where"}


def section(package: str) -> Iterator[str]:
    manifest = importlib.import_module(package).manifest
    rules = meeplug.load(manifest.game or manifest.id, [manifest.id] * bool(manifest.game))
    base = meeplug.load(manifest.game) if manifest.game else None
    for what, use, names in (
        ("Number", "`adjust` and counts", _numbers.number_hooks),
        ("List", "`adjust-list`", _adjusting._list_hooks),
        ("Event", "`when`, `prevent` and counts", _events.event_names),
    ):
        own = sorted(set(names(rules)) - set(names(base) if base else ()))
        if own:
            yield f"## {surface.title(package)}: {what.lower()}s, for {use}"
            rows = [(f"`{name}`", _reading(rules, name), _keys(rules, name)) for name in own]
            yield markdown.table([what, "On a card", "Narrowed by"], rows)


def _reading(rules: meeplug.Rules, name: str) -> str:
    phrase = _vocabulary.phrase(rules, name)
    if phrase is None:
        return "By its name"
    amount = f"N {_english.Noun.of(phrase.noun).many}" if phrase.noun else "N"
    parts = dict.fromkeys(re.findall(r"{(\w+)}", phrase.text), "…")
    parts |= {"n": amount, "where": "", "to": "", "adverb": "", "figure": "a figure"}
    text = _english.filled(phrase.text, False, **parts | {"card": "a card"})
    return text + " (can be prevented)" * phrase.stoppable


def _keys(rules: meeplug.Rules, name: str) -> str:
    if name not in _events.event_names(rules):
        takes = _numbers.parameters(rules, name)
        keys = [_KEYS.get(each, "what") for each in takes] + ["where"] * ("figure" in takes)
    elif phrase := _vocabulary.phrase(rules, name):
        parts = {"who": "by", "figure": "figures", "card": "cards", "what": "what"}
        keys = [key for part, key in parts.items() if phrase.has(part)]
        keys += ["where"] * _events.has_place(rules, name)
        keys += [f'cause = "{cause}"' for cause in phrase.causes]
    else:
        keys = []
    return ", ".join(f"`{key}`" for key in dict.fromkeys(keys))
