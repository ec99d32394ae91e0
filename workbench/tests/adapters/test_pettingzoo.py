import copy
import pickle
import random
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import meeplug
from meeplug import IllegalActionError, Instead, Manifest, Pack, SelectionError, hookimpl, step
from meeplug_workbench.pettingzoo import env

# Advice that PettingZoo's own card games do not follow either; it exempts them by name.
pytestmark = pytest.mark.filterwarnings(
    "ignore:We recommend agents to be named",
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably should be",
)


def started(*selection, seed=1, **settings):
    table = env(*selection, **settings)
    table.reset(seed=seed)
    return table


def play(table, steps=2**63):
    """Take actions that depend on the position alone. Returns what each agent was left with."""
    endings = {}
    for agent in table.agent_iter(steps):
        seen, *ending, _ = table.last()
        if any(ending[1:]):
            endings[agent] = tuple(ending)
            table.step(None)
        else:
            legal = np.flatnonzero(seen["action_mask"])
            table.step(meeplug.Random(table.game.decisions).choice(legal))
    return endings


def test_pettingzoos_api_test(selection):
    api_test(env(*selection))


def test_pettingzoos_seed_test(selection):
    seed_test(lambda: env(*selection), num_cycles=20)


def test_seats_dealt_at_random_pass_too_and_change_with_the_seed():
    table = env("low-tide", players=2)
    api_test(table)
    assert len({tuple(started("low-tide", players=2, seed=n).agents) for n in range(9)}) > 1


def test_a_seed_gives_the_librarys_game_and_the_mask_its_actions(selection, rules):
    table, game = started(*selection, seed=np.int64(7)), rules.new_game(seed=7)
    assert table.game.digest == game.digest
    for agent in table.agents:
        allowed = {
            rules.all_actions[n] for n in np.flatnonzero(table.observe(agent)["action_mask"])
        }
        assert allowed == set(game.decision.actions if agent == game.decision.seat else ())


def test_resets_after_a_seeded_one_differ_but_repeat():
    first, second = started("low-tide"), started("low-tide")
    first.reset()
    second.reset()
    assert first.game.seed == second.game.seed != 1


def test_an_observation_holds_the_view():
    table = started("low-tide", seats=["otter", "crab"])
    table.step(f"comb reef with {table.game.pile('hand', 'otter')[0].name}")
    blocks = table.encoding.blocks(table.observe("crab")["observation"])

    def cells(block):
        axes = table.encoding.axes[block]
        return {
            tuple(axis[n] for axis, n in zip(axes, index, strict=True)): blocks[block][tuple(index)]
            for index in np.argwhere(blocks[block])
        }

    hand = [card.name for card in table.game.pile("hand", "crab")]
    assert cells("piles") == {("crab", "hand", name): hand.count(name) for name in hand}
    assert cells("pile-sizes")["otter", "called"] == 1
    assert cells("figures") == {("reef", "otter"): 1}
    assert cells("tokens")["wreck", "shell", None] == 4
    assert cells("order") == {("otter",): 1, ("crab",): 2}
    assert cells("viewer") == cells("to-act") == {("crab",): 1}
    assert sorted(cells("gauges").values()) == [-3, -1, 1, 9]


def test_a_pack_and_options_shape_the_spaces_and_the_game():
    pack = Pack("[add.area]\ncave = { links = ['wreck'] }")
    plain, wider = started("low-tide"), started("low-tide", [pack], {"rounds": 1})
    assert wider.action_space("crab").n > plain.action_space("crab").n
    assert "cave" in wider.encoding.axes["figures"][0]
    play(wider)
    assert wider.game.decisions == 4


def ending_with(winners):
    @step
    def end(game):
        game.finish(winners, "a test")

    @hookimpl
    def replace_phase(phase):
        return Instead(end()) if phase == "dusk" else None

    manifest = Manifest(id="ending", title="Ending", game="low-tide")
    return SimpleNamespace(manifest=manifest, end=end, replace_phase=replace_phase)


@pytest.mark.parametrize(
    ("winners", "rewards"), [(["crab"], [-1, 1]), (["otter", "crab"], [1, 1]), ([], [-1, -1])]
)
def test_rewards_for_one_winner_all_and_none(winners, rewards):
    endings = play(started("low-tide", [ending_with(winners)], seats=["otter", "crab"]))
    assert [endings[seat] for seat in ("otter", "crab")] == [(r, True, False) for r in rewards]


def test_a_long_game_is_truncated_without_reward():
    table = started("low-tide", max_decisions=3)
    assert set(play(table).values()) == {(0, False, True)}
    assert table.game.decisions == 3
    assert not table.observe(table.game.decision.seat)["action_mask"].any()


def test_another_game_can_be_observed():
    table, other = started("low-tide"), started("low-tide")
    other.step(other.game.decision.actions[-1])
    with pytest.raises(AttributeError, match="unwrapped"):
        table.game = other.game
    table.observe("heron")
    table.unwrapped.game = other.game
    assert (table.observe("heron")["observation"] == other.observe("heron")["observation"]).all()


@pytest.mark.parametrize("action", [-1, 10**9, 1.5, None, "fly", "yes", 0])
def test_an_illegal_action_harms_nothing(action):
    table, untouched = started("low-tide"), started("low-tide")
    with pytest.raises(IllegalActionError):
        table.step(action)
    assert play(table) == play(untouched)
    assert table.game.digest == untouched.game.digest


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"seats": ["heron", "oter"]}, "did you mean 'otter'"),
        ({"players": 9}, "takes 2 to 4 players"),
        ({"render_mode": "humn"}, "did you mean 'human'"),
        ({"max_decisions": 0}, "1 or more"),
    ],
)
def test_bad_settings_are_refused_at_once(settings, message):
    with pytest.raises(SelectionError, match=message):
        env("low-tide", **settings)


def test_copies_in_mid_game_go_on_alike_and_apart(selection):
    table = started(*selection)
    play(table, 10)
    digest, twins = table.game.digest, [copy.deepcopy(table), pickle.loads(pickle.dumps(table))]
    for twin in twins:
        play(twin, 10)
    assert table.game.digest == digest
    play(table, 10)
    assert {twin.game.digest for twin in twins} == {table.game.digest}


def test_a_pickle_goes_on_in_another_process():
    table = started("old-world", ["horned-rat", Pack("[add.token]\nomen = {}")])
    play(table, 30)
    code = (
        "import pickle, sys; table = pickle.load(sys.stdin.buffer);"
        "table.step(table.last()[0]['action_mask'].argmax());"
        "pickle.dump((table.game.digest, table.last()[0]['observation']), sys.stdout.buffer)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], input=pickle.dumps(table), capture_output=True, check=True
    )
    table.step(table.last()[0]["action_mask"].argmax())
    digest, observation = pickle.loads(done.stdout)
    assert digest == table.game.digest
    assert np.array_equal(observation, table.last()[0]["observation"])


def test_both_render_modes_tell_the_log_once(capsys):
    printed, returned = (started("low-tide", render_mode=mode) for mode in ("human", "ansi"))
    play(printed)
    play(returned)
    assert "The game ends" in returned.render()
    assert capsys.readouterr().out == returned.render() + "\n"


def test_a_possible_agent_who_is_not_seated_observes_nothing():
    table = started("old-world", players=3)
    (absent,) = set(table.possible_agents) - set(table.agents)
    seen = table.observe(absent)
    assert table.observation_space(absent).contains(seen)
    assert not seen["action_mask"].any()


def test_shaped_rewards_add_up_to_the_change_in_evaluate():
    table, chance = env("vampire-hunters", shaping=0.01), random.Random(0)
    table.reset(seed=2)
    start = {seat: meeplug.hooks.evaluate(table.game, seat) for seat in table.agents}
    given = {seat: [] for seat in start}
    for agent in table.agent_iter():
        _, reward, over, _, _ = table.last(observe=False)
        given[agent].append(reward)
        table.step(None if over else chance.choice(table.game.decision.actions))
    for seat, rewards in given.items():
        change = meeplug.hooks.evaluate(table.game, seat) - start[seat]
        assert sum(rewards) == pytest.approx(-1 + 0.01 * change)
        assert len(set(rewards)) > 3


@pytest.mark.parametrize("shaping", [-1, float("nan"), "0.1", True])
def test_a_silly_shaping_is_refused(shaping):
    with pytest.raises(meeplug.SelectionError, match="shaping is a number from 0 up"):
        env("low-tide", shaping=shaping)


def test_without_gauges_only_that_block_is_empty():
    tables = [env("old-world", gauges=gauges) for gauges in (True, False)]
    for table in tables:
        table.reset(seed=1)
    full, lean = (t.encoding.blocks(t.observe("khorne")["observation"]) for t in tables)
    assert [name for name in full if not np.array_equal(full[name], lean[name])] == ["gauges"]
    assert not lean["gauges"].any()


def test_interruptions_are_asked_for_at_their_windows():
    tests = Path(__file__).parents[1]
    table = env(tests.parents[1] / "core/tests/hill", [tests / "service/heckler.py"])
    api_test(table)
    table.reset(seed=1)
    play(table)
    assert table.game.events(meeplug.hooks.interruption_made, whole_game=True)
