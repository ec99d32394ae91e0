"""What a selection's plugins define, by the names that saves and data files use."""

from __future__ import annotations

from typing import Any, NoReturn

from attrs import field, frozen

from .._hooks.spec import Spec
from .._model.content import Content, Effect
from .._model.errors import blame
from .actions import ActionType


@frozen(eq=False)
class Definitions:
    specs: dict[str, Spec] = field(factory=dict)
    steps: dict[str, Any] = field(factory=dict)  # by `plugin:function`, and by each alias
    effects: dict[str, type[Effect]] = field(factory=dict)
    kinds: dict[str, type[Content]] = field(factory=dict)
    actions: dict[str, ActionType] = field(factory=dict)  # by text
    slots: dict[type, str] = field(factory=dict)  # each `Manifest.state`, with its plugin
    owners: dict[Any, str] = field(factory=dict)  # the plugin of each function and class

    def blame_action(self, error: BaseException, kind: ActionType) -> NoReturn:
        blame(error, self.owners[type(kind)], f"action '{kind.text}'")
