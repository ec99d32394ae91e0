"""`meeplug explain`."""

from typing import Any

import click

import meeplug
from meeplug import Game, QuestionError

from ._output import json_option, plugins_muted, print_json, say
from ._point import Point, point_arguments

Report = tuple[Any, list[str]]  # as JSON, and as lines of text


@click.command("explain")
@point_arguments
@click.argument("words", nargs=-1, metavar="[QUERY [NAME=VALUE]... | ACTION]")
@click.option("--log", "with_log", is_flag=True, help="List the log, with each line's index.")
@click.option(
    "--line",
    type=click.IntRange(0),
    metavar="INDEX",
    help="Explain that line of the log, or ask a query as things stood then.",
)
@click.option("--viewer", metavar="SEAT", help="Use only what this seat can see.")
@json_option
def command(
    point: Point,
    words: tuple[str, ...],
    with_log: bool,
    line: int | None,
    viewer: str | None,
    as_json: bool,
) -> None:
    """Show how a number came about, or why an action is refused.

    FILE is a save or a scenario. With nothing after it, the queries are listed.
    """
    with plugins_muted():
        game = point.game()
        if line is not None:
            game, words = (
                (game.at_line(line), words) if words else (game, ("line", f"index={line}"))
            )
        data, lines = _log(game) if with_log else _report(game, words, viewer)
    if as_json:
        print_json(data)
    else:
        say("\n".join(lines))


def _report(game: Game, words: tuple[str, ...], viewer: str | None) -> Report:
    game.view(viewer)  # refuses an unknown seat, whatever is asked
    if not words:
        return _queries(game)
    name, rest = meeplug.slug(words[0]).replace("-", "_"), words[1:]
    if name == "cost" and rest and "=" not in rest[0]:
        rest = (f"action={' '.join(rest)}",)
    if name in game.rules.questions or any("=" in word for word in rest):
        explanation = game.explain(words[0], viewer=viewer, **_arguments(rest))
        return explanation.to_json(), [str(explanation)]
    try:
        action = game.parse(" ".join(words))
    except meeplug.IllegalActionError as error:
        if " " in " ".join(words):
            raise
        problem = meeplug.unknown("question", words[0], game.rules.questions)
        raise QuestionError(f"{problem} (nor is it an action)") from error
    return _ruling(game, action, viewer)


def _log(game: Game) -> Report:
    told = [{"index": line.index, "text": line.text} for line in game.log(bookkeeping=True)]
    return told, [f"{line['index']:>5}  {line['text']}" for line in told]


def _arguments(pairs: tuple[str, ...]) -> dict[str, str]:
    arguments: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        name = meeplug.slug(name).replace("-", "_")
        if not equals or name in (*arguments, "viewer"):
            raise QuestionError(f"give each argument once, as NAME=VALUE; {pair!r} is not one")
        arguments[name] = value
    return arguments


def _queries(game: Game) -> Report:
    queries = dict(sorted(game.rules.questions.items()))
    forms = [" ".join([name, *(f"{a}=..." for a in args)]) for name, args in queries.items()]
    lines = ["After the file, give one of these queries:", *(f"  {form}" for form in forms)]
    if game.decision is not None:
        lines.append(f"Or give an action, to learn whether {game.decision.seat} may take it.")
    return queries, lines


def _ruling(game: Game, action: str, viewer: str | None) -> Report:
    refusals = game.why_not(action, viewer=viewer)
    cost = game.explain("cost", viewer=viewer, action=action) if game.decision else None
    lines = [f"'{action}' is {'refused' if refusals else 'legal'}."]
    lines += [f"  {refusal}" for refusal in refusals]
    if cost is not None and (cost.base or cost.answers):
        lines.append(str(cost))
    data = {
        "action": action,
        "legal": not refusals,
        "refusals": [refusal.to_json() for refusal in refusals],
        "cost": cost and cost.to_json(),
    }
    return data, lines
