"""`meeplug schema`."""

from typing import Any

import click

import meeplug
from meeplug import packs, scenarios

from ._output import plugins_muted, print_json
from ._selection import Selection, selection_arguments

_SCHEMAS = {"pack": packs.schema, "scenario": scenarios.schema}


@click.command("schema")
@selection_arguments
@click.option(
    "--for",
    "kind",
    type=click.Choice(list(_SCHEMAS)),
    help="The kind of file. By default the schema accepts either.",
)
def command(selection: Selection, kind: str | None) -> None:
    """Print a JSON Schema, with which an editor completes and checks packs and scenarios.

    Save it as schema.json, and begin each TOML file with the line `#:schema ./schema.json`.
    """
    with plugins_muted():
        rules = selection.load()
        made = _SCHEMAS[kind](rules) if kind else _either(rules)
    print_json(made)


def _either(rules: meeplug.Rules) -> dict[str, Any]:
    """The two have no key in common at the top, so a file with a pack's section is a pack."""
    pack, scenario = packs.schema(rules), scenarios.schema(rules)
    return {
        "$schema": pack["$schema"],
        "title": f"A meeplug pack or scenario for {' + '.join(rules.plugins)}",
        "type": "object",
        "properties": pack["properties"] | scenario["properties"],
        "additionalProperties": False,
        "if": {"anyOf": [{"required": [section]} for section in pack["properties"]]},
        "then": {"propertyNames": {"enum": list(pack["properties"])}},
        "else": {"required": scenario["required"]},
        "definitions": pack["definitions"] | scenario["definitions"],
    }
