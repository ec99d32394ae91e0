"""Asking a hook: calling whoever answers it now, and dropping what is suppressed."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from types import GeneratorType
from typing import TYPE_CHECKING, Any, TypeAlias

from attrs import frozen

from .answers import Answer
from .errors import PluginError, blame
from .names import quoted, slug

if TYPE_CHECKING:
    from .pieces import Source


@frozen(eq=False)
class Spec:
    name: str
    kind: str
    base: Callable[..., Any]
    signature: inspect.Signature
    parameters: tuple[str, ...]
    expects: type
    log: Any


@frozen(eq=False)
class Voice:
    """Who answers: a plugin's function, or an effect on some content."""

    plugin: str
    plugin_title: str
    rule: str
    names: frozenset[str]  # the ids under which it can be suppressed
    function: str


@frozen
class HookCall:
    """One traced call: the hook, its arguments, the functions `asked`, and their `answers`."""

    hook: str
    arguments: Mapping[str, Any]
    asked: tuple[str, ...]
    answers: tuple[Answer, ...]


Live: TypeAlias = "tuple[tuple[Callable[..., Any], Voice, Source | None], ...]"
Said: TypeAlias = "tuple[Any, Voice, Source | None]"
_SINGLE = ("adjust", "replace")
_SEQUENCES = (list, tuple, GeneratorType)
_COLLECTIONS = (*_SEQUENCES, set, frozenset)


def heard(spec: Spec, live: Live, args: tuple[Any, ...]) -> list[Said]:
    """The answers that count. Our own loop is several times as fast as pluggy's."""
    asker = args[0]
    if asker._routed and spec.name in asker._routed:
        return [said for said, dropped in routed(spec, live, args) if not dropped]
    answers: list[Said] = []
    for function, voice, source in live:
        try:
            value = function(*args)
            if value is None:
                continue
            if isinstance(value, spec.expects) and not isinstance(value, _COLLECTIONS):
                answers.append((value, voice, source))
            else:
                answers += [(item, voice, source) for item in items_of(spec, value)]
        except Exception as error:
            raise blame(error, voice.plugin, spec.name)  # noqa: B904 - blame keeps the cause
    if not answers or asker._live.get("suppress") == ():
        return answers
    silenced = suppressed(spec.name, spec.parameters, args)
    return [said for said in answers if not _is_silenced(said, silenced)] if silenced else answers


def combine(spec: Spec, base: Any, answers: Sequence[Said]) -> Any:
    if not answers:
        return base
    if spec.kind == "adjust":
        return adjusted(spec, base, answers)
    return answers[-1][0] if spec.kind == "replace" else [*base, *[said[0] for said in answers]]


def items_of(spec: Spec, value: Any) -> Sequence[Any]:
    if isinstance(value, (set, frozenset)):
        raise TypeError("it answered with a set, which has no fixed order; give a list")
    items = tuple(value) if spec.kind not in _SINGLE and isinstance(value, _SEQUENCES) else (value,)
    for item in items:
        if not isinstance(item, spec.expects):
            wanted = "Set, Add, AtLeast, AtMost" if spec.kind == "adjust" else spec.expects.__name__
            raise TypeError(f"it answered {quoted(item)}, but this hook takes {wanted} or None")
    return items


def routed(spec: Spec, live: Live, args: tuple[Any, ...]) -> list[tuple[Said, bool]]:
    """Every answer and whether it is suppressed, through pluggy: for wrappers and explanations."""
    asker = args[0]
    arguments = dict(zip(spec.parameters, args, strict=True))
    answers: list[Said] = asker._registry.call(spec, arguments)
    for function, voice, source in live:
        if source is not None:
            try:
                if (value := function(*args)) is not None:
                    answers += [(item, voice, source) for item in items_of(spec, value)]
            except Exception as error:
                raise blame(error, voice.plugin, spec.name)  # noqa: B904
    silenced = suppressed(spec.name, spec.parameters, args) if answers else ()
    marked = [(said, bool(silenced) and _is_silenced(said, silenced)) for said in answers]
    if asker._tracer is not None:
        del arguments[spec.parameters[0]]
        asked = tuple(voice.function for _, voice, _ in live)
        asker._tracer(HookCall(spec.name, arguments, asked, tuple(credited(*m) for m in marked)))
    return marked


def suppressed(hook: str, parameters: Sequence[str], args: tuple[Any, ...]) -> Sequence[str]:
    """The rule and source ids that are silenced for this question."""
    game = args[0]
    live = game._live.get("suppress")
    if live is None:
        live = game._gather("suppress")
    if not live or hook == "suppress":
        return ()
    arguments = dict(zip(parameters[1:], args[1:], strict=True))
    if "seat" in arguments:
        seat = arguments["seat"]
    elif "event" in arguments:
        seat = arguments["event"].seat
    else:
        seat = getattr(arguments.get("figure") or arguments.get("source"), "owner", None)
    spec = game._registry.specs["suppress"]
    return [said[0] for said in heard(spec, live, (game, hook, seat, arguments))]


def _is_silenced(said: Said, silenced: Sequence[str]) -> bool:
    value, voice, source = said
    if source is not None and source.id in silenced:
        return True
    rule = getattr(value, "rule", "")
    for name in silenced:
        if "#" not in name and (slug(name) in voice.names or (rule and slug(name) == slug(rule))):
            return True
    return False


def credited(said: Said, dropped: bool = False) -> Answer:
    value, voice, source = said
    rule = getattr(value, "rule", "") or voice.rule
    origin = voice.plugin if source is None else source.id
    return Answer(value, rule, voice.plugin, voice.plugin_title, origin, dropped, voice.function)


def adjusted(spec: Spec, value: Any, answers: Sequence[Said]) -> Any:
    if len(answers) > 1:
        answers = sorted(answers, key=_layer)
    for change, voice, _ in answers:
        try:
            value = change._applied(value)
        except TypeError as error:
            problem = f"{change!r} does not fit the value {quoted(value)} ({error})"
            raise PluginError(problem, voice.plugin, spec.name) from error
    return value


def _layer(said: Said) -> int:
    return said[0]._layer  # type: ignore[no-any-return]
