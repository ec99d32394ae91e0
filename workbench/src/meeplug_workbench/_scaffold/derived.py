"""A starter for a game that ships none, made from its own content and from a move in it."""

import contextlib
import json
from collections.abc import Iterator

import tomli_w

import meeplug
from meeplug import packs
from meeplug.scenarios import Table

from .starters import fewest_seats, has_card


def starter(rules: meeplug.Rules, values: dict[str, str]) -> tuple[str, str]:
    """The texts of a pack and of its scenario."""
    for pack in _with_a_card(rules, values):
        with contextlib.suppress(meeplug.MeeplugError):  # the game may allow no more of its kind
            return pack, _scenario(meeplug.load(rules, [meeplug.Pack(pack)]), values)
    seat = rules.seats[0]
    pack = _header(rules, values, f"It gives {rules.title(seat)} a new name.")
    pack += "# A patch changes only the keys that it gives.\n"
    pack += tomli_w.dumps({"patch": {"seat": {seat: {"title": values["title"]}}}})
    return pack, _scenario(meeplug.load(rules, [meeplug.Pack(pack)]), values)


def _header(rules: meeplug.Rules, values: dict[str, str], description: str) -> str:
    header = {
        "id": values["id"],
        "title": values["title"],
        "game": rules.game,
        "version": "0.1",
        "description": description,
        "provenance": "stand-in",
    }
    advice = f"# `meeplug content {rules.game}` lists all that a pack can copy or change."
    return f"{advice}\n\n{tomli_w.dumps({'pack': header})}\n"


def _with_a_card(rules: meeplug.Rules, values: dict[str, str]) -> Iterator[str]:
    """Packs that each add a card, like the last one of a kind."""
    last = {entry.kind: entry for entry in rules.entries() if isinstance(entry, meeplug.CardKind)}
    for kind, card in last.items():
        fields = packs.export(rules, [card])["replace"][kind][card.id]
        fields.pop("provenance", None)
        fields |= {"title": values["title"], "copies": 1}
        yield (
            _header(rules, values, f"It adds a card like {card.title}.")
            + "# A new card. Change its numbers, and copy it to make more.\n"
            + tomli_w.dumps({"add": {kind: {values["id"]: fields}}})
        )


def _scenario(rules: meeplug.Rules, values: dict[str, str]) -> str:
    """The first move of a game, with what it changes."""
    seats = fewest_seats(rules)
    table = Table(rules, seats, setup=True).run("round")
    lines, before = ['run = "round"'], _position(table)
    if decision := table.game.decision:
        # An action with a card would tie the scenario to the deal.
        action = str(min(decision.actions, key=has_card))
        table.do(action)
        lines.append(f"do = [{_quoted(action)}]")
    after = _position(table)
    shown = [path for path in after if after[path] != before.get(path, 0) or path == "to-act"]
    lines += [f"expect.{path} = {_quoted(after[path])}" for path in shown]
    top = [
        "# A position, some play and the right result. Copy this file for each thing to test.",
        'title = "A game with the pack begins as it should"',
        f"game = {_quoted(rules.game)}",
        f"with = [{_quoted(values['pack'])}]",
        f"seats = {_quoted(seats)}",
        "setup = true",
    ]
    return "\n".join([*top, "", "[[steps]]", *lines, ""])


def _position(table: Table) -> dict[str, object]:
    game = table.game
    paths = {f"areas.{figure.area}.figures.{figure.kind}": None for figure in game.figures()}
    for counter in game.content(meeplug.CounterKind).values():
        seats = [seat for seat in game.seats if counter.owner in (None, seat)]
        names = [counter.id] if counter.shared else [f"seats.{s}.{counter.id}" for s in seats]
        paths |= dict.fromkeys(names)
    return {path: table.get(path) for path in (*paths, "round", "to-act")}


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
