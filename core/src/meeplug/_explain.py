"""Who said what to a query, and the classes in which the toolkit says more.

With the core alone an explanation is flat, and the log has the bare events. The toolkit's package
`explanations` has its own `explain` and `log`, which `Game` calls in place of these.
"""

import itertools
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from attrs import evolve, field, frozen

from ._engine.actions import Action
from ._engine.menus import base_price
from ._hooks.answers import Adjustment, Answer, Refusal, adjusted, counted, jsonable, shown
from ._hooks.board import Board
from ._hooks.spec import Arguments, Spec
from ._model.content import CounterKind
from ._model.errors import QuestionError
from ._model.names import unknown
from ._model.pieces import Card, Event, Source

if TYPE_CHECKING:
    from ._game import Game
    from ._rules import Rules

_MOST_RULES = 10  # whose every combination is tried, in search of those to blame


@frozen
class Part:
    """One branch of an explanation.

    Attributes:
        label: What it is, in words.
        value: Its value. A number is the sum of its starts and changes, and any other value is that
            of the last of them.
        parts: Its own branches.
        text: Its value in words.
        role: `start` for some of what a value is at first, `change` for what a rule or a line of
            the log then does, and `input` for whatever else was read.
        rule: For a rule's part, that rule's name.
        plugin: The id of that rule's plugin.
        suppressed: Whether that rule is suppressed.
        about: The kind and id of the content concerned.
        line: The `index` of the line of the log concerned.
    """

    label: str
    value: Any
    parts: tuple[Part, ...] = ()
    text: str = field(default="", kw_only=True)
    role: Literal["start", "change", "input"] = field(default="start", kw_only=True)
    rule: str = field(default="", kw_only=True)
    plugin: str = field(default="", kw_only=True)
    suppressed: bool = field(default=False, kw_only=True)
    about: tuple[str, str] | None = field(default=None, kw_only=True)
    line: int | None = field(default=None, kw_only=True)


@frozen(slots=False)
class Explanation:
    """A query's value, and who said what.

    Attributes:
        hook: The query's name.
        value: Its value.
        base: The value that it started from.
        answers: Each rule's answer, the suppressed ones too.
        text: The value in words.
    """

    hook: str
    value: Any
    base: Any
    answers: Sequence[Answer]
    text: str = field(default="", eq=False, kw_only=True)

    @property
    def parts(self) -> tuple[Part, ...]:
        """The value unfolded, down to printed numbers. Without the toolkit, there are none."""
        return ()

    @property
    def decisive(self) -> Answer | None:
        """The last answer that changed the value, if any did."""
        answers = [answer for answer in self.answers if not answer.suppressed]
        if not all(isinstance(answer.value, Adjustment) for answer in answers):
            return answers[-1]
        value, found = self.base, None
        for answer in sorted(answers, key=lambda answer: answer.value.layer):
            before, value = value, answer.value.apply(value)
            found = found if value == before else answer
        return found

    def refusals(
        self, sentence: str, allows: Callable[[Any], object] = bool, *, rule: str = ""
    ) -> list[Refusal]:
        """Turn this into the refusals that an action type's `why_not` returns.

        Args:
            sentence: What the player is told.
            allows: Tells whether a value of the query would allow the action.
            rule: The name of the action's own rule, for when no other is to blame.

        Returns:
            None if the value allows the action. Otherwise, one for each of the fewest rules without
            which it would; or if it would not even then, one in the name of `rule`.
        """
        if allows(self.value):
            return []
        blamed = [Refusal(sentence, by=answer) for answer in self._to_blame(allows)]
        return blamed or [Refusal(sentence, rule=rule)]

    def _to_blame(self, allows: Callable[[Any], object]) -> list[Answer]:
        answers = [answer for answer in self.answers if not answer.suppressed]
        if not all(isinstance(answer.value, Adjustment) for answer in answers):
            return answers[-1:] if allows(self.base) else []

        def allows_without(dropped: set[int]) -> bool:
            kept = [answer.value for n, answer in enumerate(answers) if n not in dropped]
            return bool(allows(adjusted(self.base, kept)))

        by_rule: dict[tuple[str, str], list[int]] = {}  # the places of each rule's answers
        for n, answer in enumerate(answers):
            by_rule.setdefault((answer.plugin, answer.rule), []).append(n)
        for size in range(1, len(by_rule) + 1 if len(by_rule) <= _MOST_RULES else 3):
            blamed: dict[int, Answer] = {}
            for rules in itertools.combinations(by_rule.values(), size):
                dropped = {n for places in rules for n in places}
                for places in rules if allows_without(dropped) else ():
                    # Of several pieces with one rule, name one that forbids it by itself.
                    alone = (n for n in places if not allows_without(dropped - {n}))
                    blamed.setdefault(places[0], answers[next(alone, places[0])])
            if blamed:
                return [blamed[first] for first in sorted(blamed)]
        return []

    def __str__(self) -> str:
        start = [f"{self.hook} = {self.text or shown(self.value)}", f"starts as {shown(self.base)}"]
        return "\n  ".join([*start, *map(str, self.answers)])

    def to_json(self) -> dict[str, Any]:
        """Return the explanation as plain data. Figures and cards appear as their ids."""
        values = {"value": jsonable(self.value), "base": jsonable(self.base)}
        answers = [answer.to_json() for answer in self.answers]
        return {"hook": self.hook, **values, "answers": answers, "text": self.text, "parts": []}


@frozen
class Cause:
    """The rule behind a line of the log, or behind a prompt.

    Attributes:
        rule: The rule's name.
        plugin: The id of its plugin.
        piece: The title of the card, figure or seat that carries the rule, if any.
        source: That piece's id.
        kind: The kind of its content.
        name: The id of its content.
        area: Where it was.
    """

    rule: str
    plugin: str
    piece: str = ""
    source: str = ""
    kind: str = ""
    name: str = ""
    area: str | None = None

    def __str__(self) -> str:
        return ", ".join(dict.fromkeys(filter(None, (self.rule, self.piece))))


@frozen
class LogLine:
    """One line of the log.

    Attributes:
        index: Its number, which rises from line to line, with gaps.
        round: The round that it was written in.
        text: Its words.
        heading: 1 for a round, 2 for a phase, and otherwise 0.
        event: The event that it tells of.
        cause: The rule behind it, if that is known.
        remark: If true, it has no event of its own, and `event` is the start of its phase.
    """

    index: int
    round: int
    text: str
    heading: int
    event: Event
    cause: Cause | None = None
    remark: bool = False


@frozen
class Offer:
    """An action, as a person is shown it.

    Attributes:
        title: Its text, with names in place of ids.
        price: What it costs in words, such as "2 PP", if it is legal and costs anything.
        notes: What tells it from its neighbours, such as a route.
        warnings: What it will set off.
    """

    title: str
    price: str = ""
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def hint(self) -> str:
        """All but the title, in one line."""
        return ", ".join(filter(None, [*self.notes, *self.warnings, self.price]))


@frozen
class Prompt:
    """A decision's prompt, for a person. Its `text` names its `cause`; a turn has none."""

    text: str
    cause: Cause | None = None


def log(game: Game, start: int, *, bookkeeping: bool) -> list[LogLine]:
    """List the events, each as its name and its fields."""
    state, lines = game._state, list[LogLine]()
    for round, events in enumerate((*state.past, state.events), state.round - len(state.past)):
        for event in events:
            facts = [event.seat, event.figure, event.card, event.what, event.amount, event.area]
            text = " ".join([event.name, *map(shown, filter(None, facts))])
            lines.append(LogLine(len(lines), round, text, 0, event))
    return lines[max(start, 0) :]


def explain(game: Game, hook: str, arguments: Mapping[str, Any]) -> Explanation:
    """Ask a query by its name, with its arguments as a rule would give them."""
    if (spec := game.rules._definitions.specs.get(hook)) is None:
        raise QuestionError(unknown("question", hook, game.rules.hooks))
    if arguments.keys() != set(spec.parameters[1:]):
        raise QuestionError(f"{hook} takes {', '.join(spec.parameters[1:]) or 'no arguments'}")
    return explain_query(spec, (game, *(arguments[name] for name in spec.parameters[1:])))


def explain_query(spec: Spec, args: Arguments) -> Explanation:
    """Ask a query, and keep every answer."""
    base, answers = spec.base(*args), answers_to(spec, args)
    return Explanation(spec.name, spec.combine(base, counted(answers)), base, answers)


def explain_price(game: Game, seat: str, action: Action) -> Explanation:
    """Work out an action's price, and keep every answer that changes it."""
    kind = game.rules._definitions.performer(action.type)
    base = base_price(game, seat, kind, action) if kind.pays else 0
    costs = answers_about(game, "action_costs", seat, action) if kind.pays else ()
    answers = tuple(evolve(cost, value=cost.value.change) for cost in costs)
    price = adjusted(base, [change for change, _, _ in counted(answers)])
    return Explanation("cost", max(price, 0), base, answers)


def answers_about(game: Game, hook: str, seat: str, action: Action) -> list[Answer]:
    """List those answers to `forbid` or `action_costs` whose pattern matches an action."""
    answers = answers_to(game.rules._definitions.specs[hook], (game, seat))
    return [answer for answer in answers if game.rules._menus.applies(answer.value, action)]


def answers_to(spec: Spec, args: Arguments) -> tuple[Answer, ...]:
    """Ask a hook for every answer, each with the name of the piece that gave it."""
    answers = []
    for answer in args[0]._dispatcher.ask_pluggy(spec, args):
        _, source = answer._giver or (None, None)
        answers.append(evolve(answer, piece=piece_name(args[0], source)) if source else answer)
    return tuple(answers)


def piece_name(game: Board, piece: Source) -> str:
    """Name a piece as a person knows it: "Bats in Nave", or "Khorne's upgrade Bloodthirster"."""
    title, name = game.rules.title, game.entry(piece).title
    if piece.area:
        return f"{name} in {title(piece.area)}"
    if isinstance(piece, Card) and piece.owner and piece.kind != "seat":
        return f"{title(piece.owner)}'s {piece.kind.replace('-', ' ')} {name}"
    return name


def amount_of(rules: Rules, amount: int, counter: str) -> str:
    """Word an amount of a counter, such as "1 Action" or "3 VP"."""
    entry = rules.content(CounterKind).get(counter)
    singular = entry.singular if entry and abs(amount) == 1 else ""
    return f"{amount} {singular or rules.title(counter)}"
