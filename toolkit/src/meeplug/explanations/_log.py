"""The log: events told as sentences.

No event ever holds a hidden card, so nothing is filtered here, and no route can forget to.
"""

import re
from collections.abc import Callable, Collection, Sequence

from attrs import evolve

from meeplug import Cause, Event, Game, LogLine, Rules
from meeplug._internal import PROJECT, amount_of

from ._naming import capital, spaced
from ._record import entries_of
from ._recorder import BOOKKEEPING, REMARK, Entry

_CAUSED = ("scored", "choice_forced", "figure_moved")  # the events that always name their cause
_FIELD = re.compile(r"\{(seat|area|origin|owner|figure|card|what|amount|cause)\}")


def _by_seat(acted: str, happened: str) -> Callable[[Event], str]:
    return lambda event: acted if event.seat else happened


_MAP_CHANGES = {
    "added": "{area} joins the map.",
    "removed": "{area} leaves the map.",
    "linked": "{origin} now leads to {area}.",
    "unlinked": "{origin} no longer leads to {area}.",
    "replaced": "A new map is laid out.",
}
# For the core's events. A plugin gives its own lines to `hookspec.react`.
_LINES: dict[str, str | Callable[[Event], str]] = {
    "round_started": "Round {amount}",
    "choice_forced": "{seat} has no other choice: {what}.",
    "figure_placed": _by_seat("{seat} places {figure} in {area}.", "{figure} appears in {area}."),
    "figure_moved": lambda event: (
        "{seat} moves {figure} from {origin} to {area}."
        if event.seat and event.figure and event.seat != event.figure.kind
        else "{figure} moves from {origin} to {area}."
    ),
    "figure_removed": _by_seat("{seat} removes {figure} from {area}.", "{figure} leaves {area}."),
    "figure_wounded": lambda event: (
        f"{{figure}} {'takes' if event.amount > 0 else 'heals'} {{amount}} "
        f"wound{'s' if abs(event.amount) != 1 else ''} in {{area}}."
    ),
    "tokens_placed": _by_seat(
        "{seat} adds {amount} {what} to {area}.", "{area} gains {amount} {what}."
    ),
    "tokens_removed": _by_seat(
        "{seat} removes {amount} {what} from {area}.", "{area} loses {amount} {what}."
    ),
    "tokens_moved": _by_seat(
        "{seat} moves {amount} {what} from {origin} to {area}.",
        "{amount} {what} moves from {origin} to {area}.",
    ),
    "scored": lambda event: (
        f"{{seat}} {'gains' if event.amount > 0 else 'loses'} {{amount}} {{what}}."
    ),
    "cards_drawn": lambda event: (
        f"{{seat}} draws {{amount}} card{'s' if event.amount != 1 else ''}."
    ),
    "card_played": lambda event: (
        ("{seat} plays {card}" if event.seat else "{card} comes into play")
        + (" in {area}." if event.area else ".")
    ),
    "card_discarded": lambda event: (
        ""
        if not event.seat
        else "{seat} returns {card} to its owner's hand."
        if event.card and event.what == "hand"
        else "{seat} discards {owner}'s {card}."
        if event.card and event.owner not in (None, event.seat)
        else "{seat} discards {card}."
        if event.card
        else "{seat} discards a card."
    ),
    "figure_given": "{figure} in {area} now belongs to {owner}.",
    "card_given": lambda event: "{owner} gets " + ("{card}." if event.card else "a card."),
    "map_changed": lambda event: _MAP_CHANGES.get(event.what, ""),
    "loop_cut": "A loop that would never end is cut short: {what}.",
    "game_ended": "The game ends: {what}.",
}


def log(
    game: Game, start: int, *, bookkeeping: bool, only: Collection[str] = (), most: int = 0
) -> list[LogLine]:
    """Those from `start` on: `only` of some events if any are named, and no more than `most`."""
    found, entries = [], entries_of(game)
    for index in range(max(start, 0), len(entries)):
        entry = entries[index]
        event = entry.event
        if only and event.name not in only:
            continue
        cause = _cause(game.rules, entry)
        named = None if _is_evident(entries, index) else cause
        text = "" if event.name == BOOKKEEPING else _text(game.rules, entry, named)
        is_by_card = event.seat is None and cause and cause.source  # as when it turns a clock
        if entry.changes_counter and not text and (bookkeeping or is_by_card):
            text = _change(game.rules, event, cause)
        if text:
            heading = {"round_started": 1, "phase_started": 2}.get(event.name, 0)
            if remark := event.name == REMARK:
                earlier = (entries[place].event for place in range(index, -1, -1))
                event = next((each for each in earlier if each.name == "phase_started"), event)
            found.append(LogLine(index, entry.round, text, heading, event, cause, remark))
            if len(found) == most:
                break
    return found


def _cause(rules: Rules, entry: Entry) -> Cause | None:
    """An event's own word for its cause says more than the phase or action in which it came."""
    event, cause = entry.event, entry.cause
    if not event.cause or (cause and cause.source):
        return cause if cause and cause.rule else None
    if event.cause in rules.titles:
        named = next((each for each in rules.entries() if each.id == event.cause), None)
        if named and entry.event.name in _LINES:
            return Cause(named.title, named.plugin, named.title, named.id, named.kind, named.id)
    elif event.name == "scored" and (cause is None or cause.plugin == rules.game):
        return Cause(capital(spaced(event.cause)), rules.game)
    return cause if cause and cause.rule else None


def _is_evident(entries: Sequence[Entry], index: int) -> bool:
    """What a card does right after it is announced need not name it, but for scores and moves."""
    event, cause = entries[index].event, entries[index].cause
    if cause is None or event.name in _CAUSED:
        return False
    for place in range(index - 1, -1, -1):
        earlier = entries[place].event
        if earlier.card or earlier.name in ("phase_started", "turn_started", "action_taken"):
            return earlier.card is not None and earlier.card.id == cause.source
    return False


def _change(rules: Rules, event: Event, cause: Cause | None) -> str:
    who = rules.title(event.seat) if event.seat else "The table"
    return f"{who}: {rules.title(event.what)} {event.amount:+}{f' ({cause})' if cause else ''}."


def _text(rules: Rules, entry: Entry, cause: Cause | None) -> str:
    told = "" if entry.event.name == REMARK else sentence(rules, entry.event, cause)
    return " ".join(filter(None, [told, *entry.remarks]))


def _template(rules: Rules, event: Event) -> tuple[str, str]:
    """An event's line with its fields in braces, and the plugin that worded it."""
    dispatcher = rules._dispatcher
    for line, provider, _ in dispatcher.answers("narrate", (rules, event))[-1:]:
        return line, provider.plugin
    if event.name.startswith("tokens_") and event.area is None:
        verb = "takes" if event.name == "tokens_placed" else "gives up"
        return f"{{owner}} {verb} {{amount}} {{what}}.", PROJECT
    spec = dispatcher.table.specs.get(event.name)
    given = (spec and spec.log) or _LINES.get(event.name, "")
    line = given(event) if callable(given) else given
    return line, "" if spec and spec.log else PROJECT


def sentence(rules: Rules, event: Event, cause: Cause | None = None) -> str:
    line, author = _template(rules, event)
    if event.name == "phase_started" and author == PROJECT:
        title = getattr(rules.phases.get(event.what), "title", "")
        return f"{title}: {rules.title(event.seat)}" if title and event.seat else title
    if "{place}" in line:
        line = line.replace("{place}", "{area}")
        event = evolve(event, area=(cause and cause.area) or event.area)
    text = _FIELD.sub(lambda field: _word(rules, event, field[1]), line)
    text, names = re.sub("^nobody", "Nobody", text), []
    own = (event.card and event.card.name, event.figure and event.figure.kind, event.seat)
    if "{cause}" not in line and event.cause in rules.titles and event.cause not in own:
        names.append(rules.title(event.cause))
    if cause and _is_worth_naming(rules, event, cause, author):
        unsaid = (cause.rule, cause.piece)
        names += [name for name in unsaid if name and name.casefold() not in text.casefold()]
    if not text or not names:
        return text
    return f"{text.removesuffix('.')} ({', '.join(dict.fromkeys(names))})."


def _is_worth_naming(rules: Rules, event: Event, cause: Cause, author: str) -> bool:
    """The game's ordinary course goes without saying, and so does a plugin's own in its words."""
    if event.name in ("round_started", "phase_started", "game_ended"):
        return False
    if cause.source:
        return True
    if event.name in ("scored", "choice_forced") and author == PROJECT:
        return True
    return event.name in _CAUSED and cause.plugin != rules.game and author in (PROJECT, rules.game)


def _word(rules: Rules, event: Event, field: str) -> str:
    value = getattr(event, field)
    if field == "amount":
        return str(abs(value))
    if value is None:
        return "nobody" if field in ("seat", "owner") else "nothing"
    if field == "card":
        return rules.title(value.name, value.kind)
    if field == "figure":
        return rules.title(value.kind, "figure")
    if field == "what" and event.name == "choice_forced":  # an action's text
        verb, *words = value.split()
        return " ".join([verb, *(rules.titles.get(word, word) for word in words)])
    if field == "what" and event.name == "scored" and value in rules.titles:
        return amount_of(rules, event.amount, value).partition(" ")[2]
    if field == "what":
        title = rules.titles.get(value, value)
        foreign = (
            event.name.startswith("tokens_")
            and event.area
            and event.owner not in (None, event.seat)
        )
        return f"of {rules.title(event.owner or '')}'s {title}" if foreign else str(title)
    return rules.title(value)
