"""What a journal says of its own run, so that it can be reported with nothing else at hand."""

import contextlib
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from attrs import evolve, frozen

import meeplug
from meeplug import CounterKind, MeeplugError, Rules, packs

Card = tuple[str, str]  # its kind and id
Kind = Literal["simulate", "compare", "vary", "impact", "tune"]
Edits = tuple[tuple[str, int], ...]  # dotted paths, as in a pack's `[patch]`, with their new values


@frozen
class Named:
    """What every figure about a card, or another entry, begins with."""

    kind: str
    id: str
    title: str
    provenance: str


@frozen
class Entry(Named):
    """A card that is `words_only` has words but no effect, so it is played as a blank."""

    owner: str | None = None
    words_only: bool = False


@frozen
class Side:
    """One setup. `name` tells it from the run's others, and `score` is its counter's title.

    `entries` is empty if its content is no longer known.
    """

    name: str
    title: str
    game: str
    expansions: list[str]
    options: dict[str, Any]
    bots: dict[str, str]
    size: int
    seats: dict[str, str]
    entries: list[Entry]
    score: str = ""
    has_margin: bool = False

    def cards(self) -> Mapping[Card, Entry]:
        return _Entries({(entry.kind, entry.id): entry for entry in self.entries})


class _Entries(dict[Card, Entry]):
    def __missing__(self, card: Card) -> Entry:
        return Entry(*card, card[1], "unknown")


@frozen
class Number:
    """One that `tune` may change, from `least` to `most`. It is tried a `step` to either side.

    `words` are those around it on its card, with `{}` in the place of its digits. The words
    are `singular` when it is 1.
    """

    path: str
    title: str
    words: str
    value: int
    step: int
    least: int
    most: int
    singular: str = ""

    def told(self, value: int, form: str = "{}") -> str:
        words = self.singular if abs(value) == 1 and self.singular else self.words
        return words.replace("{}", form.format(abs(value)), 1)


@frozen
class Goal:
    """That the `seat`, or else the table, wins a `target` share of games, by so many `edits`.

    `refused` has each edit that the rules do not take, with their reason.
    """

    seat: str | None
    target: float
    edits: int
    numbers: tuple[Number, ...]
    refused: tuple[tuple[str, int, str], ...] = ()


@frozen
class About:
    """`subject` is what is measured: the additions, the path that varies, or the cards' owner."""

    kind: Kind
    sides: list[Side]
    subject: list[str]
    replaces: bool = False  # whether the second side has the subject in place of something
    left_out: tuple[Card, ...] = ()  # the cards that `impact` could not blank
    goal: Goal | None = None  # of `tune`
    second_bot: str = ""  # which checks the main findings

    def games(self, seeds: range) -> int:
        """The most that a run plays. Only `tune` gives each of its sides other seeds."""
        return len(seeds) * (1 if self.goal else len(self.sides))


def score_counter(rules: Rules) -> str | None:
    """The seats' counter that is tagged `score`, or else `vp`."""
    counters = [entry for entry in rules.content(CounterKind).values() if not entry.shared]
    tagged = [entry for entry in counters if "score" in entry.tags]
    return next((entry.id for entry in tagged or counters if tagged or entry.id == "vp"), None)


def side_of(rules: Rules, name: str, bots: dict[str, str], size: int) -> Side:
    score, margins = score_counter(rules), rules.plugin_manager.hook.margin.get_hookimpls()
    idle = {(e["kind"], e["id"]) for e in packs.catalogue(rules) if e["words_only"]}
    return Side(
        name=name or " + ".join([*rules.plugins, *rules.packs]),
        title=" + ".join(m.title for m in (*rules.plugins.values(), *rules.packs.values())),
        game=rules.game,
        expansions=[*rules.plugins, *rules.packs][1:],
        options=dict(rules.options),
        bots=bots,
        size=size,
        seats={seat: rules.title(seat, "seat") for seat in rules.seats},
        entries=[
            Entry(e.kind, e.id, e.title, e.provenance.weakest, e.owner, (e.kind, e.id) in idle)
            for e in rules.entries()
        ],
        score=rules.title(score, "counter") if score else "",
        has_margin=any(i.plugin_name in rules.plugins for i in margins),
    )


def from_identity(identity: Mapping[str, Any], builds: Iterable[Mapping[str, str]]) -> About:
    """Release 0.1 kept only ids. Titles come from the plugins, where those are installed."""
    sides, own = [], ("meeplug-core", "meeplug-workbench", "the content")
    parts = zip(builds, identity["options"], identity["bots"], identity["seats"], strict=True)
    for build, options, bots, (_, players) in parts:
        game, *expansions = [name for name in build if name not in own]
        name, size = " + ".join([game, *expansions]), players or len(bots)
        side = Side(name, name, game, expansions, options, bots, size, {s: s for s in bots}, [])
        installed = {plugin.id for plugin in meeplug.installed()}
        with contextlib.suppress(MeeplugError):
            if installed.issuperset([game, *expansions]):  # and so none is taken for a path
                known = side_of(meeplug.load(game, expansions, options), name, bots, size)
                side = evolve(side, title=known.title, seats=known.seats, entries=known.entries)
        sides.append(side)
    added = [name for name in sides[-1].expansions if name not in sides[0].expansions]
    return About("simulate" if len(sides) == 1 else "compare", sides, added)
