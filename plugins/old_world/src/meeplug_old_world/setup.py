"""Setup, and the order of a round."""

from meeplug import Game, Phase, Rules, Set, hookimpl, kit, step

from . import hooks
from .battle import battle_phase
from .content import ChaosCard, OldWorldCard, OldWorldToken, Upgrade, numbers
from .corruption import corruption_step
from .dials import turn_dials
from .domination import domination_step
from .draw import draw_phase, fill_hand
from .endings import check_for_end
from .heroes import heroes_strike
from .playing import clear_cards
from .ruination import score_ruins
from .summoning import summoning_phase
from .track import reveal_card


@step
def deal_old_world_deck(game: Game) -> None:
    printed = game.content(OldWorldCard)
    game.create_cards([printed[name] for name in dict.fromkeys(hooks.old_world_cards(game))], "box")
    game.shuffle("box")
    for card in game.pile("box")[: hooks.old_world_deck_size(game)]:
        game.put(card, "old-world-deck")


@step
def deal_tokens(game: Game) -> None:
    kinds = game.content(OldWorldToken)
    tokens = game.random.shuffled(k for k in kinds for _ in range(hooks.starting_tokens(game, k)))
    # Shuffling the regions too leaves a random one empty if a pack gives too few tokens.
    dealt = dict(zip(game.random.shuffled(game.areas), tokens, strict=False))
    for area in game.areas:
        if area in dealt:
            game.add_tokens(dealt[area], area)


@step
def take_power(game: Game, seat: str) -> None:
    game.set_count(seat, "power", max(hooks.power_points(game, seat), 0))
    for kind, pile in ((Upgrade, "upgrades"), (ChaosCard, "deck")):
        game.create_cards([c for c in game.content(kind).values() if c.owner == seat], pile, seat)
    game.shuffle("deck", seat)


@step
def deal_hand(game: Game, seat: str) -> None:
    game.draw(seat, hooks.opening_hand(game, seat))


@hookimpl
def phases() -> list[Phase]:
    return [
        Phase("setup.powers", take_power),
        Phase("setup.old-world-deck", deal_old_world_deck),
        Phase("setup.tokens", deal_tokens),
        Phase("setup.hands", deal_hand),
        Phase("old-world", reveal_card, title="Old World phase"),
        Phase("draw", draw_phase, title="Draw phase"),
        Phase("draw.fill", fill_hand),
        Phase("summoning", summoning_phase, title="Summoning phase", horizon=True),
        Phase("battle", battle_phase, title="Battle phase", horizon=True),
        Phase("corruption", title="Corruption phase"),
        Phase("corruption.dominate", domination_step),
        Phase("corruption.place", corruption_step),
        Phase("end", title="End phase", horizon=True),
        Phase("end.clear-cards", clear_cards),
        Phase("end.heroes", heroes_strike),
        Phase("end.old-world"),  # the cards on the track answer its start
        Phase("end.score-ruins", score_ruins),
        Phase("end.dials", turn_dials),
        Phase("end.check", check_for_end),
    ]


@hookimpl(rule="Players")
def min_players(rules: Rules) -> Set:
    return Set(max(numbers(rules).fewest_players, 1))


@hookimpl
def selection_problems(rules: Rules) -> list[str]:
    problems = kit.idle(rules, "numbers", "ruination-card", "dial")
    return problems if rules.areas else ["the game needs at least one region"]
