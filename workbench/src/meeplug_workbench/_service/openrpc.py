"""The operations as an OpenRPC document."""

from __future__ import annotations

import inspect
from typing import Any

import msgspec

import meeplug

from .faults import Fault
from .operations import OPERATIONS, operation

_REFERENCE = "#/components/schemas/{name}"


@operation("rpc.discover")
def discover() -> dict[str, Any]:
    """This description of the methods, in OpenRPC."""
    types = [kind for each in OPERATIONS.values() for kind in (each.params, each.result)]
    found, schemas = msgspec.json.schema_components(types, ref_template=_REFERENCE)
    methods = [
        {
            "name": name,
            "summary": inspect.getdoc(each.function),
            "params": _params(schemas.pop(each.params.__name__)),
            "result": {"name": "result", "schema": result},
        }
        for (name, each), result in zip(OPERATIONS.items(), found[1::2], strict=True)
    ]
    errors = {fault.kind: {"code": fault.code, "message": fault.meaning} for fault in Fault}
    return {
        "openrpc": "1.3.2",
        "info": {"title": "meeplug", "version": meeplug.__version__},
        "methods": sorted(methods, key=lambda method: str(method["name"])),
        "components": {"schemas": schemas, "errors": errors},
    }


def _params(schema: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "description": part.pop("description"),
            "required": name in schema["required"],
            "schema": part,
        }
        for name, part in schema["properties"].items()
    ]
