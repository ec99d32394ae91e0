"""Importing this registers the OpenSpiel game `meeplug`, which plays any selection."""

try:
    import pyspiel

    from ._game import GAME_TYPE, MeeplugGame
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"the OpenSpiel adapter needs {error.name}; in a clone of meeplug, run: "
        'pip install "./workbench[openspiel]"',
        name=error.name,
    ) from None

__all__: list[str] = []

pyspiel.register_game(GAME_TYPE, MeeplugGame)
