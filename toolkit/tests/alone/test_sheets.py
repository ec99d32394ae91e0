"""Packs that are kept as CSV sheets."""

import pytest

import meeplug
from meeplug import Pack, PackError

CLEAN = """\
kind,id,title,copies,cost,tags,effects.1,effects.1.by
trick,ambush,Café Ambush,2,3,"sly, quick",rally,4
trick,war-cry,,,0,,,
"""
LINES = CLEAN.splitlines()


@pytest.fixture
def tricks(hill):
    def read(data, name="cards.csv"):
        pack = Pack.from_bytes(data if isinstance(data, bytes) else data.encode(), name)
        return meeplug.load(hill, [pack]).content("trick")

    return read


def test_a_new_id_is_added_and_a_known_one_keeps_what_its_row_leaves_empty(tricks, hill):
    found = tricks(CLEAN)
    new, old = found["ambush"], found["war-cry"]
    assert (new.title, new.copies, new.cost) == ("Café Ambush", 2, 3)
    assert (new.tags, new.effects) == (("sly", "quick"), (hill.Rally(by=4),))
    assert (old.cost, old.copies, old.effects) == (0, 3, (hill.Rally(by=2),))
    assert type(new.title) is str


def separated(mark):
    return CLEAN.replace(",", mark).replace(f"sly{mark}", "sly,")


SAVED = {
    "semicolons": separated(";"),
    "tabs": separated("\t"),
    "Excel's hint": f"sep=;\n{separated(';')}",
    "Windows' line ends": CLEAN.replace("\n", "\r\n"),
    "UTF-16": separated("\t").encode("utf-16"),
    "a byte order mark": CLEAN.encode("utf-8-sig"),
    "a title": f'"My cards, version 2; draft"\n,,,\n{CLEAN}',
    "empty rows and columns": "\n\n,,,\n".join(f",{line},," for line in LINES),
    "letter case": CLEAN.upper().replace("CAFÉ AMBUSH", "Café Ambush"),
    "decimals": CLEAN.replace(",2,3,", ',2.0,"3,00",'),
    "an exponent": CLEAN.replace(",3,", ",3.0E+00,"),
    "stray spaces": CLEAN.replace(",", " ,\xa0").replace('\xa0"', ' "'),
    "curly quotes": CLEAN.replace("rally,4", "\u201crally\u201d,\u201c4\u201d"),
    "notes": f"{LINES[0]},Designer's notes\n{LINES[1]},too strong?\n{LINES[2]}\n# the end",
    "a comment with column names": f"# once,kind,id,title,copies,cost,owner\n{CLEAN}",
    "a first column of notes": "\n".join([f"# why,{LINES[0]}", *(f"x,{r}" for r in LINES[1:])]),
    "a repeated header": "\n".join([*LINES[:2], LINES[0], LINES[2]]),
    "no id": CLEAN.replace("ambush,Café", ",Café").replace("Café Ambush", "Ambush"),
    "TOML in a cell": CLEAN.replace("rally,4", '"{ effect = \u201crally\u201d, by = 4 }",'),
    "a gap in a list": CLEAN.replace("effects.1", "effects.3"),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_sheet_as_people_save_it_gives_the_same_entries(tricks, how):
    clean = CLEAN.replace("Café ", "") if how == "no id" else CLEAN
    assert tricks(SAVED[how]) == tricks(clean)


def test_excels_unicode_text_is_a_sheet_though_other_text_files_are_toml(tricks):
    assert tricks(separated("\t").encode("utf-16"), "cards.txt") == tricks(CLEAN)
    toml = "# kind, id, title\n[patch.trick.fog]\ncost = 5"
    assert tricks(toml, "cards.txt")["fog"].cost == tricks(toml)["fog"].cost == 5


def test_the_column_change_says_whether_an_empty_cell_clears(tricks, hill):
    found = tricks(
        "kind,id,cost,effects.1.by,effects.2,change\n"
        "trick,war-cry,,5,rob,\ntrick,pickpocket,4,,,set\ntrick,fog,,,,remove"
    )
    assert found["war-cry"].effects == (hill.Rally(by=5), hill.Rob())
    assert (found["pickpocket"].cost, found["pickpocket"].effects) == (4, ())
    assert "fog" not in found


@pytest.mark.parametrize("title", ["=1+1", "#panic()", "[b]old", "{x}", "a, b", "007"])
def test_a_title_stays_text(tricks, title):
    assert tricks(f'kind,id,title\ntrick,odd,"{title}"')["odd"].title == title


MISTAKES = {
    "cell E2 (ambush.cost): expected a whole number, not 'three'": (",3,", ",three,"),
    "cell E2 (ambush.cost): expected a whole number, not '1.000'": (",3,", ",1.000,"),
    "cell G2 (ambush.effects.1): unknown effect 'raly'; did you mean 'rally'": ("rally", "raly"),
    "cell H2 (ambush.effects.1): unknown key 'bye'; did you mean 'by'": (".by", ".bye"),
    "cell G2 (ambush.effects.1): it needs the effect's name": (
        "effects.1,effects.1.by",
        "effects.1.by,notes",
    ),
    "cell A2: unknown kind of content 'trik'": ("trick,ambush", "trik,ambush"),
    "cell B3: unknown trick 'war-kry'; did you mean 'war-cry'? (a new entry needs a title)": (
        "war-cry",
        "war-kry",
    ),
    "cell B3: 'ambush' is also in row 2": ("war-cry", "ambush"),
    "cell E1: 'Copies' repeats an earlier one": ("cost", "Copies"),
    "cell I2: 'oops' is in a column with no name": ("rally,4", "rally,4,oops"),
    "row 2: it needs its kind of content, in the column `kind` (unknown column 'knid'": (
        "kind",
        "knid",
    ),
    'cell H3: its opening " is never closed': ("0,,,", '0,,,"'),
    "cell G2 (ambush.effects.1): '{ effect =' is no list or table": ("rally,4", '"{ effect = ",'),
    "cell G2: cell H2 gives a part of this too": ("rally,4", "{ by = 1 },4"),
    "it has no row of column names": (LINES[0], "a,b"),
    "it has no entry": ("\n".join(LINES[1:]), ""),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_named_with_its_cell(tricks, message):
    with pytest.raises(PackError) as caught:
        tricks(CLEAN.replace(*MISTAKES[message]))
    assert f"cards.csv: {message}" in str(caught.value)


def test_a_misspelt_column_is_named_once(tricks):
    with pytest.raises(PackError) as caught:
        tricks("kind,id,cots\ntrick,fog,1\ntrick,war-cry,1")
    assert str(caught.value) == "cards.csv: cell C2 (fog): unknown key 'cots'; did you mean 'cost'?"


def test_the_manifest_is_in_columns_that_must_agree(hill, tricks):
    sheet = "kind,id,cost,pack.id,pack.version\ntrick,fog,1,Mine,2\ntrick,war-cry,1,{},"
    rules = meeplug.load(hill, [Pack(sheet.format("mine"), "cards.csv")])
    assert rules.packs["mine"].version == "2"
    with pytest.raises(PackError, match="cell D3: the pack has one id, and cell D2 differs"):
        tricks(sheet.format("yours"))


def test_two_sheets_that_bring_one_id_both_load_and_one_may_patch_the_other(hill):
    first, twin = Pack(CLEAN, "z.csv"), Pack("kind,id,cost,change\ntrick,ambush,7,add", "a.csv")
    tricks = meeplug.load(hill, [first, twin]).content("trick")
    assert (tricks["ambush"].cost, tricks["z-ambush"].plugin) == (7, "z")
    patch = Pack("kind,id,cost\ntrick,ambush,9", "a.csv")
    assert meeplug.load(hill, [first, patch]).content("trick")["ambush"].cost == 9


def test_a_save_holds_its_sheet(hill, play_on, tmp_path):
    (sheet := tmp_path / "cards.csv").write_text(CLEAN, "utf-8")
    game = play_on(meeplug.load(hill, [sheet]).new_game(seed=2), 12)
    saved = meeplug.dumps(game)
    sheet.unlink()
    assert meeplug.loads(saved, plugins=[hill]).digest == game.digest


def test_a_sheet_past_the_limit_is_refused(tricks):
    header = ",".join(f"tags.{n}" for n in range(1, 500))
    rows = "".join(f"trick,t{n}{',a' * 499}\n" for n in range(210))
    with pytest.raises(PackError, match="more than 100,000 values") as caught:
        tricks(f"kind,id,{header}\n{rows}")
    assert "\n" not in str(caught.value)


def test_a_sheet_needs_no_suffix(tricks):
    assert tricks(CLEAN, "cards") == tricks(CLEAN)
    assert tricks("[patch.trick.fog]\ncost = 5", "cards")["fog"].cost == 5


@pytest.mark.parametrize("title", ["Fox\u2019s \u201cBow\u201d", "# 1 Fan", "Żniwo łez"])
def test_a_title_comes_back_as_it_was_typed(tricks, title):
    assert tricks(f"title,kind,id\n{title},trick,odd")["odd"].title == title


@pytest.mark.parametrize("copies", ["Qty", "Count", "Quantity", "# copies", "# of copies"])
def test_the_usual_headings_are_understood(tricks, copies):
    new = tricks(f"Name,{copies},Kind,Flavor,Description\nEmber,3,trick,It glows.,Win.")["ember"]
    assert (new.title, new.copies, new.flavour, new.text) == ("Ember", 3, "It glows.", "Win.")


MISREAD = {
    "cell A1: 'fog': it is above the column names in row 2": "fog,trick,5\nid,kind,cost\nx,trick,1",
    "cell C2: its formula fails with '#NAME?'": "kind,id,wording\ntrick,fog,#NAME?",
    "cell C2: its formula fails with 'Err:502'": "kind,id,wording\ntrick,fog,Err:502",
    "cell C2: '# dice' may mean a number or a note": "kind,id,# dice\ntrick,fog,2",
    "cell A2: '# Blessed': it may be a value or a comment": "title,kind\n# Blessed,trick\nA,trick",
    "cell A3: 'Sly ones' has no entry in its row": "kind,title\ntrick,A\nSly ones,",
    "cell B2 (war-cry): it would take the place of 'War Cry'": "kind,title\ntrick,War Cry+",
    "cell B2 (fog): it would take the place of 'Fog'": "kind,title,owner\ntrick,Fog,red",
    'cell C2: its opening " is never closed': 'kind,title,notes\ntrick,A,"weak?\ntrick,B,"no, ok"',
    "cell C2: its opening \" takes in 'trick,B,ok'": 'kind,title,notes\ntrick,A,"a\ntrick,B,ok"',
    "cell C2 (a): unknown key 'artist'": "kind,title,artist\ntrick,A,me",
    "line 2 is not text in UTF-8": "kind,title\ntrick,Żniwo łez".encode("cp1250"),
}


@pytest.mark.parametrize("message", MISREAD)
def test_what_could_be_misread_stops_the_load(tricks, message):
    with pytest.raises(PackError) as caught:
        tricks(MISREAD[message])
    assert f"cards.csv: {message}" in str(caught.value)


def test_a_note_may_have_lines_and_commas(tricks):
    assert "a" in tricks('kind,title,notes\ntrick,A,"Try:\nfog, rain, snow, or hail"')


def test_a_row_that_says_so_does_take_anothers_place(tricks):
    fog = tricks("kind,title,owner,change\ntrick,Fog!,red,patch")["fog"]
    assert (fog.title, fog.owner) == ("Fog!", "red")


def test_a_card_with_words_and_no_effect_says_so(hill):
    sheet = "kind,title,text,effects.1\ntrick,Jackpot,Gain 9.,\ntrick,Real,Steal.,rob"
    listed = meeplug.packs.catalogue(meeplug.load(hill, [Pack(sheet, "cards.csv")]))
    (blank,) = [entry for entry in listed if "no effect" in entry["description"]]
    assert blank["description"] == "Gain 9. (Words only: it has no effect in play.)"
    assert [entry for entry in listed if entry["words_only"]] == [blank]


def test_files_that_programs_leave_beside_a_plugins_data_are_not_read(hill, tmp_path):
    (tmp_path / "more.py").write_text(
        "import meeplug\n"
        "manifest = meeplug.Manifest(id='more', title='More', game='hill', data=['*.toml'])"
    )
    (tmp_path / "a.toml").write_text("patch.trick.fog.cost = 5")
    (tmp_path / "._a.toml").write_bytes(b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X\xff")
    assert meeplug.load(hill, [tmp_path / "more.py"]).content("trick")["fog"].cost == 5
