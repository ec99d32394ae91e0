"""What the service really answers, against what its OpenRPC document says."""

import base64
import contextlib
import json
from pathlib import Path

import jsonschema
import pytest

from meeplug import Random
from meeplug_workbench import _service
from meeplug_workbench.service import Service

DOCUMENT = Service().call("rpc.discover")
METHODS = {method["name"]: method for method in DOCUMENT["methods"]}
SELECTIONS = [
    {"game": "old-world", "expansions": ["horned-rat"], "options": {"cards": "morrslieb"}},
    {"game": "vampire-hunters", "expansions": ["vh-swarms"]},
    {"game": "market-town"},
]


def closed(schema):
    """So that a key that the document leaves out is a failure too."""
    if isinstance(schema, list):
        return list(map(closed, schema))
    if not isinstance(schema, dict):
        return schema
    shut = {"additionalProperties": False} if "properties" in schema and "title" in schema else {}
    return shut | {key: closed(value) for key, value in schema.items()}


COMPONENTS = {"components": {"schemas": closed(DOCUMENT["components"]["schemas"])}}


def validate(value, schema):
    jsonschema.Draft7Validator({"allOf": [schema]} | COMPONENTS).validate(value)


class Checked:
    """Validates each call and its result or error, and notes which there have been."""

    def __init__(self, folder):
        links = _service.Links(folder, "http://127.0.0.1/")
        self.store = _service.Store(_service.Folder(folder), links=links)
        self.answered, self.refused = set(), set()

    def __call__(self, method, **params):
        described = METHODS[method]
        try:
            result = json.loads(_service.call(self.store, method, params))
        except _service.FaultError as error:
            data = error.to_json()["data"]
            assert {"$ref": f"#/components/errors/{data['kind']}"} in described["errors"], method
            validate(data, {"$ref": "#/components/schemas/ErrorData"})
            self.refused.add(data["kind"])
            raise
        for param in (each for each in described["params"] if each["name"] in params):
            validate(params[param["name"]], param["schema"])
        validate(result, described["result"]["schema"])
        self.answered.add(method)
        return result


@pytest.fixture
def call(tmp_path):
    return Checked(tmp_path)


def look_around(call, id, seat):
    view = call("game.view", id=id, seat=seat)
    for gauge in [g for g in (*view["gauges"], *view["signs"]) if g["hook"]][::12]:
        call("game.explain", id=id, hook=gauge["hook"], arguments=gauge["arguments"])
    for area, there in [(name, area) for name, area in view["areas"].items() if area["figures"]][
        :1
    ]:
        call("game.gauges", id=id, piece=there["figures"][0]["id"])
        call("game.attempts", id=id, sort="figure", name=there["figures"][0]["kind"], area=area)
    call("game.prompt", id=id)


HECKLER = Path(__file__).parents[1] / "service" / "heckler.py"


def test_every_result_is_as_described(call):
    for selection in SELECTIONS:
        status, chance = call("game.new", **selection, seed=2), Random(2)
        id = status["id"]
        call("game.rules", id=id)
        while not status["over"]:
            look_around(call, id, status["to_act"])
            action = chance.choice(call("game.actions", id=id))["text"]
            call("game.why_not", id=id, action="pass")
            status = call("game.apply", id=id, action=action)
            if status["decisions"] < 50:
                position = call("game.position", id=id, seat=status["to_act"])
            status = call("game.autoplay", id=id, decisions=30, bot="random")
        call("game.view", id=id)
        call("game.board", id=id)
        for line in call("game.log", id=id, bookkeeping=True)[-3:]:
            call("game.explain", id=id, hook="line", arguments={"index": line["index"]})
        call("game.position", id=id)
    call("position.advise", position=position)
    id = call("position.start", position=position)["id"]
    call("game.advise", id=id)
    call("game.autoplay", id=id, decisions=3, bot="random")
    call("game.preview_undo", id=id)
    call("game.note", id=id, text="Hm.")
    token = call("game.invite", id=id)["tokens"][position["to-act"]]
    guest = call.store.links.guest(token)
    proposal = json.loads(_service.call(call.store, "game.undo", {"id": id, "actions": 3}, guest))
    assert proposal["proposal"] == call("game.status", id=id)["proposal"] is not None
    call("game.consent", id=id, agree=False)
    call("game.undo", id=id)
    call("game.redo", id=id)
    call("game.seat", id=id, seat=position["to-act"], bot="random")
    call("game.load", save=call("game.save", id=id))
    call("game.open", data=base64.b64encode(call("game.save", id=id).encode()).decode())
    call("game.unpin", id=id, note=call("game.notes", id=id)[0])
    call("game.close", id=id)
    call("pack.needs", pack={"text": call("pack.write", game="old-world")})
    id = call("game.new", game="old-world")["id"]
    call("game.picture", id=id, name=call("game.art", id=id)["names"][0])
    call("game.render", id=id, format="svg")
    kept = call("position.keep", game="old-world", position={})
    call("position.change", kept=kept, changes={"figures": [{"kind": "leper", "area": "kislev"}]})
    found = call(
        "position.query",
        kept=kept,
        hook="domination",
        arguments={"area": "kislev", "seat": "nurgle"},
    )
    assert found["value"] == 1
    call("rules.describe", game="old-world")
    call("pack.read", name="a.toml", data=base64.b64encode(b"[pack]").decode())
    call("link.code", link="http://127.0.0.1/")
    asked = {"hook": "reach", "arguments": {"seat": "khorne"}}
    call(
        "position.ask",
        game="old-world",
        position={"seats": ["khorne", "nurgle", "slaanesh"]},
        **asked,
    )
    call.store.offers = _service.Offers([HECKLER.parents[3] / "core/tests/hill", HECKLER])
    id = call("game.new", game="hill", expansions=["heckler"], seats=["red", "blue"], seed=1)["id"]
    found = call("game.interruptions", id=id, seat="red")
    action = found["actions"][0]["text"]
    call("game.interrupt", id=id, seat="red", action=action, since=found["since"])
    call("game.hold", id=id, seat="red", moments=["action"])
    for method in ("game.list", "game.count", "plugins.list", "link.holder", "rpc.discover"):
        call(method)
    assert call.answered == METHODS.keys()


def test_every_error_is_among_its_methods(call):
    id = call("game.new", game="old-world", seed=1)["id"]
    right = {"id": id, "game": "old-world", "action": "nonsense", "hook": "threat", "position": {}}
    right |= {"sort": "area", "name": "kislev", "piece": "x", "text": "Hm.", "agree": True}
    right |= {"save": "{}", "data": "", "link": "x", "seat": "khorne", "moments": ["x"]}
    wrong = [
        {},
        {"id": "x"},
        {"game": "x"},
        {"seat": "x"},
        {"at": 9},
        {"line": 10**6},
        {"since": 9},
    ]
    wrong += [{"revision": 9}, {"bot": "x"}, {"bots": {"x": "x"}}, {"packs": [{"text": "["}]}]
    wrong += [{"renew": ["x"]}, {"name": "x"}, {"id": 5}, {"data": "AAECAwQFBgc="}]
    wrong += [{"hook": "cost", "arguments": {"action": "nonsense"}}]
    named = {"game": "old-world"}
    wrong += [{"position": named | more} for more in ({}, {"phase": "x"}, {"options": {"x": 1}})]
    for name in METHODS.keys() - {"game.close", "rpc.discover", "plugins.list"}:
        takes = {param.get("x-also", param["name"]) for param in METHODS[name]["params"]}
        for change in (each for each in wrong if each.keys() <= takes):
            with contextlib.suppress(_service.FaultError):
                call(
                    name, **{key: value for key, value in (right | change).items() if key in takes}
                )
    assert len(call.refused) == 9


def test_required_parameters_come_first_and_each_schema_is_draft_7():
    for method in METHODS.values():
        required = [param["required"] for param in method["params"]]
        assert required == sorted(required, reverse=True)
    for schema in DOCUMENT["components"]["schemas"].values():
        jsonschema.Draft7Validator.check_schema(schema)
    assert "prefixItems" not in json.dumps(DOCUMENT)


def test_a_wrong_result_would_be_noticed(call):
    view = call("game.view", id=call("game.new", game="old-world")["id"])
    view["areas"]["norsca"]["weather"] = "fair"
    with pytest.raises(jsonschema.ValidationError, match="weather"):
        validate(view, METHODS["game.view"]["result"]["schema"])
    position = {"set": {"areas.kislev.figures.leper": 2}}
    asked = {"hook": "domination", "args": {"area": "kislev", "seat": "nurgle"}}
    explanation = call("position.ask", game="old-world", position=position, **asked)
    first = explanation["parts"][0]
    first["parts"] = [first | {"role": "other"}]
    with pytest.raises(jsonschema.ValidationError, match="other"):
        validate(explanation, METHODS["position.ask"]["result"]["schema"])
