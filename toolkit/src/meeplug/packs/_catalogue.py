"""A selection's content as plain data: to list, and to write back as a pack."""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from meeplug import CardKind, Content, Effect, Pack, Provenance, Rules, Term
from meeplug._internal import (
    FAILURES,
    Change,
    as_written,
    changed_keys,
    content_of,
    opened,
    provenance_kept,
    selection,
)

from ._faces import description

_COMMON = frozenset(field.name for field in attrs.fields(Content)) - {"tags"}
_WORDS_ONLY = "(Words only: it has no effect in play.)"


def _written(value: Any, ids: Mapping[Any, str], rules: Rules | None = None) -> Any:
    """As in a data file, but with each number and switch spelt out, so that it can be edited.

    With `rules`, so is each number that an effect's sentence tells of.
    """
    if isinstance(value, tuple):
        return [_written(item, ids, rules) for item in value]
    if isinstance(value, dict):
        return {str(key): _written(item, ids, rules) for key, item in value.items()}
    if not attrs.has(type(value)):
        return value
    given = as_written(value, ids)
    data: dict[str, Any] = {"effect": given["effect"]} if isinstance(value, Effect) else {}
    for field in attrs.fields(type(value)):
        key, item = field.name.rstrip("_").replace("_", "-"), getattr(value, field.name)
        if key == "provenance":
            data[key] = item.numbers if item.numbers == item.effect else attrs.asdict(item)
        elif key in given or (isinstance(item, int) and _is_printed(value, key)):
            data[key] = _written(item, ids, rules)
        elif rules and type(item) is int and item and _is_told(value, field.alias, item, rules):
            data[key] = item
    return data


def _is_told(effect: Any, name: str, number: int, rules: Rules) -> bool:
    if not isinstance(effect, Effect):
        return False
    try:
        other: dict[str, Any] = {name: number + 1}
        return attrs.evolve(effect, **other).describe(rules) != effect.describe(rules)
    except FAILURES:  # it takes no other number
        return False


def _is_printed(holder: Any, key: str) -> bool:
    return not isinstance(holder, (Effect, Term)) and key not in ("spare", "per-team")


def catalogue(rules: Rules) -> list[dict[str, Any]]:
    """Every entry, ready for JSON. `provenance` is the weaker of its numbers' and its effect's.

    `description` is what a player reads. `generated` is what it would be with no `wording`.
    `changed_by` is the last plugin or pack to change an entry that another added.
    `words_only` is true of a card to which a pack gave words but no effect. It plays as a blank,
    and its `description` says so.
    """
    listing, ids = [], rules._definitions.ids
    for entry in rules.entries():
        told = description(entry, rules)
        if words_only := _is_words_only(entry, rules):
            told = f"{told} {_WORDS_ONLY}"
        generated = description(attrs.evolve(entry, wording=""), rules) if entry.wording else told
        names = ("id", "kind", "plugin", "title", "owner", "copies", "colour", "symbol", "flavour")
        listing.append(
            {name: getattr(entry, name) for name in names}
            | {
                "provenance": entry.provenance.weakest,
                "numbers_provenance": entry.provenance.numbers,
                "effect_provenance": entry.provenance.effect,
                "changed_by": _changed_by(entry, rules),
                "description": told,
                "generated": generated,
                "words_only": words_only,
                "values": {k: v for k, v in _written(entry, ids).items() if k not in _COMMON},
            }
        )
    return listing


def _changed_by(entry: Content, rules: Rules) -> str | None:
    author = rules._records[entry.kind][entry.id].changed_by
    return None if author in ("", entry.plugin) else author


def _is_words_only(entry: Content, rules: Rules) -> bool:
    if not isinstance(entry, CardKind) or not (entry.text or entry.wording) or _has_effect(entry):
        return False
    # A plugin's code may play its card by name, or a whole kind of card by its numbers.
    alike = [other for other in rules._built_in if other.kind == entry.kind]
    if entry.plugin not in rules.packs:
        return any(_has_effect(other) for other in alike if other.id == entry.id)
    return not alike or any(map(_has_effect, alike))


def _has_effect(value: Any) -> bool:
    if isinstance(value, Content):
        value = attrs.astuple(value, recurse=False)
    return any(map(_has_effect, value)) if isinstance(value, tuple) else isinstance(value, Effect)


def export(rules: Rules, entries: Iterable[Content] | None = None) -> dict[str, Any]:
    """A pack, ready for a TOML writer, that restates these entries, or all, as they are now.

    It takes the place of the packs that made or changed them, if it holds all that those do.
    Otherwise it `requires` those packs, and is loaded beside them.
    """
    chosen = list(rules.entries() if entries is None else entries)
    keys = {(entry.kind, entry.id) for entry in chosen}
    is_whole = len(chosen) == len(list(rules.entries()))
    beside = [] if is_whole else _needed_beside(rules, keys)
    pack: dict[str, Any] = {"pack": {"game": rules.game}}
    required = [*list(rules.plugins)[1:], *beside]
    authors = {entry.plugin for entry in chosen}
    if len(authors) == 1 and authors <= rules.packs.keys() and not beside:
        own = rules.packs[min(authors)]
        for key in ("title", "version", "description", "conflicts", "before", "after"):
            if (value := getattr(own, key)) not in ("", "0", ()):
                pack["pack"][key] = list(value) if isinstance(value, tuple) else value
        required += [name for name in own.requires if name in rules.packs]
    # It holds these packs' changes, so it overrules them if they are still enabled beside it.
    if seen := [name for name in _writers(rules, keys) if name not in (*required, *authors)]:
        pack["pack"]["after"] = [*pack["pack"].get("after", ()), *seen]
    if clashing := sorted({id for name in seen for id in rules.packs[name].conflicts}):
        pack["pack"]["conflicts"] = [*pack["pack"].get("conflicts", ()), *clashing]
    if required:
        pack["pack"]["requires"] = required
    written = [plugin.manifest for plugin in rules._selection.plugins]
    for author, file in ((author, opened(file)) for author, file in rules._selection.data):
        is_affected = is_whole or any(c.key in keys for c in file.changes if c.verb != "need")
        for name in (*file.header.when, *file.header.unless) if is_affected else ():
            if name.rpartition(".")[0] in ("", *rules.plugins):
                option = selection.option_named(name, written, [author]).id
                pack["pack"].setdefault("when", {})[option] = rules.options[option]
    if is_whole:
        kept = {(entry.kind, entry.id) for entry in chosen if entry.plugin not in rules.packs}
        for kind, name in ((entry.kind, entry.id) for entry in rules._built_in):
            if (kind, name) not in kept:
                pack.setdefault("remove", {}).setdefault(kind, []).append(name)
    built_in = {(entry.kind, entry.id): entry for entry in rules._built_in}
    for entry in chosen:
        fields = _written(entry, rules._definitions.ids, rules)
        data = {key: value for key, value in fields.items() if key not in ("id", "plugin")}
        # Left unsaid, it lasts only while the values do, so no edit can pass for official.
        if _keeps_provenance(rules, built_in.get((entry.kind, entry.id)), entry):
            del data["provenance"]
        change = "add" if entry.plugin in rules.packs and not beside else "replace"
        pack.setdefault(change, {}).setdefault(entry.kind, {})[entry.id] = data
    return pack


def _keeps_provenance(rules: Rules, usual: Content | None, entry: Content) -> bool:
    """Tell whether an entry that replaces the `usual` one would get its provenance from that."""
    if usual is None or entry.plugin in rules.packs or entry.provenance == Provenance():
        return False
    old, new = (as_written(each, rules._definitions.ids) for each in (usual, entry))
    return Provenance(**provenance_kept(old, changed_keys(old, new))) == entry.provenance


def _needed_beside(rules: Rules, keys: set[tuple[str, str]]) -> list[str]:
    """The packs that wrote any of these entries; or none, if that is all that they do."""
    writers = _writers(rules, keys)
    changes = [change for each in writers.values() for change in each]
    is_all = all(change.verb != "remove" and change.key in keys for change in changes)
    return [] if is_all else list(writers)


def _writers(rules: Rules, keys: set[tuple[str, str]]) -> dict[str, list[Change]]:
    """All the changes of each pack that wrote any of these entries."""
    packs = zip(rules.packs, rules._selection.packs, strict=True)
    every = {name: [c for c in opened(pack).changes if c.verb != "need"] for name, pack in packs}
    return {name: some for name, some in every.items() if any(c.key in keys for c in some)}


def stored(rules: Rules) -> list[Pack]:
    """Return the rules' packs as a save holds them, and as any file that others may see should.

    Each has only its content, with no note, comment or folder, and loads like any `Pack`.
    """
    return list(map(content_of, rules._selection.packs))
