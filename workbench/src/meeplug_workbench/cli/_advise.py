"""`meeplug advise`."""

import attrs
import click

from .._bots import advice
from ._output import counted, json_option, plugins_muted, print_json, say
from ._point import Point, point_arguments


@click.command("advise")
@point_arguments
@click.option(
    "--top",
    type=click.IntRange(1, advice.MOST),
    default=3,
    show_default=True,
    help="How many actions to give.",
)
@json_option
def command(point: Point, top: int, as_json: bool) -> None:
    """Give the best few actions, with reasons, from what the seat to act can see.

    FILE is a save, a position in JSON, or a scenario.
    """
    with plugins_muted():
        game = point.game()
        found = advice.advise(game, top)
    if as_json:
        print_json(attrs.asdict(found))
        return
    seat = game.rules.title(found.seat, "seat")
    say(f"{seat} has {counted(found.legal, 'legal action')} in round {game.round}.")
    for place, each in enumerate(found.actions, 1):
        notes = [each.hint, f"{each.behind:g} behind the best" if each.behind > 0 else ""]
        said = "; ".join(filter(None, notes))
        say(f"\n{place}. {each.text}" + (f"  ({said})" if said else ""), bold=True)
        for reason in each.reasons:
            say(f"   {reason}")
    say(f"\nThis is a bot's estimate, from {found.deals} deals of all that {seat} cannot see.")
