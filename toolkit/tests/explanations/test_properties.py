"""What must hold of every explanation, refusal and line of the log, in seeded random games."""

import itertools
import json
import random
import re
from types import SimpleNamespace

import pytest

import meeplug
from meeplug import CounterKind, Manifest, hookimpl

SELECTIONS = {
    "old-world": ("old-world", [], {}),
    "rat": ("old-world", ["horned-rat"], {}),
    "morrslieb": ("old-world", ["horned-rat"], {"cards": "morrslieb", "old-world-deck": "mixed"}),
    "realm": ("old-world", ["horned-rat"], {"old-world-deck": "realm-of-chaos"}),
    "examples": ("old-world", ["drowned-god", "foothold", "shared-victory"], {}),
    "chapel": ("vampire-hunters", [], {}),
    "swarms": ("vampire-hunters", ["vh-swarms"], {"swarm-encounters": 6, "swarm-activations": 6}),
    "manor": ("vampire-hunters", ["vh-swarms", "swarms-addon"], {"hunt": "manor"}),
    "catacombs": ("vampire-hunters", ["vh-swarms"], {"hunt": "catacombs"}),
    "long-night": ("vampire-hunters", ["long-night"], {}),
    "lord": ("vampire-hunters", ["vampire-lord"], {}),
    "low-tide": ("low-tide", ["low-tide-seals"], {}),
    "market-town": ("market-town", [], {}),
}
QUICK = ("morrslieb", "manor", "market-town")
RAW_ID = re.compile(r"\w#\d")
SILENCED = []  # the names that the plugin below suppresses


@hookimpl
def suppress():
    return list(SILENCED)


def seeds(quick=1, long=3):
    slow = [pytest.param(seed, marks=pytest.mark.long) for seed in range(quick, long)]
    return pytest.mark.parametrize("seed", [*range(quick), *slow])


@pytest.fixture(
    scope="module",
    params=[
        name if name in QUICK else pytest.param(name, marks=pytest.mark.long) for name in SELECTIONS
    ],
)
def rules(request):
    game, expansions, options = SELECTIONS[request.param]
    silencer = SimpleNamespace(
        manifest=Manifest(id="silencer", title="Silencer", game=game), suppress=suppress
    )
    return meeplug.load(game, [*expansions, silencer], options)


def positions(rules, seed, share):
    """Some of a random game's positions, and its last."""
    game, chance = rules.new_game(seed=seed), random.Random(seed)
    while game.decision:
        if chance.random() < share:
            yield game
        game.apply(chance.choice(game.decision.actions))
    yield game


def questions(game, chance, each=2):
    """A few of every query that can be put in terms of the position."""
    figures = [figure.id for figure in game.figures()]
    known = {
        "seat": game.seats,
        "area": list(game.areas),
        "origin": list(game.areas),
        "figure": figures,
        "target": figures,
        "card": [card.id for area in game.areas for card in game.cards(area)],
        "purpose": ["dominating", "rolling"],
        "dice": [(1, 4, 6, 4)],
        "counter": list(game.content(CounterKind)),
        "action": game.decision.actions if game.decision else (),
    }
    for hook, names in game.rules.questions.items():
        if all(known.get(name) for name in names):
            for _ in range(each if names else 1):
                yield hook, {name: chance.choice(known[name]) for name in names}


def is_number(value):
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def assert_parts_give(value, parts):
    terms = [part for part in parts if part.role != "input"]
    assert all(part.label != "Comes to" for part in parts), "it could not be unfolded"
    if terms and is_number(value):
        assert sum(part.value or 0 for part in terms) == pytest.approx(value)
    elif terms:
        assert str(terms[-1].value) == str(value) or list(map(str, terms[-1].value)) == list(
            map(str, value)
        )
    for part in parts:
        assert not RAW_ID.search(part.label + part.text)
        assert_parts_give(part.value, part.parts)


@seeds()
def test_an_explanations_parts_give_its_value(rules, seed):
    chance, unfolded = random.Random(seed), 0
    for game in positions(rules, seed, 0.03):
        for hook, arguments in questions(game, chance):
            found = game.explain(hook, **arguments)
            assert_parts_give(found.value, found.parts)
            assert found.parts or hook == "count"
            assert not RAW_ID.search(str(found))
            json.dumps(found.to_json())
            unfolded += len(found.parts) > 1
    assert unfolded


@seeds()
def test_the_log_adds_up_and_gives_its_causes(rules, seed):
    for game in positions(rules, seed, 0.05):
        lines = game.log(bookkeeping=True)
        changes = [line.event for line in lines if line.event.name in ("scored", "counter_set")]
        for name, entry in game.content(CounterKind).items():
            for seat in [None] if entry.shared else game.seats:
                told = sum(e.amount for e in changes if (e.seat, e.what) == (seat, name))
                assert told == game.count(seat, name)
        if prompt := game.prompt:
            assert not RAW_ID.search(prompt.text)
            assert not prompt.cause or (prompt.cause.piece or prompt.cause.rule) in prompt.text

    assert [line for line in lines if RAW_ID.search(line.text)] == []
    scores = [line for line in game.log() if line.event.name == "scored"]
    assert [line.event for line in scores] == game.events(meeplug.hooks.scored, whole_game=True)
    forced = [line for line in lines if line.event.name in ("choice_forced", "figure_moved")]
    assert [line for line in scores + forced if line.cause is None] == []
    for line in random.Random(seed).sample(lines, 6):
        found = game.explain("line", index=line.index)
        assert_parts_give(None, found.parts)
        assert found.value == line.text
    assert meeplug.loads(meeplug.dumps(game), plugins=[silencer_of(rules)]).log() == game.log()


def silencer_of(rules):
    return SimpleNamespace(manifest=rules.plugins["silencer"], suppress=suppress)


def attempts(game):
    hand = game.pile("hand", game.decision.seat) if "hand" in game.rules.content("pile") else ()
    things = [("figure", figure.kind, figure.area) for figure in game.figures()]
    things += [("figure", kind, None) for kind in game.rules.content("figure")]
    things += [("card", card.name, None) for card in hand]
    things += [("area", area, None) for area in game.areas]
    found = (game.attempts(sort, name, at=at) for sort, name, at in dict.fromkeys(things))
    return list(dict.fromkeys(itertools.chain(*found)))


@seeds()
def test_a_blamed_rule_is_one_that_forbids_that_very_action(rules, seed):
    chance, refused = random.Random(seed), 0
    for game in positions(rules, seed, 0.15):
        tried = attempts(game) if game.decision else []
        for action in chance.sample(tried, min(len(tried), 25)):
            refusals = game.why_not(action)
            assert bool(refusals) != (action in game.decision.actions)
            assert len({(r.rule, r.sentence) for r in refusals}) == len(refusals)
            assert "Unknown action" not in [refusal.rule for refusal in refusals]
            assert not RAW_ID.search(" ".join([*map(str, refusals), game.hint(action)]))
            refused += bool(refusals)
            if game.decision.menu:
                assert_blame_is_true(game, action, refusals)
    assert refused


def assert_blame_is_true(game, action, refusals):
    author = game.why_not(action)[-1].plugin if refusals else ""
    for refusal in refusals:
        if not refusal.piece and refusal.plugin in (game.rules.game, author):
            continue  # the action's own terms, such as reach, which nothing can suppress
        assert refusal not in without(game, action, refusal.rule)
        if refusal.piece:
            source = game.figure(refusal.source) or game.card(refusal.source)
            assert source or refusal.source in game.seats
            # With every other piece silent, this one still forbids it.
            pieces = [*game.figures(), *itertools.chain(*game.cards_by_area.values())]
            alike = [p.id for p in pieces if source and p.name == source.name and p != source]
            if refusal.rule != "Cost" and not refusal.sentence.startswith("It costs"):
                assert refusal in without(game, action, *alike)


def without(game, action, *names):
    SILENCED[:] = names
    try:
        twin = game.copy()
        with twin.editing():  # which lists the actions afresh
            pass
        return twin.why_not(action)
    finally:
        SILENCED.clear()


@seeds()
def test_with_a_viewer_nothing_depends_on_what_is_hidden(rules, seed):
    chance = random.Random(seed)
    for game in positions(rules, seed, 0.02):
        viewer = game.decision.seat if game.decision else game.seats[0]
        other = game.redeal(viewer, seed + 1)
        asked = list(questions(game, chance, each=1))
        asked += [("line", {"index": line.index}) for line in chance.sample(game.log(), 2)]
        for hook, arguments in asked:
            found = [g.explain(hook, viewer=viewer, **arguments).to_json() for g in (game, other)]
            assert found[0] == found[1]
        for figure in game.figures()[:3]:
            assert game.gauges(figure, viewer=viewer) == other.gauges(figure, viewer=viewer)
