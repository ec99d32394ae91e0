"""Perfect recall: what each seat has seen and done, as a digest of fixed length."""

import hashlib
import json
from collections.abc import Mapping

from attrs import evolve, frozen

from meeplug import Game


def view_text(game: Game, seat: str | None) -> str:
    return json.dumps(game.view(seat), separators=(",", ":"))


@frozen
class Recall:
    """The seats' memories at the point where `game` stands.

    It is brought up to date on demand, by replay, so that a search's playouts do not pay for it.
    """

    game: Game
    own: Mapping[str | None, str]  # by seat: its earlier information states and actions
    log: str = ""  # the public log, up to the line `next_line`
    next_line: int = 0

    @classmethod
    def starting(cls, game: Game) -> Recall:
        return cls(game.copy(), {})._listening()

    def text(self, seat: str | None) -> str:
        """The information state of a seat, or of a spectator."""
        return f"{_digest(self.log, self.own.get(seat, ''))} {view_text(self.game, seat)}"

    def caught_up(self, game: Game) -> Recall:
        recall = self
        for action in game.history[len(self.game.history) :]:
            later = recall.game.copy()
            assert later.decision is not None
            seat = later.decision.seat
            own = {**recall.own, seat: _digest(recall.text(seat), action)}
            later.apply(action)
            recall = evolve(recall, game=later, own=own)._listening()
        return recall

    def after_redeal(self, game: Game, seat: str) -> Recall:
        """What the others remember was of cards that they no longer hold, so it goes."""
        return evolve(self, game=game.copy(), own={seat: self.own.get(seat, "")})

    def _listening(self) -> Recall:
        lines = self.game.log(self.next_line)
        if not lines:
            return self
        log = _digest(self.log, *(line.text for line in lines))
        return evolve(self, log=log, next_line=lines[-1].index + 1)

    def __deepcopy__(self, memo: object) -> Recall:
        return self


def _digest(*texts: str) -> str:
    return hashlib.blake2b("\n".join(texts).encode(), digest_size=16).hexdigest()
