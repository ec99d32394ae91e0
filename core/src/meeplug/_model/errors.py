"""The errors that meeplug raises, and how a plugin's failure is put down to that plugin."""

import contextlib
import sys
from collections.abc import Iterable, Iterator
from traceback import walk_tb
from typing import Any, NamedTuple, NoReturn

from .names import unknown

# What a plugin's code is blamed for. Its `sys.exit()` must not pass for the program's own.
FAILURES = (Exception, SystemExit)


class MeeplugError(Exception):
    """The base of every error that meeplug raises on purpose."""


class SelectionError(MeeplugError):
    """The game, expansions, options, seats or seed cannot be played."""


def clash(first: str, second: str, what: str, name: str) -> SelectionError:
    """Make the error for two plugins that have given one name two meanings."""
    return SelectionError(
        f"'{first}' and '{second}' each have a different {what} '{name}', so leave one of them "
        "out. They will combine once either author has put their expansion's id in that name"
    )


class Place(NamedTuple):
    """Where a value is written: a file's name, and the keys that lead to it. `/` adds a key.

    `pack` is that file's `Pack`, in which the toolkit can find the line or the cell.
    """

    file: str
    path: tuple[str, ...] = ()
    pack: Any = None

    def __truediv__(self, key: object) -> Place:
        return Place(self.file, (*self.path, str(key)), self.pack)

    def __str__(self) -> str:
        return f"{self.file}: {'.'.join(self.path)}" if self.path else self.file


class Problem(NamedTuple):
    """One mistake in a data file.

    Attributes:
        place: Where it is.
        text: What is wrong.
        code: What sort of mistake it is, if a program may need to know, such as `unknown-key`.
        word: The key or id that it is about, which lies within `place`.
        kinds: For an unknown id, the kinds of content that were looked in.
    """

    place: Place
    text: str
    code: str = ""
    word: str = ""
    kinds: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.place}: {self.text}" if self.place.file else self.text


class PackError(MeeplugError):
    """A data file is malformed, or contradicts another. Each mistake has a line of the message."""

    @property
    def problems(self) -> list[Problem]:
        """The mistakes, one by one."""
        return [p if isinstance(p, Problem) else Problem(Place(""), str(p)) for p in self.args]

    def __str__(self) -> str:
        return "\n".join(map(str, self.args))


def mistake(place: Place | str, text: str, code: str = "", word: str = "") -> PackError:
    """Make the error for one `Problem`."""
    return PackError(Problem(Place(place) if isinstance(place, str) else place, text, code, word))


class SaveError(MeeplugError):
    """A save cannot be written or opened."""


class ScenarioError(MeeplugError):
    """A scenario or position is malformed."""


class DiceError(MeeplugError):
    """More dice were rolled than a script supplied."""


class QuestionError(MeeplugError):
    """A game is asked about an unknown hook, seat or piece, or a point not in its history."""


class UnknownIdError(QuestionError, KeyError, ValueError):
    """A seat, an area or some content is named that does not exist."""

    def __str__(self) -> str:
        return str(self.args[0])  # `KeyError` would put it in quotes


def unknown_id(what: str, name: object, known: Iterable[str]) -> UnknownIdError:
    """Make the error for a wrong id, with the nearest right one."""
    return UnknownIdError(unknown(what, name, known))


class PluginError(MeeplugError):
    """A plugin or pack is broken. A game that raises this stays at its last decision.

    Attributes:
        problem: What went wrong.
        plugin: The id of the plugin or pack that is to blame.
        hook: Where it went wrong: a hook's name, or words such as `step 'battle'`.
        content: The card or figure whose effect it was, if any.
        seed: The game's seed, if it happened in a game.
        is_pack: Whether `plugin` is a data pack.
    """

    def __init__(self, problem: str, plugin: str = "", hook: str = "", content: str = "") -> None:
        super().__init__(problem, plugin, hook, content)
        self.problem = problem
        self.plugin = plugin
        self.hook = hook
        self.content = content
        self.seed: int | None = None
        self.is_pack = False

    @property
    def place(self) -> str:
        """Where it failed, in words that follow "failed"."""
        place = f" in {self.hook}" if self.hook else ""
        return f"{place}, on {self.content}" if self.content else place

    def __str__(self) -> str:
        seed = "" if self.seed is None else f" (seed {self.seed})"
        problem = self.problem if self.problem.endswith("?") else f"{self.problem}."
        who, cure = ("pack", "Mend it") if self.is_pack else ("plugin", "Mend or reinstall it")
        failure = f"{who} '{self.plugin}' failed{self.place}{seed}"
        return f"{failure}: {problem} {cure}, or play without it."


class EndlessError(PluginError):
    """Steps or prompts lead to each other for ever."""


class MisspeltError(PluginError):
    """A function names a hook, or a hook's parameter, that does not exist."""


class OutsideStateError(PluginError):
    """A plugin keeps something where no copy, save or undo can reach it."""


class UnsavableError(PluginError):
    """A plugin has put something into the game that a save could not hold."""


class Culprit(NamedTuple):
    """Who is to blame if some code fails: a plugin or pack, and the card or figure it is on."""

    plugin: str
    content: str = ""


def blame(error: BaseException, place: str, plugin: str, content: str = "") -> NoReturn:
    """Raise `error` again as a `PluginError`, unless it has a culprit already.

    Args:
        error: What a plugin's code has raised.
        place: What was running, such as a hook's name.
        plugin: The id of the plugin whose code was called.
        content: The card or figure that the code belongs to, if any.
    """
    if isinstance(error, (PluginError, SelectionError, DiceError)):
        raise error
    problem = str(error) if type(error) is UnknownIdError else f"{type(error).__name__}: {error}"
    if isinstance(error, SystemExit):
        problem = f"SystemExit: it called sys.exit({', '.join(map(repr, error.args))})"
    # A game may call an expansion's code with no hook between, such as a method of its effect.
    expansions = [] if content else _expansions_in_traceback(error)
    if expansions and plugin not in expansions:
        plugin = expansions[-1]
    raise PluginError(problem.rstrip(": ."), plugin, place, content) from error


@contextlib.contextmanager
def blaming(place: str, plugin: str, content: str = "") -> Iterator[None]:
    """`blame` a plugin for any error in a `with` block. Where speed matters, we use `try`."""
    try:
        yield
    except FAILURES as error:
        blame(error, place, plugin, content)


def _expansions_in_traceback(error: BaseException) -> list[str]:
    modules = [frame.f_globals.get("__name__", "") for frame, _ in walk_tb(error.__traceback__)]
    packages = [sys.modules.get(module.partition(".")[0]) for module in modules]
    manifests = [getattr(package, "manifest", None) for package in packages]
    return [found.id for found in manifests if found and getattr(found, "game", None)]
