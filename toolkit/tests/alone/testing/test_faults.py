"""Each fault that `verify` claims to catch, shown by a plugin that has it."""

import pytest

from meeplug.testing import _playing, verify

EACH_TURN = """
@hookimpl
def turn_started(event):
    return act(event.seat)
"""


def each_turn(body, before=""):
    return f"{before}\n@step\ndef act(game, seat):\n    {body}\n{EACH_TURN}"


def with_state(fields, body):
    return each_turn(body, f"@define\nclass Kept:\n    {fields}\nmanifest = plugin(state=Kept)")


SHOWN = "seen: list[str] = field(factory=list)\n    def view(self, viewer): return list(self.seen)"

ERRORS = {
    "never ends": (
        "termination",
        "not over after",
        """
        @hookimpl
        def replace_phase(phase):
            return Instead() if phase == "end.check" else None
        """,
    ),
    "endless triggers": ("loop", "for ever", each_turn("game.start_turn(seat)")),
    "endless steps": ("termination", "endless chain", each_turn("return act(seat)")),
    "endless loop": ("termination", "endless loop", each_turn("while True: pass")),
    "stops without a result": (
        "termination",
        "no result",
        """
        @hookimpl
        def replace_step(step):
            return Instead() if step.name == "next_round" else None
        """,
    ),
    "raises": ("crash", "ZeroDivision", each_turn("1 / 0")),
    "raises in a gauge": ("crash", "ZeroDivision", "@hookimpl\ndef gauges(): 1 / 0"),
    "raises for bots": ("crash", "ZeroDivision", "@hookimpl\ndef evaluate(): 1 / 0"),
    "cannot be imported": ("load", "no_such_module", "import no_such_module"),
    "copies cards": (
        "conservation",
        "copies = ",
        each_turn(
            "game.create_cards([game.entry(c) for c in game.pile('deck', seat)], 'hand', seat)"
        ),
    ),
    "loses a card": (
        "conservation",
        "vanished",
        each_turn("game._state.piles['deck', seat] = game.pile('deck', seat)[1:]"),
    ),
    "loses a figure to nobody": (
        "conservation",
        "held by 'limbo#1'",
        each_turn(
            "game._state.held['limbo#1'] = (Figure('h', 'hound', 'hill'),); "
            "game._state.in_use['hound'] = 1"
        ),
    ),
    "conjures a figure": (
        "conservation",
        "in stock",
        each_turn("game._state.figures['hill'] += (Figure(seat, 'hound', 'hill'),)"),
    ),
    "conjures tokens": (
        "conservation",
        "supply of 4",
        each_turn("game._state.add_tokens('flag', 'hill', None, 5)"),
    ),
    "rolls its own dice": (
        "determinism",
        "`random`",
        each_turn("game.score(seat, random.randrange(9))"),
    ),
    "reads the clock": (
        "determinism",
        "counters",
        each_turn("game.score(seat, time.perf_counter_ns() % 9973)", "import time"),
    ),
    "follows a set's order": (
        "determinism",
        "new process",
        each_turn("game.score(seat, hash(tuple({f'{n}' for n in range(50)})) % 9973)"),
    ),
    "shares state between copies": (
        "copy",
        "slots.faulty.marks",
        with_state(
            "marks: tuple[list[str], ...] = field(factory=lambda: ([],))",
            "game.slot(Kept).marks[0].append(seat)",
        ),
    ),
    "keeps what cannot be saved": (
        "save",
        "cannot be saved",
        with_state("thing: object = None", "game.slot(Kept).thing = object()"),
    ),
    "gives a step a list": (
        "save",
        "type list",
        each_turn(
            "return ask.yes_no(seat, 'Well?', later([seat]))", "@step\ndef later(game, seats): pass"
        ),
    ),
    "annotates its state wrongly": (
        "save",
        "the field 'last'",
        with_state("last: list = field(factory=list)", "game.slot(Kept).last = [Kept()]"),
    ),
    "shows a hand in a gauge": (
        "leak",
        "gauges.Hand",
        """
        @hookimpl
        def gauges(game):
            return [Gauge("Hand", card.name) for card in game.pile("hand", game.seats[0])]
        """,
    ),
    "shows the seed": (
        "leak",
        "gauges.Seed",
        "@hookimpl\ndef gauges(game): return Gauge('Seed', game.seed)",
    ),
    "copies hands into its public state": (
        "leak",
        "unseen card",
        with_state(SHOWN, "game.slot(Kept).seen = [game.pile('hand', seat)[0].name]"),
    ),
    "shows a fact about the deck": (
        "leak",
        "depends on hidden cards",
        with_state(
            SHOWN,
            "game.slot(Kept).seen = [str(game.entry(c).cost) for c in game.pile('deck', seat)]",
        ),
    ),
    "forbids by a hidden card": (
        "leak",
        "decision.actions",
        """
        @hookimpl
        def forbid(game, seat):
            top = [card.name for card in game.pile("deck", seat)[:1]]
            return Refusal("No.", action="muster") if top == ["war-cry"] else None
        """,
    ),
    "shows what is not JSON": ("view", "JSON", "@hookimpl\ndef gauges(): return Gauge('Odd', {1})"),
    "changes the game in a react hook": (
        "purity",
        "as it answers turn_started",
        "@hookimpl\ndef turn_started(game, event): game.set_count(event.seat, 'vp', game.round)",
    ),
    "rolls in a question hook": (
        "crash",
        "only a step may change the game",
        "@hookimpl\ndef strength(game): return Add(game.roll(1)[0])",
    ),
    "changes its state in a question hook": (
        "purity",
        "as it answers strength",
        with_state("asked: int = 0", "pass")
        + "@hookimpl\ndef strength(game): game.slot(Kept).asked += 1",
    ),
    "changes the game as it lists": (
        "purity",
        "listing the actions",
        """
        @define
        class Kept:
            listed: int = 0

        manifest = plugin(state=Kept)

        class Shout(ActionType):
            text, menu = "shout", "turn"

            def offers(self, game, seat):
                game.slot(Kept).listed += 1
                return [()]
        """,
    ),
    "offers an undeclared action": (
        "actions",
        "'shout thrice'",
        """
        class Shout(ActionType):
            text, menu = "shout {times}", "turn"
            fields = {"times": Field("word", ["once", "twice"])}

            def offers(self, game, seat):
                return [("thrice",)]
        """,
    ),
    "offers an action twice": (
        "actions",
        "twice",
        """
        class Shout(ActionType):
            text, menu = "shout", "turn"

            def offers(self, game, seat):
                return [(), ()]
        """,
    ),
    "plays otherwise when traced": (
        "tracing",
        "counters",
        each_turn("game.score(seat, int(game._dispatcher.listener is not None))"),
    ),
    "misspells a hook": ("misspelt", "did you mean 'strength'", "@hookimpl\ndef strenght(): pass"),
    "misspells a parameter": ("misspelt", "'area'", "@hookimpl\ndef strength(aera=None): pass"),
    "forgets the decorator": ("undecorated", "strength", "def strength(seat): return Add(1)"),
    "forgets it on an effect": (
        "undecorated",
        "strength",
        "class Roar(Effect):\n    def strength(self, source, seat): return Add(1)",
    ),
    "counts in a global": (
        "outside-state",
        "`turns`",
        each_turn("global turns; turns += 1", "turns = 0"),
    ),
    "appends to a list": ("outside-state", "`SEEN`", each_turn("SEEN.append(seat)", "SEEN = []")),
    "overwrites a note": (
        "outside-state",
        "`NOTES`",
        each_turn("NOTES['round'] = game.round", "NOTES = {}"),
    ),
    "counts on a class": (
        "outside-state",
        "`Tally.turns`",
        each_turn("Tally.turns += 1", "class Tally:\n    turns = 0"),
    ),
    "counts in a default": (
        "outside-state",
        "`note.defaults`",
        each_turn("note(seat)", "def note(seat, seen=[]): seen.append(seat)"),
    ),
    "pays only once ever": (
        "outside-state",
        "`PAID`",
        each_turn("game.score(seat, seat not in PAID); PAID.add(seat)", "PAID = set()"),
    ),
    "caches a hook": (
        "outside-state",
        "cache",
        "@functools.cache\n@hookimpl\ndef strength(seat): pass",
    ),
}

WARNINGS = {
    "answers a hook that the game never asks": (
        "never-called",
        "move_limit",
        "@hookimpl\ndef move_limit(): return AtMost(1)",
    ),
    "misspells an optional hook": (
        "misspelt",
        "did you mean strength",
        "@hookimpl(optionalhook=True)\ndef strenght(): pass",
    ),
    "misspells a hook and forgets the decorator": (
        "misspelt",
        "strength",
        "def strenght(seat): pass",
    ),
    "fills a cache of its own": (
        "outside-state",
        "`SEEN`",
        each_turn("SEEN.add(seat)", "SEEN = set()"),
    ),
    "names a card in a hand in an event": (
        "leak",
        "holds unseen",
        each_turn(
            "game.emit(noticed, card=(game.pile('hand', seat) or [None])[0])",
            "@hookspec.react('{card}')\ndef noticed(game, event): pass",
        ),
    ),
}

SOUND = {
    "a helper with a hook's name": each_turn(
        "neighbours(game, 'hill')", "def neighbours(game, area): return game.area(area).links"
    ),
    "a functools cache": each_turn(
        "double(game.round)", "@functools.cache\ndef double(n): return 2 * n"
    ),
    "an optional hook of another plugin": "@hookimpl(optionalhook=True)\ndef tide_turned(): pass",
    "public state": with_state(SHOWN, "game.slot(Kept).seen.append(seat)"),
    "secret state": with_state(
        "seen: list[str] = field(factory=list)",
        "game.slot(Kept).seen = [card.name for card in game.pile('hand', seat)]",
    ),
    "a question about one's own hand": each_turn(
        "return ask.card(seat, 'Which?', game.pile('hand', seat), drop, optional=True)",
        "@step\ndef drop(game, card): game.discard(card)",
    ),
    "a wrapper": "@hookimpl(wrapper=True)\ndef strength(): return (yield)",
    "answers for scenarios and bots": (
        "@hookimpl\ndef table_cleared(): pass\n@hookimpl\ndef evaluate(): return Add(1)"
    ),
}


@pytest.fixture
def findings(hill_folder, write_plugin, monkeypatch):
    monkeypatch.setattr(_playing, "MAX_DECISIONS", 200)

    def check(source, elsewhere=False):
        if "while True" in source:  # any other case could be cut short on a busy machine
            monkeypatch.setattr(_playing, "MAX_SECONDS", 0.5)
        if not elsewhere:  # a new process for each case would take most of the time
            monkeypatch.setattr("meeplug.testing._subprocess_replay.findings", lambda records: ())
        report = verify(hill_folder, [write_plugin("faulty", source)], games=1, thorough=True)
        assert report.ok == all(finding.severity != "error" for finding in report.findings)
        return report.findings

    return check


@pytest.mark.parametrize(("check", "words", "source"), ERRORS.values(), ids=ERRORS)
def test_a_fault_is_an_error(findings, check, words, source):
    first = findings(source, elsewhere=words == "new process")[0]
    assert (first.severity, first.check) == ("error", check), first
    assert words in first.message
    assert "faulty" in first.expansions[0]


@pytest.mark.parametrize(("check", "words", "source"), WARNINGS.values(), ids=WARNINGS)
def test_a_doubt_is_a_warning(findings, check, words, source):
    (finding,) = findings(source)
    assert (finding.severity, finding.check) == ("warning", check), finding
    assert words in finding.message


def test_a_hook_that_is_asked_but_rarely_is_only_a_note(findings):
    rare = "@hookspec.react()\ndef comet(game, event): pass\n"
    rare += "@hookimpl(specname='comet')\ndef gaze(): pass"
    (finding,) = findings(each_turn("game.round > 99 and game.emit(comet)", rare))
    assert (finding.severity, finding.check) == ("note", "never-called")


@pytest.mark.parametrize("source", SOUND.values(), ids=SOUND)
def test_a_sound_plugin_gets_no_finding(findings, source):
    assert findings(source) == ()


def test_naming_a_card_does_not_reveal_its_namesake_of_another_kind(findings, tmp_path):
    (tmp_path / "omens.toml").write_text("[add.omen.war-cry]")
    omens = (
        "@hookspec.react('{what}')\ndef foreseen(game, event): pass\n"
        "@frozen(kw_only=True)\nclass Omen(CardKind): kind: ClassVar[str] = 'omen'\n"
        "manifest = plugin(data=['omens.toml'])"
    )
    assert findings(each_turn("game.emit(foreseen, what='war-cry')", omens)) == ()
