from pathlib import Path

import pytest

V1 = """
[pack]
id = "mine"
[add.trick]
ambush = { cost = 1, effects = [{ effect = "rally", by = 1 }] }
feint = { effects = ["hush"] }
"""
V2 = """\
kind,id,title,cost,copies,effects.1,effects.1.by,pack.id
trick,ambush,Ambush,2,1,rally,3,mine
trick,raid,Raid,1,2,rob,,
"""


@pytest.fixture
def versions():
    Path("v1.toml").write_text(V1)
    Path("v2.csv").write_text(V2)
    return "diff HILL --from v1.toml --to v2.csv"


def test_it_tells_what_changed_in_the_cards_own_words(cli, versions):
    assert cli(versions).splitlines() == [
        "Added:",
        "  Raid (Trick, 2 copies)",
        "    A rival of your choice discards a card of their choice.",
        "",
        "Removed:",
        "  Feint (Trick)",
        "    Other cards here lose their text.",
        "",
        "Changed:",
        "  Ambush (Trick)",
        "    cost: was 1, now 2",
        "    was: +1 strength here.",
        "    now: +3 strength here.",
        "",
        "Trick goes from 9 to 10 cards.",
    ]


def test_its_json_has_each_field(cli, versions):
    found = cli(f"{versions} --json")
    ids = [[entry["id"] for entry in found[key]] for key in ("added", "removed", "changed")]
    assert ids == [["raid"], ["feint"], ["ambush"]]
    assert {"field": "effects.1.by", "old": 1, "new": 3} in found["changed"][0]["fields"]


def test_a_change_that_the_text_does_not_show_is_still_told(cli):
    Path("a.toml").write_text(V1.replace("cost = 1", "wording = 'Boo.'"))
    Path("b.toml").write_text(
        V1.replace("cost = 1", "wording = 'Boo.'").replace("by = 1", "by = 5")
    )
    assert "effects.1.by: was 1, now 5" in cli("diff HILL --from a.toml --to b.toml")


def test_code_is_not_compared_and_it_says_so(cli, plugin):
    plugin("extra")
    Path("extra.py").rename("old.py")
    plugin("extra", "@hookimpl\ndef strength(): return Add(1)")
    told = cli("diff HILL --from old.py --to extra.py")
    assert told.splitlines() == [
        "No entry has changed, with these expansions and options.",
        "The Python code of extra differs too, and is not compared.",
    ]
    assert (
        cli("diff HILL --from old.py --to old.py")
        == "No entry has changed, with these expansions and options.\n"
    )
    assert "name the versions" in cli("diff HILL", status=2)


def test_content_notes_a_deck_of_unusual_size(cli):
    sizes = {"red": 4, "blue": 4, "green": 5}
    cards = (
        f"add.trick.{seat}-own = {{ owner = '{seat}', copies = {n} }}" for seat, n in sizes.items()
    )
    Path("own.toml").write_text("\n".join(cards))
    notes = [line for line in cli("content HILL --with own.toml").splitlines() if "Note" in line]
    assert notes == ["Note: Trick: Green has 5 copies, where most have 4."]
    decks = cli("content HILL --with own.toml --decks --json")
    assert {deck["owner"]: deck["copies"] for deck in decks} == {None: 7, **sizes}


def test_a_new_key_changes_only_the_entries_that_use_it(cli, plugin):
    Path("keys.toml").write_text("[patch.figure.hound]\nbark = 2")
    body = """
    import attrs
    manifest = attrs.evolve(manifest, data=["keys.toml"])

    @attrs.frozen(kw_only=True)
    class Loud(FigureKind):
        bark: int = 0
    """
    plugin("loud", body)
    assert [each["id"] for each in cli("diff HILL --to loud.py --json")["changed"]] == ["hound"]


def test_another_order_of_areas_is_a_change_and_of_cards_is_none(cli):
    areas = [f"[add.area.{name}]\nvalue = 1\nlinks = ['tilea']\nruin = [[2, 1]]\n" for name in "ab"]
    cards = [f"[add.chaos-card.{name}]\nowner = 'khorne'\ncost = 1\n" for name in "cd"]
    for name, step in (("v1", 1), ("v2", -1)):
        Path(f"{name}.toml").write_text("".join(areas[::step] + cards[::step]))
    line = "diff old-world --from v1.toml --to v2.toml"
    assert "kind area are in another order" in cli(line)
    assert cli(f"{line} --json")["reordered"] == ["area"]
