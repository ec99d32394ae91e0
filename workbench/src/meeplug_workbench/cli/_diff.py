"""`meeplug diff`."""

import attrs
import click

from meeplug import CardKind, Rules

from .._changes import Change, Field, between
from .._decks import decks_of, kind_title
from .._lab.builds import build_of
from . import _versions
from ._output import counted, json_option, plugins_muted, print_json, say
from ._selection import Selection, selection_arguments


@click.command("diff")
@selection_arguments
@_versions.from_option
@_versions.to_option
@json_option
def command(
    selection: Selection, old: tuple[str, ...], new: tuple[str, ...], as_json: bool
) -> None:
    """Say what changed between two versions of an expansion or pack, in the cards' own words."""
    if not old and not new:
        raise click.UsageError("name the versions, as in --from v1.toml --to v2.toml")
    with plugins_muted():
        before, after = _versions.load(selection, old, new)
        changes, code = between(before, after), _other_code(before, after)
        reordered = _reordered(before, after)
    if as_json:
        print_json(attrs.asdict(changes) | {"code": code, "reordered": reordered})
        return
    for heading, entries in attrs.asdict(changes, recurse=False).items():
        if entries:
            say(f"{heading.capitalize()}:", bold=True)
            for entry in entries:
                _show(entry, before if heading == "removed" else after)
            say()
    sizes = {deck.title: deck.copies for deck in decks_of(before)}
    for deck in decks_of(after):
        if sizes.get(deck.title, deck.copies) != deck.copies:
            say(f"{deck.title} goes from {sizes[deck.title]} to {counted(deck.copies, 'card')}.")
    if not (changes.added or changes.removed or changes.changed):
        say("No entry has changed, with these expansions and options.")
    for kind in reordered:
        say(f"The entries of the kind {kind} are in another order, which may change play.")
    if code:
        say(f"The Python code of {' and '.join(code)} differs too, and is not compared.")


def _other_code(before: Rules, after: Rules) -> list[str]:
    old, new = build_of(before), build_of(after)
    plugins = {**before.plugins, **after.plugins}
    return [plugin for plugin in plugins if old.get(plugin) != new.get(plugin)]


def _reordered(before: Rules, after: Rules) -> list[str]:
    """List the kinds whose common entries are in another order. Cards are shuffled anyway."""
    old, new = (
        [(e.kind, e.id) for e in r.entries() if not isinstance(e, CardKind)]
        for r in (before, after)
    )
    both = set(old) & set(new)
    pairs = zip(filter(both.__contains__, old), filter(both.__contains__, new), strict=True)
    return sorted({was[0] for was, now in pairs if was != now})


def _show(change: Change, rules: Rules) -> None:
    about = [kind_title(change.kind)]
    about += [rules.title(change.owner, "seat")] if change.owner else []
    if change.copies != 1 and change.old_text is None:
        about.append(f"{change.copies} copies")
    say(f"  {change.title} ({', '.join(about)})")
    reworded = change.old_text not in (None, change.text)
    has_own_words = rules.content(change.kind)[change.id].wording
    told = ("wording", "text") if has_own_words else ("wording", "text", "effects")
    for field in change.fields:
        if not (reworded and field.field.partition(".")[0] in told):
            say(f"    {_worded(field)}")
    lines, old_lines = change.text.splitlines(), (change.old_text or "").splitlines()
    for line in [line for line in old_lines if line not in lines]:
        say(f"    was: {line}", fg="red")
    for line in [line for line in lines if line not in old_lines]:
        say(f"    now: {line}" if reworded else f"    {line}", fg="green" if reworded else None)


def _worded(field: Field) -> str:
    absent = "not there" if "." in field.field else "the default"  # its whole table may be gone
    old, new = (absent if value is None else value for value in (field.old, field.new))
    return f"{field.field}: was {old}, now {new}"
