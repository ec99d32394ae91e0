"""Packs go out as spreadsheets, and come back."""

import csv
import datetime
import functools
import operator
import re
import subprocess
import zipfile
from pathlib import Path

import attrs
import openpyxl
import pytest
import tomli_w

import meeplug
from meeplug import PackError, Random, packs


def saved_again(file, kind="xlsx"):
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", "again", file]
    subprocess.run(command, check=True, capture_output=True)
    return Path("again", file).with_suffix(f".{kind}")


def assert_plays_alike(rules, file):
    back = meeplug.load(rules, [file])
    assert list(back.entries()) == list(rules.entries())
    games = [each.new_game(seed=5) for each in (rules, back)]
    while games[0].decision and games[0].decisions < 150:
        for game in games:
            game.apply(Random.derived(game.decisions).choice(game.decision.actions))
    assert games[0].digest == games[1].digest


@pytest.mark.parametrize("file", ["all.csv", "all.xlsx"])
def test_a_selection_that_is_exported_and_loaded_plays_the_same_games(cli, shipped, file):
    rules, words = shipped
    cli(f"content {words} --export {file}")
    assert_plays_alike(rules, file)


@pytest.mark.long
@pytest.mark.needs("soffice")
def test_so_does_one_that_libreoffice_has_saved_again(cli, shipped):
    rules, words = shipped
    cli(f"content {words} --export all.xlsx")
    assert_plays_alike(rules, saved_again("all.xlsx"))


def column(sheet, name):
    return next(cell.column for cell in sheet[1] if cell.value == name)


@pytest.mark.long
@pytest.mark.needs("soffice")
def test_formulas_give_their_values_and_the_totals_follow_an_edit(cli):
    cli("content old-world --owner khorne --export k.xlsx")
    book = openpyxl.load_workbook("k.xlsx")
    sheet = book["chaos-card"]
    card, copies = sheet["B2"].value, sheet.cell(2, column(sheet, "copies"))
    had, copies.value = copies.value, f"={copies.value}+2"
    sheet.cell(2, column(sheet, "wording"), '=IF(1>2,"never","")')
    sheet.cell(2, column(sheet, "owner"), "khorne ")
    sheet.append({1: "# chaos-card", 2: "idea", column(sheet, "owner"): "khorne"})
    book.save("k.xlsx")
    file = saved_again("k.xlsx")
    assert meeplug.load("old-world", [file]).content("chaos-card")[card].copies == had + 2
    totals = list(openpyxl.load_workbook(file, data_only=True)["# totals"].values)
    assert totals[1:] == [("Chaos Card: Khorne", 26, 0, 26, 24), ("Upgrade: Khorne", 5, 0, 5, 5)]


def read(file):
    with open(file, encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


def write(file, rows):
    with open(file, "w", encoding="utf-8", newline="") as lines:
        writer = csv.DictWriter(lines, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def test_one_seat_is_exported_whole_with_each_number_in_a_cell(cli):
    cli("content old-world --owner khorne --export k.csv")
    rows = read("k.csv")
    assert {row["kind"] for row in rows} == {"seat", "dial", "figure", "chaos-card", "upgrade"}
    assert next(row for row in rows if row["kind"] == "seat")["colour"].startswith("#")
    frenzy = next(row for row in rows if row["id"] == "blood-frenzy")
    assert frenzy["effects.1.dice"] == "2"
    assert frenzy["generated text (not read)"].startswith("Roll 2 dice")
    assert (
        next(row for row in rows if row["id"] == "ritual-slaying")["effects.1.then.1.count"] == "1"
    )
    twin = frenzy | {"id": "twin", "title": "Twin", "effects.1.dice": "4"}
    write("k.csv", [twin, frenzy | {"effects.1": "", "effects.1.dice": ""}])
    texts = {e["id"]: e["description"] for e in cli("content old-world --with k.csv --json")}
    assert texts["twin"].startswith("Roll 4 dice")
    assert texts["blood-frenzy"] == ""


def test_an_export_with_a_pack_has_its_additions_and_removals(cli):
    Path("mine.toml").write_text(
        'remove.chaos-card = "battle-cry"\nadd.chaos-card.new = { owner = "khorne", cost = 1 }'
    )
    cli("content old-world --with mine.toml --export mine.csv")
    both = (meeplug.load("old-world", [f"mine.{kind}"]) for kind in ("toml", "csv"))
    assert list(next(both).entries()) == list(next(both).entries())


def test_a_workbook_has_a_sheet_for_each_kind_with_lists_to_choose_from(cli):
    cli("content old-world --owner khorne --export k.xlsx")
    book = openpyxl.load_workbook("k.xlsx")
    assert book.sheetnames[:5] == ["chaos-card", "upgrade", "seat", "figure", "dial"]

    def offered(name):
        cell = book["chaos-card"].cell(40, column(book["chaos-card"], name)).coordinate
        checks = book["chaos-card"].data_validations.dataValidation
        cells = next(check for check in checks if cell in check).formula1.partition("!")[2]
        return [row[0].value for row in book["# lists"][cells.replace("$", "")]]

    assert offered("owner") == ["khorne", "nurgle", "slaanesh", "tzeentch"]
    assert {"gain-vp", "when"} < set(offered("effects.1"))
    assert "stand-in" in offered("provenance")


TITLES = ["=1+1", "#panic()", "#N/A", "-2", "+x", "@SUM(A1)", "'=a", '""', "007", "[x]", "# one"]


@pytest.mark.parametrize("file", ["odd.csv", "odd.xlsx"])
def test_an_odd_title_is_no_formula_and_comes_back_unchanged(cli, file):
    cards = [
        f"add.chaos-card.c{n} = {{ title = '''{title}''', owner = 'khorne', cost = 0 }}"
        for n, title in enumerate(TITLES)
    ]
    Path("mine.toml").write_text("\n".join(cards))
    cli(f"content old-world --with mine.toml --plugin mine --export {file}")
    if file.endswith("csv"):
        assert not any(row["title"].startswith(tuple("=+-@")) for row in read(file))
    else:
        assert {cell.data_type for cell in openpyxl.load_workbook(file)["chaos-card"]["C"]} == {"s"}
    back = meeplug.load("old-world", [file]).content("chaos-card")
    assert [back[f"c{n}"].title for n in range(len(TITLES))] == TITLES


@pytest.fixture
def book(cli):
    """A workbook as one is typed from nothing."""
    made = openpyxl.Workbook()
    made.active.title = "Chaos Card"
    rows = [["My cards"], [], [None, "Title", "Owner", "Cost"], [None, "Axe", "Khorne", 2.0]]
    for row in [*rows, [None, "Maul", None, " 1"]]:
        made.active.append(row)
    made.active.merge_cells("A1:D1")
    made.active.merge_cells("C4:C5")
    made.active["XFD900000"].number_format = "0.0"
    made.create_sheet("# sums").append(["average", "=AVERAGE(1,2)"])
    return made


def test_a_typed_workbook_works_and_a_save_holds_it(book):
    book.save("typed.xlsx")
    game = meeplug.load("old-world", ["typed.xlsx"]).new_game(seed=1)
    Path("typed.xlsx").unlink()
    cards = meeplug.loads(meeplug.dumps(game)).rules.content("chaos-card")
    assert [(cards[c].owner, cards[c].cost) for c in ("axe", "maul")] == [
        ("khorne", 2),
        ("khorne", 1),
    ]


@pytest.mark.parametrize(
    ("value", "problem"),
    [
        ("=1+1", ": its formula has no stored value"),
        ("#REF!", ": its formula fails with '#REF!'"),
        (datetime.date(2020, 1, 2), ": it has become a date"),
        (1.5, " (axe.cost): expected a whole number, not '1.5'"),
    ],
)
def test_an_error_gives_the_sheet_and_the_cell(cli, book, value, problem):
    book.active["XFD900000"].style = "Normal"
    book.active["D4"] = value
    book.save("typed.xlsx")
    said = cli("content old-world --with typed.xlsx", status=2)
    assert f"typed.xlsx: sheet 'Chaos Card', cell D4{problem}" in said


def test_what_is_no_workbook_or_is_too_large_is_refused(cli):
    with zipfile.ZipFile("bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", " " * 20_000_001)
    with zipfile.ZipFile("other.ods", "w") as archive:
        archive.writestr("content.xml", "")
    cli("content old-world --id leper --export whole.xlsx")
    Path("cut.xlsx").write_bytes(Path("whole.xlsx").read_bytes()[:900])
    Path("old.xls").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(99))
    for file, problem in {
        "bomb.xlsx": "unpacked, it is larger than the limit of 20 MB",
        "other.ods": "it is no Excel workbook; save it as .xlsx",
        "cut.xlsx": "the workbook cannot be read",
        "old.xls": "it is in Excel's old format",
    }.items():
        with pytest.raises(PackError, match=f"{file}: {problem}"):
            meeplug.load("old-world", [file])


def test_a_scenario_takes_a_workbook(cli):
    cli("content old-world --id leper --export leper.xlsx")
    book = openpyxl.load_workbook("leper.xlsx")
    book["figure"].cell(2, column(book["figure"], "cost"), 4)
    book.save("leper.xlsx")
    Path("dear.toml").write_text(
        'title = "Dear"\ngame = "old-world"\nwith = ["leper.xlsx"]\n'
        'seats = ["nurgle", "khorne", "tzeentch"]\n'
        'steps = [{ run = "summoning", seat = "nurgle" }, { do = "summon leper to kislev" },'
        ' { expect = { "seats.nurgle.power" = 2 } }]'
    )
    assert "1 passed" in cli("check dear.toml")


def test_an_exported_pack_keeps_its_title_and_says_how_to_play_it(cli):
    cli("new mill --game vampire-hunters --pack")
    source = next(Path("mill").glob("*.toml"))
    words = f"vampire-hunters --with {source} --option hunt=mill"
    said = cli(f"content {words} --plugin mill --export again.csv")
    assert "meeplug play vampire-hunters --option hunt=mill --with again.csv" in said
    old, new = (meeplug.manifest_for(file, "vampire-hunters") for file in (source, "again.csv"))
    assert (new.title, new.description) == (old.title, old.description)
    assert old.description


def workbook(file="a.xlsx", **sheets):
    book = openpyxl.Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title.startswith("old") else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file


def rewritten(file, old, new):
    """Puts in what other programs write, and openpyxl cannot."""
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert any(re.search(old, text) for text in parts.values())
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, re.sub(old, new, text))
    return file


def deck(owner, *expansions, **options):
    cards = meeplug.load("old-world", expansions, options).content("chaos-card").values()
    return sum(card.copies for card in cards if card.owner == owner)


def test_no_sheet_of_content_is_skipped(cli):
    sheets = {
        "figure": [["id", "attack"], ["bloodletter", 9]],
        "Read me": [["Ask me before you change a cost."]],
        "Cards (see notes)": [["kind", "id", "# copies"], ["chaos-card", "battle-cry", 7]],
    }
    rules = meeplug.load("old-world", [workbook(**sheets)])
    assert rules.content("figure")["bloodletter"].attack == 9
    assert rules.content("chaos-card")["battle-cry"].copies == 7


@pytest.mark.parametrize(
    ("title", "rows", "problem"),
    [
        ("old", [["kind", "title", "owner"], ["chaos-card", "Axe", "khorne"]], "it is hidden"),
        ("old", [["id", "attack"], ["leper", 2]], "it is hidden"),
        ("more", [["Axe", "khorne", 2]], "it has no row of column names"),
    ],
)
def test_a_sheet_that_is_neither_read_nor_plainly_notes_is_named(cli, title, rows, problem):
    file = workbook(figure=[["id", "cost"], ["leper", 2]], **{title: rows})
    assert f"sheet '{title}': {problem}" in cli(f"content old-world --with {file}", status=2)


def test_the_empty_last_row_that_calc_writes_is_not_counted(cli):
    last = '<row r="1048576" ht="12.8"></row></sheetData>'
    file = rewritten(
        workbook(figure=[["id", "cost"], ["leper", 2]], upgrade=[["id"]]), "</sheetData>", last
    )
    assert meeplug.load("old-world", [file]).content("figure")["leper"].cost == 2


def test_a_formula_that_was_never_worked_out_is_not_taken_for_0(cli):
    file = rewritten(
        workbook(figure=[["id", "cost"], ["leper", "=1+2"]]), "<v ?/>|<v></v>", "<v>0</v>"
    )
    said = cli(f"content old-world --with {file}", status=2)
    assert "cell B2: its formula has no stored value" in said
    rewritten(file, "<v>0</v></c></row></sheetData>", "<v>3</v></c></row></sheetData>")
    assert meeplug.load("old-world", [file]).content("figure")["leper"].cost == 3


def test_an_escaped_line_break_is_one(cli):
    file = workbook(figure=[["id", "cost", "text"], ["leper", 2, "One._x000B_Two."]])
    text = meeplug.load("old-world", [file]).content("figure")["leper"].text
    assert text.split() == ["One.", "Two."]


def without_first_card(file):
    """Deletes that row, and gives its copies."""
    if file.endswith(".csv"):
        rows = read(file)
        card = next(row for row in rows if row["kind"] == "chaos-card")
        write(file, [row for row in rows if row is not card])
        return int(card["copies"])
    book = openpyxl.load_workbook(file)
    sheet = book["chaos-card"]
    copies = sheet.cell(2, column(sheet, "copies")).value
    sheet.delete_rows(2)
    book.save(file)
    return copies


@pytest.mark.parametrize("file", ["k.csv", "k.xlsx"])
def test_a_row_that_is_deleted_from_an_export_leaves_the_game(cli, file):
    cli(f"content old-world --owner khorne --export {file}")
    copies = without_first_card(file)
    assert deck("khorne", file) == 24 - copies < 24


def test_an_export_of_the_base_cards_does_not_join_another_set(cli):
    cli("content old-world --owner khorne --export khorne.xlsx")
    assert deck("khorne", "khorne.xlsx", "horned-rat") == 24
    with pytest.raises(PackError, match="removed by 'horned-rat' with the option cards=morrslieb"):
        deck("khorne", "khorne.xlsx", "horned-rat", cards="morrslieb")


def test_an_export_that_no_option_touches_loads_with_any(cli):
    cli("content old-world --with horned-rat --owner horned-rat --export rat.xlsx")
    assert deck("horned-rat", "rat.xlsx", "horned-rat", cards="morrslieb") == 24


@pytest.mark.parametrize("file", ["cards.xlsx", "ash.csv", "cards.toml"])
def test_a_part_of_a_pack_is_exported_to_load_as_the_command_says(cli, file):
    cli("new ash --game old-world --pack")
    said = cli(
        f"content old-world --with ash/ash.toml --owner ash --kind chaos-card --export {file}"
    )
    copies = 0 if file.endswith(".toml") else without_first_card(file)
    assert deck("ash", *re.findall(r"--with (\S+)", said)) == 24 - copies


def test_an_export_that_takes_a_packs_place_keeps_its_manifest(cli):
    Path("mine.toml").write_text(
        'pack = { version = "1.2", conflicts = "horned-rat" }\n'
        'add.chaos-card.axe = { owner = "khorne", cost = 1 }'
    )
    said = cli("content old-world --with mine.toml --plugin mine --export mine.xlsx")
    assert "takes the place of mine.toml" in said
    old, new = (meeplug.manifest_for(file, "old-world") for file in ("mine.toml", "mine.xlsx"))
    assert new == old


def test_a_card_of_words_alone_is_said_to_be_wherever_it_is_listed(cli):
    Path("a.csv").write_text("kind,title,owner,cost,text\nchaos-card,Jackpot,khorne,1,Gain 9 VP.")
    assert "no effect" in cli("content old-world --with a.csv --decks")
    assert "no effect" in cli("diff old-world --to a.csv")
    assert (
        "no effect" in cli("content old-world --with a.csv --id jackpot --json")[0]["description"]
    )


def export_with(cli, file, line, sheet, name, key, value):
    """Export, and change one cell."""
    cli(f"content old-world {line} --export {file}")
    book = openpyxl.load_workbook(file)
    row = next(row for row in book[sheet].iter_rows() if row[1].value == name)
    row[column(book[sheet], key) - 1].value = value
    book.save(file)


@pytest.mark.parametrize("file", ["t.xlsx", "t.csv", "t.toml"])
def test_an_export_does_not_undo_an_expansion_that_it_does_not_know(cli, file):
    cli(f"content old-world --kind token --export {file}")
    assert meeplug.load("old-world", ["horned-rat", file]).content("token")["skaven"].copies == 16


def test_an_export_overrules_an_expansion_that_it_knows_even_with_the_games_own_number(cli):
    export_with(cli, "t.xlsx", "--with horned-rat --kind token", "token", "skaven", "copies", 6)
    rules = meeplug.load("old-world", ["horned-rat", "t.xlsx"])
    assert rules.content("token")["skaven"].copies == 6


@pytest.mark.parametrize("files", [("a.xlsx", "b.xlsx"), ("b.xlsx", "a.xlsx")])
def test_two_exports_combine_unless_they_change_one_cell(cli, files):
    for file, key, value in zip(
        (*files, "c.xlsx"), ("cost", "copies", "cost"), (3, 7, 2), strict=True
    ):
        export_with(cli, file, "--owner khorne", "chaos-card", "battle-cry", key, value)
    card = meeplug.load("old-world", files).content("chaos-card")["battle-cry"]
    assert (card.cost, card.copies) == (3, 7)
    with pytest.raises(PackError, match=r"cost.*changes this too"):
        meeplug.load("old-world", [*files, "c.xlsx"])


def test_a_row_that_is_deleted_stays_so_when_its_sheet_alone_is_saved(cli):
    cli("content old-world --owner khorne --export k.xlsx")
    rows = openpyxl.load_workbook("k.xlsx")["chaos-card"].values
    with open("k.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(row for row in rows if row[1] != "blood-frenzy")
    cards = meeplug.load("old-world", ["k.csv"]).content("chaos-card")
    assert ("blood-frenzy" in cards, "battle-cry" in cards) == (False, True)


@pytest.mark.parametrize("text", ["+1 attack", "'+1 attack", "'Tis so"])
def test_a_text_outlasts_both_formats_and_a_csv_file_that_is_saved_as_a_workbook(cli, text):
    Path("p.toml").write_text(f'[patch.chaos-card.battle-cry]\nwording = "{text}"')
    for file in ("a.csv", "b.xlsx"):
        cli(f"content old-world --with p.toml --id battle-cry --export {file}")
    book = openpyxl.Workbook()
    for row in csv.reader(Path("a.csv").read_text("utf-8-sig").splitlines()):
        book.active.append(row)
    book.save("c.xlsx")
    for file in ("a.csv", "b.xlsx", "c.xlsx"):
        assert meeplug.load("old-world", [file]).content("chaos-card")["battle-cry"].wording == text


def test_added_effects_may_be_numbered_as_any_list_is():
    sheet = "kind,id,add-effects.1,add-effects.1.amount\nchaos-card,battle-cry,gain-vp,2"
    rules = meeplug.load("old-world", [meeplug.Pack(sheet, "p.csv")])
    _, added = rules.content("chaos-card")["battle-cry"].effects
    assert added.describe(rules) == "Gain 2 VP."


@pytest.mark.parametrize("key", ["wording", "text"])
def test_an_authors_own_words_are_listed_and_printed_for_every_kind(shipped, key):
    rules, _ = shipped
    firsts = {entry.kind: entry.id for entry in rules.entries()}
    pack = "".join(f'[patch.{kind}."{name}"]\n{key} = "Qqq."\n' for kind, name in firsts.items())
    rules = meeplug.load(rules, [meeplug.Pack(pack)])
    listed = {(each["kind"], each["id"]): each for each in packs.catalogue(rules)}
    for kind, name in firsts.items():
        assert listed[kind, name]["description"].count("Qqq.") == 1, kind
        assert packs.printed_face(rules.content(kind)[name], rules).text.count("Qqq.") == 1, kind


def numbers_in(value, path=()):
    if isinstance(value, list):
        value = dict(enumerate(value))
    if type(value) is int:
        yield path
    for key, item in value.items() if isinstance(value, dict) else ():
        yield from numbers_in(item, (*path, key))


@pytest.mark.parametrize("seed", range(8))
def test_an_edit_in_an_export_combines_as_the_same_edit_in_a_patch_does(seed):
    chance, rules = Random(seed), meeplug.load("old-world")
    kind, name = chance.choice([("dial", "khorne"), ("chaos-card", "blood-frenzy")])
    export = packs.export(rules, [rules.content(kind)[name]])
    entry, patches = export["replace"][kind][name], []
    for path in chance.shuffled(numbers_in(entry))[:2]:
        dotted = ".".join(key if isinstance(key, str) else str(key + 1) for key in path)
        patches.append(f"[patch.{kind}.{name}]\n{dotted} = 9")
    functools.reduce(operator.getitem, path[:-1], entry)[path[-1]] = 9

    def loaded(*texts):
        given = [meeplug.Pack(text, f"p{n}.toml") for n, text in enumerate(texts)]
        return attrs.evolve(meeplug.load(rules, given).content(kind)[name], provenance=None)

    mine = tomli_w.dumps(export)
    assert loaded(patches[0], mine) == loaded(mine, patches[0]) == loaded(*patches)


FRENZY = "[patch.chaos-card.blood-frenzy]\n"
GONE = "[remove]\nchaos-card = ['blood-frenzy']\n"


@pytest.mark.parametrize(
    "other",
    [
        FRENZY + "add-effects = ['draw-cards']",
        GONE,
        GONE + "[add.chaos-card.blood-frenzy]\nowner = 'khorne'\ncost = 5",
    ],
)
@pytest.mark.parametrize("file", ["a.toml", "z.toml"])
def test_an_export_that_is_not_edited_changes_nothing_whatever_its_name(cli, other, file):
    cli(f"content old-world --owner khorne --export {file}")
    alone, both = (meeplug.load("old-world", [meeplug.Pack(other), *more]) for more in ([], [file]))
    assert list(both.entries()) == list(alone.entries())


def test_two_exports_may_delete_one_row_and_a_third_may_keep_it(cli):
    cli("content old-world --owner khorne --export z.csv")
    for file in ("a.csv", "b.csv"):
        write(file, [row for row in read("z.csv") if row["id"] != "battle-cry"])
    rules = meeplug.load("old-world", ["a.csv", "b.csv", "z.csv"])
    assert "battle-cry" not in rules.content("chaos-card")


def test_an_export_keeps_its_own_packs_conflicts_beside_those_of_a_patch(cli):
    card = "[add.chaos-card.odd]\nowner = 'khorne'\ncost = 1\n"
    Path("p.toml").write_text(f"{card}[pack]\nconflicts = ['one']")
    Path("q.toml").write_text("[patch.chaos-card.odd]\ncost = 2\n[pack]\nconflicts = ['two']")
    cli("content old-world --with p.toml --with q.toml --id odd --export a.toml")
    assert meeplug.manifest_for("a.toml", "old-world").conflicts == ("one", "two")


def test_an_export_overrules_the_packs_that_it_has_seen_and_keeps_their_conflicts(cli):
    Path("p.toml").write_text(FRENZY + "cost = 2")
    Path("q.toml").write_text(
        f"{FRENZY}cost = 0\n[pack]\nafter = ['p']\nconflicts = ['horned-rat']"
    )
    cli("content old-world --with p.toml --with q.toml --id blood-frenzy --export a.toml")
    rules = meeplug.load("old-world", ["p.toml", "a.toml"])
    assert rules.content("chaos-card")["blood-frenzy"].cost == 0
    assert rules.packs["a"].conflicts == ("horned-rat",)
    meeplug.load("old-world", [meeplug.Pack(Path("a.toml").read_text(), "q.toml")])


@pytest.mark.parametrize("order", ["[{1}, {0}]", "[{1}, {0}, {1}]"])
def test_a_strangers_edit_never_lands_on_an_effect_that_has_taken_anothers_place(order):
    effects = [f"{{ effect = 'gain', counter = '{c}', amount = 1 }}" for c in ("vp", "power")]
    card = "chaos-card.odd]\nowner = 'khorne'\ncost = 1\neffects = "
    first = meeplug.Pack(f"[add.{card}[{effects[0]}, {effects[1]}]", "first.toml")
    head = "[pack]\nrequires = ['first']\n"
    patch = meeplug.Pack(f"{head}[patch.chaos-card.odd]\neffects.1.amount = 5", "a.toml")
    moved = meeplug.Pack(f"{head}[replace.{card}{order.format(*effects)}", "b.toml")
    with pytest.raises(PackError, match="changes this too"):
        meeplug.load("old-world", [first, patch, moved])


@pytest.mark.parametrize(
    ("key", "value", "expected"),
    [
        ("title", "Slayer", ("community", "community")),
        ("cost", 0, ("stand-in", "community")),
    ],
)
def test_a_number_that_is_edited_in_an_export_is_a_stand_in(cli, key, value, expected):
    export_with(cli, "f.xlsx", "--kind figure", "figure", "bloodletter", key, value)
    before, after = (meeplug.load("old-world", p).content("figure") for p in ([], ["f.xlsx"]))
    assert attrs.astuple(after["bloodletter"].provenance) == expected
    assert after["leper"].provenance == before["leper"].provenance != meeplug.Provenance()


def test_an_export_of_an_export_does_not_pass_an_edit_for_official(cli):
    export_with(cli, "a.xlsx", "--kind figure", "figure", "bloodletter", "title", "Slayer")
    export_with(cli, "b.xlsx", "--with a.xlsx --kind figure", "figure", "bloodletter", "cost", 0)
    figure = meeplug.load("old-world", ["b.xlsx"]).content("figure")["bloodletter"]
    assert (figure.title, figure.provenance.numbers) == ("Slayer", "stand-in")
