"""`meeplug replay`."""

import sys

import click

from meeplug import saves

from ._output import counted, json_option, plugins_muted, print_json, say
from ._selection import note_unused, plugins_option
from ._transcript import Transcript, summary


@click.command("replay")
@click.argument("file")
@click.option("--log", "with_log", is_flag=True, help="Print the transcript of the game too.")
@plugins_option
@json_option
def command(file: str, with_log: bool, plugins: tuple[str, ...], as_json: bool) -> None:
    """Play a save's actions again, under the rules installed now.

    Exits with 1, and says where, if they no longer give the same game.
    """
    with plugins_muted():
        replay = saves.replay(file, plugins=plugins)
        note_unused(replay.game, plugins)
    total = len(replay.actions)
    if as_json:
        facts = {"actions": total, "replayed": replay.replayed}
        print_json(summary(replay.game) | facts | {"divergence": replay.divergence or None})
    else:
        if with_log:
            Transcript(replay.game, replay.game.players).close()
        if replay.divergence:
            say(f"Replayed {replay.replayed:,} of {counted(total, 'action')}.")
            say(f"It diverges {replay.divergence}", fg="red")
        else:
            say(f"Replayed {counted(total, 'action')}: the game is the same.")
    sys.exit(1 if replay.divergence else 0)
