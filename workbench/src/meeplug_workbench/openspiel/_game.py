"""The game, its states and its observer, as OpenSpiel wants them."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pyspiel

import meeplug

from .._encoder import Encoder
from .._encoding import MAX_DECISIONS, Encoding, checked_limit, encoding_of, is_cut_off, reward
from ._recall import Recall, view_text

# OpenSpiel cannot serialise a Python game that samples its own chance, so chance nodes deal the
# seed, a byte at a time, and every later shuffle and die derives from it.
SEED_BYTES = 4
_OUTCOMES = [(byte, 1 / 256) for byte in range(256)]
_DEFAULTS = {
    "base": "",
    "expansions": "",
    "options": "",
    "seats": "",
    "players": 0,
    "max_decisions": MAX_DECISIONS,
}
GAME_TYPE = pyspiel.GameType(
    short_name="meeplug",
    long_name="A meeplug game with its expansions",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.GENERAL_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=100,
    min_num_players=1,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
    default_loadable=False,
)


class MeeplugGame(pyspiel.Game):  # type: ignore[misc]
    """One selection. Player `n` has the seat `state.game.seats[n]`."""

    def __init__(self, params: Mapping[str, Any]) -> None:
        params = _storable(_DEFAULTS | dict(params))
        self._params = params
        rules = meeplug.load(params["base"], _items(params["expansions"]), _options(params))
        self.encoding = encoding_of(rules)
        self.max_decisions = checked_limit(params["max_decisions"])
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.encoding.actions),
            max_chance_outcomes=len(_OUTCOMES),
            num_players=len(self.deal(0).seats),
            min_utility=-1.0,
            max_utility=1.0,
            max_game_length=self.max_decisions,
        )
        super().__init__(GAME_TYPE, info, params)

    def deal(self, seed: int) -> meeplug.Game:
        seats, players = _items(self._params["seats"]), self._params["players"]
        return self.encoding.rules.new_game(seats or None, players=players or None, seed=seed)

    def new_initial_state(self) -> MeeplugState:
        return MeeplugState(self)

    def max_chance_nodes_in_history(self) -> int:
        return SEED_BYTES

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        """None for a type of observation that we lack, as OpenSpiel expects."""
        if isinstance(iig_obs_type, dict):  # with no type, OpenSpiel passes the parameters first
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        public = kind.private_info == pyspiel.PrivateInfoType.NONE
        if params:
            raise ValueError("meeplug observes as one player or as a spectator, with no parameters")
        if private and not (kind.public_info or kind.perfect_recall):
            return _Secrets()
        if not kind.public_info or not (private or public):
            return None
        return _Observer(self.encoding, private, kind.perfect_recall)

    def __reduce__(self) -> tuple[Any, ...]:
        return MeeplugGame, (self._params,)


def _storable(params: dict[str, Any]) -> dict[str, Any]:
    """The parameters, spelt so that they survive in a game string, where , = ( ) are syntax."""
    if not params["base"]:
        games = [p.id for p in meeplug.installed() if p.manifest and p.manifest.game is None]
        raise meeplug.SelectionError(f"the parameter base must name a game: {', '.join(games)}")
    params["options"] = params["options"].replace("=", ":")
    for name in ("expansions", "options", "seats"):
        params[name] = "+".join(_items(params[name]))
    for name, value in params.items():
        if re.search("[,=()\n]", str(value)):
            raise meeplug.SelectionError(
                f"{name}: OpenSpiel cannot store any of , = ( ) in {value!r}; rename that file"
            )
    return params


def _selection(rules: meeplug.Rules) -> object:
    return [*rules.plugins, *rules.packs], rules.options, rules.all_actions


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.split("[+,;]", text) if item.strip()]


def _options(params: Mapping[str, Any]) -> dict[str, str]:
    options: dict[str, str] = {}
    for pair in _items(params["options"]):
        key, colon, value = pair.partition(":")
        if not colon or meeplug.slug(key) in options:
            raise meeplug.SelectionError(f"options takes each KEY:VALUE once, so not {pair!r}")
        options[meeplug.slug(key)] = value
    return options


class MeeplugState(pyspiel.State):  # type: ignore[misc]
    """`game` is the `meeplug.Game`, or None while the seed is still being dealt."""

    def __init__(self, selection: MeeplugGame) -> None:
        super().__init__(selection)
        self.game: meeplug.Game | None = None
        self._seed = b""
        self._recall: Recall | None = None

    def current_player(self) -> int:
        game = self.game
        if game is None:
            return int(pyspiel.PlayerId.CHANCE)
        if game.decision is None or is_cut_off(game, self.get_game().max_decisions):
            return int(pyspiel.PlayerId.TERMINAL)
        return game.seats.index(game.decision.seat)

    def is_terminal(self) -> bool:
        return self.current_player() == int(pyspiel.PlayerId.TERMINAL)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(_OUTCOMES) if self.game is None else []

    def _legal_actions(self, player: int) -> list[int]:
        assert self.game is not None
        return self._encoding.legal(self.game, self.game.seats[player])

    def _apply_action(self, action: int) -> None:
        if self.is_terminal():
            raise meeplug.IllegalActionError("The game is over.")
        if self.game is not None:
            self.game.apply(self._encoding.text(action))
            return
        if not 0 <= action < len(_OUTCOMES):
            raise meeplug.IllegalActionError(f"a chance outcome is from 0 to 255, not {action}")
        seed = self._seed + bytes([action])
        if len(seed) == SEED_BYTES:
            self.stand_at(self.get_game().deal(int.from_bytes(seed)))
        self._seed = seed

    def stand_at(self, game: meeplug.Game) -> None:
        """Go on from a copy of a game of this selection, such as a save, in place of a deal."""
        wanted = {*map(meeplug.slug, _items(self.get_game().get_parameters()["seats"]))}
        is_seated = len(game.seats) == self.num_players() and wanted.issubset(game.seats)
        if not is_seated or _selection(game.rules) != _selection(self._encoding.rules):
            raise meeplug.SelectionError(f"{game} was not set up as {self.get_game()} is")
        self.game = game.copy()
        self._recall = Recall.starting(game)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == int(pyspiel.PlayerId.CHANCE):
            return f"seed byte {action}"
        return str(self._encoding.text(action))

    def returns(self) -> list[float]:
        if self.game is None:
            return [0.0] * int(self.num_players())
        return [reward(self.game, seat) for seat in self.game.seats]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> MeeplugState:
        """A state that the player cannot tell from this one: hidden cards and dice are new."""
        twin: MeeplugState = self.clone()
        if self.game is not None:
            seat = self.game.seats[player]
            twin.game = self.game.redeal(seat, int(sampler() * (1 << 48)))
            twin._recall = self.recall().after_redeal(twin.game, seat)
        return twin

    def recall(self) -> Recall:
        assert self.game is not None
        assert self._recall is not None
        self._recall = self._recall.caught_up(self.game)
        return self._recall

    @property
    def _encoding(self) -> Encoding:
        encoding: Encoding = self.get_game().encoding
        return encoding

    def __str__(self) -> str:
        if self.game is None:
            return f"seed bytes {list(self._seed)}"
        return "\n".join([f"seed {self.game.seed}", *self.game.history])

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self.get_game(), self.serialize())


def _restored(selection: MeeplugGame, text: str) -> Any:
    return selection.deserialize_state(text)


class _Observer:
    """A player's view or a spectator's. With perfect recall there is text, but no tensor."""

    def __init__(self, encoding: Encoding, private: bool, perfect_recall: bool) -> None:
        self._encoder, self._private = Encoder(encoding, gauges=True), private
        self.tensor = None if perfect_recall else np.zeros(encoding.size, np.float32)
        self.dict = {} if self.tensor is None else encoding.blocks(self.tensor)

    def set_from(self, state: MeeplugState, player: int) -> None:
        if self.tensor is None:
            return
        if state.game is None:
            self.tensor.fill(0)
        else:
            seat = state.game.seats[player] if self._private else None
            self.tensor[:] = self._encoder.observation(state.game, seat)

    def string_from(self, state: MeeplugState, player: int) -> str:
        if state.game is None:
            return "dealing"
        seat = state.game.seats[player] if self._private else None
        return state.recall().text(seat) if self.tensor is None else view_text(state.game, seat)


class _Secrets:
    """The parts of a player's view that differ from a spectator's, as text alone."""

    def __init__(self) -> None:
        self.tensor, self.dict = None, dict[str, Any]()

    def set_from(self, state: MeeplugState, player: int) -> None:
        """There is no tensor to fill."""

    def string_from(self, state: MeeplugState, player: int) -> str:
        if state.game is None:
            return ""
        own, public = state.game.view(state.game.seats[player]), state.game.view(None)
        return json.dumps(_beyond(own, public), separators=(",", ":"))


def _beyond(own: Any, public: Any) -> Any:
    if not (isinstance(own, dict) and isinstance(public, dict)):
        return own
    return {k: _beyond(v, public.get(k)) for k, v in own.items() if v != public.get(k)}
