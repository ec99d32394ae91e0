import re
from pathlib import Path

import pytest

import meeplug
from meeplug import saves
from meeplug_workbench.cli._screen import Screen


@pytest.fixture
def sit(cli, hill):
    """Types some lines as Red. Returns what follows each prompt, and the game as it was left."""

    def run(*typed, flags=""):
        line = f"play HILL --seats red,blue --seed 1 --human red --save g.json {flags}"
        screens = cli(line, typed=typed).split("red> ")
        return screens, saves.load("g.json", plugins=[hill, *Path().glob("*.py")])

    return run


def test_the_view_has_the_hand_with_its_texts_the_gauges_and_the_prices(sit):
    (screen, _), _ = sit()
    assert re.search(r"2 War Cry +cost 1 +\+2 strength here\. \(stand-in\)", screen)
    assert re.search(r"Seat +VP +Coins +Strength", screen)
    assert re.search(r"1 +muster in camp +\(1 Coins\)", screen)


def test_the_view_does_not_show_a_rivals_hand(sit):
    Path("few.toml").write_text("patch.trick.fog.copies = 0\npatch.trick.pickpocket.copies = 9")
    (screen, _), game = sit(flags="--with few.toml --seed 0")
    assert "war-cry" in [card.name for card in game.pile("hand", "blue")]
    assert "war cry" not in screen.lower().replace("-", " ")


def test_an_action_is_taken_by_number_or_by_text(sit):
    _, game = sit("2", " March Red Scout from the Wood to Hill ")
    assert game.history[:2] == ("muster in wood", "march red-scout from wood to hill")


@pytest.mark.parametrize("selection", ["HILL --human red", "vampire-hunters --human magenta"])
def test_a_person_can_play_to_the_end(cli, selection):
    assert cli(f"play {selection} --bot random --seed 1 --json", typed=["1"] * 500)["over"]


def test_an_illegal_action_gets_the_rule_and_the_plugin(sit, plugin):
    plugin(
        "seasons",
        "@hookimpl(rule='Winter')\ndef forbid():\n    return Refusal('Snow.', area='wood')",
    )
    screens, game = sit("muster in wood", flags="--with seasons.py")
    assert "Winter, from Seasons: Snow. [seasons]" in screens[1]
    assert game.history == ()


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("0", "numbered from 1 to 11"),
        ("-1", "numbered from 1 to 11"),
        ("9" * 5000, "numbered from 1 to 11"),
        ("muster in kamp", "did you mean 'camp'"),
        ("\x1b[2J", "unknown action"),
        ("", "Take back your last decision"),
        ("fog marsh", "10  play fog to marsh"),
        ("about Pickpocket", "A rival of your choice"),
        ("about pickpoket", "did you mean 'pickpocket'"),
        ("cards", "No card is in play"),
        ("look", "Your hand"),
        ("undo", "no decision of yours"),
        ("undo 2", "Type undo alone"),
        ('save "my game.json"', "Saved in my game.json."),
        ("save absent/\0g.json", "cannot write"),
    ],
    ids=range(15),
)
def test_anything_else_gets_a_reply_and_changes_nothing(sit, typed, reply):
    screens, game = sit(typed)
    assert reply in screens[1]
    assert "\x1b" not in screens[1]
    assert (len(screens), game.history) == (3, ())


def test_undo_takes_back_the_bots_replies_too(sit):
    _, straight = sit("1", "muster in wood")
    screens, game = sit("1", "rest", "undo", "muster in wood")
    assert "Took back: rest" in screens[3]
    assert "Red places Red Scout in Wood." in screens[4]
    assert (game.digest, game.history) == (straight.digest, straight.history)


def test_quit_stops_at_once(sit):
    assert sit("1", "quit", "1")[1].history == ("muster in camp",)


@pytest.mark.parametrize("typed", [["1"], ["save mine.json", "1"]])
def test_without_save_a_persons_decisions_are_kept_all_the_same(cli, hill, typed):
    file = re.search(r"meeplug resume (\S+)", cli("play HILL --human red", typed=typed))[1]
    assert saves.load(file, plugins=[hill]).history == ("muster in camp",)
    assert (file == "mine.json") == (len(typed) == 2)


@pytest.mark.parametrize("columns", ["120", "40"])
def test_a_long_list_is_compact_and_its_numbers_are_right(sit, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", columns)
    hand = "".join(f"add.trick.t{number}.copies = 1\n" for number in range(37))
    Path("many.toml").write_text(hand + "remove.trick = ['fog', 'war-cry', 'pickpocket']")
    Path("draw.py").write_text(
        "from meeplug import *\nmanifest = Manifest(id='draw', title='Draw', game='hill')\n"
        "@step\ndef draw_all(game):\n    game.draw('red', 40)\n"
        "@hookimpl\ndef round_started():\n    return draw_all()"
    )
    (screen, _), game = sit(flags="--with many.toml --with draw.py")
    menu, actions = screen.partition("Your turn.")[2], game.decision.actions
    assert len(actions) == 151
    assert len(menu.splitlines()) < (45 if columns == "120" else 125)
    row = re.search(r"play t7 to \(1 Coins\)\D+(\d+)\D+(\d+)", menu)
    assert [actions[int(number) - 1] for number in row.groups()] == [
        "play t7 to camp",
        "play t7 to wood",
    ]


def test_a_game_stops_at_another_persons_turn_so_that_its_save_can_be_mailed(cli, hill):
    told = cli(
        "play HILL --seats red,blue --seed 4321 --as red --human blue --save g.json",
        typed=["1"] * 40,
    )
    assert told.endswith("with: meeplug resume g.json --with ./hill --as blue --save g.json\n")
    assert "blue>" not in told
    assert "4321" not in told
    decisions = saves.load("g.json", plugins=[hill]).decisions
    assert "red>" not in cli("resume g.json --with HILL --as red --save g.json", typed=["1"])
    told = cli("resume g.json --with HILL --as blue --save g.json", typed=["undo", *["1"] * 40])
    assert "no decision of yours to take back" in told
    assert "red>" not in told
    assert saves.load("g.json", plugins=[hill]).decisions > decisions
    cli("play HILL --as red --save bots.json")
    assert "is a bot's seat" in cli("resume bots.json --with HILL --as blue", status=2)


@pytest.mark.parametrize(
    ("visible", "others"), [("holder", []), ("team", ["Blue"]), ("all", ["Blue", "Green"])]
)
def test_hands_that_are_open_to_a_seat_are_shown_as_hands(sit, visible, others):
    sides = "patch.seat.red.team = 'north'\npatch.seat.blue.team = 'north'"
    Path("open.toml").write_text(f"{sides}\npatch.pile.hand.visible = '{visible}'")
    (screen, _), _ = sit(flags="--with open.toml --seats red,blue,green")
    assert "Your hand" in screen
    assert re.findall(r"(\w+)'s hand", screen) == others
    assert "On offer" not in screen
    assert re.search(r"Blue .* North", screen)


def test_a_card_that_was_shown_to_a_seat_is_on_its_screen(capsys):
    game = meeplug.load("old-world").new_game(seed=1)
    card = game.pile("hand", "nurgle")[0]
    with game.editing():
        game.show(card, "khorne")
    for seat in ("khorne", "tzeentch"):
        Screen(game, seat).show()
        assert (game.entry(card).title in capsys.readouterr().out) == (seat == "khorne")
