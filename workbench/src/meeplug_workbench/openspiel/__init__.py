"""Importing this registers the OpenSpiel game `meeplug`, which plays any selection."""

from .._extras import extra_command

try:
    import pyspiel

    from ._game import GAME_TYPE, MeeplugGame
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"the OpenSpiel adapter needs {error.name}; run: {extra_command('openspiel')}",
        name=error.name,
    ) from None

__all__: list[str] = []

pyspiel.register_game(GAME_TYPE, MeeplugGame)
