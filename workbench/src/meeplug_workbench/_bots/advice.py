"""The best few actions for the seat to act, with reasons. It sees only what that seat sees."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from attrs import frozen

from meeplug import CounterKind, Game, QuestionError, Random, hooks, packs
from meeplug.bots import Lookahead, Situation

from .search import PLAYOUT_WEIGHT, judge_for, playout, shortlist
from .standing import Standing

DEALS = 12
MOST = 12
_MOST_LINES = 4


@frozen
class Suggestion:
    """An action's `text` and `title`, and its `hint`.

    `behind` is how much worse than the best it seems, in the units of the game's `evaluate`.
    """

    text: str
    title: str
    hint: str
    behind: float
    reasons: tuple[str, ...]


@frozen
class Advice:
    """The best `actions` of so many `legal` ones, each tried in the same number of `deals`."""

    seat: str
    legal: int
    deals: int
    actions: tuple[Suggestion, ...]


def advise(game: Game, most: int = 3) -> Advice:
    if game.decision is None:
        why = "the game is over" if game.result else "give the position a phase"
        raise QuestionError(f"nobody is to act, so there is nothing to advise; {why}")
    seat = game.decision.seat
    known = game.redeal(seat, 0)  # so that not even the seed has a say
    turn, judge = Situation(known), judge_for(known, seat)
    deals = [turn.sample() for _ in range(DEALS)]
    lucks = [turn.random.below(1 << 48) for _ in deals]
    nears, fars = [Lookahead(deal, short=True) for deal in deals], list(map(Lookahead, deals))
    tried: dict[str, tuple[Standing, list[Game], list[Game]]] = {}
    for action in shortlist(turn, deals[0], judge, MOST):
        soon = [ahead.after(action) for ahead in nears]
        later = [
            playout(a.after(action), Random(luck)) for a, luck in zip(fars, lucks, strict=True)
        ]
        total = Standing(0, 0)
        for near, far in zip(soon, later, strict=True):
            total = total.plus(judge(near)).plus(judge(far), PLAYOUT_WEIGHT)
        tried[action] = total, soon, later
    ranked = sorted(tried, key=lambda action: tried[action][0], reverse=True)[:most]
    suggestions = []
    for action in ranked:
        total, soon, later = tried[action]
        reasons = [*_told(deals, action), *_shown(known, soon, seat), *_outlook(known, later, seat)]
        if action == ranked[0]:
            reasons += _blanks(turn)
        # Rounded twice, or its last bits would decide which way 0.25 goes.
        gap = round((tried[ranked[0]][0].worth - total.worth) / DEALS, 8)
        offer, behind = known.offer(action), max(0.0, round(gap, 1))
        plain = ("No single outcome stood out.",)
        suggestions.append(
            Suggestion(str(action), offer.title, offer.hint, behind, tuple(reasons) or plain)
        )
    return Advice(seat, len(turn.actions), DEALS, tuple(suggestions))


def _blanks(turn: Situation) -> Iterator[str]:
    """The cards on offer that the bot cannot value as their words would have it."""
    offered = {
        value
        for action in turn.actions
        for name, value in action.fields.items()
        if action.type.fields[name].type == "card"
    }
    for entry in packs.catalogue(turn.rules) if offered else ():
        if entry["words_only"] and entry["id"] in offered:
            yield f"{entry['title']} has words but no effect, so it was judged as a blank."


def _often(count: int) -> str:
    return "" if count == DEALS else f" (in {count} of {DEALS} deals)"


def _told(deals: list[Game], action: str) -> Iterator[str]:
    """The lines of the log that it mostly leads to, before another phase begins."""
    lines = Counter[str]()
    start = max((line.index + 1 for line in deals[0].log()), default=0)
    for deal in deals:
        (after := deal.copy()).apply(action)
        own = []
        for line in after.log(start):
            if line.heading:
                break
            own.append(line.text)
        lines.update(dict.fromkeys(own, 1))
    usual = [(text, count) for text, count in lines.items() if 3 * count >= DEALS]
    for text, count in usual[:_MOST_LINES]:
        yield f"{text.removesuffix('.')}{_often(count)}."


def _numbers(game: Game, seat: str) -> dict[tuple[Any, ...], Any]:
    gauges = game.view(seat, signs=False)["gauges"]
    return {(g["label"], g["seat"], g["area"]): g["value"] for g in gauges if not g["figure"]}


def _shown(game: Game, soon: list[Game], seat: str) -> Iterator[str]:
    """How the numbers on the table mostly change."""
    before, changes = _numbers(game, seat), Counter[tuple[Any, ...]]()
    for after in (_numbers(each, seat) for each in soon if each.phase == game.phase):
        for key in before | after:
            old, new = before.get(key, 0), after.get(key, 0)
            if old != new and isinstance(old, int) and isinstance(new, int):
                changes[*key, old, new] += 1
    usual = [(change, count) for change, count in changes.items() if 2 * count > DEALS]
    for (label, whose, area, old, new), count in usual[:_MOST_LINES]:
        owner = f"{game.rules.title(whose, 'seat')}'s " if whose else ""
        place = f" in {game.rules.title(area)}" if area else ""
        yield f"{owner}{label}{place} goes from {old} to {new}{_often(count)}."


def _outlook(game: Game, later: list[Game], seat: str) -> Iterator[str]:
    start = "If everyone then does as little as they can in this round"
    seen, gains = len(game.events(hooks.scored, whole_game=True)), Counter[str]()
    for end in later:
        for event in end.events(hooks.scored, whole_game=True)[seen:]:
            gains[event.what] += event.amount * (event.seat == seat)
    kinds, name = game.content(CounterKind), game.rules.title(seat, "seat")
    means = [
        f"{kinds[what].title if what in kinds else what} {total / DEALS:+.1f}"
        for what, total in gains.items()
        if total
    ]
    if means:
        yield f"{start}, {name} has on average: {', '.join(means)}."
    ends = Counter(seat in end.result.winners for end in later if end.result)
    for wins, count in sorted(ends.items(), reverse=True):
        yield f"{start}, the game ends and {name} {'wins' if wins else 'loses'}{_often(count)}."
