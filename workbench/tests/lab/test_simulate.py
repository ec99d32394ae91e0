import json
import re
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

import meeplug
from meeplug_workbench._lab.about import Entry
from meeplug_workbench._lab.cards import CardTally
from meeplug_workbench._lab.jobs import set_up
from meeplug_workbench._lab.playing import Outcome, play
from meeplug_workbench.cli import main

FINISH = """
    @step
    def finish(game):
        played = {{e.seat for e in game.events(hooks.card_played) if e.card.name == "fog"}}
        game.finish({winners}, {reason!r})

    @hookimpl
    def replace_phase(phase):
        return Instead(finish()) if phase == "end" else None
"""


def test_the_figures_are_those_of_the_rows(lab, rows):
    found = lab("simulate --games 60 --seed 5 --players 2 --json --csv games.csv")
    games = rows("games.csv")
    wins = Counter(seat for game in games for seat in game["winners"].split())
    seated = Counter(seat for game in games for seat in game["seats"].split())
    assert [int(game["seed"]) for game in games] == list(range(5, 65))
    assert (found["games"], found["wins"]) == (60, wins)
    assert {seat["id"]: seat["games"] for seat in found["seats"]} == seated
    assert all(s["rate"]["value"] == wins[s["id"]] / seated[s["id"]] for s in found["seats"])
    assert found["shared_wins"] == sum(" " in game["winners"] for game in games) > 0
    lengths = sorted(int(game["decisions"]) for game in games)
    assert found["decisions"]["mean"] == sum(lengths) / 60
    assert found["decisions"]["median"] == lengths[29]
    assert sorted(path.name for path in Path().iterdir()) == ["games.csv"]


def test_play_repeats_a_row(lab, rows, hill):
    selection = "--players 2 --bot greedy --bot red=search:4"
    lab(f"simulate {selection} --games 3 --csv games.csv")
    for row in rows("games.csv"):
        bots = selection if "red" in row["seats"] else "--players 2"
        words = ["play", hill, *bots.split(), "--seed", row["seed"], "--json"]
        assert json.loads(CliRunner().invoke(main, words).stdout)["digest"] == row["digest"]


def test_any_number_of_workers_gives_the_same_results(lab):
    one, three = (lab(f"simulate --games 50 --jobs {n} --json --csv {n}.csv") for n in (1, 3))
    assert one == three
    assert Path("1.csv").read_bytes() == Path("3.csv").read_bytes()


def test_it_names_the_bots_and_the_stand_ins(lab):
    text = lab("simulate --games 3 --bot random --bot blue=greedy")
    assert "random for red, green; greedy for blue. The figures depend on these bots" in text
    assert re.search(r"Stand-in content: 19 of 20 entries, and \d+% of the cards played", text)


def test_a_card_that_decides_the_game_stands_out(lab, plugin):
    plugin("foggy", FINISH.format(winners="played", reason="fog"))
    cards = lab("simulate --with foggy.py --games 150 --json")["cards"]
    assert {(card["id"], card["seat"]) for card in cards[:3] if card["beyond_noise"]} == {
        ("fog", seat) for seat in ("red", "blue", "green")
    }
    assert cards[0]["wins"] == cards[0]["games"]
    assert cards[0]["other_wins"] == 0
    assert not any(card["beyond_noise"] and card["difference"]["value"] > 0 for card in cards[3:])


def test_a_card_that_is_in_every_game_is_judged_by_how_often():
    tally, entry = CardTally(), Entry("trick", "fog", "Fog", "stand-in")
    for seed in range(90):
        plays = (("trick", "fog", "red"),) * (1 + seed % 3) + (("trick", "fog", "blue"),)
        tally.add(Outcome(seed, ("red", "blue"), ("red" if seed % 3 else "blue",), plays=plays))
    red, blue = tally.associations({("trick", "fog"): entry}, {"red": (60, 90), "blue": (30, 90)})
    assert (red.times, red.games, red.wins, red.other_wins, red.beyond_noise) == (
        2,
        60,
        60,
        0,
        True,
    )
    assert (blue.times, blue.games, blue.other_games, blue.difference) == (1, 90, 0, None)


def test_chaos_cards_upgrades_and_old_world_cards_are_all_counted():
    rules = meeplug.load("old-world")
    outcome = play(set_up(rules, None, None, ["random"]), rules, 0, lambda: None)
    kinds = Counter((kind, bool(seat)) for kind, _, seat in outcome.plays)
    assert kinds.keys() == {("chaos-card", True), ("upgrade", True), ("old-world-card", False)}
    assert kinds["old-world-card", False] == outcome.rounds


def test_a_cooperative_game_is_won_by_the_table(lab, plugin):
    plugin("team", FINISH.format(winners="game.seats if played else []", reason="fog"))
    found = lab("simulate --with team.py --games 120 --json")
    assert 0 < found["together"]["count"] == found["wins"]["red"] == 120 - found["no_winner"]
    fog = found["cards"][0]
    assert (fog["id"], fog["seat"], fog["difference"]["value"]) == ("fog", None, 1)


def test_a_plugins_text_stays_text(lab, plugin, rows):
    reason = " =1+1<script>[red]\x1b[2J"
    plugin("rude", FINISH.format(winners="['red']", reason=reason) + "    print('noise')")
    text = lab("simulate --with rude.py --games 2 --csv games.csv --report page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert rows("games.csv")[0]["ending"] == "'=1+1<script>[red] [2J"
    assert "<script>[red]?[2J" in text
    assert "noise" not in text
    assert "&lt;script&gt;" in page
    assert not re.search(r"<script|https?:|src=|href=|url\(", page)
    assert page.count('class="bar"') == 3 + 1 + 1  # seats, endings and lengths


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--games 0", "1<=x<=10000000"),
        ("--jobs 0", "1<=x<=1024"),
        ("--seed -1", "the first seed is from 0"),
        (f"--seed {2**64 - 1} --games 2", "the first seed is from 0"),
        ("--players 9", "takes 2 to 3 players"),
        ("--bot clever", "unknown bot 'clever'"),
        ("--bot random --bot greedy", "both random and greedy"),
        ("--seats red,blue --bot green=greedy", "unknown seat 'green'"),
        ("--csv nowhere/games.csv", "its folder is missing"),
        ("--csv same --report ./same", "is named twice"),
        ("--report .", "is a directory"),
        ("--scheduler tcp://127.0.0.1:1", "either --jobs or --scheduler"),
    ],
)
def test_bad_input_is_refused_before_any_game(lab, words, message):
    assert message in lab(f"simulate {words}", status=2)
    assert not list(Path().iterdir())


def test_each_seats_sources_and_course_add_up_to_its_score(lab, plugin, rows):
    plugin(
        "tithe",
        """
        @hookspec.react()
        def tithe_paid(game, event):
            "Blue has had a tithe."

        @step
        def pay(game):
            game.score("blue", 2)
            game.emit(tithe_paid)

        @hookimpl(rule="Tithe")
        def round_started():
            return pay()
        """,
    )
    line = "simulate --with tithe.py --games 12 --journal run"
    found, rounds = (report := lab(f"{line} --json --csv games.csv")), report["rounds"]["mean"]
    for score in found["scores"]:
        mean = sum(int(row[f"score {score['seat']}"]) for row in rows("games.csv")) / 12
        assert score["mean"] == pytest.approx(mean) == score["course"][-1]
        assert sum(source["mean"] for source in score["sources"]) == pytest.approx(mean)
    blue = next(score for score in found["scores"] if score["seat"] == "blue")
    assert {s["title"]: s["mean"] for s in blue["sources"]}["Tithe"] == 2 * rounds
    assert {event["id"]: event["mean"] for event in found["events"]}["tithe_paid"] == rounds
    assert all(0 < use["played"] <= use["drawn"] for use in found["uses"])
    assert found["uses"]
    text = lab(line)
    assert text.index("Findings") < text.index("The largest source of VP") < text.index("Wins")


def test_two_against_one_is_reported_by_team(lab):
    Path("sides.toml").write_text("[patch.seat]\nred.team = 'north'\nblue.team = 'north'")
    line = "simulate --with sides.toml --seats red,blue,green --games 40"
    found = lab(f"{line} --json")
    north, green = found["teams"]
    assert (north["id"], green["id"]) == ("north", "green")
    assert green["count"] == found["wins"]["green"]
    assert max(found["wins"]["red"], found["wins"]["blue"]) < north["count"] <= 40
    assert found["even_share"] == pytest.approx((north["count"] + green["count"]) / 80)
    assert f"North {north['count']}" in lab(line)
    assert lab("simulate --games 2 --json")["teams"] == []
