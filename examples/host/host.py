"""An engine with its own board, ids and turn order, which asks meeplug only what the rules say.

    python examples/host/host.py                        the base games
    python examples/host/host.py vh-swarms horned-rat   the same code, with their expansions

It has no rule of either expansion: Follow, Enshroud and the Rat's scoring all come from plugins.
"""

import sys
from dataclasses import dataclass, field
from typing import Any

import meeplug
from meeplug import Explanation, FigureKind, Rules, positions


@dataclass
class Piece:
    kind: str
    room: str


@dataclass
class Board:
    """All of the state is here. meeplug is shown it for each query, and keeps none of it."""

    rules: Rules
    players: list[str]
    pieces: dict[str, Piece]
    doors: dict[str, list[str]] | None = None  # None: the game's own map
    tokens: list[dict[str, Any]] = field(default_factory=list)
    moves: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # Without its expansion, a miniature stays in the box.
        kinds = self.rules.content(FigureKind)
        self.pieces = {name: piece for name, piece in self.pieces.items() if piece.kind in kinds}
        self.players = [player for player in self.players if player in self.rules.seats]

    def ask(self, hook: str, **arguments: Any) -> Explanation:
        position = {
            "seats": self.players,
            "areas": self.doors,
            "figures": [{"id": n, "kind": p.kind, "area": p.room} for n, p in self.pieces.items()],
            "tokens": self.tokens,
            "moves": self.moves,
        }
        return positions.ask(self.rules, position, hook, **arguments)

    def take_turn(self, name: str, route: list[str]) -> None:
        """Walk a piece along a route, a Move for each room, for as long as the rules allow."""
        piece = self.pieces[name]
        self.moves = {piece.kind: 0}  # a Hunter's kind is their seat
        for room in route:
            limit = self.ask("move_limit", figure=name)
            if limit.value is not None and self.moves[piece.kind] >= limit.value:
                print(f"{name} cannot go on to the {room}. {limit.decisive}")
                return
            followers = self.ask("followers", figure=name, origin=piece.room)
            piece.room = room
            self.moves[piece.kind] += 1
            print(f"{name} moves to the {room}.")
            for follower in followers.value:
                self.pieces[follower.id].room = room
                print(f"{follower.id} goes along. {followers.decisive}")

    def rank(self, region: str) -> list[str]:
        """The players with a share in a region's ruin, the greatest first."""
        shares = {}
        for player in self.players:
            share = self.ask("corruption_contribution", area=region, seat=player)
            print(f"{player} counts {share.value} in {region}. {share.decisive or ''}".strip())
            shares[player] = share.value
        return sorted(filter(shares.get, shares), key=lambda player: -shares[player])


def chase(rules: Rules) -> Board:
    board = Board(
        rules,
        players=["stephan", "magenta"],
        pieces={
            "M": Piece("magenta", "Crypt"),
            "S": Piece("stephan", "Crypt"),
            "Fog #1": Piece("mist", "Crypt"),
        },
        doors={"Crypt": ["Stairs"], "Stairs": ["Great Hall"], "Great Hall": []},
    )
    board.take_turn("S", ["Stairs", "Great Hall"])
    board.take_turn("M", ["Stairs", "Crypt"])
    return board


def ruin(rules: Rules) -> list[str]:
    rats = {f"rat {number}": Piece("clan-rat", "Kislev") for number in range(1, 7)}
    corruption = [
        {"kind": "corruption", "area": "Kislev", "owner": owner, "count": count}
        for owner, count in [("nurgle", 5), ("tzeentch", 4)]
    ]
    board = Board(rules, ["khorne", "nurgle", "tzeentch", "horned-rat"], rats, tokens=corruption)
    ranking = board.rank("Kislev")
    print(f"The ruin goes to {', then '.join(ranking)}.")
    return ranking


def main(names: list[str]) -> None:
    games = {p.id: p.manifest.game for p in meeplug.installed() if p.manifest}
    hunt = [name for name in names if games.get(meeplug.slug(name)) == "vampire-hunters"]
    chase(meeplug.load("vampire-hunters", hunt))
    print()
    ruin(meeplug.load("old-world", [name for name in names if name not in hunt]))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except meeplug.MeeplugError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
