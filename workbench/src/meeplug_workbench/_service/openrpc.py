"""The operations as an OpenRPC document."""

import inspect
from typing import Any

import msgspec
from msgspec import UNSET, UnsetType

import meeplug

from .faults import Fault
from .operations import ALIASES, OPERATIONS, Operation, operation, required_first
from .read_operations import Refusal

Schema = dict[str, Any]
_REFERENCE = "#/components/schemas/{name}"
_DATA: dict[Fault, list[Any]] = {  # the fields of an error's `data`
    Fault.ILLEGAL_ACTION: [("refusals", list[Refusal])],
    Fault.STALE: [("revision", int)],
    Fault.PLUGIN_FAILED: [("plugin", str | UnsetType, UNSET), ("hook", str | UnsetType, UNSET)],
}


def _data_of(fault: Fault) -> type[msgspec.Struct]:
    fields = _DATA.get(fault, [])
    name, about = fault.name.title().replace("_", "") + "Data", {"__doc__": fault.meaning}
    return msgspec.defstruct(name, fields, tag_field="kind", tag=fault.kind, namespace=about)


@operation("rpc.discover")
def discover() -> dict[str, Any]:
    """This description of the methods, in OpenRPC."""
    operations = dict(sorted(OPERATIONS.items()))
    types = [kind for each in operations.values() for kind in (each.params, each.result)]
    types += map(_data_of, Fault)
    found, schemas = msgspec.json.schema_components(types, ref_template=_REFERENCE)
    methods = [
        _method(name, each, schemas.pop(found[2 * n]["$ref"].rpartition("/")[2]), found[2 * n + 1])
        for n, (name, each) in enumerate(operations.items())
    ]
    schemas["ErrorData"] = {"description": "An error's `data`.", "oneOf": found[-len(Fault) :]}
    for name, schema in schemas.items():
        if "properties" in schema and name != "Pack":  # a result has every field, default or not
            given = [key for key, part in schema["properties"].items() if "default" in part]
            schema["required"] = [*schema["required"], *given]
    hoisted: dict[str, Schema] = {}
    methods, schemas = _draft_7([methods, schemas], hoisted, set(schemas))
    errors = {
        f.kind: {"code": f.code, "message": f.meaning, "data": {"kind": f.kind}} for f in Fault
    }
    return {
        "openrpc": "1.3.2",
        "info": {"title": "meeplug", "version": meeplug.__version__},
        "methods": methods,
        "components": {
            "schemas": {name: _digestible(name, s) for name, s in (schemas | hoisted).items()},
            "errors": errors,
        },
    }


def _method(name: str, each: Operation, params: Schema, result: Schema) -> Schema:
    return {
        "name": name,
        "summary": inspect.getdoc(each.function),
        "params": [
            {
                "name": ALIASES.get(key, key),
                "description": params["properties"][key].pop("description"),
                "required": key in params["required"],
                "schema": params["properties"][key],
            }
            | ({"x-also": key} if key in ALIASES else {})
            for key in required_first(each.params)
        ],
        "result": {"name": "result", "schema": result},
        "errors": [{"$ref": f"#/components/errors/{fault.kind}"} for fault in each.faults],
    }


def _digestible(name: str, schema: Schema) -> Schema:
    """The same schema, in a form that OpenRPC's own tools can turn into TypeScript.

    They do not quote a key with a hyphen, and never finish with a list of the schema itself.
    """
    for key, part in list(schema.get("properties", {}).items()):
        if "-" in key:
            schema.setdefault("patternProperties", {})[f"^{key}$"] = schema["properties"].pop(key)
        elif part.get("items") == {"$ref": _REFERENCE.format(name=name)}:
            schema.setdefault("dependencies", {})[key] = {"properties": {key: part}}
            schema["properties"][key] = {"type": "array", "items": {"type": "object"}}
    return schema


def _draft_7(value: Any, hoisted: dict[str, Schema], named: set[str]) -> Any:
    """OpenRPC's dialect of JSON Schema. A titled schema that stands inline becomes a component."""
    if isinstance(value, list):
        return [_draft_7(item, hoisted, named) for item in value]
    if not isinstance(value, dict):
        return value
    schema = {key: _draft_7(item, hoisted, named) for key, item in value.items()}
    if "prefixItems" in schema:
        schema |= {"additionalItems": False, "items": schema.pop("prefixItems")}
    if isinstance(title := schema.get("title"), str) and title not in named:
        hoisted.setdefault(title, schema)
        return {"$ref": _REFERENCE.format(name=title)}
    return schema
