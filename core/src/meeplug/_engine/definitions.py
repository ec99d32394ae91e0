"""What a selection's plugins define, by the names that saves and data files use."""

from collections.abc import Collection
from contextlib import AbstractContextManager
from typing import Any

from attrs import field, frozen

from .._hooks.spec import Spec
from .._model.content import Content, Effect
from .._model.errors import blaming
from .actions import ActionType


@frozen(eq=False)
class Definitions:
    """All that `_plugins/scanning.py` has found in the plugins.

    Attributes:
        expansions: The ids of the plugins that are neither the game nor the core.
        specs: The hooks' specifications, by name.
        queries: The function that asks each hook, by name.
        steps: The `@step` functions, by `plugin:name` and by each alias.
        effects: The classes of effect, by name and then by plugin.
        renamed_effects: For each name that an effect once had, its plugin and its name today.
        terms: For a library's `Term`, the game's subclass of it.
        kinds: The class of each kind of content.
        actions: One instance of each action type, by its text, or else by `plugin:text`.
        performers: The same instances, by class.
        renamed: The action types that a turn offers under a longer text, as theirs is taken.
        ids: What a save calls each step, effect or action that cannot go by its plain name.
        slots: Each `Manifest.state`, with the id of its plugin.
        owners: The id of the plugin that has each function and class.
    """

    expansions: set[str] = field(factory=set)
    specs: dict[str, Spec] = field(factory=dict)
    queries: dict[str, Any] = field(factory=dict)
    steps: dict[str, Any] = field(factory=dict)
    effects: dict[str, dict[str, type[Effect]]] = field(factory=dict)
    renamed_effects: dict[str, tuple[str, str]] = field(factory=dict)
    terms: dict[type, type] = field(factory=dict)
    kinds: dict[str, type[Content]] = field(factory=dict)
    actions: dict[str, ActionType] = field(factory=dict)
    performers: dict[type, ActionType] = field(factory=dict)
    renamed: set[type[ActionType]] = field(factory=set)
    ids: dict[Any, str] = field(factory=dict)
    slots: dict[type, str] = field(factory=dict)
    owners: dict[Any, str] = field(factory=dict)

    def performer(self, kind: type[ActionType]) -> ActionType:
        """Return an action type's instance. A class that no module declares goes by its text."""
        return self.performers.get(kind) or self.actions[kind.text]

    def effects_for(self, *preferred: Collection[str]) -> dict[str, type[Effect]]:
        """Return what each plain name of an effect means to some author.

        Args:
            *preferred: Groups of plugins. A name means the effect of the first group that has one,
                or else of any plugin. If that leaves several, the name is left out.
        """
        meant = {}
        for name, by_plugin in self.effects.items():
            groups = ([p for p in by_plugin if p in group] for group in (*preferred, by_plugin))
            if len(best := next(filter(None, groups))) == 1:
                meant[name] = by_plugin[best[0]]
        return meant

    def blaming_action(self, kind: ActionType) -> AbstractContextManager[None]:
        """Blame an action type's plugin for any error in a `with` block."""
        return blaming(f"action '{kind.text}'", self.owners[type(kind)])
