"""Errors whose message is written for the person who has to act on it."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from traceback import walk_tb
from typing import NamedTuple, NoReturn

from .names import unknown

# What a plugin's code is blamed for. Its `sys.exit()` must not pass for the program's own.
FAILURES = (Exception, SystemExit)


class MeeplugError(Exception):
    """Base of every error that meeplug raises on purpose."""


class SelectionError(MeeplugError):
    """The game, expansions, options, seats or seed cannot be played."""


class PackError(MeeplugError):
    """A data file is malformed, or contradicts another."""


class SaveError(MeeplugError):
    """A save cannot be written or opened."""


class ScenarioError(MeeplugError):
    """A scenario or position is malformed."""


class QuestionError(MeeplugError):
    """A game is asked about an unknown hook, seat or piece, or a point not in its history."""


class UnknownIdError(QuestionError, KeyError, ValueError):
    """A seat, an area or some content is named that does not exist."""

    def __str__(self) -> str:
        return str(self.args[0])


def unknown_id(what: str, name: object, known: Iterable[str | None]) -> UnknownIdError:
    return UnknownIdError(unknown(what, name, filter(None, known)))


class DiceError(MeeplugError):
    """More dice were rolled than a script supplied."""


class PluginError(MeeplugError):
    """A plugin or pack is broken, or raised in `hook`. A game stays at its last decision.

    `content` names the card or figure whose effect it was, if any.
    """

    def __init__(self, problem: str, plugin: str = "", hook: str = "", content: str = "") -> None:
        super().__init__(problem, plugin, hook, content)
        self.problem = problem
        self.plugin = plugin
        self.hook = hook
        self.content = content
        self.seed: int | None = None
        self.is_pack = False

    def __str__(self) -> str:
        place = f" in {self.hook}" * bool(self.hook) + f", on {self.content}" * bool(self.content)
        seed = "" if self.seed is None else f" (seed {self.seed})"
        stop = "" if self.problem.endswith("?") else "."
        who, remedy = ("pack", "Mend it") if self.is_pack else ("plugin", "Mend or reinstall it")
        return (
            f"{who} '{self.plugin}' failed{place}{seed}: {self.problem}{stop} "
            f"{remedy}, or play without it."
        )


class Culprit(NamedTuple):
    """Who is to blame if some code fails: a plugin or pack, and the card or figure it is on."""

    plugin: str
    content: str = ""


def blame(error: BaseException, plugin: str, hook: str, content: str = "") -> NoReturn:
    """Raise an error in the name of the plugin that caused it, unless it has a culprit already."""
    if isinstance(error, (PluginError, SelectionError, DiceError)):
        raise error
    problem = str(error) if type(error) is UnknownIdError else f"{type(error).__name__}: {error}"
    if isinstance(error, SystemExit):
        problem = f"SystemExit: it called sys.exit({', '.join(map(repr, error.args))})"
    plugin = plugin if content else _expansion_within(error, plugin)
    raise PluginError(problem.rstrip(": ."), plugin, hook, content) from error


def _expansion_within(error: BaseException, plugin: str) -> str:
    """A game may call an expansion's code with no hook between, such as a method of its effect."""
    modules = [frame.f_globals.get("__name__", "") for frame, _ in walk_tb(error.__traceback__)]
    manifests = [getattr(sys.modules.get(m.partition(".")[0]), "manifest", None) for m in modules]
    expansions = [found.id for found in manifests if found and getattr(found, "game", None)]
    return plugin if plugin in expansions or not expansions else expansions[-1]
