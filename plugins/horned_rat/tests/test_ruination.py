"""The readings on ruination that no scenario file can set up."""

from meeplug import Manifest, Set, hookimpl, hooks

RAT = "horned-rat"
SEATS = ["khorne", "nurgle", RAT]


class BorrowedLepers:
    manifest = Manifest(id="borrowed-lepers", title="Borrowed Lepers", game="old-world")

    @hookimpl
    def controller(figure):  # noqa: N805 - a plugin's function
        return Set(RAT) if figure.kind == "leper" else None


def test_his_worth_is_explained_by_the_signature_hook(table):
    laid = table("old-world", SEATS, [RAT])
    laid.set({"areas.kislev.figures": {"clan-rat": 5, "rat-ogre": 1, "leper": 2}})
    told = laid.game.explain("corruption_contribution", area="kislev", seat=RAT)
    assert told.value == 7
    assert (told.decisive.plugin, told.decisive.rule) == (RAT, "Rats count as corruption")
    assert hooks.corruption_contribution(laid.game, "kislev", "nurgle") == 0


def test_a_foreign_cultist_gives_him_no_corruption_worth_or_ruiner_vp(table):
    laid = table("old-world", SEATS, [RAT, BorrowedLepers])
    laid.set({"areas.kislev": {"figures.leper": 2, "corruption.khorne": 12}})
    laid.expect({"areas.kislev.domination.horned-rat": 2}).run("corruption.place")
    laid.expect({"areas.kislev": {"ruined": True, "corruption": {RAT: 0, "nurgle": 0}}})
    laid.run("end.score-ruins").expect({"seats": {"khorne.vp": 8, "horned-rat.vp": 0}})


def test_a_killed_figure_that_is_still_on_the_map_does_not_count(table):
    laid = table("old-world", SEATS, [RAT])
    figures = {"bloodletter": 1, "clan-rat": 1, "leper": 1, "plaguebearer": 1}
    laid.set({"areas.kislev.figures": figures}).dice(4, 4, 1).run("battle")
    assert laid.game.explain("ruiners", area="kislev").value == (RAT,)
    laid.do("kill clan-rat").expect({"areas.kislev.figures.clan-rat": 1})
    assert laid.game.explain("ruiners", area="kislev").value == ()
    laid.do("kill leper")
