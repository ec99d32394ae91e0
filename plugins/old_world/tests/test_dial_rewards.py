"""Every step of every dial: its Threat, and that its reward is paid, and is paid by that step."""

import re

import pytest

import meeplug
from meeplug.scenarios import ScenarioFailedError, Table
from meeplug_old_world import Dial

RULES = meeplug.load("old-world")
DIALS = {
    "khorne": "3, 6: 4 VP, 12: upgrade, 14: draw 2, 17: 4 VP, 23: upgrade, 28: upgrade, "
    "31: draw 2, 32: draw 2",
    "nurgle": "1, 5: 3 VP, 10: cleanse 1, 13: upgrade, 18: 3 VP, 22: upgrade, 26: cleanse 2, "
    "30: upgrade, 33: 3 VP, 34: cleanse 2",
    "tzeentch": "2, 7: 1 warpstone, 9: upgrade, 15: 3 VP, 20: upgrade, 21: 2 warpstone, "
    "25: upgrade, 29: 5 VP",
    "slaanesh": "4, 8: 3 VP, 11: upgrade, 16: 2 noble, 19: upgrade, 24: upgrade, 27: remove 2",
}
STEPS = [
    (seat, place, *step.split(": "))
    for seat, dial in DIALS.items()
    for place, step in enumerate(dial.split(", "))
    if place
]


def vp(table, seat, count):
    table.expect({f"seats.{seat}.vp": count})


def draw(table, seat, count):
    table.expect({f"seats.{seat}.hand-size": count})


def upgrade(table, seat, count):
    unused = [card.name for card in table.game.pile("upgrades", seat)]
    table.allow(*[f"choose card {name}" for name in unused]).do(f"choose card {unused[-1]}")
    table.expect({f"seats.{seat}.upgrades": unused[-1:]})


def cleanse(table, seat, count):
    table.allow("cleanse kislev of nurgle")
    table.do(*["cleanse kislev of khorne", "cleanse tilea of tzeentch"][:count])
    table.expect({"tokens.corruption": 6 - count})


def place(token):
    def placed(table, seat, count):
        table.refuse("choose norsca").do(*["choose badlands"] * count)
        table.expect({f"areas.badlands.tokens.{token}": count})

    return placed


def remove(table, seat, count):
    table.allow("remove skaven from tilea").refuse("remove corruption from tilea")
    table.do("remove hero from kislev", "remove event from norsca")
    table.expect({"tokens": {"hero": 0, "event": 0, "skaven": 1}})


CHECKS = {"VP": vp, "draw": draw, "upgrade": upgrade, "cleanse": cleanse, "remove": remove}
CHECKS |= {"warpstone": place("warpstone"), "noble": place("noble")}


def turn_to(rules, seat, step):
    """A rival ties for the most counters, so that the dial turns one step. His pays only VP."""
    rival = "nurgle" if seat == "khorne" else "khorne"
    table = Table(rules, list(DIALS))
    table.set({f"seats.{seat}": {"dial": step - 1, "counters": 1}, f"seats.{rival}.counters": 1})
    table.set({"areas.norsca": {"ruined": True, "tokens.event": 1}})
    table.set({"areas.kislev": {"corruption": {"khorne": 2, "nurgle": 2}, "tokens.hero": 1}})
    table.set({"areas.tilea": {"corruption.tzeentch": 2, "tokens.skaven": 1}})
    return table.run("end.dials").expect({f"seats.{seat}.dial": step})


def collect(table, seat, reward):
    count = re.search(r"\d", reward)
    CHECKS[reward.strip("0123456789 ")](table, seat, count and int(count[0]))
    table.expect({"to-act": ""})


@pytest.fixture(scope="module")
def no_rewards():
    text = "".join(
        f"[patch.dial.{seat}]\nsteps = [{'{ threat = 1 }, ' * len(dial.steps)}]\n"
        for seat, dial in RULES.content(Dial).items()
    )
    return meeplug.load("old-world", [meeplug.Pack(text)])


@pytest.mark.parametrize(("seat", "step", "threat", "reward"), STEPS)
def test_a_step_shows_its_threat_and_pays_its_reward(seat, step, threat, reward):
    table = turn_to(RULES, seat, step).expect({f"seats.{seat}.threat": int(threat)})
    collect(table, seat, reward)


@pytest.mark.parametrize(("seat", "step", "threat", "reward"), STEPS)
def test_the_check_fails_without_the_reward(seat, step, threat, reward, no_rewards):
    table = turn_to(no_rewards, seat, step)
    with pytest.raises(ScenarioFailedError):
        collect(table, seat, reward)


@pytest.mark.parametrize("seat", RULES.content(Dial))
def test_a_dial_runs_from_its_start_to_victory(seat):
    start, *rewards = DIALS[seat].split(", ")
    table = Table(RULES, list(DIALS)).expect({f"seats.{seat}.threat": int(start)})
    table.set({f"seats.{seat}.dial": len(rewards)}).run("end.check").expect({"over": False})
    turn_to(RULES, seat, len(rewards) + 1).run("end.check").expect({"winners": [seat]})


def test_an_upgrade_is_gained_only_once():
    table = Table(RULES, list(DIALS)).set({"seats.khorne": {"dial": 4, "counters": 1}})
    table.run("end.dials").do("choose card bloodsworn").refuse("choose card bloodsworn")
    table.do("choose card power-of-blood")
    table.expect({"seats.khorne.upgrades": ["bloodsworn", "power-of-blood"]})
