"""Several people at one screen."""

import random

import pytest

import meeplug

# Notes each hand that is ever in the page, however briefly, and each lifting of the curtain.
WATCHER = """
const tell = (what) => (sessionStorage.seen = `${sessionStorage.seen ?? ""}${what},`);
tell("reload");
addEventListener("click", ({ target }) => {
  if (!target.matches(".curtain .primary")) return;
  tell(`lift ${target.textContent.match(/I am (\\w+)/)[1]}`);
}, true);
const real = fetch;
window.fetch = async (url, options) => {
  const response = await real(url, options);
  const { seat } = url.endsWith("game.view") ? JSON.parse(options.body) : {};
  if (seat) tell(`sent ${seat}`);
  if (response.ok && /game\\.(undo|autoplay)$/.test(url)) tell("others");
  return response;
};
new MutationObserver((changes) => {
  const added = changes.flatMap((change) => [...change.addedNodes]);
  const cards = added.flatMap((node) =>
    node.matches?.(".hand .card") ? [node] : [...(node.querySelectorAll?.(".hand .card") ?? [])]);
  for (const card of cards) tell(`drawn ${card.dataset.key.slice(5)}`);
}).observe(document, { childList: true, subtree: true });
"""


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.long) for n in range(2, 8))]
)
def test_no_hand_is_shown_without_its_curtain(screen, seed):
    page, chance = screen.page, random.Random(seed)
    page.add_init_script(WATCHER)
    game = meeplug.load("old-world").new_game(seed=seed)
    screen.load(game, bots=chance.sample(game.seats, 1 + seed % 2))
    holder, shown = None, set()
    for _ in range(30 if seed == 1 else 150):
        roll, before = chance.random(), screen.game.decision
        if page.locator(".replay").is_visible():
            screen.click(screen.button(chance.choice(["Forward", "Back", "Return to the game"])))
        elif screen.note.is_visible() and screen.note.locator(".primary").count():
            screen.agree()
        elif roll < 0.06:
            page.reload()
            screen.settled()
        elif roll < 0.26 and not screen.note.is_visible() and screen.button("Undo").is_enabled():
            screen.click(screen.button("Undo" if roll < 0.2 else "Replay"))
        else:
            screen.play(chance.random(), clicks=1)
        for event in page.evaluate("[sessionStorage.seen, sessionStorage.seen = ''][0]").split(","):
            what, _, which = event.lower().partition(" ")
            if what in ("reload", "others", "lift"):
                holder = which or None
            elif what:
                assert (
                    game.rules.content("chaos-card")[which].owner if what == "drawn" else which
                ) == holder
                shown.add(holder)
        if (now := screen.game.decision) is None:
            break
        if now.seat != before.seat:
            holder = None
        assert holder or not page.locator(".hand .card").count()
    assert len(shown) > 1


TRAITOR = """
from attrs import define
from meeplug import Manifest, Phase, ask, hookimpl, step
@define
class Plot:
    traitor: str = "magenta"
    def view(self, viewer):
        return {"traitor": True} if viewer == self.traitor else {}
manifest = Manifest(id="plot", title="Plot", game="vampire-hunters", state=Plot)
@step
def swear(game, seat):
    role = "the traitor" if seat == game.slot(Plot).traitor else "loyal"
    return ask.yes_no(seat, f"You are {role}. Do you swear?", None)
@hookimpl
def phases():
    return Phase("oath", swear, before="hunters")
"""


def test_a_secret_that_is_no_hand_and_no_gauge_has_a_curtain(own_server, screens, tmp_path):
    (plugin := tmp_path / "plot.py").write_text(TRAITOR)
    screen = screens(own_server("--with", plugin))
    screen.load(meeplug.load("vampire-hunters", [plugin]).new_game(["magenta", "stephan"], seed=1))
    screen.expect(screen.page.locator("body")).not_to_contain_text("You are the traitor")
    screen.click(screen.button("I am Magenta: show my hand"))
    screen.expect(screen.page.locator("body")).to_contain_text("You are the traitor")


def test_an_undo_behind_the_curtain_keeps_it_down_and_asks_if_a_card_was_seen(screen, summoning):
    screen.load(summoning(**{"seats.khorne.hand": ["battle-cry", "blood-frenzy"]}))
    screen.click(screen.button("I am Khorne: show my hand"))
    screen.page.locator(".card").first.click()
    screen.put("kislev")
    screen.click(screen.button("Undo"))
    screen.expect(screen.note).to_contain_text("Ask Nurgle and Tzeentch first")
    assert screen.game.history
    screen.click(screen.button("Everyone agrees: undo"))
    screen.expect(screen.button("I am Khorne: show my hand")).to_be_visible()
    assert not screen.game.history
    assert not screen.page.locator(".card").count()


def test_a_note_that_is_pinned_behind_the_curtain_is_not_shown_to_the_next(screen, summoning):
    screen.load(summoning(**{"seats.khorne.hand": ["battle-cry"]}))
    screen.button("Note").click()
    screen.page.get_by_label("Your note").fill("I hold nothing")
    screen.button("Pin the note").click()
    screen.expect(screen.note).to_be_hidden()
    screen.click(screen.button("I am Khorne: show my hand"))
    screen.button("Note").click()
    screen.expect(screen.note).to_contain_text("1 more when the game is over")
    screen.expect(screen.note).not_to_contain_text("I hold nothing")
