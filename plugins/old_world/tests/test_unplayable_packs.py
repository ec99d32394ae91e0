"""A pack that would leave a card undealt, a figure unsummoned or a seat blind is refused."""

import pytest

import meeplug

REFUSED = {
    '[add.old-world-card.dawn]\nset = "bsae"': "did you mean 'base'",
    '[add.figure.troll]\nrank = "warrior"\ncost = 1\nattack = 1\ndefence = 1': "owner",
    '[remove]\npile = ["hand"]': "needs the pile 'hand'",
    "[patch.counter.power]\nshared = true": "needs it to be false",
}


@pytest.mark.parametrize(("text", "words"), REFUSED.items())
def test_it_is_refused_with_its_line(text, words):
    with pytest.raises(meeplug.PackError, match=rf"^mine.toml: .*{words}.*\(line \d\)$"):
        meeplug.load("old-world", [meeplug.Pack(text, "mine.toml")])
