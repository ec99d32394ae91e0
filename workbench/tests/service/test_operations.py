import json
import re
from pathlib import Path

import pytest

import meeplug
from meeplug_workbench._service import Fault, FaultError, store
from meeplug_workbench._service.operations import OPERATIONS

SEATS = ["khorne", "nurgle", "tzeentch"]
NEW = {"game": "old-world", "seats": SEATS, "seed": 7}


def fresh():
    return meeplug.load("old-world").new_game(SEATS, seed=7)


def digest(call, id):
    return meeplug.loads(call("game.save", id=id)).digest


def test_plugins_are_listed_with_their_options(call):
    listed = {plugin["id"]: plugin for plugin in call("plugins.list")}
    assert list(listed) == [found.id for found in meeplug.installed()]
    assert listed["vampire-hunters"]["options"][0]["content"] == "hunt"


def test_a_game_played_by_calls_is_the_game_that_the_library_plays(call):
    game, status = fresh(), call("game.new", **NEW)
    id = status["id"]
    for _ in range(30):
        seat, actions = status["to_act"], call("game.actions", id=id)
        assert call("game.view", id=id, seat=seat) == game.view(game.decision.seat)
        assert [(a["text"], a["fields"]) for a in actions] == [
            (action, action.fields) for action in game.decision.actions
        ]
        status = call("game.apply", id=id, action=actions[0]["text"], revision=status["revision"])
        game.apply(actions[0]["text"])
    assert digest(call, id) == game.digest
    assert [line["text"] for line in call("game.log", id=id, start=9)] == [
        line.text for line in game.log(9)
    ]
    assert call("game.view", id=id, at=4) == game.at(4).view()


@pytest.mark.parametrize("game", ["old-world", "vampire-hunters"])
def test_a_save_goes_on_as_its_game_does(call, game):
    id = call("game.new", game=game, seed=1)["id"]
    call("game.autoplay", id=id, bot="random", decisions=15)
    twin = call("game.load", save=call("game.save", id=id))["id"]
    for each in (id, twin):
        assert call("game.autoplay", id=each, bot="random", decisions=10_000)["over"]
    assert digest(call, id) == digest(call, twin)
    assert call("game.actions", id=id) == []


def test_bots_stop_for_a_person_and_undo_takes_back_their_replies(call):
    id = call("game.new", **NEW, bots={"Khorne": "random", "tzeentch": "random"})["id"]
    before = call("game.autoplay", id=id, decisions=99)
    assert before["to_act"] == "nurgle"
    with pytest.raises(FaultError, match="nothing to undo"):
        call("game.undo", id=id)
    later = before
    while later["decisions"] <= before["decisions"] + 1:  # until a bot has replied
        before = later
        call("game.apply", id=id, action=call("game.actions", id=id)[0]["text"])
        later = call("game.autoplay", id=id, decisions=99)
    assert call("game.undo", id=id) == before | {"revision": later["revision"] + 1, "redo": [None]}
    call("game.autoplay", id=id, bot="random", decisions=3)
    assert call("game.undo", id=id, actions=2)["decisions"] == before["decisions"] + 1


def test_an_explanation_and_a_refusal_are_the_librarys(call):
    id, game = call("game.new", **NEW)["id"], fresh()
    asked = {"area": "kislev", "seat": "khorne"}
    answer = call("game.explain", id=id, hook="corruption_contribution", arguments=asked)
    assert answer == game.explain("corruption_contribution", **asked).to_json()
    refusals = call("game.why_not", id=id, action="summon leper to atlantis")
    assert "unknown area 'atlantis'" in refusals[0]["sentence"]
    assert call("game.why_not", id=id, action=str(game.decision.actions[0])) == []


def test_a_position_is_ruled_on_without_a_game(call):
    position = {"set": {"areas.kislev.corruption.nurgle": 4}}
    asked = {"hook": "corruption_contribution", "arguments": {"area": "kislev", "seat": "nurgle"}}
    assert call("position.ask", game="old-world", position=position, **asked)["value"] == 4
    assert call("game.list") == []


def test_a_pack_is_sent_as_text(call):
    packs = [{"name": "mine.toml", "text": '[patch.area.kislev]\ntitle = "Far Kislev"'}]
    rules = call("game.rules", id=call("game.new", **NEW, packs=packs)["id"])
    assert "Far Kislev" in [area["title"] for area in rules["areas"]]
    assert rules == call("rules.describe", game="old-world", packs=packs)


@pytest.mark.parametrize("suffix", [".py", ".toml", ""])
def test_no_request_reads_or_runs_a_path(call, tmp_path, suffix):
    trace, path = tmp_path / "ran", tmp_path / f"plugin{suffix}"
    file = path if suffix else path / "__init__.py"
    file.parent.mkdir(exist_ok=True)
    file.write_text(f"open({str(trace)!r}, 'w')")
    for selection in ({"game": str(path)}, {"game": "old-world", "expansions": [str(path)]}):
        with pytest.raises(FaultError, match="is a path"):
            call("rules.describe", **selection)
    save = json.loads(meeplug.dumps(fresh()))
    save["plugins"].append({"id": str(path), "version": "1"})
    with pytest.raises(FaultError, match="install that"):
        call("game.load", save=json.dumps(save))
    assert not trace.exists()


@pytest.mark.parametrize(
    ("method", "params", "kind", "words"),
    [
        ("game.nwe", {}, "method-not-found", "did you mean 'game.new'"),
        ("game.new", {}, "invalid-params", "missing required field `game`"),
        ("game.new", NEW | {"sead": 1}, "invalid-params", "did you mean 'seed'"),
        ("game.new", NEW | {"seed": True}, "invalid-params", "`$.seed`"),
        ("game.new", {"game": "old-wrold"}, "bad-selection", "did you mean 'old-world'"),
        ("game.new", NEW | {"bots": {"slaanesh": "random"}}, "bad-selection", "unknown seat"),
        ("game.new", NEW | {"bots": {"khorne": "clever"}}, "bad-selection", "unknown bot"),
        ("game.new", NEW | {"packs": [{"text": "[add"}]}, "bad-pack", "pack.toml"),
        ("game.load", {"save": "{}"}, "bad-save", "not a meeplug save"),
        ("game.status", {"id": "nothing"}, "unknown-id", "unknown game id"),
        ("game.apply", {"id": ..., "action": "fly"}, "illegal-action", "unknown action 'fly'"),
        ("game.apply", {"id": ..., "action": "pass", "revision": 5}, "stale", "has changed"),
        ("game.view", {"id": ..., "at": 3}, "bad-question", "no point 3"),
        ("game.undo", {"id": ..., "actions": 3}, "bad-question", "cannot undo 3"),
        ("game.explain", {"id": ..., "hook": "luck"}, "bad-question", "unknown question"),
        (
            "position.ask",
            {"game": "old-world", "position": {"figure": []}, "hook": "move_limit"},
            "bad-position",
            "did you mean 'figures'",
        ),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, method, params, kind, words):
    status = call("game.new", **NEW)
    params = {key: status["id"] if value is ... else value for key, value in params.items()}
    with pytest.raises(FaultError, match=re.escape(words)) as raised:
        call(method, **params)
    assert raised.value.to_json()["data"]["kind"] == kind
    assert [listed["status"] for listed in call("game.list")] == [status]
    assert digest(call, status["id"]) == fresh().digest


def test_closing_a_game_makes_room_under_the_limit(call, monkeypatch):
    monkeypatch.setattr(store, "MAX_GAMES", 2)
    first, second = (call("game.new", **NEW)["id"] for _ in range(2))
    with pytest.raises(FaultError, match="2 games are open"):
        call("game.new", **NEW)
    call("game.close", id=first)
    third = call("game.new", **NEW)["id"]
    assert [listed["id"] for listed in call("game.list")] == [third, second]


def test_the_description_is_whole(call):
    document = call("rpc.discover")
    methods = {method["name"]: method for method in document["methods"]}
    assert [(p["name"], p["required"]) for p in methods["game.apply"]["params"]] == [
        ("id", True),
        ("action", True),
        ("revision", False),
        ("seat", False),
    ]
    referred = set(re.findall(r"#/components/schemas/(\w+)", json.dumps(document)))
    assert referred | {"ErrorData"} == set(document["components"]["schemas"])


def test_the_manual_lists_each_method_with_its_parameters_and_each_error():
    manual = (Path(__file__).parents[3] / "docs" / "rpc.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| `(\w+\.\w+)` \| ([^|]*)\|", manual, re.MULTILINE))
    documented = {
        name: re.findall(
            r"`(\w+)`", row.replace("SELECTION", "`game` `expansions` `options` `packs`")
        )
        for name, row in rows.items()
    }
    assert documented == {name: [*op.params.__struct_fields__] for name, op in OPERATIONS.items()}
    for fault in Fault:
        assert f"| {fault.code} | `{fault.kind}` | {fault.status} |" in manual
