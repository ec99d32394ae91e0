"""Links to seats, and what their tokens open."""

import contextlib
import json
import stat

import pytest

import meeplug
from meeplug import saves
from meeplug.scenarios import Table
from meeplug_workbench._service.operations import OPERATIONS
from meeplug_workbench._web.access import SEAT
from meeplug_workbench.service import Service

SEATS = ["khorne", "nurgle", "tzeentch"]


@pytest.fixture(scope="module")
def server(tmp_path_factory, serve):
    with serve(tmp_path_factory.mktemp("games"), "--host=127.0.0.1") as server:
        yield server


def summoning(**paths):
    table = Table(meeplug.load("old-world"), SEATS, setup=True)
    table.set({f"seats.{seat}.power": 6 for seat in SEATS} | paths)
    return table.run("summoning").game


def invited(server, game=None, bots=None):
    """The game's id and its tokens. Khorne is to act."""
    game = game or summoning()
    game.players = dict.fromkeys(game.seats, "human") | (bots or {})
    id = server.call("game.load", save=meeplug.dumps(game))["id"]
    return id, server.call("game.invite", id=id)["tokens"]


def change(server, method, id, token, **params):
    revision = server.call("game.status", id=id)["revision"]
    return server.call(method, token, id=id, revision=revision, **params)


def parameters(method, id, seat):
    """Valid ones for any method, so that only the token can be at fault."""
    given = {"id": id, "game": "old-world", "action": "summon bloodsworn to kislev", "revision": 0}
    given |= {"seat": seat, "hook": "domination", "arguments": {"area": "kislev", "seat": "nurgle"}}
    given |= {"sort": "area", "name": "kislev", "piece": "none", "text": "Hm.", "agree": True}
    given |= {"save": "{}", "data": "", "link": "x", "position": {}, "moments": []}
    given |= {"since": 0, "pack": {"text": ""}, "kept": "x", "changes": {}}
    given |= {"note": {"by": "khorne", "at": 0, "round": 1, "after": "", "text": "Hm."}}
    return {k: v for k, v in given.items() if k in OPERATIONS[method].params.__struct_fields__}


ANYONE = {"link.holder", "game.status", "game.rules", "game.log", "game.notes"}
ANYONE |= {"game.art", "game.picture"}
WITH_EYES = {"game.view", "game.explain", "game.gauges", "game.note", "game.board", "game.render"}
SEATED = {"game.undo", "game.redo", "game.preview_undo", "game.consent"}
FOR_A_SEAT = {"game.actions", "game.prompt", "game.why_not", "game.apply"}  # out of turn too
PERSONAL = {"game.interruptions", "game.interrupt", "game.hold"}
TO_ACT = FOR_A_SEAT | PERSONAL | {"game.attempts"}


@pytest.mark.parametrize(
    ("holder", "eyes", "allowed"),
    [
        ("khorne", "khorne", ANYONE | WITH_EYES | SEATED | TO_ACT | {"game.unpin"}),
        ("khorne", "nurgle", ANYONE | SEATED | {"game.attempts", "game.unpin"}),
        ("nurgle", None, ANYONE | WITH_EYES | SEATED | PERSONAL),
        ("nurgle", "nurgle", ANYONE | WITH_EYES | SEATED | FOR_A_SEAT | PERSONAL),
        ("nurgle", "khorne", ANYONE | SEATED),
        ("spectator", None, ANYONE | WITH_EYES),
        ("spectator", "khorne", ANYONE),
        ("of another game", "khorne", {"link.holder"}),
        ("renewed", "khorne", set()),
        ("made up", "khorne", set()),
        ("none", "khorne", set()),
        ("host", "khorne", set(OPERATIONS)),
    ],
)
def test_every_method_with_every_kind_of_token(server, holder, eyes, allowed):
    id, tokens = invited(server)
    tokens |= {"host": server.token, "none": None, "made up": "mp_é" + "x" * 24}
    tokens |= {"of another game": invited(server)[1]["khorne"], "renewed": tokens["tzeentch"]}
    server.call("game.invite", id=id, renew=["tzeentch"])
    before, token, answered = (server.folder / f"{id}.json").read_bytes(), tokens[holder], set()
    last = ["game.apply", "game.seat", "game.close"]  # since they change what the others may do
    for method in [*sorted(OPERATIONS.keys() - last), *last]:
        seat = eyes or "khorne" if method == "game.seat" else eyes
        status, answer = server.post(method, token, **parameters(method, id, seat))
        assert status != 400, answer
        if status not in (401, 403):
            answered.add(method)
        assert (status == 401) == (not allowed)
    assert answered == allowed
    if not allowed & {"game.note", "game.apply"}:
        assert (server.folder / f"{id}.json").read_bytes() == before
    if holder not in ("host", "khorne"):
        assert server.call("game.status", id=id)["revision"] == 0
    for path, method in (("/api", "rpc.discover"), (f"/events/{id}", "game.status")):
        link, response = server.open("GET", path, token=token)
        link.close()
        assert (response.status in (401, 403)) == (method not in allowed)


def test_a_guest_cannot_act_for_the_seat_whose_turn_it_is(server):
    id, tokens = invited(server)
    assert server.post("game.apply", tokens["nurgle"], id=id, revision=0, action="pass")[0] == 403
    hands = server.call("game.view", tokens["nurgle"], id=id)["seats"]
    assert [s for s in SEATS if hands[s]["piles"]["hand"]["cards"] is not None] == ["nurgle"]


def hand_of(game):
    return " ".join(sorted(card.name for card in game.pile("hand", "khorne")))


def all_that_is_received(server, game, holder):
    """Every answer and event, errors too, as the game goes on by actions that are open to all."""
    id, tokens = invited(server, game)
    token, received = tokens[holder], []
    cards = [c for s in SEATS for pile in ("hand", "deck") for c in summoning().pile(pile, s)][::12]
    server.call("game.note", tokens["khorne"], id=id, text=hand_of(game))
    with server.events(id, token) as events:
        for seat, action in [("khorne", "summon bloodsworn to kislev"), ("nurgle", "pass")]:
            received.append(next(events))
            for method in sorted(OPERATIONS.keys() - {"game.undo", "game.note", "game.rules"}):
                params = parameters(method, id, None)
                params |= {"action": "pass", "revision": 99} if method == "game.apply" else {}
                received.append(server.post(method, token, **params))
                if method in FOR_A_SEAT:
                    received.append(server.post(method, token, **params | {"seat": holder}))
            for card in cards:
                play = f"play {card.name} to kislev"
                received.append(server.post("game.why_not", token, id=id, action=play))
                received.append(server.post("game.gauges", token, id=id, piece=card.id))
                for hook, given in (("cost", {"action": play}), ("cost", {"card": card.id})):
                    received.append(
                        server.post("game.explain", token, id=id, hook=hook, arguments=given)
                    )
            for line in server.call("game.log", token, id=id)[-4:]:
                then = {"id": id, "line": line["index"]}
                received.append(server.post("game.view", token, **then))
                asked = {"hook": "line", "arguments": {"index": line["index"]}}
                received.append(server.post("game.explain", token, id=id, **asked))
            received.append(server.post("game.view", token, id=id, at=0))
            change(server, "game.apply", id, tokens[seat], action=action)
    return json.dumps(received).replace(id, "")


@pytest.mark.parametrize("holder", ["nurgle", "spectator"])
def test_nothing_that_a_guest_receives_depends_on_anothers_secrets(server, holder):
    viewer = holder if holder in SEATS else None
    games = [summoning().redeal(viewer, seed) for seed in (1, 3)]
    assert len({hand_of(game) for game in games}) == 2
    first, second = (all_that_is_received(server, game, holder) for game in games)
    assert first == second


def test_a_failure_tells_a_guest_nothing_of_the_seed_the_paths_or_other_games(serve, tmp_path):
    with serve(tmp_path, "--host=127.0.0.1") as server:
        id = server.new(expansions=["unruly"], options={"on-pass": "raise"}, seed=987654)["id"]
        tokens = server.call("game.invite", id=id)["tokens"]
        told = [(200, server.call("game.status", id=id))]
        while told[0][0] == 200:  # until a prompt gives way to a turn
            status = told[0][1]
            told = [
                server.post("game.apply", tokens[status["to_act"]], **server.first_action(status))
            ]
        (tmp_path / f"{id}.json").write_text("{")
        told.append(server.post("game.status", tokens["spectator"], id=id))
        printed = server.close()
    assert [status for status, _ in told] == [500, 422]
    for secret in ("987654", str(tmp_path)):
        assert secret in printed
        assert secret not in json.dumps(told)
    assert not any(token in printed for token in (server.token, *tokens.values()))


def test_moves_are_pushed_and_the_server_plays_the_bots(server):
    id, tokens = invited(server, bots={"nurgle": "random"})
    assert set(tokens) == {"khorne", "tzeentch", "spectator"}
    with server.events(id, tokens["tzeentch"]) as events:
        assert next(events)["to_act"] == "khorne"
        change(server, "game.apply", id, tokens["khorne"], action="pass")
        assert next(status for status in events if status["to_act"] == "tzeentch")["history"] >= 2


def test_a_seat_is_handed_to_a_bot_and_back_and_a_renewed_link_is_cut_off(server):
    id, tokens = invited(server)
    with server.events(id, tokens["nurgle"]) as events:
        next(events)
        renewed = server.call("game.invite", id=id, renew=["nurgle"])["tokens"]
        assert [event["error"]["data"]["kind"] for event in events] == ["bad-token"]
    assert [seat for seat in tokens if tokens[seat] != renewed[seat]] == ["nurgle"]
    with server.events(id, tokens["spectator"]) as events:
        server.call("game.seat", id=id, seat="khorne", bot="random")
        assert next(status for status in events if status["history"])["bots"] == {
            "khorne": "random"
        }
    server.call("game.seat", id=id, seat="khorne")
    assert server.post("link.holder", tokens["khorne"])[0] == 401
    new = server.call("game.invite", id=id)["tokens"]["khorne"]
    assert server.call("link.holder", new) == {"id": id, "seat": "khorne"}
    server.call("game.close", id=id)
    assert server.post("link.holder", new)[0] == 401


def test_links_outlive_a_restart_and_stay_out_of_saves(serve, tmp_path):
    url = "--public-url=https://example.org/table"
    with serve(tmp_path, url) as first:
        assert first.link == f"https://example.org/table/#token={first.token}"
        id, tokens = invited(first)
        assert first.call("game.invite", id=id)["links"]["nurgle"].endswith(
            f"/table/#token={tokens['nurgle']}"
        )
        save = first.call("game.save", id=id) + (tmp_path / f"{id}.json").read_text()
    assert not any(token in save for token in tokens.values())
    assert len({*tokens.values(), first.token}) == 5
    assert min(map(len, tokens.values())) > 22
    assert stat.S_IMODE((tmp_path / ".meeplug-links").stat().st_mode) == 0o600
    with serve(tmp_path, url, "--renew") as second:
        assert second.post("game.list", first.token)[0] == 401
        second.call("game.apply", tokens["khorne"], id=id, revision=0, action="pass")
        assert second.request("GET", "/", token=None).headers["Referrer-Policy"] == "no-referrer"
        for origin, status in (("https://example.org", 200), ("https://elsewhere.invalid", 403)):
            assert (
                second.request("POST", "/api/game.list", None, {"Origin": origin}).status == status
            )


def test_a_token_is_limited_in_rate_connections_and_size_and_others_are_not_harmed(server):
    id, tokens = invited(server)
    with contextlib.ExitStack() as held:
        firsts = [
            next(held.enter_context(server.events(id, tokens["khorne"])))
            for _ in range(SEAT.streams + 1)
        ]
    assert [each.get("id") for each in firsts[:-1]] == [id] * SEAT.streams
    assert firsts[-1]["error"]["data"]["kind"] == "too-many-requests"
    assert server.post("game.note", tokens["khorne"], id=id, text="x" * 20_000)[0] == 413
    refusals = (server.request("GET", "/api", token=tokens["nurgle"]) for _ in range(20_000))
    assert next(each for each in refusals if each.status == 429).headers["Retry-After"] == "1"
    assert server.call("game.status", tokens["tzeentch"], id=id)["revision"] == 0


def test_an_undo_is_free_until_something_hidden_was_seen(server):
    id, tokens = invited(server, summoning(**{"seats.khorne.hand": ["battle-cry"]}))
    khorne, nurgle, tzeentch = (tokens[seat] for seat in SEATS)

    def state(method, token, **params):
        status = change(server, method, id, token, **params)
        return status["history"], status["proposal"] and status["proposal"]["waiting"]

    state("game.apply", khorne, action="summon bloodsworn to kislev")
    assert state("game.undo", khorne) == (0, None)
    assert (
        "undone nothing"
        in server.post("game.redo", nurgle, id=id, revision=2)[1]["error"]["message"]
    )
    assert state("game.redo", khorne) == (1, None)
    assert state("game.undo", khorne) == (0, None)
    state("game.apply", khorne, action="play battle-cry to kislev")
    assert state("game.undo", khorne) == (1, ["nurgle", "tzeentch"])
    assert state("game.consent", khorne, agree=True) == (1, ["nurgle", "tzeentch"])
    assert state("game.consent", nurgle, agree=False) == (1, None)
    state("game.undo", khorne)
    assert state("game.consent", nurgle, agree=True) == (1, ["tzeentch"])
    assert state("game.consent", tzeentch, agree=True) == (0, None)
    state("game.apply", khorne, action="pass")
    state("game.apply", nurgle, action="pass")
    assert state("game.undo", khorne, actions=2) == (2, ["nurgle", "tzeentch"])
    revision = server.call("game.status", id=id)["revision"]
    assert "answer that one first" in str(
        server.post("game.undo", nurgle, id=id, revision=revision)
    )
    assert state("game.apply", tzeentch, action="summon acolyte to kislev") == (3, None)
    assert "lapsed" in server.call("game.status", id=id)["outcome"]


def test_a_friends_move_needs_consent_even_after_a_bot_has_taken_the_seat(server):
    id, tokens = invited(server)
    for seat in SEATS[:2]:
        change(server, "game.apply", id, tokens[seat], action="pass")
    server.call("game.seat", id=id, seat="nurgle", bot="random")
    proposal = change(server, "game.undo", id, tokens["khorne"])["proposal"]
    assert proposal["waiting"] == ["tzeentch", "nurgle"]
    status = server.call("game.seat", id=id, seat="nurgle", bot="greedy")
    assert (status["history"], status["proposal"]) == (2, None)
    assert "as a seat changed hands" in status["outcome"]
    assert "a bot plays 'nurgle'" in str(server.post("game.invite", id=id, renew=["nurgle"]))


def test_how_a_request_ended_outlasts_the_bots_moves(server):
    game = summoning(**{"seats.khorne.hand": ["battle-cry"]})
    id, tokens = invited(server, game, {"nurgle": "random"})
    server.call("game.invite", id=id, pause=60_000)
    change(server, "game.apply", id, tokens["khorne"], action="play battle-cry to kislev")
    change(server, "game.undo", id, tokens["khorne"])
    change(server, "game.consent", id, tokens["tzeentch"], agree=False)
    status = change(server, "game.autoplay", id, ...)
    assert (status["history"], "refused" in status["outcome"]) == (2, True)


def test_a_roll_or_a_drawn_card_counts_as_seen(call):
    id = call("game.new", game="vampire-hunters", seats=["magenta", "stephan"], seed=1)["id"]
    call("game.apply", id=id, action="choose seat magenta")
    call("game.apply", id=id, action="move to porch")
    assert call("game.preview_undo", id=id) == {
        "actions": 1,
        "seat": "magenta",
        "others": [],
        "lines": ["Magenta moves from Lychgate to Porch."],
    }
    call("game.apply", id=id, action="end turn")
    assert call("game.preview_undo", id=id)["others"] == ["stephan"]


RARE_CURSE = """
from meeplug import Manifest, hookimpl, step
manifest = Manifest(id="curse", title="Curse", game="old-world")
@step
def risk(game, seat):
    if game.random.below(10_000) == 0:
        game.score(seat, -50)
@hookimpl
def figure_summoned(event):
    return risk(event.seat)
"""


def test_luck_counts_as_seen_however_likely_its_outcome_was(tmp_path):
    (plugin := tmp_path / "curse.py").write_text(RARE_CURSE)
    service = Service({}, plugins=[str(plugin)])
    table = Table(meeplug.load("old-world", [plugin]), SEATS)
    game = table.set({f"seats.{seat}.power": 6 for seat in SEATS}).run("summoning").game
    game.apply("summon bloodsworn to kislev")
    id = service.call("game.load", {"save": meeplug.dumps(game)})["id"]
    assert service.call("game.preview_undo", {"id": id})["others"] == ["nurgle", "tzeentch"]


def test_an_undo_is_not_stale_for_the_bots_having_moved(server):
    status = server.new(bots={"nurgle": "random", "tzeentch": "random"})
    id = status["id"]
    status = change(server, "game.autoplay", id, ..., decisions=50)
    acted = server.call("game.apply", **server.first_action(status))
    assert change(server, "game.autoplay", id, ...)["revision"] > acted["revision"]
    assert server.post("game.undo", id=id, revision=status["revision"])[0] == 409
    assert (
        server.call("game.undo", id=id, revision=acted["revision"])["history"] == status["history"]
    )


def test_notes_are_kept_in_the_save_for_the_host_and_their_author(server):
    id, tokens = invited(server)
    server.call("game.note", tokens["spectator"], id=id, text=" Slow start. ")
    server.call(
        "game.apply", tokens["khorne"], id=id, revision=0, action="summon bloodsworn to kislev"
    )
    server.call("game.note", tokens["nurgle"], id=id, text="<b>Ouch</b>")
    assert [note["text"] for note in server.call("game.notes", tokens["nurgle"], id=id)] == [
        "<b>Ouch</b>"
    ]
    assert server.call("game.notes", tokens["khorne"], id=id) == []
    game = saves.load(server.folder / f"{id}.json")
    game.apply("pass")
    copy = server.call("game.load", save=meeplug.dumps(game))["id"]
    first, second = server.call("game.notes", id=copy)
    assert (first["by"], first["at"], first["text"]) == ("spectator", 0, "Slow start.")
    assert (second["by"], second["at"], second["undone"]) == ("nurgle", 1, False)
    assert "Bloodsworn" in second["after"]
    change(server, "game.undo", id, tokens["khorne"])
    assert [note["undone"] for note in server.call("game.notes", id=id)] == [False, True]
    assert server.post("game.note", tokens["nurgle"], id=id, text=" ")[0] == 400
    first, second = server.call("game.notes", id=id)
    assert server.post("game.unpin", tokens["nurgle"], id=id, note=first)[0] == 403
    server.call("game.unpin", tokens["nurgle"], id=id, note=second)
    assert server.call("game.notes", id=id) == [first]


def test_acting_where_a_card_lies_face_down_is_undone_only_with_consent(server):
    game = summoning()
    with game.editing():
        game.play_face_down(game.pile("hand", "nurgle")[0], "kislev", by="nurgle")
    for area, others in (("tilea", []), ("kislev", ["nurgle", "tzeentch"])):
        id, tokens = invited(server, game)
        change(server, "game.apply", id, tokens["khorne"], action=f"summon bloodsworn to {area}")
        assert server.call("game.preview_undo", tokens["khorne"], id=id)["others"] == others
