"""What a selection's plugins define, by the names that saves and data files use."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any, NoReturn

from attrs import field, frozen

from .._hooks.spec import Spec
from .._model.content import Content, Effect
from .._model.errors import FAILURES, blame
from .actions import ActionType

if TYPE_CHECKING:
    from .._rules import Rules


class _Performers(dict[type, ActionType]):
    def __missing__(self, kind: type[ActionType]) -> ActionType:
        """A class that no module declares, such as a local subclass, goes by its text."""
        return {type(known).text: known for known in self.values()}[kind.text]


@frozen(eq=False)
class Definitions:
    specs: dict[str, Spec] = field(factory=dict)
    steps: dict[str, Any] = field(factory=dict)  # by `plugin:function`, and by each alias
    effects: dict[str, dict[str, type[Effect]]] = field(factory=dict)  # by name, then by plugin
    renamed_effects: dict[str, tuple[str, str]] = field(factory=dict)  # to a plugin and a name
    terms: dict[type, type] = field(factory=dict)  # the subclass that is read for a library's
    kinds: dict[str, type[Content]] = field(factory=dict)
    actions: dict[str, ActionType] = field(factory=dict)  # by text, or else by `plugin:text`
    performers: dict[type, ActionType] = field(factory=_Performers)  # the same, by class
    renamed: set[type] = field(factory=set)  # actions that a turn offers under a longer text
    ids: dict[Any, str] = field(factory=dict)  # of those that must not go by their plain name
    slots: dict[type, str] = field(factory=dict)  # each `Manifest.state`, with its plugin
    owners: dict[Any, str] = field(factory=dict)  # the plugin of each function and class

    def effects_for(self, *preferred: Collection[str]) -> dict[str, type[Effect]]:
        """What each plain name means to an author who prefers these plugins, in turn, to others."""
        meant = {}
        for name, by_plugin in self.effects.items():
            choices = (
                [p for p in by_plugin if p in plugins] for plugins in (*preferred, by_plugin)
            )
            if len(best := next(filter(None, choices))) == 1:
                meant[name] = by_plugin[best[0]]
        return meant

    def is_needed(self, kind: ActionType, rules: Rules) -> bool:
        try:
            return kind.is_needed(rules)
        except FAILURES as error:
            self.blame_action(error, kind)

    def blame_action(self, error: BaseException, kind: ActionType) -> NoReturn:
        blame(error, self.owners[type(kind)], f"action '{kind.text}'")
