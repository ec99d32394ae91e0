import json
import random
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from meeplug_workbench._lab.about import About, Entry, Side
from meeplug_workbench._lab.impact import impact
from meeplug_workbench._lab.playing import Outcome
from meeplug_workbench._lab.watching import Details, Sighting
from meeplug_workbench.cli import main

PLANTED = """
[add.chaos-card.jackpot]
owner = "nurgle"
cost = 0
copies = {copies}
effects = [{{ effect = "gain-vp", amount = 7 }}]

[add.chaos-card.dud]
owner = "nurgle"
cost = 0
copies = {copies}
effects = [{{ effect = "gain-vp", amount = 0 }}]
"""
PAID_IN_CODE = """
from meeplug import Manifest, hookimpl, step
manifest = Manifest(id="purse", title="Purse", game="old-world", data=["purse.toml"])
@step
def pay(game, seat):
    game.score(seat, 15)
@hookimpl
def card_played(event):
    return pay(event.seat) if event.card.name == "purse" else None
"""
SEATS = ("red", "blue", "green")


def run(line, status=0):
    result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return json.loads(result.stdout) if "--json" in line else result.output


def made_up(seed, effects, games=200):
    """Games in which each card adds its effect to Red's margin, if it comes up with its text."""
    chance, outcomes = random.Random(seed), []
    for number in range(games):
        blank = tuple(("trick", card) for card in effects if chance.random() < 0.5)
        seen = [card for n, card in enumerate(effects) if chance.random() < 1 / (1 + n % 8) ** 1.5]
        margin = chance.expovariate(0.1) - 25  # lopsided, and with rare wins
        margin += sum(effects[card] for card in seen if ("trick", card) not in blank)
        details = Details(
            margins={"red": margin, "blue": -margin, "green": 0.0},
            sightings=[Sighting("trick", card, "red", {}) for card in seen],
        )
        winners = ("red" if margin > 0 else "blue",)
        outcomes.append(Outcome(number, SEATS, winners, details=details, blanked=blank))
    entries = [Entry("trick", card, card, "stand-in", "red") for card in effects]
    seats = dict(zip(SEATS, SEATS, strict=True))
    side = Side("hill", "Hill", "hill", [], {}, seats, 3, seats, entries, has_margin=True)
    return impact(SimpleNamespace(about=About("impact", [side], []), outcomes=lambda _: outcomes))


@pytest.mark.parametrize(("runs", "most"), [(20, 2), pytest.param(400, 20, marks=pytest.mark.long)])
def test_with_no_true_effect_at_most_one_run_in_twenty_flags_anything(runs, most):
    idle = {f"card-{n}": 0 for n in range(30)}
    alarms = sum(any(c.beyond_noise for c in made_up(seed, idle).cards) for seed in range(runs))
    assert alarms <= most


def test_an_interval_holds_the_true_effect_and_more_games_settle_what_is_open():
    effects = {"strong": 9, "rare": 8, "idle": 0}
    found = made_up(1, effects)
    cards = {card.id: card for card in found.cards}
    assert found.cards[0].id == "strong"
    assert (cards["strong"].beyond_noise, cards["strong"].more_games) == (True, None)
    for name, true in {"strong": 9, "rare": 8 / 2**1.5, "idle": 0}.items():
        assert cards[name].low <= true <= cards[name].high
        assert cards[name].low <= cards[name].effect <= cards[name].high

    few = made_up(2, {"mild": 2.5}, games=100).cards[0]
    reach = (few.high - few.low) / 2
    assert not few.beyond_noise
    assert reach * (100 / (100 + few.more_games)) ** 0.5 <= abs(few.measured)


@pytest.mark.long
def test_a_planted_card_comes_first_and_the_run_can_be_reported_again(rows):
    Path("planted.toml").write_text(PLANTED.format(copies=8))
    line = "impact old-world --with planted.toml --owner nurgle --bot random --journal run --games"
    run(f"{line} 20 --jobs 2 --json")
    found = run(f"{line} 80 --jobs 1 --json --csv games.csv")
    cards = {card["id"]: card for card in found["cards"]}
    assert (found["cards"][0]["id"], found["cards"][0]["beyond_noise"]) == ("jackpot", True)
    assert cards["dud"]["low"] < 0 < cards["dud"]["high"]
    assert {card["seat"] for card in found["cards"]} == {"nurgle"}
    assert 25 < sum("chaos-card.jackpot" in row["blank"] for row in rows("games.csv")) < 55

    Path("planted.toml").unlink()
    assert run("report run --json") == found
    assert "Jackpot is worth +" in run("report run --report page.html")
    assert '<tr class="marked">' in Path("page.html").read_text("utf-8")
    assert "another job" in run("simulate old-world --bot random --journal run", status=2)


@pytest.mark.long
@pytest.mark.parametrize("copies", [1, 3])
def test_200_greedy_games_rank_a_free_card_worth_7_vp_first(copies):
    Path("planted.toml").write_text(PLANTED.format(copies=copies))
    cards = run("impact old-world --with planted.toml --games 200 --json")["cards"]
    assert cards[0]["id"] == "jackpot"
    assert [card["beyond_noise"] for card in cards if card["id"] == "dud"] == [False]


def test_in_a_cooperative_game_each_card_is_measured_for_the_table():
    found = run("impact vampire-hunters --bot random --games 12 --jobs 1 --json")
    assert found["measure"] == "margin"
    assert {card["seat"] for card in found["cards"]} == {None}
    assert {card["kind"] for card in found["cards"]} == {
        "encounter-card",
        "activation-card",
        "equipment",
    }
    assert found["left_out"] == ["catacombs", "chapel", "manor"]


def test_a_card_that_cannot_be_blanked_is_named_and_gets_no_figure():
    Path("purse.py").write_text(PAID_IN_CODE)
    Path("purse.toml").write_text('[add.chaos-card.purse]\nowner = "khorne"\ncost = 0\ncopies = 9')
    line = "impact old-world --with purse.py --owner khorne --bot random --games 3 --jobs 1"
    found = run(f"{line} --journal run --json")
    assert "purse" not in [card["id"] for card in found["cards"]]
    assert found["left_out"] == ["purse"]
    assert "Not measured\npurse." in run("report run")


def test_a_game_with_no_margin_is_measured_in_wins_alike_on_any_number_of_workers(lab):
    one, two = (lab(f"impact --games 24 --jobs {jobs} --json") for jobs in (1, 2))
    assert one == two
    assert one["measure"] == "wins"
    assert all(card["measured"] == card["wins"]["value"] for card in one["cards"])
    assert len(one["cards"]) == 3


@pytest.mark.parametrize(
    ("words", "message"),
    [("--owner rde", "did you mean 'red'"), ("--owner red", "red has no card")],
)
def test_an_owner_without_cards_is_refused(lab, words, message):
    assert message in lab(f"impact {words}", status=2)


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "no such file"), (b"", "not a journal"), (b"x" * 999, "not a journal")],
)
def test_report_refuses_what_is_no_journal_and_leaves_it_alone(content, message):
    if content is not None:
        Path("run").write_bytes(content)
    assert message in run("report run", status=2)
    assert [path.read_bytes() for path in Path().iterdir()] == [content] * (content is not None)
