import copy
import pickle
import re
import subprocess
import sys

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts

import meeplug
import meeplug_workbench.openspiel  # noqa: F401 - importing registers the game
from meeplug import IllegalActionError, SelectionError


def load(base, expansions=(), **parameters):
    return pyspiel.load_game(
        "meeplug", {"base": base, "expansions": ",".join(expansions), **parameters}
    )


def dealt(game, seed=7, decisions=0):
    state, random = game.new_initial_state(), meeplug.Random(seed)
    for byte in seed.to_bytes(4):
        state.apply_action(byte)
    while state.game.decisions < decisions and not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
    return state


def test_openspiels_random_sim_test_with_serialisation(selection):
    pyspiel.random_sim_test(load(*selection), num_sims=1, serialize=True, verbose=False)


def test_chance_deals_the_librarys_game(selection, rules):
    state, game = dealt(load(*selection), seed=70_000), rules.new_game(seed=70_000)
    assert state.game.digest == game.digest
    assert game.seats[state.current_player()] == game.decision.seat
    assert {state.action_to_string(n) for n in state.legal_actions()} == set(game.decision.actions)


def search(kind, game):
    random = np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(1, random)
    if kind == "mcts":
        return mcts.MCTSBot(game, 2.0, 3, evaluator, random_state=random)
    bot = ismcts.ISMCTSBot(game, evaluator, 2.0, 4, random_state=random)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, random.uniform))
    return bot


@pytest.mark.parametrize(
    ("kind", "base", "expansion", "players"),
    [
        ("mcts", "vampire-hunters", "vh-swarms", 1),
        pytest.param("ismcts", "old-world", "horned-rat", 3, marks=pytest.mark.long),
        ("ismcts", "low-tide", "low-tide-seals", 2),
    ],
)
def test_openspiels_search_bots_finish_a_game(kind, base, expansion, players):
    game = load(base, [expansion], players=players)
    state, bot, random = dealt(game), search(kind, game), meeplug.Random(0)
    while not state.is_terminal():
        searching = state.current_player() == 0
        state.apply_action(bot.step(state) if searching else random.choice(state.legal_actions()))
    winners = state.game.result.winners
    assert state.returns() == [1 if seat in winners else -1 for seat in state.game.seats]


def test_a_resample_changes_the_state_but_not_what_the_player_knows(selection):
    state = dealt(load(*selection), decisions=9)
    player = state.current_player()
    twin = state.resample_from_infostate(player, pyspiel.UniformProbabilitySampler(1, 0.0, 1.0))
    assert twin.game.digest != state.game.digest
    assert twin.information_state_string(player) == state.information_state_string(player)
    assert twin.legal_actions() == state.legal_actions()
    restored = state.get_game().deserialize_state(twin.serialize())
    assert restored.game.digest == twin.game.digest


def test_an_information_state_recalls_own_secrets_and_no_others():
    state = dealt(load("low-tide", players=2))
    first, second = [
        state.child(n) for n in state.legal_actions() if "dunes" in state.action_to_string(n)
    ][:2]
    assert first.information_state_string(1) == second.information_state_string(1)
    recalled = [each.information_state_string(0).partition(" ")[0] for each in (first, second)]
    assert recalled[0] != recalled[1]


def test_an_information_state_does_not_depend_on_when_it_was_asked_for():
    late = dealt(load("low-tide"), decisions=12)
    often = late.get_game().new_initial_state()
    for action in late.history():
        often.apply_action(action)
        often.information_state_string(1)
    assert often.information_state_string(1) == late.information_state_string(1)


def test_a_public_observer_sees_no_hand():
    game = load("low-tide")
    kind = pyspiel.IIGObservationType(True, False, pyspiel.PrivateInfoType.NONE)
    public, own = observation.make_observation(game, kind), observation.make_observation(game)
    for observer in (public, own):
        observer.set_from(dealt(game), 0)
    assert (public.dict["piles"].sum(), own.dict["piles"].sum()) == (0, 3)


def test_openspiels_learning_environment_plays_an_episode():
    episode = rl_environment.Environment(load("low-tide"))
    now = episode.reset()
    while not now.last():
        now = episode.step([now.observations["legal_actions"][now.current_player()][0]])
    assert max(now.rewards) == 1


def test_lists_and_options_survive_the_game_string(tmp_path):
    pack = tmp_path / "cave.toml"
    pack.write_text("[add.area]\ncave = { links = ['wreck'] }")
    game = load("low-tide", ["low-tide-seals", str(pack)], options="rounds=1", seats="crab, otter")
    state = dealt(pyspiel.load_game(str(game)), decisions=99)
    assert (state.game.seats, state.game.decisions) == (("otter", "crab"), 2)
    assert ("cave" in state.game.areas, "low-tide-seals" in state.game.rules.plugins) == (
        True,
        True,
    )


def test_a_state_stands_at_a_game_of_its_own_selection_only():
    state, rules = load("low-tide").new_initial_state(), meeplug.load("low-tide")
    brief = meeplug.load("low-tide", options={"rounds": 2}).new_game()
    with pytest.raises(SelectionError, match="not set up as"):
        load("low-tide", seats="otter+crab").new_initial_state().stand_at(
            rules.new_game(["heron", "crab"])
        )
    for other in (rules.new_game(players=2), meeplug.load("old-world").new_game(), brief):
        with pytest.raises(SelectionError, match="not set up as"):
            state.stand_at(other)
    game = rules.new_game()
    state.stand_at(game)
    state.apply_action(state.legal_actions()[0])
    assert (game.decisions, state.game.decisions) == (0, 1)


def test_a_long_game_is_cut_off_without_reward():
    state = dealt(load("low-tide", max_decisions=3), decisions=99)
    assert (state.game.decisions, state.returns()) == (3, [0, 0, 0, 0])
    with pytest.raises(IllegalActionError, match="over"):
        state.apply_action(0)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"base": ""}, "base must name a game: .*low-tide"),
        ({"base": "low-tied"}, "did you mean 'low-tide'"),
        ({"options": "rounds"}, "each KEY:VALUE once"),
        ({"options": "rounds:1+Rounds:2"}, "each KEY:VALUE once"),
        ({"expansions": "pack (1).toml"}, "rename that file"),
        ({"players": 9}, "takes 2 to 4 players"),
    ],
)
def test_bad_parameters_are_explained(parameters, message):
    with pytest.raises(SelectionError, match=message):
        pyspiel.load_game("meeplug", {"base": "low-tide"} | parameters)


@pytest.mark.parametrize("action", [0, 10**6, -2])
def test_an_illegal_action_harms_nothing(action):
    state = dealt(load("low-tide"), decisions=2)
    before = state.history(), state.game.digest
    with pytest.raises(IllegalActionError):
        state.apply_action(action)
    assert (state.history(), state.game.digest) == before


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_copies_go_on_alike_and_apart(copied):
    state = dealt(copied(load("low-tide")), decisions=5)
    twin = copied(state)
    twin.apply_action(twin.legal_actions()[0])
    expected = state.child(state.legal_actions()[0])
    assert (twin.history(), twin.game.digest) == (expected.history(), expected.game.digest)
    assert state.game.decisions == 5


def test_a_pickle_goes_on_in_another_process():
    state = dealt(load("vampire-hunters", ["vh-swarms"]), decisions=10)
    code = (
        "import pickle, sys; state = pickle.load(sys.stdin.buffer);"
        "state.apply_action(state.legal_actions()[0]);"
        "print(state.game.digest, state.information_state_string(0))"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], input=pickle.dumps(state), capture_output=True, check=True
    )
    state.apply_action(state.legal_actions()[0])
    assert done.stdout.decode() == f"{state.game.digest} {state.information_state_string(0)}\n"


def test_a_playthrough_can_be_generated():
    text = generate_playthrough.playthrough("meeplug(base=low-tide,players=2)", None, seed=1)
    assert "IsTerminal() = True" in text
    assert re.search(r"PrivateObservationString\(0\).*hand", text)
