"""Any selection as a PettingZoo AEC environment, whose agents are the seats."""

import math
import operator
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

import meeplug
from meeplug import hooks

from ._extras import extra_command

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"the PettingZoo adapter needs {error.name}; run: {extra_command('pettingzoo')}",
        name=error.name,
    ) from None

from ._encoder import Encoder
from ._encoding import BOUND, MAX_DECISIONS, checked_limit, encoding_of, is_cut_off, reward

__all__ = ["env"]

_RENDER_MODES = ("ansi", "human")


def env(
    game: Any,
    expansions: Iterable[Any] = (),
    options: Mapping[str, object] | None = None,
    *,
    seats: Iterable[str] | None = None,
    players: int | None = None,
    max_decisions: int = MAX_DECISIONS,
    render_mode: str | None = None,
    shaping: float = 0.0,
    gauges: bool = True,
) -> AECEnv:
    """An environment for a game with these expansions and data packs, as for `meeplug.load`.

    With `players`, each reset deals the seats anew. A game is truncated after `max_decisions`.
    The environment's `game` is the `meeplug.Game` in progress, and its `encoding` says what the
    numbers mean. With `shaping`, each step also rewards every agent with that many times the
    change in its `evaluate`. Without `gauges`, steps are faster, and that block stays zero.
    """
    if render_mode not in (None, *_RENDER_MODES):
        raise meeplug.SelectionError(meeplug.unknown("render mode", render_mode, _RENDER_MODES))
    rules = meeplug.load(game, expansions, options)
    if type(shaping) not in (int, float) or not 0 <= shaping < math.inf:
        raise meeplug.SelectionError(
            f"shaping is a number from 0 up, such as 0.01, not {shaping!r:.80}"
        )
    limit = checked_limit(max_decisions)
    table = _Environment(rules, seats, players, limit, render_mode, shaping, gauges)
    if shaping and not table.game.answered(hooks.evaluate):
        raise meeplug.SelectionError(f"shaping needs the hook evaluate, and {rules.game} has none")
    return _Ordered(table)


class _Ordered(OrderEnforcingWrapper):  # type: ignore[misc]
    """Its parent fetches each attribute of a step through `__getattr__`, which is slow."""

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "game":  # it would be kept here, and the environment would never see it
            raise AttributeError("to change the game, set `table.unwrapped.game`")
        super().__setattr__(name, value)


class _Environment(AECEnv):  # type: ignore[misc]
    def __init__(
        self,
        rules: meeplug.Rules,
        seats: Iterable[str] | None,
        players: int | None,
        max_decisions: int,
        render_mode: str | None,
        shaping: float,
        gauges: bool,
    ) -> None:
        super().__init__()
        self.game = rules.new_game(seats, players=players)
        self.encoding = encoding = encoding_of(rules)
        self.render_mode = render_mode
        self.metadata = {
            "name": "+".join([*rules.plugins, *rules.packs]),
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self._seats = self.game.seats if players is None else None
        self._players, self._shaping, self._encoder = players, shaping, Encoder(encoding, gauges)
        self._max_decisions = max_decisions
        self._seeds = meeplug.Random(self.game.seed)
        self.possible_agents = list(self._seats or rules.seats)
        self.action_spaces = {
            agent: spaces.Discrete(len(encoding.actions)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-BOUND, BOUND, (encoding.size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(encoding.actions),), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start the game that `new_game` gives for this seed. Later resets follow from it."""
        dealt = self._seeds.below(1 << 48) if seed is None else operator.index(seed)
        self.game = self.game.rules.new_game(self._seats, players=self._players, seed=dealt)
        self._seeds = meeplug.Random.derived("episodes", dealt)
        self._printed, self._worth = 0, self._worth_now()
        self.agents = list(self.game.seats)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._catch_up()

    def step(self, action: SupportsIndex | str | None) -> None:
        """Take an action by number or text. An illegal one raises, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game.apply(action if isinstance(action, str) else self.encoding.text(action))
        self._cumulative_rewards[self.agent_selection] = 0.0  # `last` has reported it
        self._catch_up()

    def _worth_now(self) -> dict[str, float]:
        seats = self.game.seats if self._shaping else ()
        return {seat: hooks.evaluate(self.game, seat) for seat in seats}

    def _catch_up(self) -> None:
        game = self.game
        self.rewards = {agent: reward(game, agent) for agent in self.agents}
        if self._shaping:
            before, self._worth = self._worth, self._worth_now()
            for agent in self.agents:
                self.rewards[agent] += self._shaping * (self._worth[agent] - before[agent])
        self.terminations = dict.fromkeys(self.agents, game.result is not None)
        self.truncations = dict.fromkeys(self.agents, is_cut_off(game, self._max_decisions))
        self.agent_selection = game.decision.seat if game.decision else self.agents[0]
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        mask = np.zeros(len(self.encoding.actions), np.int8)
        decision = None if is_cut_off(self.game, self._max_decisions) else self.game.decision
        if decision is not None and decision.seat == agent:
            mask.put(self.encoding.numbers(decision.actions), 1)
        if agent in self.possible_agents and agent not in self.game.seats:  # it sits this game out
            return {"observation": np.zeros(self.encoding.size, np.float32), "action_mask": mask}
        if agent not in self.game.seats:
            raise meeplug.QuestionError(meeplug.unknown("seat", agent, self.game.seats))
        return {"observation": self._encoder.observation(self.game, agent), "action_mask": mask}

    def render(self) -> str | None:
        """The public log: all of it as text, or in `human` mode its new lines, printed."""
        if self.render_mode != "human":
            return "\n".join(line.text for line in self.game.log())
        for line in self.game.log(self._printed):
            print(line.text)
            self._printed = line.index + 1
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants it beside `render`."""
