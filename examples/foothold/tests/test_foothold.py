from meeplug.testing import verify


def test_a_region_is_a_foothold_in_the_next_round(table):
    laid = table("old-world", ["khorne", "nurgle", "slaanesh"], ["foothold"])
    laid.set({"old-world-deck": ["plunged-into-chaos"] * 3}).run("round")
    laid.do("summon bloodsworn to kislev", "pass", "pass")
    laid.refuse("summon bloodsworn to empire", "Foothold")
    laid.do("pass").expect({"round": 2, "to-act": "khorne"})
    laid.allow("summon bloodsworn to empire")


def test_it_is_blamed_only_for_regions_that_it_closes(table):
    laid = table("old-world", ["khorne", "nurgle", "slaanesh"], ["foothold"])
    game = laid.run("summoning", "khorne").do("summon bloodsworn to kislev").game
    assert [no.rule for no in game.why_not("summon bloodsworn to empire")] == ["Foothold"]
    assert [no.rule for no in game.why_not("summon bloodsworn to tilea")] == ["Reach"]


def test_it_conforms():
    report = verify("old-world", ["foothold"], games=2)
    assert report.ok, report
