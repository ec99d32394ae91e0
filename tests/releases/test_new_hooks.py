"""A plugin that already has a hook of its own keeps it, when the core gains one of that name."""

import importlib.util
from types import SimpleNamespace

import pytest

import meeplug
from meeplug import Add, Manifest, hookimpl, hooks, hookspec

NEWER = [
    n for n in hooks.__all__ if hasattr(getattr(hooks, n).meeplug_hook.base, "meeplug_gives_way")
]
GAMES = {"old-world": "horned-rat", "vampire-hunters": "vh-swarms"}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", NEWER)
def test_neither_the_game_nor_its_expansion_answers_an_older_plugins_hook(game, name):
    def own(game, area: str) -> int:
        """Starts at 1."""
        return 1

    own.__name__ = name
    spec, answer = hookspec.adjust(own), hookimpl(specname=name)(lambda area: Add(2))
    older = SimpleNamespace(
        manifest=Manifest(id="older", title="Older", game=game), spec=spec, answer=answer
    )
    shipped = [GAMES[game]] * bool(
        importlib.util.find_spec(f"meeplug_{GAMES[game]}".replace("-", "_"))
    )
    played = meeplug.load(game, [*shipped, older]).new_game(seed=1)
    played.apply(played.decision.actions[0])
    assert spec(played, next(iter(played.areas))) == 3
    assert played.view()["areas"]
    assert played.log()
