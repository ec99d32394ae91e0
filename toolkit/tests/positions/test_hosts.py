"""A host's own names and pieces, and positions that are kept."""

import random

import pytest

import meeplug
from meeplug import QuestionError, ScenarioError, positions

HUNT = meeplug.load("vampire-hunters", ["vh-swarms"])
WORLD = meeplug.load("old-world", ["horned-rat"])
CELLAR = {
    "seats": [{"id": "Ann", "like": "stephan"}],
    "areas": {"Cellar": ["Yard"], "Yard": []},
    "figures": [
        {"id": "hero", "kind": "ranger", "like": "stephan", "area": "Cellar", "owner": "Ann"},
        {"id": "fog", "kind": "fog-bank", "like": "mist", "area": "Cellar"},
        {"id": "keg", "kind": "barrel", "like": None, "area": "Cellar", "litres": 40},
    ],
    "tokens": [{"kind": "gold", "like": None, "area": "Attic"}],
    "moves": {"Ann": 0},
}


def test_a_hosts_own_kinds_are_ruled_as_their_likes_or_not_at_all():
    assert positions.ask(HUNT, CELLAR, "move_limit", figure="hero").value == 1
    followers = positions.ask(HUNT, CELLAR, "followers", figure="hero", origin="Cellar")
    assert followers.to_json()["value"] == ["fog"]
    assert [figure.id for figure in positions.build(HUNT, CELLAR).figures()] == ["hero", "fog"]
    assert positions.ask(HUNT, CELLAR, "followers", figure="hero").value == followers.value
    assert positions.ask(HUNT, CELLAR, "move_limit", figure="keg").value is None
    assert positions.ask(HUNT, CELLAR, "followers", figure="keg").to_json()["value"] == []
    assert "no rule knows keg" in str(positions.ask(HUNT, CELLAR, "followers", figure="keg"))
    with pytest.raises(QuestionError, match="no rule knows keg"):
        positions.ask(HUNT, CELLAR, "legal_targets", figure="keg")
    with pytest.raises(ScenarioError, match=r"unknown figure 'barrel'.*needs a `like`"):
        positions.build(HUNT, {"figures": [{"kind": "barrel", "area": "porch"}]})


def test_a_likeness_that_would_turn_its_rules_off_is_refused():
    hero = {"like": "stephan", "owner": "Bob", "area": "porch"}
    seats = [{"id": "Ann", "like": "stephan"}, {"id": "Bob", "like": "greta"}]
    with pytest.raises(ScenarioError, match="a seat like stephan, and not to 'Bob'"):
        positions.build(HUNT, {"seats": seats, "figures": [hero]})
    with pytest.raises(ScenarioError, match=r"seats\[0\]: it needs a like, of .*stephan"):
        positions.build(HUNT, {"seats": [{"id": "Cy", "like": None}]})
    assert positions.build(HUNT, {"seats": []}).seats == positions.build(HUNT, {}).seats


def test_two_players_by_their_own_names_are_enough_for_a_count():
    kislev = {
        "seats": [{"id": "Bo", "like": "nurgle"}, {"id": "Cy", "like": "horned-rat"}],
        "figures": [{"kind": "rat-ogre", "area": "kislev", "owner": "Cy"}],
        "tokens": [{"kind": "corruption", "area": "kislev", "owner": "Bo", "count": 4}],
    }
    kept = positions.Kept(WORLD, kislev)
    assert kept.game.seats == ("nurgle", "horned-rat")
    counts = [
        kept.ask("corruption_contribution", area="kislev", seat=s).value for s in ("Bo", "Cy")
    ]
    assert counts == [4, 2]
    assert kept.ask("ruiners", area="kislev").value == ("Cy",)
    with pytest.raises(ScenarioError, match="takes 3 to 5 players"):
        positions.build(WORLD, kislev | {"phase": "summoning"})
    with pytest.raises(ScenarioError, match="another seat is like nurgle"):
        positions.build(WORLD, {"seats": [{"id": n, "like": "nurgle"} for n in "ab"]})


def test_a_bad_change_changes_nothing_and_an_unknown_piece_may_move():
    kept = positions.Kept(HUNT, CELLAR)
    before = kept.game.digest
    kept.change({"figures": [{"id": "keg", "area": "Yard"}]})
    kept.change({"remove": ["keg"]})
    for bad in ({"remove": ["keg"]}, {"marks": {"Yard": ["soggy"]}}, {"seats": []}, {"moves": 3}):
        with pytest.raises(ScenarioError):
            kept.change({"figures": [{"id": "fog", "area": "Yard"}]} | bad)
    assert kept.game.digest == before
    kept.change({"figures": [{"id": "fog", "area": "Yard"}]})
    assert kept.ask("move_limit", figure="hero").value is None


@pytest.mark.parametrize("seed", range(5))
def test_a_kept_position_answers_as_the_same_one_built_afresh(seed):
    chance, areas = random.Random(seed), ["kislev", "empire"]
    kept, figures, counts = positions.Kept(WORLD, {}), {}, {}
    for _ in range(30):
        name, area, seat = (
            f"f{chance.randrange(5)}",
            chance.choice(areas),
            chance.choice(WORLD.seats),
        )
        if name in figures and chance.random() < 0.3:
            del figures[name]
            kept.change({"remove": [name]})
        else:
            new = (
                {}
                if name in figures
                else {"kind": chance.choice(["clan-rat", "leper", "rat-ogre"])}
            )
            figures[name] = figures.get(name, new) | {"id": name, "area": area}
            kept.change({"figures": [new | {"id": name, "area": area}]})
        tokens = {"kind": "corruption", "area": area, "owner": seat, "count": chance.randrange(3)}
        counts[area, seat] = tokens
        kept.change({"tokens": [tokens]})
        fresh = positions.Kept(
            WORLD, {"figures": [*figures.values()], "tokens": [*counts.values()]}
        )
        for hook in ("corruption_contribution", "domination"):
            for asked in ({"area": area, "seat": each} for each in WORLD.seats):
                assert kept.ask(hook, **asked).value == fresh.ask(hook, **asked).value


def test_a_kept_piece_may_come_to_be_known_to_the_rules_and_cease_to_be():
    hero = {"id": "hero", "like": "stephan", "area": "porch"}
    fog = {"id": "fog", "like": None, "area": "porch"}
    kept = positions.Kept(HUNT, {"figures": [hero, fog]})

    def limit_after(changes):
        kept.change(changes)
        return kept.ask("move_limit", figure="hero").value

    mist = {"figures": [fog | {"like": "mist"}]}
    assert limit_after(mist) == 1
    assert limit_after({"figures": [{"id": "fog", "area": "font"}]}) is None
    assert [limit_after(mist), limit_after({"figures": [fog]})] == [1, None]
    assert limit_after(mist) == 1
    with pytest.raises(ScenarioError):
        kept.change({"figures": [fog], "remove": ["nobody"]})
    assert [limit_after({}), limit_after({"remove": ["fog"]})] == [1, None]


def test_a_hero_that_is_nobodys_is_refused_as_the_rules_would_pass_it_over():
    with pytest.raises(ScenarioError, match="and not to ''"):
        positions.build(HUNT, {"figures": [{"like": "stephan", "area": "porch", "owner": ""}]})


def test_a_kept_figure_of_another_kind_has_that_kinds_owner_and_stays_where_it_was():
    figures = [
        {"id": 1, "kind": "leper", "area": "kislev"},
        {"id": 2, "like": None, "area": "tilea"},
    ]
    kept = positions.Kept(WORLD, {"figures": figures})
    kept.change({"figures": [{"id": 1, "kind": "clan-rat"}, {"id": 2, "area": "kislev"}]})
    kept.change({"figures": [{"id": 2, "like": "rat-ogre"}]})
    assert kept.ask("corruption_contribution", area="kislev", seat="horned-rat").value == 3


def test_a_position_is_not_asked_about_without_its_pack():
    pack = meeplug.Pack("[patch.area.kislev]\nvalue = 9", "steep.toml")
    steep = meeplug.load("old-world", [pack])
    written = positions.write(steep.new_game(seed=1))
    assert positions.ask(steep, written, "resistance", area="kislev").value == 9
    with pytest.raises(ScenarioError, match=r"a game with steep\.toml, which is not enabled"):
        positions.ask(meeplug.load("old-world"), written, "resistance", area="kislev")


HERO = {"id": "hero", "kind": "stephan", "area": "porch"}
BATS = {"id": "m", "kind": "bats", "area": "porch"}
KEG = {"id": "m", "kind": "barrel", "like": None, "area": "porch"}
GHOUL = BATS | {"kind": "ghoul"}


@pytest.mark.parametrize(
    ("start", "changes"),
    [
        (KEG, [{"remove": ["m"]}, {"figures": [BATS]}]),
        (KEG, [{"remove": ["m"], "figures": [BATS]}]),
        (KEG, [{"figures": [BATS]}]),
        (KEG | {"like": "mist"}, [{"figures": [{"id": "m", "kind": "bats"}]}]),
        (GHOUL, [{"figures": [{"id": "m", "kind": "bats"}]}]),
        (BATS, [{"figures": [{"id": "hero", "wounds": 0}]}]),
        (BATS, [{"figures": [{"id": "m", "holder": "stephan"}]}, {"figures": [BATS]}]),
        (BATS | {"holder": "stephan"}, [{"remove": ["m"]}, {"figures": [BATS]}]),
    ],
)
def test_changes_that_lead_to_a_board_give_that_very_board(start, changes):
    kept = positions.Kept(HUNT, {"figures": [HERO, start]})
    for each in changes:
        kept.change(each)
    assert kept.game.view() == positions.build(HUNT, {"figures": [HERO, BATS]}).view()


def test_a_hosts_kinds_of_token_keep_their_own_counts_though_they_are_alike():
    dukes = {"kind": "duke", "like": "noble", "area": "kislev", "count": 2}
    kept = positions.Kept(WORLD, {"tokens": [dukes, dukes | {"kind": "bishop", "count": 1}]})
    for kind, count, nobles in [("bishop", 1, 3), ("duke", 0, 1), ("bishop", 2, 2)]:
        kept.change({"tokens": [dukes | {"kind": kind, "count": count}]})
        assert kept.game.tokens("noble", "kislev") == nobles


def test_with_a_phase_a_change_has_its_consequences_and_must_be_possible():
    figures = [HERO, BATS | {"kind": "vampire"}]
    kept = positions.Kept(HUNT, {"phase": "hunters", "seats": ["stephan"], "figures": figures})
    assert kept.ask("speed", figure="m").value == 1
    kept.change({"counters": {"clock": 9}})
    assert kept.ask("speed", figure="m").value == 2
    with pytest.raises(ScenarioError, match="cannot stand with 99 Wounds"):
        kept.change({"figures": [{"id": "hero", "wounds": 99}]})
    assert kept.game.figure("hero").wounds == 0
    nobles = {"tokens": [{"kind": "noble", "area": "kislev", "count": 50}]}
    with pytest.raises(ScenarioError, match=r"the game has only \d+ of noble"):
        positions.Kept(WORLD, {"phase": "summoning"}).change(nobles)


def test_a_kept_likeness_cannot_be_given_to_a_seat_for_which_its_rules_are_off():
    kept = positions.Kept(WORLD, {"figures": [{"id": 1, "like": "rat-ogre", "area": "kislev"}]})
    with pytest.raises(ScenarioError, match="and not to 'nurgle'"):
        kept.change({"figures": [{"id": 1, "owner": "nurgle"}]})


def test_a_querys_arguments_may_be_the_hosts_names_and_a_slip_in_one_is_refused():
    war = {
        "seats": [{"id": "Rot", "like": "nurgle"}],
        "counters": {"Rot": {"vp": 51, "dial": None}},
    }
    assert positions.ask(WORLD, war, "winners", ending="vp", contenders=["Rot"]).value == ("Rot",)
    assert positions.ask(WORLD, war, "gauges").to_json()["value"][0]["label"]
    assert positions.ask(HUNT, CELLAR, "substitute", kind="fog-bank").value == "bats"
    for rules, hook, slip in [
        (HUNT, "substitute", {"kind": "mistt"}),
        (HUNT, "starting_marks", {"kind": "mistt", "area": "porch"}),
        (WORLD, "takes_token", {"token": "nobel", "area": "kislev"}),
        (WORLD, "turn_order", {"phase": "nonsense"}),
        (WORLD, "winners", {"ending": "vp", "contenders": ["Rot"]}),
    ]:
        with pytest.raises(QuestionError, match="unknown"):
            positions.ask(rules, {}, hook, **slip)


def test_an_area_with_a_seats_id_is_refused_since_an_answer_could_mean_either():
    board = {"seats": [{"id": "Ann", "like": "greta"}], "areas": {"Yard": ["greta"], "greta": []}}
    with pytest.raises(ScenarioError, match="greta is also the id of a seat"):
        positions.ask(HUNT, board, "neighbours", area="Yard")
