import json
from typing import Annotated, ClassVar

import pytest
from attrs import frozen

import meeplug
from meeplug import Content, FigureKind, Pack, PackError, Provenance, Ref, SelectionError, packs

CLEAN = """\
[patch.trick.war-cry]
title = "Café"
cost = 2
effects = [{ effect = "rally", by = 3 }]

[add.figure.war-dog]
owner = "red"
"""


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {as_toml(item)}' for key, item in value.items()) + "}"
    return f"[{', '.join(map(as_toml, value))}]" if isinstance(value, list) else json.dumps(value)


def exported(rules):
    return "\n".join(f"{key} = {as_toml(table)}" for key, table in packs.export(rules).items())


def listed(rules):
    return {entry["id"]: entry for entry in packs.catalogue(rules)}


def test_a_pack_adds_patches_replaces_and_removes(hill, load):
    tricks = load(
        "add.trick.roar = { cost = 3, effects = 'rally' }\n"
        "patch.trick.war-cry.effects.1.by = 5\n"
        "replace.trick.pickpocket = { copies = 4 }\n"
        "remove.trick = ['fog']"
    ).content(hill.Trick)
    assert {name: (t.plugin, t.copies, t.cost, t.effects) for name, t in tricks.items()} == {
        "war-cry": ("hill", 3, 1, (hill.Rally(by=5),)),
        "pickpocket": ("hill", 4, 1, ()),
        "roar": ("pack", 1, 3, (hill.Rally(),)),
    }
    assert "fog" in load().content(hill.Trick)


def test_entries_can_be_removed_by_their_fields(hill, load):
    assert list(load("remove.trick = [{ copies = 2 }]").content(hill.Trick)) == ["war-cry"]


def test_a_description_follows_the_effects(load):
    entry = listed(load(CLEAN + "[patch.trick.fog]\ntext = 'Brr.'"))
    assert entry["war-cry"]["description"] == "+3 strength here."
    assert entry["fog"]["description"] == "Other cards here lose their text. Brr."


@pytest.mark.parametrize(
    ("change", "numbers", "effect"),
    [
        ("cost = 1", "official", "community"),
        ("effects = []", "community", "official"),
        ("title = 'Thief'", "community", "community"),
        ("cost = 1\nprovenance = 'unconfirmed'", "unconfirmed", "unconfirmed"),
        ("provenance.effect = 'stand-in'", "community", "stand-in"),
    ],
)
def test_what_a_patch_changes_takes_the_packs_provenance(hill, load, change, numbers, effect):
    rules = load(f"pack.provenance = 'official'\n[patch.trick.pickpocket]\n{change}")
    assert rules.content(hill.Trick)["pickpocket"].provenance == Provenance(numbers, effect)


def test_a_change_with_no_provenance_is_a_stand_in(load):
    assert listed(load("patch.trick.pickpocket.cost = 1"))["pickpocket"]["provenance"] == "stand-in"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("é", "e\u0301").encode(),
        CLEAN.replace("war-cry", '"War Cry"').replace("war-dog", "war_dog").encode(),
        CLEAN.replace("war-cry", '"wár-cry"').replace('"red"', '"Red"').encode(),
        CLEAN.replace("cost = 2", 'Cost = "2"').replace("3", "3.0").encode(),
        CLEAN.replace("[{", "{").replace("}]", "}").replace("rally", "Rally").encode(),
        CLEAN.replace("[{", "[{\n").replace("}]", ",\n}]").encode(),
    ],
    ids=range(11),
)
def test_a_pack_typed_by_hand_gives_the_same_as_a_clean_one(load, tmp_path, data):
    (tmp_path / "pack.toml").write_bytes(data)
    assert listed(load(tmp_path / "pack.toml")) == listed(load(CLEAN))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it is empty"),
        ("[pach.trick.fog]", "unknown section 'pach'; did you mean 'patch'"),
        ("pack.tittle = 'x'", "pack: unknown key 'tittle'; did you mean 'title'"),
        ("pack.api = 2", "upgrade meeplug"),
        ("pack.when.round = 3", "pack.when: .*did you mean 'rounds'"),
        ("patch.trik.fog.cost = 1", "patch: .*did you mean 'trick'"),
        ("patch.trick.fogg.cost = 1", "patch.trick: .*did you mean 'fog'"),
        ("patch.trick.fog.cots = 1", "patch.trick.fog: .*did you mean 'cost'"),
        ("patch.trick.fog = 1", "patch.trick.fog: expected a table"),
        ("patch.trick.fog.cost = 'two'", "fog.cost: expected a whole number"),
        ("patch.trick.fog.cost = 1.5", "fog.cost: expected a whole number"),
        ("patch.trick.fog.cost = true", "fog.cost: expected a whole number"),
        ("patch.trick.fog.copies = -1", "fog.copies: it must be from 0 to 1000, not -1"),
        ("patch.trick.fog.title = []", "fog.title: expected text"),
        ('patch.trick.fog.title = "\\u001b[2J"', "control character"),
        ("patch.trick.fog.colour = 'url(x)'", "fog.colour: expected a colour"),
        ("patch.trick.fog.id = 'mist'", "'id' is filled in for you"),
        ("patch.trick.fog.owner = 'redd'", "fog.owner: .*did you mean 'red'"),
        ("patch.trick.fog.provenance = 'oficial'", "did you mean 'official'"),
        ("patch.trick.fog.effects = ['raly']", "effects.1: .*did you mean 'rally'"),
        ("patch.trick.fog.effects = [{ by = 1 }]", 'needs effect = "NAME"'),
        ("patch.trick.fog.effects.2.by = 1", "no item 2"),
        ("patch.trick.war-cry.effects.1.bye = 1", "did you mean 'by'"),
        ("patch.area.hill.effects = ['rally']", "area.hill.effects: .*would never act"),
        ("patch.trick = { fog.cost = 1, Fog.cost = 2 }", "'Fog' repeats 'fog'"),
        ("add.trick.fog = {}", r"'hill' already has it; use \[replace"),
        ("add.trick.'!' = {}", "is no id"),
        ("remove.trick = ['fogg']", "did you mean 'fog'"),
        ("remove.trick = [{ cost = 9 }]", "nothing matches"),
        ("remove.seat = ['red']", "'red' is still needed by .*red-scout"),
        ("add.area.island = {}", "disconnected: no link leads from camp to island"),
        ("patch.area.wood.links = ['hill']", "disconnected.* to marsh"),
        ("patch.area.hill.links = ['mars']", "did you mean 'marsh'"),
        ("patch.trick.fog.title = Mist", "line 1.*text needs quotes"),
        ("patch.trick.fog.title = \u201cMist\u201d", "straight quotes"),
        ("[patch.trick.war cry]", "spaces or accents needs quotes"),
        ("['line 99']\n['line 99']", "not valid TOML"),
    ],
)
def test_a_mistake_gets_the_file_the_place_and_the_nearest_spelling(load, text, message):
    with pytest.raises(PackError, match=rf"^mine\.toml: .*{message}"):
        load(Pack(text, "mine.toml"))


LIMITS = {
    "larger than the limit of 2 MB": "#" * 2_000_001,
    "nested more than 32": "a = " + "[" * 33 + "]" * 33,
    "levels deep": "a = " + "[" * 5000 + "]" * 5000,
    "more than 500 dots": "a" + ".a" * 100_000 + " = 1",
    "more than 100,000 values": "a = [" + "1," * 100_001 + "]",
    "more than 5,000 entries": "[add.mark]\n" + "".join(f"m{n} = {{}}\n" for n in range(5001)),
    "more than 20,000 copies": "".join(f"add.trick.t{n}.copies = 1000\n" for n in range(21)),
    "more than 1,000 items": "patch.area.hill.links = [" + "'camp'," * 1001 + "]",
    "longer than 2,000 characters": f"patch.trick.fog.text = '{'x' * 2001}'",
    "a number of more than": "patch.trick.fog.cost = 0x" + "f" * 5000,
}


@pytest.mark.parametrize("message", LIMITS)
def test_a_pack_past_a_limit_is_refused(load, message):
    with pytest.raises(PackError, match=message):
        load(LIMITS[message])


def test_a_file_that_is_missing_or_not_text_is_refused(load, tmp_path):
    with pytest.raises(PackError, match="cannot read it"):
        load(tmp_path / "pack.toml")
    (tmp_path / "pack.toml").write_bytes(b"\x89PNG\x81\x8d")
    with pytest.raises(PackError, match="not text"):
        load(tmp_path / "pack.toml")


@pytest.mark.parametrize(
    "other", ["patch.trick.fog.cost = 2", "replace.trick.fog.cost = 2", "remove.trick = ['fog']"]
)
def test_two_packs_that_change_one_field_need_an_order(load, other):
    with pytest.raises(PackError, match=r'b\.toml: .*fog.*a\.toml changes this too.*after = \["a"'):
        load(Pack("patch.trick.fog.cost = 1", "a.toml"), Pack(other, "b.toml"))


@pytest.mark.parametrize(
    ("other", "cost"),
    [
        ("pack.after = ['a']\npatch.trick.fog.cost = 2", 2),
        ("pack.before = ['a']\npatch.trick.fog.cost = 2", 1),
        ("patch.trick.fog.cost = '1'", 1),
        ("patch.trick.fog.copies = 5", 1),
    ],
)
def test_packs_that_are_ordered_or_agree_go_together(hill, load, other, cost):
    rules = load(Pack(other, "b.toml"), Pack("patch.trick.fog.cost = 1", "a.toml"))
    assert rules.content(hill.Trick)["fog"].cost == cost


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("game = 'chess'", "is for 'chess'"),
        ("requires = ['sea']", "requires 'sea'"),
        ("when.rounds = 5", "is for the option rounds=5"),
    ],
)
def test_a_packs_manifest_counts_like_a_plugins(load, header, message):
    with pytest.raises(SelectionError, match=message):
        load(f"[pack]\n{header}\n{CLEAN}")


def test_a_pack_may_be_named_after_its_game(hill, load):
    assert load(Pack(CLEAN, "hill.toml")).content(hill.Trick)["war-cry"].cost == 2


def test_a_plugins_data_file_can_depend_on_an_option(load, plugin, tmp_path):
    (tmp_path / "dogs.toml").write_text("pack.when.dogs = true\n" + CLEAN, encoding="utf-8")
    dogs = plugin("dogs", data=str(tmp_path / "dogs.toml"), options=[meeplug.Option("dogs", False)])
    assert "war-dog" not in load(dogs).content(FigureKind)
    assert load(dogs, dogs=True).content(FigureKind)["war-dog"].plugin == "dogs"


def test_a_plugin_declares_a_kind_of_content_with_its_own_checks(load):
    @frozen(kw_only=True)
    class Quest(Content):
        kind: ClassVar[str] = "quest"
        goal: Annotated[str, Ref("area")]
        steps: tuple[int, int] = (1, 2)

        def check(self, rules):
            return ["the camp is too near"] * (self.goal == "camp")

    assert load(Quest, "add.quest.q.goal = 'The Hill'").content(Quest)["q"].goal == "hill"
    for text, message in [
        ("add.quest.q = {}", "it needs goal"),
        ("add.quest.q.goal = 'camp'", "add.quest.q: the camp is too near"),
        ("add.quest.q = { goal = 'hill', steps = [1] }", "a list of 2"),
    ]:
        with pytest.raises(PackError, match=message):
            load(Quest, text)


@pytest.mark.parametrize("changes", [[], [CLEAN], ["remove.trick = ['fog']"]], ids=range(3))
def test_exported_content_loads_back_and_plays_the_same_games(load, play_on, changes):
    rules = load(*changes)
    again = load(exported(rules))
    assert listed(again) == listed(rules)
    for seed in range(3):
        assert (
            play_on(again.new_game(seed=seed)).digest == play_on(rules.new_game(seed=seed)).digest
        )


@pytest.mark.parametrize("name", ["cheer", "renamer:cheer"])
def test_an_effect_is_read_under_a_name_that_it_once_had(load, plugin, name):
    @frozen(kw_only=True)
    class Shout(meeplug.Effect):
        by: int = 1

    renamer = plugin("renamer", Shout, renamed_effects={"cheer": "shout"})
    rules = load(renamer, f"[patch.trick.fog]\neffects = [{{effect = '{name}', by = 3}}]")
    assert rules.content("trick")["fog"].effects == (Shout(by=3),)


def test_strangers_can_each_add_effects_to_one_entry(load):
    def adding(name, by):
        text = f"[[patch.trick.fog.add-effects]]\neffect = 'rally'\nby = {by}"
        return meeplug.Pack(text, f"{name}.toml")

    effects = load(adding("one", 1), adding("two", 2)).content("trick")["fog"].effects
    assert [getattr(effect, "by", effect.id) for effect in effects] == ["hush", 1, 2]


@pytest.mark.parametrize(
    ("key", "title"),
    [
        ("Élan d'Or", "Élan d'Or"),
        ("e\u0301lan-vital", "Élan Vital"),
        ("Чёрный", "Чёрный"),
        ("Curse -1", "Curse -1"),
        ("rage +2", "rage +2"),
        ("Henry VIII", "Henry VIII"),
        ("KNIGHT_OF_ASH", "Knight of Ash"),
        ("ドラゴン", "ドラゴン"),
        ("काला जादू", "काला जादू"),
    ],
)
def test_a_name_keeps_its_letters_in_its_title_and_in_a_save(hill, load, key, title):
    rules = load(f'add.trick."{key}".cost = 1')
    saved = meeplug.loads(meeplug.dumps(rules.new_game(seed=1)), plugins=[hill]).rules
    for each in (rules, saved):
        assert each.content("trick")[meeplug.slug(key)].title == title


@pytest.mark.parametrize(("by", "wording"), [(1, "Cheer once."), (5, "")])
def test_a_wording_that_is_only_restated_goes_with_the_effects_that_it_told_of(load, by, wording):
    entry = "trick.fog = {{ wording = 'Cheer once.', effects = [{{ effect = 'rally', by = {} }}] }}"
    worded = Pack(f"replace.{entry.format(1)}", "worded.toml")
    edited = Pack(f"pack.requires = ['worded']\nreplace.{entry.format(by)}", "edited.toml")
    assert load(worded, edited).content("trick")["fog"].wording == wording
