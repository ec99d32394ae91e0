"""Which figure on the map an action such as `attack wolf in wood #2` is for."""

from collections import defaultdict
from collections.abc import Sequence

from meeplug import Action, Game


def figures_meant(game: Game, legal: Sequence[Action]) -> dict[Action, tuple[str, ...]]:
    """A rule numbers only the figures that it allows, so this is certain only if it allows all."""
    numbered = defaultdict[tuple[str, str, str], dict[Action, str]](dict)
    for action in legal:
        fields = {field.type: (name, field) for name, field in [*action.type.fields.items()][::-1]}
        if "figure" in fields and "nth" in fields and fields["nth"][1].values is None:
            name, field = fields["figure"]
            area = action.fields[field.at] if field.at else game.decision and game.decision.area
            if area:
                key = (action.type.text, action.fields[name], area)
                numbered[key][action] = action.fields[fields["nth"][0]]
    meant = {}
    for (_, kind, area), numbers in numbered.items():
        figures = [figure for figure in game.figures(area) if figure.kind == kind]
        firsts = {nth: figure for figure, nth in game.distinct(figures)}
        if len(firsts) > 1 and firsts.keys() == set(numbers.values()):
            for action, nth in numbers.items():
                alike = (each for each in figures if len(game.distinct([firsts[nth], each])) == 1)
                meant[action] = tuple(figure.id for figure in alike)
    return meant
