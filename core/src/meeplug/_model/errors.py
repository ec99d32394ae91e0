"""Errors whose message is written for the person who has to act on it."""

from __future__ import annotations

from typing import NoReturn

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


class DiceError(MeeplugError):
    """More dice were rolled than a script supplied."""


class PluginError(MeeplugError):
    """A plugin is broken, or raised in `hook`. A game stays at its last decision."""

    def __init__(self, problem: str, plugin: str = "", hook: str = "") -> None:
        super().__init__(problem, plugin, hook)
        self.problem = problem
        self.plugin = plugin
        self.hook = hook
        self.seed: int | None = None

    def __str__(self) -> str:
        place = f" in {self.hook}" if self.hook else ""
        seed = "" if self.seed is None else f" (seed {self.seed})"
        stop = "" if self.problem.endswith("?") else "."
        return (
            f"plugin '{self.plugin}' failed{place}{seed}: {self.problem}{stop} "
            "Mend or reinstall it, or play without it."
        )


def blame(error: BaseException, plugin: str, hook: str) -> NoReturn:
    """Raise an error in the name of the plugin that caused it, unless it has a culprit already."""
    if isinstance(error, (PluginError, SelectionError, DiceError)):
        raise error
    raise PluginError(f"{type(error).__name__}: {error}".rstrip(". "), plugin, hook) from error
