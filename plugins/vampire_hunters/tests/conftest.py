import random
from types import SimpleNamespace

import pytest

from meeplug import Manifest, Pack, hookimpl

CORRIDOR = [["a", "b"], ["b", "c"], ["c", "d"], ["d", "e"]]


@pytest.fixture
def den(table):
    """`den(a="magenta vampire", ...)`: those figures in a corridor a-e, or on another `map`.

    `turn` starts that Hunter's Turn. `values` are further paths to set.
    """

    def lay(values=None, *, turn=None, extras=(), map=CORRIDOR, hunt="chapel", **areas):
        extras = [Pack(extra) if isinstance(extra, str) else extra for extra in extras]
        laid = table("vampire-hunters", None, extras, {"hunt": hunt}, map=map)
        figures = {
            f"areas.{area.replace('_', '-')}.figures.{kind}": kinds.split().count(kind)
            for area, kinds in areas.items()
            for kind in kinds.split()
        }
        if figures or values:
            laid.set(figures | (values or {}))
        return laid.run("hunters.turn", turn) if turn else laid

    return lay


@pytest.fixture
def house_rule():
    """A plugin made of the functions given, each answering the hook that its keyword names."""

    def make(**hooks):
        manifest = Manifest(id="house", title="House Rule", game="vampire-hunters")
        answers = {hook: hookimpl(function) for hook, function in hooks.items()}
        return SimpleNamespace(manifest=manifest, **answers)

    return make


@pytest.fixture
def story():
    return lambda table: [line.text for line in table.game.log()]


@pytest.fixture
def random_play():
    """Plays a game to its end, yielding at each decision."""

    def play(game, seed):
        chooser = random.Random(seed)
        while game.decision is not None:
            yield game
            game.apply(chooser.choice(game.decision.actions))

    return play
