import pytest

from meeplug import ScenarioError, scenarios
from meeplug.scenarios import ScenarioFailedError, Table

TOP = 'title = "A test"\ngame = "hill"\nseats = ["blue", "red"]\n'
EXAMPLE = """
[[steps]]
set.areas.camp.figures.red-scout = 2
set.seats.red.vp = 1
run = "turns"
seat = "red"
allow = ["muster in wood"]
refuse = { "muster in hill" = "SCOUTS IN STOCK", "muster in marsh" = "muster" }
expect = { to-act = "red", order = ["red", "blue"], over = false }

[[steps]]
expect.seats.red.vp = 1
do = ["march red-scout from camp to hill", "rest"]

[[steps]]
run = "end.score"
dice = [4]
expect = { seats.red.vp = 5, tokens.flag = 1, areas.wood.figures.hound = 0, winners = [] }
"""


@pytest.fixture
def run(hill, tmp_path):
    def run_text(text, *things, encoding="utf-8", **arguments):
        (tmp_path / "ruling.toml").write_bytes(text.encode(encoding))
        return scenarios.run(tmp_path / "ruling.toml", plugins=[hill, *things], **arguments)

    return run_text


def test_a_scenario_sets_plays_and_expects(run):
    assert run(TOP + EXAMPLE).get("areas.hill.figures.red-scout") == 1


def test_a_scenario_can_stop_after_a_step(run):
    assert run(TOP + EXAMPLE, steps=1).game.decision.seat == "red"
    with pytest.raises(ScenarioError, match="3 steps"):
        run(TOP + EXAMPLE, steps=4)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_scenario_typed_by_hand_gives_the_same_game(run, encoding):
    typed = (TOP + EXAMPLE).replace("\n", "\r\n").replace('"red"', '"Réd"').replace("= 2", '= "2"')
    typed = typed.replace(".red-scout", '."Red Scout"').replace("to-act", "To_Act")
    assert run(typed, encoding=encoding).game.digest == run(TOP + EXAMPLE).game.digest


def test_a_scenario_has_options_expansions_and_packs_beside_it(run, plugin, tmp_path):
    (tmp_path / "dogs.toml").write_text("patch.figure.hound.copies = 9")
    top = TOP + 'with = ["sea", "dogs.toml"]\noptions.rounds = 7\nseed = 3\n'
    game = run(top + "[[steps]]\nset.areas.camp.figures.hound = 9", plugin("sea")).game
    assert (list(game.rules.plugins), game.rules.options["rounds"]) == (["hill", "sea"], 7)
    assert game.seed == 3


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("expect.seats.red.vp = 2", "seats.red.vp is 0, not 2"),
        ("expect.order = ['blue', 'red']", "order is"),
        ("run = 'turns'\ndo = ['muster in hill']", "'muster in hill' is refused. Muster"),
        ("allow = ['rest']", "Nobody is to act"),
        ("run = 'turns'\nrefuse.rest = ''", "should be refused"),
        ("run = 'turns'\nrefuse.'muster in hill' = 'Toll'", "refused, but not for 'Toll'"),
        ("run = 'end.score'\ndice = [1, 2]", r"the dice \[2\] were left unused"),
        ("run = 'end.score'\ndice = []", "too few dice"),
    ],
)
def test_a_wrong_result_names_file_and_step_and_shows_the_position(run, step, message):
    text = f"{TOP}[[steps]]\nset.areas.hill.figures.red-scout = 1\n[[steps]]\n{step}"
    with pytest.raises(ScenarioFailedError, match=rf"ruling\.toml: step 2: .*{message}") as caught:
        run(text)
    assert "hill: 1 red-scout" in caught.value.picture
    assert len(caught.value.game.figures("hill")) == 1


def test_a_plugin_that_raises_fails_the_scenario(run, plugin):
    def turn_started():
        raise ValueError("no wind")

    with pytest.raises(ScenarioFailedError, match="step 1: plugin 'sea' failed in turn_started"):
        run(TOP + "with = 'sea'\n" + EXAMPLE, plugin("sea", turn_started))


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("", "a step is empty"),
        ("expct.over = false", "did you mean 'expect'"),
        ("expect = {}", "is empty"),
        ("expect.ovr = false", "did you mean 'over'"),
        ("expect.areas.hil.figures.hound = 0", "did you mean 'hill'"),
        ("expect.areas.hill.figures.hund = 0", "did you mean 'hound'"),
        ("expect.areas.hill = 0", "not a whole path"),
        ("expect.seats.green.vp = 0", "unknown seat 'green'"),
        ("expect.to-act = 'rde'", "did you mean 'red'"),
        ("expect.over = 'perhaps'", "true or false"),
        ("set.over = true", "read only"),
        ("set.seats.red.vp = -1", "must be from 0"),
        ("set = { seats.red.vp = 1, 'seats.Red.vp' = 2 }", "given twice"),
        ("set.areas.hill.figures.hound = 3", "only 2 of them"),
        ("set.areas.hill.figures.green-scout = 1", "not among the seats"),
        ("set.areas.hill.tokens.flag = 5", "supply"),
        ("run = 'truns'", "did you mean 'turns'"),
        ("run = 'turns'\nseat = 'green'", "unknown seat"),
        ("seat = 'red'", "seat goes with run"),
        ("dice = [0]", "dice: it must be from 1"),
        ("do = ['muster in kamp']", "did you mean 'camp'"),
        ("refuse.'muster in kamp' = ''", "did you mean 'camp'"),
        ("refuse = ['rest']", "expected a table"),
    ],
)
def test_a_malformed_step_names_file_step_and_nearest_spelling(run, step, message):
    with pytest.raises(ScenarioError, match=rf"ruling\.toml: step 1: .*{message}"):
        run(f"{TOP}[[steps]]\n{step}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TOP, r"from 1 to 1,000 \[\[steps"),
        (TOP + "[[steps]]\n" * 1001, r"from 1 to 1,000 \[\[steps"),
        ("game = 'hill'" + EXAMPLE, "needs title and seats"),
        (TOP + "sed = 1" + EXAMPLE, "did you mean 'seed'"),
        (TOP + "options.rounds = 0" + EXAMPLE, "option rounds"),
        (TOP + "with = ['./evil.py']" + EXAMPLE, "unknown expansion"),
        (TOP + "map = [['a']]" + EXAMPLE, "pairs of areas"),
        (TOP + "map = [['a', 'b'], ['c', 'd']]" + EXAMPLE, "disconnected"),
        (TOP + "[[steps]", "not valid TOML"),
    ],
    ids=range(9),
)
def test_a_malformed_file_is_refused(run, text, message):
    with pytest.raises(ScenarioError, match=rf"ruling\.toml: .*{message}"):
        run(text)


def test_the_table_is_cleared_unless_the_setup_is_wanted(load):
    hands = [len(Table(load(), setup=setup).game.pile("hand", "red")) for setup in (True, False)]
    assert hands == [2, 0]


def test_a_map_can_be_replaced(load):
    areas = Table(load(), map=[["A", "b"], ["b", 3]]).game.areas
    assert {name: a.links for name, a in areas.items()} == {
        "a": ("b",),
        "b": ("a", "3"),
        "3": ("b",),
    }


def test_set_triggers_nothing_and_frees_the_supply_first(empty):
    def figure_placed():
        raise AssertionError

    table = empty(figure_placed).set({"areas.camp.figures.hound": 2})
    table.set({"areas.wood.figures.hound": 2, "areas.camp.figures.hound": 0})
    assert (len(table.game.figures("wood")), table.game.events()) == (2, [])


def test_any_pile_can_be_set_and_expected(empty):
    table = empty().set({"piles.red.hand": ["fog", "war-cry"], "piles.blue.deck": ["fog", "fog"]})
    table.expect({"piles.red.hand": ["war-cry", "fog"], "piles.blue.deck": ["fog", "fog"]})
    assert {card.owner for card in table.game.pile("hand", "red")} == {"red"}
    table.set({"piles.red.deck": ["pickpocket", "war-cry"]})
    table.expect({"piles.red.hand": ["war-cry", "fog"]})
    with pytest.raises(ScenarioFailedError):
        table.expect({"piles.red.deck": ["war-cry", "pickpocket"]})


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"piles.red.hand": ["fogg"]}, "did you mean 'fog'"),
        ({"piles.red.hand": ["fog"] * 3}, "no copy of fog is left"),
        ({"piles.red.hand": ["fog"] * 2, "piles.red.deck": ["fog"]}, "too few of those cards"),
        ({"piles.red.hnad": []}, "did you mean 'hand'"),
    ],
)
def test_a_pile_that_cannot_be_is_refused(empty, values, message):
    with pytest.raises(ScenarioError, match=message):
        empty().set(values)
