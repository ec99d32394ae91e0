"""A pack's mistakes are all reported at load, each with its line and its way out."""

import pytest

from meeplug import MeeplugError, Pack, PackError


@pytest.fixture
def problems(load):
    def of(text, *more):
        with pytest.raises(MeeplugError) as caught:
            load(Pack(text, "mine.toml"), *more)
        return str(caught.value).splitlines()

    return of


def test_three_mistakes_are_three_lines(problems):
    text = '[patch.trick.fgo]\ncost = 1\n\n[add.figure.ogre]\nowner = "rde"\n\n'
    found = problems(text + '[patch.trick.war-cry]\ncopies = 2\ncost = "x"')
    assert sorted((line[-8:], line[:9]) for line in found) == [
        (f"(line {number})", "mine.toml") for number in (1, 5, 9)
    ]


def test_a_packs_file_name_does_not_decide_its_order(load):
    first = Pack("[add.trick.ambush]\ncost = 3", "b.toml")
    for name in ("a.toml", "c.toml"):
        rules = load(first, Pack("[patch.trick.ambush]\ncost = 2", name))
        assert rules.content("trick")["ambush"].cost == 2


def test_a_missing_bracket_is_named(problems):
    (line,) = problems("[patch.trick.fog\ncost = 1")
    assert "]" in line
    assert "needs quotes" not in line


def test_a_title_is_one_line(load):
    title = 'title = "Fog\\nWinner: Blue"'
    rules = load(f"[pack]\nid = 'mine'\n{title}\n[patch.trick.fog]\n{title}")
    assert rules.title("fog") == rules.packs["mine"].title == "Fog Winner: Blue"


def test_a_picture_is_no_pack(load, tmp_path):
    (tmp_path / "map.toml").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    with pytest.raises(PackError, match=r"picture|not text|no text"):
        load(tmp_path / "map.toml")


NEEDS = Pack('[need.pile.hand]\nvisible = "holder"\nfor = "secret tricks"', "needs.toml")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[remove]\npile = ["hand"]', "'needs' needs the pile 'hand', for secret tricks"),
        ('[patch.pile.hand]\nvisible = "all"', 'needs it to be "holder", for secret tricks'),
        ('[remove]\narea = ["marsh"]', "wood links to an unknown area 'marsh'"),
        ('[remove]\nseat = ["green"]', "'green' is still needed by figure.green-scout.owner"),
    ],
)
def test_what_is_needed_cannot_be_taken_away(problems, text, words):
    (line,) = problems(text, NEEDS)
    assert line.startswith("mine.toml: ")
    assert line.endswith("(line 2)")
    assert words in line


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("patch.trick.fog = {\ncost = 1,\ntitle = Fog,\n}", "text needs quotes"),
        ("patch.trick.fog = { cost = 1\ncopies = 2", "the { in line 1 is not closed"),
        ("patch.trick.fog.tags = ['a',\ncopies = 2", "the [ in line 1 is not closed"),
    ],
)
def test_a_table_over_several_lines_is_not_taken_for_an_unclosed_one(problems, text, advice):
    (line,) = problems(text)
    assert advice in line
