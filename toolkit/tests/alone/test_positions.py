"""Positions that a host describes as plain data."""

import copy
import functools
import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import meeplug
from meeplug import Add, AtMost, Manifest, Pack, QuestionError, ScenarioError, hookimpl, hooks
from meeplug.positions import ask, build

HILL = Path(__file__).parents[3] / "core" / "tests" / "hill"
KENNEL = Pack(
    """
    [add.counter]
    moves = {}
    dusk = { shared = true }
    [add.mark]
    asleep = {}
    """,
    "kennel.toml",
)


@hookimpl(rule="Heel")
def followers(game, figure, origin):
    return [f for f in game.figures(origin) if f.kind == "hound" and "asleep" not in f.marks]


@hookimpl(rule="Limp")
def move_limit(game, figure):
    return AtMost(3 - figure.wounds - game.count(figure.owner, "moves"))


@hookimpl
def starting_marks(game, kind, area):
    return Add(["asleep"]) if kind == "hound" and game.count(None, "dusk") else None


HOUNDS = SimpleNamespace(
    manifest=Manifest(id="hounds", title="Hounds", game="hill"),
    followers=followers,
    move_limit=move_limit,
    starting_marks=starting_marks,
)
YARD = {
    "seats": ["red", "blue"],
    "areas": {"The Yard": ["Cellar/2"], "Cellar/2": [], "Far Away": []},
    "figures": [
        {"id": "Hero №1", "kind": "red-scout", "area": "The Yard", "wounds": 1},
        {"id": "REX", "kind": "Hound", "area": "The Yard"},
        {"id": "rex", "kind": "hound", "area": "Cellar/2"},
    ],
    "tokens": [{"kind": "flag", "area": "Cellar/2", "owner": "blue", "count": 2}],
    "cards": [{"id": "c.7", "name": "War Cry", "area": "The Yard", "owner": "red"}],
    "moves": {"red": 1},
    "counters": {"blue": {"vp": 4}},
}


@pytest.fixture(scope="module")
def rules():
    return meeplug.load(HILL, [HOUNDS, KENNEL])


def test_answers_use_the_hosts_own_ids(rules):
    answer = ask(rules, YARD, "followers", figure="Hero №1", origin="The Yard")
    assert answer.to_json()["value"] == ["REX"]
    assert [(said.rule, said.plugin) for said in answer.answers] == [("Heel", "hounds")]
    assert ask(rules, YARD, "neighbours", area="Cellar/2").value == ("The Yard",)


def test_a_card_in_play_answers_under_the_hosts_id(rules):
    answer = ask(rules, YARD, "strength", area="The Yard", seat="red")
    assert (answer.base, answer.value, answer.decisive.source) == (1, 3, "c.7")


def test_one_card_silences_another(rules):
    fog = {"name": "fog", "area": "The Yard", "owner": "blue"}
    position = YARD | {"cards": [*YARD["cards"], fog]}
    answer = ask(rules, position, "strength", area="The Yard", seat="red")
    assert (answer.value, answer.answers[0].suppressed) == (1, True)


def test_wounds_moves_tokens_and_counters_reach_the_rules(rules):
    assert ask(rules, YARD, "move_limit", figure="Hero №1").value == 1
    game = build(rules, YARD)
    assert (game.tokens("flag", "Cellar/2", "blue"), game.count("blue", "vp")) == (2, 4)


def test_set_alone_describes_a_position_on_the_games_own_map(rules):
    position = {"set": {"areas.hill.figures.green-scout": 2}}
    assert ask(rules, position, "strength", area="The Hill", seat="green").value == 2


@pytest.mark.parametrize(
    "values",
    [{"areas.Cellar/2.figures.blue-scout": 2}, {"areas": {"Cellar/2": {"figures.blue-scout": 2}}}],
)
def test_set_takes_the_hosts_areas(rules, values):
    assert ask(rules, YARD | {"set": values}, "strength", area="Cellar/2", seat="blue").value == 2


def test_a_map_of_pairs_and_numbers_as_ids(rules):
    figures = [{"id": 7, "kind": "red-scout", "area": 2}, {"id": 0, "kind": "hound", "area": 2}]
    position = {"map": [[1, 2], [2, 3]], "figures": figures}
    assert ask(rules, position, "neighbours", area=2).value == ("1", "3")
    assert ask(rules, position, "followers", figure=7, origin=2).to_json()["value"] == ["0"]


def test_marks_are_the_hosts_or_else_those_of_a_new_arrival(rules):
    hound = {"kind": "hound", "area": "camp"}
    figures = [hound, hound | {"marks": []}, hound | {"marks": None}]
    game = build(rules, {"figures": figures, "set": {"dusk": 1}})
    assert [figure.marks for figure in game.figures()] == [("asleep",), (), ("asleep",)]


def test_an_owner_other_than_the_kinds(rules):
    position = {"figures": [{"kind": "red-scout", "area": "hill", "owner": "blue"}]}
    assert ask(rules, position, "strength", area="hill", seat="blue").value == 1


def test_made_up_ids_avoid_the_hosts(rules):
    scout = {"kind": "red-scout", "area": "camp"}
    made_up = build(rules, {"figures": [scout]}).figures()[0].id
    game = build(rules, {"figures": [scout, scout | {"id": made_up}]})
    assert len({figure.id for figure in game.figures()}) == 2


def test_positions_leave_no_trace_in_each_other_or_in_the_hosts_data(rules):
    given_data = copy.deepcopy(YARD)
    first = build(rules, given_data)
    digest = first.digest
    with first.editing():
        first.place("hound", "Far Away")
        first.set_count("red", "vp", 9)
    assert build(rules, json.loads(json.dumps(YARD))).digest == digest
    assert given_data == YARD


def test_a_built_game_runs_phases_and_takes_hooks_directly(rules):
    game = build(rules, {"figures": [{"id": "A", "kind": "red-scout", "area": "hill"}]})
    assert hooks.move_limit(game, game.figure("A")) == 3
    game.run("end.score")
    assert game.tokens("flag", "hill", "red") == 1


def test_actions_are_read_in_the_hosts_spelling(rules):
    game = build(rules, YARD)
    game.run("turns", "red")
    assert game.why_not("march red-scout from The Yard to Cellar/2") == []
    game.apply("march red-scout from the yard to cellar 2")
    assert game.figure("REX").area == "Cellar/2"


def figure(**changes):
    return {"figures": [{"id": "x", "kind": "hound", "area": "camp"} | changes]}


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ([], "the position: expected a table"),
        ({"figurs": []}, "the position: unknown key 'figurs'; did you mean 'figures'?"),
        ({"seats": ["red", "bleu"]}, "seats: unknown seat 'bleu'; did you mean 'blue'?"),
        ({"seats": "red"}, "seats: expected a list"),
        ({"areas": {}}, "areas: a map has from 1 to 500 areas, not 0"),
        ({"areas": {str(n): [] for n in range(501)}}, "from 1 to 500 areas, not 501"),
        ({"areas": {"Hall": ["Hal"]}}, "areas.Hall[0]: unknown area 'Hal'"),
        ({"areas": {"hill": {"figures": {}}}}, "a scenario's paths go under set"),
        ({"areas": {"*": []}}, "give this one another id"),
        ({"map": [["a"]]}, "map[0]: expected a pair of areas"),
        (figure(kind="hund"), "figures[0].kind: unknown figure 'hund'; did you mean 'hound'?"),
        (figure(area="kamp"), "figures[0].area: unknown area 'kamp'; did you mean 'camp'?"),
        (figure(area=None), "figures[0]: it needs area"),
        (figure(wounds=-1), "figures[0].wounds: it must be from 0 to 10000"),
        (figure(wounds=True), "figures[0].wounds: expected a whole number"),
        (figure(marks=["aslep"]), "figures[0].marks[0]: unknown mark 'aslep'; did you mean"),
        (figure(id="x" * 201), "figures[0].id: expected an id of 1 to 200 characters"),
        (figure(owner="rad"), "figures[0].owner: unknown seat 'rad'; did you mean 'red'?"),
        (figure(kind="green-scout") | {"seats": ["red", "blue"]}, "green, who is not among"),
        (figure() | {"cards": [{"id": "x", "name": "fog"}]}, "cards[0]: figures[0] has the id 'x'"),
        ({"figures": [{}] * 1001}, "figures: it has more than 1,000 items, the limit"),
        ({"tokens": [{"kind": "flag"}]}, "tokens[0]: it needs an area, or an owner"),
        ({"cards": [{"name": "frog"}]}, "cards[0].name: unknown card 'frog'; did you mean 'fog'?"),
        ({"moves": {"red": "many"}}, "moves.red: expected a whole number"),
        ({"counters": {"red": {"coin": 1}}}, "counters.red: unknown counter 'coin'; did you mean"),
        ({"counters": {"vp": 1}}, "counters: unknown shared counter 'vp'"),
        ({"set": {"areas.hil.tokens.flag": 1}}, "set: areas: unknown area 'hil'; did you mean"),
        ({"set": functools.reduce(lambda t, _: {"a": t}, range(5000), 1)}, "set: "),
    ],
)
def test_a_bad_position_is_told_where(rules, position, message):
    with pytest.raises(ScenarioError) as raised:
        build(rules, position)
    assert message in str(raised.value)


def test_moves_need_a_game_that_counts_them():
    with pytest.raises(ScenarioError, match="moves: this game does not count Moves"):
        build(meeplug.load(HILL), {"moves": {"red": 1}})


def test_a_bad_question_is_told_the_nearest(rules):
    with pytest.raises(QuestionError, match="did you mean 'followers'"):
        ask(rules, YARD, "folowers")


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "red", "REX"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], (dict, list)):
            yield from places(data[key])


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.data(), JSON)
def test_any_damage_is_refused_or_gives_a_game_that_can_be_saved(rules, data, junk):
    position = copy.deepcopy(YARD | {"set": {"dusk": 1}, "map": [["Far Away", "Moor"]]})
    holder, key = data.draw(st.sampled_from(list(places(position))))
    holder[key] = junk
    try:
        game = build(rules, position)
    except ScenarioError:
        return
    assert meeplug.loads(meeplug.dumps(game), plugins=[HILL, HOUNDS]).digest == game.digest
