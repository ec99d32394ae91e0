"""The table on which a scenario or a test places, acts and asserts."""

import contextlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NoReturn, Self

from meeplug import (
    Action,
    AreaKind,
    DiceError,
    Event,
    Game,
    IllegalActionError,
    Interruption,
    MeeplugError,
    PileKind,
    QuestionError,
    Rules,
    ScenarioError,
    Steps,
    map_problems,
    slug,
)
from meeplug._internal import ALL, History, linked, quoted

from ._paths import FIGURES, TOKENS, Assignment, assignments, paths_of, resolved
from ._picture import picture

__tracebackhide__ = True  # so that pytest points at the failing line of the test
MAX_AREAS = 500


class ScenarioFailedError(MeeplugError, AssertionError):
    """The rules did not do what a scenario says. `picture` shows the `game` and its log.

    `meant` is the scenario's own reason for the difference, if it gives one under `differs`.
    """

    meant = ""

    def __init__(self, problem: str, picture: str = "", game: Game | None = None) -> None:
        super().__init__(problem, picture)
        self.problem = problem
        self.picture = picture
        self.game = game

    def __str__(self) -> str:
        return f"{self.problem}\n{self.picture}"


class Table:
    """A `game` that is set up and stopped before round 1. Each method is a scenario step's key.

    Unless `setup` is true, the map is cleared and hands go back into the decks. `map` replaces the
    map by areas joined in those pairs. The game is `strict`, as in `Rules.new_game`. The methods
    return the table, so that calls can be chained.
    """

    def __init__(
        self,
        rules: Rules,
        seats: Iterable[str] | None = None,
        *,
        seed: int = 0,
        setup: bool = False,
        map: Sequence[Sequence[str]] | None = None,
        strict: bool = True,
    ) -> None:
        self._named: Collection[str] = ()  # the plugins that its scenario names
        self.game = game = rules.new_game(seats, seed=seed, start=False, strict=strict)
        answer_prompts(game)
        if map is not None or not setup:
            clear_map(game)
            _announce(game, "table_cleared")
        if map is not None:
            replace_map(game, _links(map))
        with game.editing():
            game._state.events.clear()
        forget_history(game)

    def set(self, values: Mapping[str, Any]) -> Self:
        """Write values by path, nested or dotted. Nothing triggers or counts as an event."""
        game = self._go_on()
        wanted = assignments(game, values, writing=True)

        def stage(item: Assignment) -> int:
            if item.path in (FIGURES, TOKENS):  # decreases first, to free the supply
                return 1 if item.value <= item.path.read(game, *item.ids) else 2
            return 3 if item.path.late else 0

        with game.editing():
            for item in sorted(wanted, key=stage):
                assert item.path.write is not None
                try:
                    item.path.write(game, *item.ids, item.value)
                except ValueError as error:
                    raise ScenarioError(f"{item.name}: {error}") from None
            for item in wanted:  # one pile may have taken a card that another was given
                is_pile = item.name.startswith("piles.")
                if is_pile and list(item.path.read(game, *item.ids)) != item.value:
                    raise ScenarioError(f"{item.name}: the game has too few of those cards")
        return self

    def dice(self, *results: int) -> Self:
        """Fix the next die results. Rolling more than these, or leaving any unused, fails."""
        self.finish()
        self.game.script_dice(results)
        return self

    def run(self, what: str | Steps, seat: str | None = None) -> Self:
        """Drop all pending steps, and run a phase or some steps until they end or need a choice."""
        with self._playing():
            self._go_on().run(what, seat)
        return self

    def do(self, *actions: str) -> Self:
        """Take actions in turn, for whichever seat is to act."""
        for action in actions:
            self.allow(action)
            with self._playing():
                self.game.apply(self._parsed(action))
        return self

    def allow(self, *actions: str) -> Self:
        """Assert that these actions are legal now."""
        for action in actions:
            if refusals := self._go_on(action).why_not(self._parsed(action)):
                hint = "" if self.game.decision else " A prompt with one option answers itself."
                self._fail(f"'{action}' is refused. {' '.join(map(str, refusals))}{hint}")
        return self

    def refuse(self, action: str, because: str = "") -> Self:
        """Assert that an action is illegal now, with `because` in a refusal's rule or sentence."""
        refusals = self._go_on(action).why_not(self._parsed(action))
        if not refusals:
            self._fail(f"'{action}' should be refused, but it is legal")
        texts = [
            text.casefold() for refusal in refusals for text in (refusal.rule, refusal.sentence)
        ]
        if not any(because.casefold() in text for text in texts):
            self._fail(
                f"'{action}' is refused, but not for '{because}'. {' '.join(map(str, refusals))}"
            )
        return self

    def expect(self, values: Mapping[str, Any]) -> Self:
        """Assert values by path."""
        wrong = []
        for item in assignments(self._go_on(), values, writing=False):
            found, wanted = item.path.read(self.game, *item.ids), item.value
            if item.path.holds in ("ids", "sequence"):
                arrange: Any = sorted if item.path.holds == "ids" else list
                found, wanted = arrange(found), arrange(wanted)
            if found != wanted:
                wrong.append(f"{item.name} is {found!r}, not {wanted!r}")
        if wrong:
            self._fail("; ".join(wrong))
        return self

    def get(self, path: str) -> Any:
        """The value at a dotted path."""
        words = tuple(slug(word) for word in path.split("."))
        found, ids = resolved(self._go_on(), paths_of(self.game), words, writing=False)
        return found.read(self.game, *ids)

    def finish(self) -> Self:
        """Assert that no scripted die is left, and go back to chance."""
        if self.game._state.dice is not None and (unused := self._go_on().script_dice(None)):
            self._fail(f"the dice {list(unused)} were left unused")
        return self

    def _go_on(self, action: str = "") -> Game:
        """Pass the windows for interruptions, up to the one for this action if there is one.

        So a ruling holds beside an expansion whose interruptions it knows nothing of.
        """
        game, ahead = self.game, list[Game]()
        wanted = self._parsed(action) if action and game.rules.moments else None
        with self._playing():
            if wanted is not None and issubclass(wanted.type, Interruption):
                trial = game.copy()
                while trial.decision and trial.decision.moment:
                    if wanted.type in game.rules.menus[trial.decision.menu]:
                        ahead.append(trial.copy())
                    trial.apply(trial.decision.actions[0])
            ahead.sort(key=lambda window: bool(window.why_not(wanted or action)))
            while game.decision and game.decision.moment and wanted != game.decision.actions[0]:
                if ahead and game.decisions == ahead[0].decisions:
                    break
                game.apply(game.decision.actions[0])
        return game

    def _parsed(self, action: str) -> Action:
        """A text that several expansions share means the scenario's own."""
        try:
            parsed = self.game.parse(action)
        except IllegalActionError as error:
            raise ScenarioError(f"{quoted(action)}: {error}") from None
        defined = self.game.rules._definitions
        if parsed.type not in defined.renamed:
            return parsed
        owners = [defined.owners[kind] for kind in defined.renamed if kind.text == parsed.type.text]
        if len(own := [owner for owner in owners if owner in self._named] or owners) > 1:
            texts = " or ".join(f"'{parsed} ({owner})'" for owner in sorted(own))
            raise ScenarioError(f"several expansions have the action '{parsed}'; write {texts}")
        return self.game.parse(f"{parsed} ({own[0]})")

    @contextlib.contextmanager
    def _playing(self) -> Iterator[None]:
        try:
            yield
        except QuestionError as error:
            raise ScenarioError(str(error)) from None
        except DiceError as error:
            self._fail(str(error))

    def _fail(self, problem: str) -> NoReturn:
        raise ScenarioFailedError(problem, picture(self.game), self.game) from None


def forget_history(game: Game) -> None:
    """Begin the history and the log afresh, from the game as it stands."""
    game._history = History(game._state.copy())


def answer_prompts(game: Game) -> None:
    while game.decision is not None:
        game.apply(game.decision.actions[0])


def _announce(game: Game, event: str) -> None:
    with game.editing(quiet=False):
        game._announce(Event(event))
    answer_prompts(game)


def clear_map(game: Game) -> None:
    state = game._state
    with game.editing():
        for piece in game.hidden.values():
            game.reveal(piece)
        for figure in game.figures():
            game.remove(figure)
        for (kind, area, owner), count in list(state.tokens.items()):
            if area not in (None, ALL) and owner != ALL:
                game.remove_tokens(kind, area, count, owner=owner)
        cards = [card for area in game.areas for card in (*game.cards(area), *game.face_down(area))]
        for card in cards:
            game.discard(card, "discard" if "discard" in game.content(PileKind) else "box")


def replace_map(game: Game, links: Mapping[str, Sequence[str]]) -> None:
    if not 1 <= len(links) <= MAX_AREAS:
        raise ScenarioError(f"map: it needs from 1 to {MAX_AREAS} areas")
    if problems := map_problems([AreaKind(id=name, links=tuple(to)) for name, to in links.items()]):
        raise ScenarioError(f"map: {problems[0]}")
    with game.editing():
        game._state.lay_out(linked(links))
    _announce(game, "map_replaced")


def _links(pairs: Any) -> dict[str, list[str]]:
    links: dict[str, list[str]] = {}
    for pair in pairs if isinstance(pairs, (list, tuple)) else [pairs]:
        is_pair = isinstance(pair, (list, tuple)) and len(pair) == 2
        names = [slug(str(name)) for name in pair if type(name) in (str, int)] if is_pair else []
        if len(names) != 2 or not all(names):
            raise ScenarioError(
                f'map: expected pairs of areas, as in [["a", "b"]], not {quoted(pair)}'
            )
        links.setdefault(names[0], []).append(names[1])
        links.setdefault(names[1], [])
    return links
