import pytest

from meeplug import Pack

CORRIDOR = [["a", "b"], ["b", "c"], ["c", "d"], ["d", "e"]]


@pytest.fixture
def lair(table):
    """`lair(a="magenta mist", ...)`: those figures in a corridor a-e, or on another `map`.

    `turn` starts that Hunter's Turn. `values` are further paths to set.
    """

    def lay(values=None, *, turn=None, extras=(), map=CORRIDOR, **areas):
        packs = [Pack(extra) if isinstance(extra, str) else extra for extra in extras]
        laid = table("vampire-hunters", None, ["vh-swarms", *packs], map=map)
        for area, kinds in areas.items():
            names = kinds.split()
            laid.set({f"areas.{area}.figures": {name: names.count(name) for name in names}})
        if values:
            laid.set(values)
        return laid.run("hunters.turn", turn) if turn else laid

    return lay
