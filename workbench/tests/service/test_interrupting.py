"""People act out of turn when they wish, and are asked only at the moments that they hold."""

import json
import random
from pathlib import Path

import pytest
from click.testing import CliRunner

import meeplug
from meeplug.scenarios import ScenarioFailedError, Table
from meeplug.testing import verify
from meeplug_workbench import _service
from meeplug_workbench._service.games import opened
from meeplug_workbench.cli import main

HILL = Path(__file__).parents[3] / "core" / "tests" / "hill"
HECKLER = Path(__file__).with_name("heckler.py")
SEATS = ["red", "blue"]


def table(blue=("fog",), extras=(HECKLER,)):
    laid = Table(meeplug.load(HILL, extras), SEATS)
    coins = {"seats.red.coins": 3, "seats.blue.coins": 3}
    return laid.set({"piles.blue.hand": list(blue), **coins}).run("turns")


class Client:
    def __init__(self, game, bots=None):
        self.store = _service.Store()
        self.id = opened(self.store, game, bots).id

    def __call__(self, method, **params):
        return json.loads(_service.call(self.store, f"game.{method}", {"id": self.id, **params}))

    @property
    def game(self):
        return self.store.get(self.id).game

    def offered(self, seat):
        found = self("interruptions", seat=seat)
        return [action["text"] for action in found["actions"]], found["since"]


@pytest.mark.parametrize("seed", range(3))
def test_a_client_that_knows_nothing_of_them_makes_the_same_decisions(seed):
    def play(*extras):
        call, made = Client(meeplug.load(HILL, extras).new_game(SEATS, seed=seed)), []
        chance = random.Random(seed)
        while actions := call("actions"):
            made.append(chance.choice(actions)["text"])
            call("apply", action=made[-1])
        return made, call("log")

    assert play(HECKLER) == play()


def test_a_person_interrupts_in_the_turn_of_another():
    call = Client(table().game)
    offered, since = call.offered("blue")
    assert (call("status")["to_act"], offered) == ("red", ["heckle red"])
    assert call("interrupt", seat="blue", action="heckle red", since=since)["to_act"] == "red"
    assert call.game.count("red", "coins") == 2
    assert "Blue interrupts." in [line["text"] for line in call("log")]
    assert call.offered("blue")[0] == []
    call("undo")
    assert call.game.count("red", "coins") == 3
    assert call.offered("blue")[0] == ["heckle red"]


def test_one_that_comes_too_late_is_told_what_has_happened_and_changes_nothing():
    call = Client(table().game)
    _, since = call.offered("blue")
    status, digest = call("apply", action="muster in camp"), call.game.digest
    with pytest.raises(Exception, match=r"too late. Since then: .*Scout in Camp"):
        call("interrupt", seat="blue", action="heckle red", since=since, revision=0)
    assert (call("status"), call.game.digest) == (status, digest)


def test_one_that_was_meant_for_an_action_that_is_undone_does_not_land_on_the_next():
    call = Client(table().game)
    call("apply", action="muster in camp")
    _, since = call.offered("red")
    call("undo")
    call("apply", action="muster in camp")
    with pytest.raises(Exception, match="has been undone"):
        call("interrupt", seat="red", action="heckle blue", since=since)


def test_one_that_is_sent_twice_counts_once():
    call = Client(table(["fog", "fog"]).game)
    asked = {"seat": "blue", "action": "heckle red", "since": call.offered("blue")[1]}
    call("interrupt", **asked)
    with pytest.raises(Exception, match="too late"):
        call("interrupt", **asked)
    assert call.game.count("red", "coins") == 2


def test_a_window_closes_once_a_card_has_been_drawn(tmp_path):
    (file := tmp_path / "drawing.py").write_text(
        "from meeplug import *\n"
        "manifest = Manifest(id='drawing', title='Drawing', game='hill')\n"
        "@step\ndef top_up(game):\n    game.put(game.pile('deck', 'red')[0], 'hand', 'red')\n"
        "@hookimpl\ndef replace_step(step):\n"
        "    return Instead(top_up(), step) if step.name == 'waiting_turn' "
        "and step.arguments['prompt'] == 'Your turn.' else None\n"
    )
    assert Client(table(extras=[HECKLER, file]).game).offered("blue")[0] == []


@pytest.mark.parametrize("hand", [["fog"], ["war-cry"]])
def test_a_held_moment_stops_the_game_whatever_is_in_the_hand(hand):
    call = Client(table(hand).game)
    call("hold", seat="blue", moments=["action"])
    assert call("apply", action="muster in camp")["to_act"] == "blue"
    assert call("prompt")["text"].endswith("You may interrupt after an action.")
    assert len(call("actions")) == 1 + (hand == ["fog"])
    with pytest.raises(Exception, match="did you mean 'action'"):
        call("hold", seat="blue", moments=["acton"])


def test_a_bot_decides_its_own_windows():
    call = Client(table().game, {"blue": "random"})
    assert call("status")["to_act"] == "blue"
    with pytest.raises(Exception, match="a bot decides"):
        call("interruptions", seat="blue")
    assert call("autoplay", decisions=50)["to_act"] == "red"


def test_in_the_terminal(tmp_path):
    meeplug.saves.dump(table().do("muster in camp").game, save := tmp_path / "game.json")
    words = ["resume", str(save), "--with", str(HILL), "--with", str(HECKLER), "--human", "blue"]
    typed = "interrupt heckle blue\ninterrupt heckle red\nhold action\nmuster in camp\n"
    shown = CliRunner().invoke(main, [*words, "--bot", "random"], typed).stdout.split("blue> ")
    assert "First, you could interrupt: heckle red" in shown[0]
    assert "no interruption that you can make" in shown[1]
    assert "Blue interrupts." in shown[2]
    assert "action: you are asked after an action." in shown[3]
    assert "do not interrupt" in shown[4]


def test_a_scenario_passes_windows_unless_it_interrupts():
    laid = table().refuse("heckle blue").do("muster in camp", "heckle red")
    laid.expect({"seats.red.coins": 1})
    with pytest.raises(ScenarioFailedError, match="'heckle red' is refused"):
        laid.do("heckle red")


def test_it_passes_verify():
    assert verify(HILL, [HECKLER], games=3).findings == ()


def test_a_person_can_hold_from_the_start():
    words = ["play", str(HILL), "--with", str(HECKLER), "--human", "blue", "--bot", "random"]
    assert "give --hold with any of: action, " in CliRunner().invoke(main, words, "").stdout
    shown = CliRunner().invoke(main, [*words, "--hold", "phase_started"], "").stdout
    assert "Blue: You may interrupt as a phase begins." in shown
    assert "unknown moment" in CliRunner().invoke(main, [*words, "--hold", "x"], "").stderr


def heckled():
    """Red has mustered, and Blue's windows since have been passed for them."""
    call = Client(table().game)
    call("apply", action="muster in camp")
    call("note", text="Too early?")
    return call, call.offered("blue")[1]


def test_an_interruption_can_be_redone_and_leaves_a_note_standing():
    call, since = heckled()
    call("interrupt", seat="blue", action="heckle red", since=since)
    digest = call.game.digest
    assert [note["undone"] for note in call("notes")] == [False]
    call("undo")
    call("redo")
    assert call.game.digest == digest


def test_an_undo_of_passed_windows_alone_is_refused():
    call, _ = heckled()
    with pytest.raises(_service.FaultError, match="only windows that were passed"):
        call("undo", actions=1)


def test_a_window_that_is_held_no_more_is_passed():
    call = Client(table().game)
    call("hold", seat="blue", moments=["action"])
    call("apply", action="muster in camp")
    assert call.game.decision.moment == "action"
    call("hold", seat="blue", moments=[])
    assert not call.game.decision.moment


class Telltale:
    manifest = meeplug.Manifest(id="telltale", title="Telltale", game="hill")

    @meeplug.hookimpl
    def signs(self, game):
        raise ValueError(game.pile("hand", "blue")[0].name)


@pytest.mark.parametrize("method", ["view", "render", "board"])
def test_an_error_in_a_seats_view_tells_no_secret(method):
    call = Client(table(extras=[Telltale()]).game)
    with pytest.raises(_service.FaultError) as failed:
        call(method, seat="red")
    assert "fog" not in json.dumps(failed.value.to_json())


def test_a_mistyped_one_tells_nothing_of_what_the_seat_to_act_could_do():
    call = Client(table().game)
    with pytest.raises(Exception, match=r"^That is no interruption that you can make now\.$"):
        call("interrupt", seat="blue", action="x", since=call.offered("blue")[1])
