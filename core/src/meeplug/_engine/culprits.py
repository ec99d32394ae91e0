"""Who is to blame for a step, or for a chain of steps or prompts that never ends."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._model.errors import Culprit, EndlessError
from .._model.marks import PROJECT
from .._model.names import quoted
from .._model.steps import Step, steps_in
from .actions import Action
from .phases import culprit_of, resolve_effect
from .prompts import Question

if TYPE_CHECKING:
    from .._game import Game


def author_of(game: Game, step: Step) -> Culprit:
    """Return whose code a step runs. The core's own steps run that of effects and actions."""
    owners = game.rules._definitions.owners
    if step.function is resolve_effect:
        effect, source = step.args
        return culprit_of(game.rules, effect, game.entry(source))
    author = owners.get(step.function, step.function.__module__)
    if author == PROJECT and isinstance(action := step.arguments.get("action"), Action):
        return Culprit(owners.get(action.type, author))
    return Culprit(author)


def to_blame_for(game: Game, step: Step) -> str:
    """Return the plugin whose fault it is if a step fails: for a step of the core, its giver."""
    answerers = [Culprit(link.plugin) for link in reversed(game._state.chain)]  # before a prompt
    suspects = [author_of(game, step), *_givers(game, step), *answerers]
    return next((each.plugin for each in suspects if each.plugin != PROJECT), PROJECT)


def place_of(game: Game) -> str:
    """Say where in the game something has gone wrong."""
    return f"phase '{game.phase}'" if game.phase else f"round {game.round}"


def endless_steps(game: Game, limit: int) -> EndlessError:
    """Make the error for steps that never stop. It names those who keep the chain going."""
    steps = [entry for entry, _ in game._dispatcher.trail if isinstance(entry, Step)]
    givers = Counter(_givers(game, steps[-1])) if steps else Counter()
    # A card can also ask for too many steps without recurring, as by a `repeat` in a `repeat`.
    waiting = [author_of(game, s) for s in game._state.stack if s.function is resolve_effect]
    suspects = [giver for giver, n in givers.most_common() if n > 2 or giver.content]
    problem = f"an endless chain of steps was stopped after {limit:,}"
    return _endless(game, problem, steps, suspects + waiting[-1:])


def _givers(game: Game, step: Step) -> list[Culprit]:
    """List who gave a step, who gave the step in whose course they did so, and so on back."""
    givers, running = [], step
    for origin, given in reversed(game._dispatcher.trail):
        if isinstance(origin, Step):  # which comes just after the answers that it has set off
            running, offers = origin, [(given, author_of(game, origin))]
        else:
            offers = [(getattr(value, "steps", value), who.culprit) for value, who, _ in given]
        for steps, giver in offers:
            if any(other is step for other in steps_in(steps)):
                givers.append(giver)
                step = running
    return givers


def endless_prompts(game: Game, question: Question, limit: int) -> EndlessError:
    """Make the error for prompts that lead only to more prompts."""
    steps = steps_in(question.options)
    effects = [step for step in (*steps, *game._state.stack) if step.function is resolve_effect]
    prompt = quoted(question.prompt)
    problem = f"an endless chain of prompts was stopped after {limit:,}, at {prompt}"
    return _endless(game, problem, steps, [author_of(game, step) for step in effects])


def _endless(
    game: Game, problem: str, steps: Sequence[Step], suspects: list[Culprit]
) -> EndlessError:
    owners = game.rules._definitions.owners
    functions = [function for function, _ in Counter(s.function for s in steps).most_common()]
    names = [(owners.get(each, each.__module__), each.__name__) for each in functions]
    suspects = suspects or [Culprit(owner) for owner, _ in names]
    # An expansion that takes part is blamed before the game, and the game before the core.
    for innocent in (PROJECT, game.rules.game):
        suspects = [each for each in suspects if each.plugin != innocent] or suspects
    plugins = dict.fromkeys(each.plugin for each in suspects)
    if own := [f"{owner}:{name}" for owner, name in names if owner in plugins]:
        problem = f"{problem}: {', '.join(own[:6])}"
    content = " and ".join(dict.fromkeys(each.content for each in suspects if each.content))
    culprits = " or ".join(plugins or game.rules.plugins)
    return EndlessError(problem, culprits, place_of(game), content)
