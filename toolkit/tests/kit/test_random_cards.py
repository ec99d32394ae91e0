"""Cards composed at random: each is refused with its place, or reads well, plays and is saved."""

import collections.abc
import random
import re
import typing

import attrs
import pytest
import tomli_w

import meeplug
from meeplug import Effect, PackError, PluginError, Term, kit

SHARED = {"mark": ["cursed"], "counter": [], "pile": []}
GAMES = {
    "old-world": {
        "with": ["horned-rat"],
        "seats": ["khorne", "nurgle", "tzeentch"],
        "area": ["empire", "kislev", "tilea"],
        "figure": ["bloodsworn", "bloodletter", "leper", "horror"],
        "token": ["peasant", "noble", "warpstone"],
        "counter": ["vp", "power", "counters"],
        "pile": ["hand", "discard", "old-world-deck"],
        "upgrade": ["bloodsworn"],
        "has": ["bloodsworn"],
        "kind": ["chaos-card"],
        "phase": ["round", "turn", "battle", "summoning", "corruption", "end.old-world"],
        "actions": ["summon", "play"],
        "most": ["attack", "defence", "cost", "distance"],
        "tag": [],
        "words": ["own", "enemy", "any", "cultist", "this", "that"],
    },
    "vampire-hunters": {
        "with": ["vh-swarms"],
        "seats": ["magenta", "greta"],
        "area": [],
        "figure": ["vampire", "ghoul", "rats", "bats"],
        "token": ["cache"],
        "counter": ["actions-left", "kills", "clock"],
        "pile": ["equipment-deck"],
        "has": ["sabre"],
        "kind": ["equipment"],
        "die": ["fang-die"],
        "phase": ["round", "turn", "hunters.activation", "round-end.daylight"],
        "actions": ["move", "attack", "search", "open"],
        "most": ["wounds", "health", "speed", "distance"],
        "tag": ["swarm"],
        "words": ["hunters", "creatures", "you", "this", "that", "doer", "other"],
    },
}
PLACES = {
    "old-world": [
        *[("chaos-card", {"owner": seat, "cost": 0, "copies": 6}) for seat in ("khorne", "nurgle")],
        ("upgrade", {"owner": "tzeentch"}),
        ("old-world-card", {"type": "track", "copies": 9}),
        (
            "figure",
            {
                "owner": "khorne",
                "rank": "warrior",
                "cost": 1,
                "attack": 1,
                "defence": 1,
                "copies": 3,
            },
        ),
    ],
    "vampire-hunters": [
        ("equipment", {}),
        ("equipment", {}),
        ("encounter-card", {"copies": 6}),
        *[("activation-card", {"time": time, "copies": 3}) for time in ("day", "night")],
        ("figure", {"health": 3, "copies": 3}),
    ],
}
OBJECTIVES = {"clear-the-den", "slay", "recover"}
REFUSED = re.compile(r"^pack.toml: add\.([\w-]+)\.(card-\d+-\d)", re.M)
BLEMISH = re.compile(
    r"[{}<>_|]|  | [,.;:]|,,|,\.|\.\.|\bNone\b(?! of )|the doer|point[s]? of it|\b([a-z]+) \1\b"
)


def subclasses(kind):
    return [each for child in kind.__subclasses__() for each in (child, *subclasses(child))]


class Composer:
    """Fills in the keys of any effect from their types, so that a new one is tried unasked."""

    def __init__(self, game, seed):
        self.pools, self.chance = SHARED | GAMES[game], random.Random(seed)
        self.rules = rules = meeplug.load(game, self.pools["with"])
        homes = ("meeplug.kit", *(f"meeplug_{name.replace('-', '_')}" for name in rules.plugins))
        found = [k for k in subclasses(Effect) if k.__module__.startswith(homes) and k.id]
        found.sort(key=lambda kind: (not kind.__module__.startswith(homes[0]), kind.__name__))
        self.effects = {k.id: k for k in found if k.__name__[0] != "_" and k.id not in OBJECTIVES}
        hooks = {meeplug.slug(name): rules.hook(name) for name in rules.hooks}
        self.pools["event"] = [name for name, hook in hooks.items() if hook.kind == "react"]
        self.pools["event"] += ["figure-healed", "figure-left", "lost"]
        self.pools["number"] = [name for name, hook in hooks.items() if hook.gives in (int, bool)]
        self.pools["list"] = [n for n, h in hooks.items() if typing.get_origin(h.gives) is tuple]

    def effect(self, depth, once=None):
        kinds = [
            k for k in self.effects.values() if once in (None, k.resolve is not Effect.resolve)
        ]
        general = [kind for kind in kinds if issubclass(kind, kit.Rule)]
        kinds = general if self.chance.random() < 0.75 else kinds
        if depth > 2:
            kinds = [
                k for k in kinds if not {"then", "options", "effects"} & {*attrs.fields_dict(k)}
            ]
        kind = self.chance.choice(kinds)
        return {"effect": kind.id} | self.table(kind, depth)

    def table(self, kind, depth):
        hints, table = typing.get_type_hints(kind, include_extras=True), {}
        fields = [field for field in attrs.fields(kind) if not field.metadata.get("hidden")]
        for field in fields:
            usual = field.name in ("add", "count") or (field.name, depth) == ("figures", 0)
            chance = 0.7 if usual else 1.3 / len(fields) * (depth < 4)
            if field.default is attrs.NOTHING or self.chance.random() < min(chance, 0.7):
                key = field.name.strip("_").replace("_", "-")
                if (value := self.value(hints[field.name], key, depth + 1)) is not None:
                    table[key] = value
        return table

    def value(self, hint, key, depth):
        origin, args, pick = typing.get_origin(hint), typing.get_args(hint), self.chance.choice
        if origin is typing.Union:
            return self.value(pick([a for a in args if a is not type(None)]), key, depth)
        if origin is typing.Literal:
            return pick(args)
        if origin is tuple:
            items = [self.value(args[0], key, depth) for _ in range(2 if key == "options" else 1)]
            return None if None in items else items
        if origin is collections.abc.Mapping:
            return {pick(self.pools["most"]): pick([1, 2])}
        if hint is str or (origin is typing.Annotated and args[0] is str):
            kind = getattr(args[-1], "kind", "") if args else ""
            pool = self.pools.get(kind or key.replace("least", "most"))
            return pick(pool) if pool else None
        if hint in (int, bool) or origin is typing.Annotated:
            signed = origin is typing.Annotated and args[-1].least < 0
            return pick([True, False]) if hint is bool else pick([1, 1, 2, 3, -1 if signed else 2])
        if hint is float:
            return pick([0, 0.5, 2, 3])
        if issubclass(hint, Effect):
            return self.effect(depth, key != "effects")
        assert issubclass(hint, Term)
        if issubclass(hint, kit.Figures) and self.chance.random() < 0.6:
            return pick(self.pools["words"])
        if issubclass(hint, kit.Areas) and self.chance.random() < 0.5:
            return pick(["here", "anywhere", "anywhere", "nearby"])
        return self.table(self.rules.term(hint), depth)


def loaded(game, seed):
    """Rules with two random entries for each place. One that is refused is composed anew."""
    composer = Composer(game, seed)
    places = {f"card-{n}": place for n, place in enumerate(PLACES[game] * 2)}
    effects = {}
    for _ in range(200):
        added = {"mark": {"cursed": {}}}
        for name, (kind, keys) in places.items():
            for attempt in range(4 * (name not in effects)):  # several at once, as loads are slow
                candidate = keys | {"effects": [composer.effect(0)]}
                added.setdefault(kind, {})[f"{name}-{attempt}"] = candidate
        for name, effect in effects.items():
            added.setdefault(places[name][0], {})[name] = effect
        while True:
            pack = meeplug.Pack(tomli_w.dumps({"add": added}))
            try:
                rules = meeplug.load(game, [*GAMES[game]["with"], pack])
                break
            except PackError as error:
                if not (refused := set(REFUSED.findall(str(error)))):
                    raise
                for kind, name in refused:
                    del added[kind][name]
        if len(effects) == len(places):
            return rules, pack
        for table in added.values():
            effects |= {name[:-2]: each for name, each in table.items() if name[:-2] in places}
    raise AssertionError("no card could be composed")


def with_all_in_play(rules, seats, seed):
    game = rules.new_game(seats, seed=seed, start=False, strict=True)
    while game.decision:
        game.apply(game.decision.actions[0])
    with game.editing():
        for pile, seat in (("upgrades", "tzeentch"), ("equipment-deck", None)):
            for card in game.pile(pile, seat) if pile in rules.content("pile") else ():
                if card.name.startswith("card-"):
                    game.play(card, by=seat or seats[game.random.below(2)])
        for kind in rules.content("figure").values():
            if kind.id.startswith("card-"):
                game.place(kind.id, next(iter(game.areas)))
    game.run("round")
    return game


def is_self_feeding(error):
    """A random trigger may well be, and its card must then be named."""
    return "an endless chain" in error.problem and "card-" in error.content


def try_cards(game_id, seed):
    rules, pack = loaded(game_id, seed)
    texts = {e.id: e.describe(rules) for e in rules.entries() if e.id.startswith("card-")}
    for name, text in texts.items():
        assert text[0].isupper() or text[0] == "+", text
        assert text.endswith("."), text
        assert not BLEMISH.search(text), f"{name}: {text}\n{pack.text}"
    try:
        game, chance = with_all_in_play(rules, GAMES[game_id]["seats"], seed), meeplug.Random(seed)
        while game.decision and game.decisions < 70:
            action = chance.choice(game.decision.actions)
            twin = meeplug.saves.loads(meeplug.dumps(game)) if game.decisions % 23 == 7 else None
            game.hint(action)
            game.apply(action)
            if twin:
                assert len(twin.history) == len(game.history) - 1
                twin.apply(action)
                assert twin.digest == game.digest
        assert all("{" not in line.text for line in game.log())
        game.view(game.seats[0])
    except PluginError as error:
        if not is_self_feeding(error):
            error.add_note(f"{texts}\n{pack.text}")
            raise
    return texts


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(2))
def test_random_cards_read_well_play_and_are_saved(game, seed):
    assert len(try_cards(game, seed)) == 2 * len(PLACES[game])


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(2, 100))
def test_many_more_random_cards(game, seed):
    assert len(try_cards(game, seed)) == 2 * len(PLACES[game])
