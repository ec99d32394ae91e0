"""A slip in an interrupt's moment is put down to its pack, and not to the game."""

import pytest

import meeplug
from meeplug import Pack, PackError

CARD = """
[add.chaos-card.sudden]
owner = "khorne"
cost = 0
effects = [{{ effect = "interrupt", {moment}, then = [{{ effect = "gain-vp", amount = 1 }}] }}]
"""


@pytest.mark.parametrize(
    ("moment", "words"),
    [('phase = "batle"', "unknown phase 'batle'"), ('event = "scord"', "unknown event 'scord'")],
)
def test_an_unknown_moment_names_its_card(moment, words):
    with pytest.raises(PackError, match=rf"(?s)chaos-card\.sudden.*{words}"):
        meeplug.load("old-world", [Pack(CARD.format(moment=moment))])
