from meeplug.testing import verify


def test_a_region_is_a_foothold_in_the_next_round(table):
    laid = table("old-world", ["khorne", "nurgle", "slaanesh"], ["foothold"])
    laid.set({"old-world-deck": ["plunged-into-chaos"] * 3}).run("round")
    laid.do("summon bloodsworn to kislev", "pass", "pass")
    laid.refuse("summon bloodsworn to empire", "Foothold")
    laid.do("pass").expect({"round": 2, "to-act": "khorne"})
    laid.allow("summon bloodsworn to empire")


def test_it_conforms():
    report = verify("old-world", ["foothold"], games=2)
    assert report.ok, report
