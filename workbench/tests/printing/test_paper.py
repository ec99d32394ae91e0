"""`meeplug print --pdf` and `--images`, judged by what is found on the pages."""

import ctypes
import io
import re
from collections import Counter
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageChops

from meeplug import CardKind, hooks

MM = 72 / 25.4
CARD = "[add.chaos-card.odd]\nowner = 'khorne'\ncost = 1\n"
FIGURE = "[add.figure.imp]\nowner = 'khorne'\ncost = 1\nattack = 1\ndefence = 1\nrank = 'daemon'"


def squeezed(text):
    return re.sub(r"[\s\u200b\ufffe\x02-]", "", text).casefold()


def letters(page):
    """Each with its box, in millimetres from the top left corner, and its size in points."""
    found, top = page.get_textpage(), page.get_height()
    for at in range(found.count_chars()):
        letter = chr(pypdfium2.raw.FPDFText_GetUnicode(found, at))
        if squeezed(letter):
            left, low, right, high = found.get_charbox(at)
            box = left / MM, (top - high) / MM, right / MM, (top - low) / MM
            yield letter, box, pypdfium2.raw.FPDFText_GetFontSize(found, ctypes.c_int(at))


def cards(file, count, size=(63, 88), pages=slice(None)):
    """The text of each of so many cards. No letter may come near a cut, or lie on another line."""
    texts = []
    for page in list(pypdfium2.PdfDocument(file))[pages]:
        sheet = [length / MM for length in page.get_size()]
        grid = [int((whole - 10) // one) for whole, one in zip(sheet, size, strict=True)]
        corner = [(whole - n * one) / 2 for whole, n, one in zip(sheet, grid, size, strict=True)]
        slots = [[] for _ in range(grid[0] * grid[1])]
        for letter, box, _ in letters(page) if len(texts) < count else ():
            (column, left), (row, top) = (divmod(box[i] - corner[i], size[i]) for i in (0, 1))
            assert 0 <= column < grid[0]
            assert 1 < left < size[0] - 1 - (box[2] - box[0]), letter
            assert 1 < top < size[1] - 1 - (box[3] - box[1]), letter
            slots[int(row * grid[0] + column)].append((letter, box))
        for slot in slots:
            assert_apart([box for _, box in slot])
        texts += [squeezed("".join(letter for letter, _ in slot)) for slot in slots]
    return texts[:count]


def assert_apart(boxes):
    """A text that overran its box would lie on the next. Letters of one line may touch."""
    middles = sorted(
        ((box[1] + box[3]) / 2, (box[0] + box[2]) / 2, at) for at, box in enumerate(boxes)
    )
    for place, (y, x, at) in enumerate(middles):
        for other_y, other_x, other in middles[place + 1 : place + 60]:
            assert abs(at - other) < 4 or other_y - y > 0.5 or abs(x - other_x) > 0.3


def text_of(file):
    return "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(file))


def test_every_shipped_card_is_printed_whole_with_its_copies(cli, shipped):
    rules, words = shipped
    said = cli(f"print {words} --pdf all.pdf")
    assert "Warning" not in said
    entries = [entry for entry in rules.entries() if isinstance(entry, CardKind)]
    printed = Counter(cards("all.pdf", sum(entry.copies for entry in entries)))
    for entry in entries:
        face, title = hooks.face(rules, entry), squeezed(entry.title)
        parts = [face.text, face.label, *(f"{value}{name}" for name, value in face.numbers)]
        its = [t for t in printed if t.startswith(title) and all(squeezed(p) in t for p in parts)]
        text = min(its, key=len)
        assert printed[text] == entry.copies
        assert squeezed(entry.describe(rules))[-15:] in text
        assert ("standin" in text) == (entry.provenance.weakest == "stand-in")


def test_a_power_has_its_sheet_dial_tokens_and_rules(cli):
    said = cli("print old-world --with horned-rat --owner horned-rat --pdf rat.pdf")
    assert "29 cards, 1 seat sheet, 15 tokens, 1 rules sheet" in said
    pages = pypdfium2.PdfDocument("rat.pdf")
    sheet, tokens, rules = (squeezed(p.get_textpage().get_text_range()) for p in list(pages)[4:])
    assert all(words in sheet for words in ("6pp", "ratogre", "startthreat0", "8victory"))
    assert tokens.count("clanrat") == 11
    assert "twoskaventokens" in rules


def test_backs_fall_behind_their_fronts_on_letter_paper(cli):
    cli("print old-world --id blood-frenzy,lepers --pdf b.pdf --backs --paper Letter")
    assert [round(length) for length in pypdfium2.PdfDocument("b.pdf")[0].get_size()] == [612, 792]
    fronts, backs = (cards("b.pdf", 9, pages=slice(n, n + 1)) for n in (0, 1))
    for at, front in enumerate(fronts):
        back = backs[at // 3 * 3 + 2 - at % 3]
        assert ("khorne" in front, "upgrade" in front) == ("khorne" in back, "upgrade" in back)
    assert sum(map(bool, backs)) == sum(map(bool, fronts)) > 3


@pytest.mark.parametrize(
    ("size", "typed"), [((63, 88), "63x88"), ((88.9, 63.5), "3.5x2.5in"), ((70, 120), "7x12cm")]
)
def test_the_longest_text_and_long_words_fit(cli, size, typed):
    text, title = ("Lose heart, then press on. " * 80)[:1900] + "W" * 100, "Wm" * 30
    Path("long.toml").write_text(f"{CARD}title = '{title}'\ntext = '{text}'")
    cli(f"print old-world --with long.toml --id odd --pdf long.pdf --size {typed}")
    (card,) = cards("long.pdf", 1, size)
    assert squeezed(title) in card
    assert squeezed(text) in card


def fonts_of(file, words):
    """The font of the first letter, wherever these words are."""
    for page in pypdfium2.PdfDocument(file):
        text, name = page.get_textpage(), ctypes.create_string_buffer(99)
        search = text.search(words)
        while found := search.get_next():
            pypdfium2.raw.FPDFText_GetFontInfo(text, found[0], name, 99, None)
            yield name.value.decode()


@pytest.mark.parametrize(
    "entry", ["chaos-card.blood-frenzy", "figure.bloodletter", "seat.khorne", "area.kislev"]
)
def test_flavour_is_printed_in_italics(cli, entry):
    Path("tale.toml").write_text(f"[patch.{entry}]\nflavour = 'Rust *never* sleeps.'")
    cli(f"print old-world --with tale.toml --id {entry.partition('.')[2]} --pdf a.pdf")
    assert {"Italic" in font for font in fonts_of("a.pdf", "Rust")} == {True}
    assert {"Italic" in font for font in fonts_of("a.pdf", "never")} == {False}


def test_a_long_flavour_fits_below_the_rules_and_reaches_tabletop_simulator(cli):
    flavour = "Rust never sleeps. " * 20 + "W" * 60
    card = f"{CARD}text = 'Lose heart.'\nflavour = '{flavour}'"
    Path("tale.toml").write_text(card)
    cli("print old-world --with tale.toml --id odd --pdf a.pdf --tts out")
    assert squeezed(f"Lose heart. {flavour}") in cards("a.pdf", 1)[0]
    assert {"Italic" in font for font in fonts_of("a.pdf", "Lose")} == {False}
    assert f"Lose heart.\\n{flavour}" in Path("out/tale.json").read_text("utf-8")


def test_a_card_with_words_and_no_effect_says_so(cli):
    Path("odd.toml").write_text(f"{CARD}text = 'Gain 9 VP.'")
    said = cli("print old-world --with odd.toml --id odd,blood-frenzy --pdf a.pdf --tts out")
    assert "no effect, these play as blanks: Odd." in said
    marked = {text[:3] for text in cards("a.pdf", 9) if "wordsonly,noeffect" in text}
    assert marked == {"odd"}
    assert Path("out/odd.json").read_text("utf-8").count("Words only") == 1


def test_a_text_that_could_not_be_read_is_refused(cli):
    Path("long.toml").write_text(f"{CARD}title = '{'Long ' * 300}'")
    said = cli("print old-world --with long.toml --id odd --pdf long.pdf", status=2)
    assert "the title of 'odd' is too long to be read" in said
    assert not Path("long.pdf").exists()


def test_markup_stays_text_and_a_missing_letter_is_reported(cli):
    title, text = "#panic() =1+1", '2*3*4 _i_ $x$ <l> @r // \\n "q" #read("/etc/passwd")'
    Path("odd.toml").write_text(f"{CARD}title = '{title}'\ntext = '{text} \U0010fffd é'", "utf-8")
    said = cli("print old-world --with odd.toml --id odd --pdf odd.pdf")
    assert re.findall(r"U\+\w+", said) == ["U+10FFFD"]
    assert f"in '{title}'" in said
    assert all(squeezed(each) in squeezed(text_of("odd.pdf")) for each in (title, text))


@pytest.fixture
def pack(cli):
    Path("mine/pictures").mkdir(parents=True)
    Path("mine/odd.toml").write_text(CARD)
    Image.new("RGB", (9, 9), "#00ff00").save("secret.png")
    return "print old-world --with mine/odd.toml --id odd --pdf odd.pdf"


def greens(file):
    page = pypdfium2.PdfDocument(file)[0].render(scale=0.3).to_pil().convert("RGB")
    return dict(map(reversed, page.getcolors(99_999))).get((0, 255, 0), 0)


def test_a_picture_is_found_by_its_name(cli, pack):
    cli(pack)
    assert not greens("odd.pdf")
    for name in ("Odd.PNG", "blod-frenzy.png"):
        Path("mine/pictures", name).write_bytes(Path("secret.png").read_bytes())
    assert "blod-frenzy.png is the picture of no entry; did you mean 'blood-frenzy'" in cli(pack)
    assert greens("odd.pdf") > 500


def test_a_picture_cannot_reach_out_of_its_folder_and_a_broken_one_is_named(cli, pack):
    picture = Path("mine/pictures/odd.png")
    picture.symlink_to(Path("secret.png").resolve())
    assert "odd.png: it is a link out of mine" in cli(pack, status=2)
    picture.unlink()
    picture.write_bytes(b"not a picture")
    assert "odd.png: the picture cannot be used" in cli(pack, status=2)
    picture.unlink()
    for link in ("../../secret.png", Path("secret.png").resolve()):
        svg = f'<svg xmlns="http://www.w3.org/2000/svg"><image href="{link}"/></svg>'
        picture.with_suffix(".svg").write_text(svg)
        assert "odd.svg: the picture cannot be used" in cli(pack, status=2)


def test_a_template_can_be_changed_but_reads_only_its_own_pictures(cli, pack):
    cli("print --write-template mine/look.typ")
    assert "exists already" in cli("print --write-template mine/look.typ", status=2)
    usual = (template := Path("mine/look.typ")).read_text("utf-8")
    Image.new("RGB", (9, 9), "#00ff00").save(frame := io.BytesIO(), "png")
    Path("mine/pictures/frame.png").write_bytes(frame.getvalue())

    def printed(front, status=0):
        template.write_text(f"{usual}#let front(card, width, height) = {front}", "utf-8")
        return cli(f"{pack} --template {template}", status)

    printed('[My #card.title #image("pictures/frame.png", width: 3cm)]')
    assert "My Odd" in text_of("odd.pdf")
    assert greens("odd.pdf")
    place = f"look.typ, line {usual.count(chr(10)) + 1}: "
    assert f"{place}unknown variable: oops" in printed("oops", 2)
    for path in ("../secret.png", Path("secret.png").resolve()):
        assert place in printed(f'image("{path}")', 2)
    assert "cannot use a package" in printed('{ import "@local/mine:0.1.0" }', 2)


def test_an_image_has_a_stable_name_and_its_true_size(cli, pack):
    line = "print old-world --id blood-frenzy --images out"
    assert "1 front and 1 back" in cli(line)
    cli(line)
    back, front = sorted(Path("out").iterdir())
    assert back.name == "khorne-chaos-card-back.png"
    assert front.name == "khorne-chaos-card-front-blood-frenzy.png"
    with Image.open(front) as image:
        assert (image.size, round(image.info["dpi"][0])) == ((744, 1039), 300)
        assert image.mode == "RGB"
    back.unlink()
    front.write_bytes(theirs := Path("secret.png").read_bytes())
    assert "is no card image by meeplug" in cli(line, status=2)
    assert [file.read_bytes() for file in Path("out").iterdir()] == [theirs]


def sides(cli, flags=""):
    """The back and the front of the card `odd`, at 10 pixels to the millimetre."""
    cli(f"print old-world --with mine/odd.toml --id odd --images out --dpi 254 {flags}")
    names = (f"out/khorne-chaos-card-{side}.png" for side in ("back", "front-odd"))
    return [Image.open(name).convert("RGB") for name in names]


OLD_TEMPLATE = """#import "parts.typ": fit
#let back(deck, width, height) = rect(width: width, height: height, fill: rgb("#00ff00"))
#let front(card, width, height) = {
  place(back(card, width, height))
  fit(card.title + card.text.trim(), width, height, 12pt, flavour: card.flavour)
}"""


@pytest.mark.parametrize("flags", ["", "--template old.typ"])
def test_bleed_is_filled_and_moves_nothing_on_the_card(cli, pack, flags):
    Path("old.typ").write_text(OLD_TEMPLATE)
    Image.new("RGB", (9, 9), "#00ff00").save("mine/pictures/back.png")
    (_, cut), (back, front) = sides(cli, flags), sides(cli, f"{flags} --bleed 3")
    assert back.getcolors() == [(690 * 940, (0, 255, 0))]
    assert front.crop((0, 0, 690, 40)).getcolors() == [(690 * 40, cut.getpixel((5, 5)))]
    difference = ImageChops.difference(front.crop((30, 30, 660, 910)), cut)
    assert sum(difference.convert("L").histogram()[64:]) < 100


def test_on_paper_the_cut_marks_are_inside_the_bleed_and_backs_are_behind(cli, pack):
    cli(f"{pack} --bleed 3 --backs")
    for page, left in zip(pypdfium2.PdfDocument("odd.pdf"), (36, 105), strict=False):
        ink = ImageChops.invert(page.render(scale=4 / MM).to_pil().convert("L"))
        marks = {round(x / 4) for x in range(ink.width) if ink.getpixel((x, 8))}
        assert marks == {39, 102, 108, 171}
        card = ink.point(lambda level: level > 0).crop((0, 120, ink.width, 121)).getbbox()
        assert [round(x / 4) for x in card[::2]] == [left, left + 69]


def test_an_upright_picture_keeps_its_head(cli, pack):
    picture = Image.new("RGB", (80, 120), "blue")
    picture.paste("#00ff00", (0, 0, 80, 12))
    picture.save("mine/pictures/odd.png")
    assert sides(cli)[1].getpixel((315, 150)) == (0, 255, 0)


def test_a_picture_with_too_few_pixels_is_reported(cli, pack):
    Image.new("RGB", (160, 160)).save("mine/pictures/odd.png")
    assert "odd.png will be blurred, at about 71 dpi" in cli(pack)
    Image.new("RGB", (700, 500)).save("mine/pictures/odd.png")
    assert "Warning" not in cli(pack)


def test_a_drawing_that_typst_warns_of_is_named(cli, pack):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{}</svg>'
    Path("mine/pictures/odd.svg").write_text(svg.format("<foreignObject/>"))
    Path("mine/pictures/back.svg").write_text(svg.format(""))
    said = cli(f"{pack} --backs")
    assert "odd.svg: a part of the picture may be missing: image contains foreign object" in said
    assert "back.svg" not in said


def test_a_disc_with_a_picture_has_its_name(cli, pack):
    Image.new("RGB", (9, 9), "#00ff00").save("mine/pictures/bloodthirster.png")
    cli(pack.replace("--id odd", "--id bloodthirster --kind figure"))
    assert greens("odd.pdf")
    assert pypdfium2.PdfDocument("odd.pdf")[0].get_textpage().get_text_range() == "Bloodthirster"


@pytest.mark.parametrize("table", [CARD, "[patch.seat.khorne]\n", "[pack]\ntitle = 'Odd'\n"])
def test_bold_italics_and_icons_are_set_on_cards_sheets_and_rules(cli, pack, table):
    key = "description" if "pack" in table else "wording"
    text = f"{table}{key} = '**Ambush.** Pay :coin:, then *flee* at :dawn:.'\n"
    Path("mine/odd.toml").write_text(text if table == CARD else text + CARD)
    Image.new("RGB", (9, 9), "#00ff00").save("mine/pictures/coin.png")
    cli(pack.replace("--id odd", "--id odd,khorne"))
    assert squeezed("Ambush. Pay , then flee at :dawn:.") in squeezed(text_of("odd.pdf"))
    assert {"Bold" in font for font in fonts_of("odd.pdf", "Ambush")} == {True}
    assert {"Italic" in font for font in fonts_of("odd.pdf", "flee")} == {True}
    pages, image = pypdfium2.PdfDocument("odd.pdf"), pypdfium2.raw.FPDF_PAGEOBJ_IMAGE
    assert sum(len([*page.get_objects([image])]) for page in pages) == 1


def test_a_line_parts_the_flavour_from_the_rules(cli, pack):
    drawn = []
    for flavour in ("", "Rust never sleeps."):
        Path("mine/odd.toml").write_text(f"{CARD}text = 'Lose heart.'\nflavour = '{flavour}'")
        cli(pack)
        page = pypdfium2.PdfDocument("odd.pdf")[0]
        drawn.append(len([*page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]))
    assert drawn[1] == drawn[0] + 1


def test_tabletop_simulator_gets_no_marks(cli, pack):
    Path("mine/odd.toml").write_text(f"{CARD}text = '**Pay** :coin::coin:.'\nflavour = '*Now.*'")
    Image.new("RGB", (9, 9)).save("mine/pictures/coin.png")
    cli(f"{pack} --tts out")
    assert "Pay coin coin.\\nNow." in Path("out/odd.json").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "from_the_left"), [("ק 7 Q ש", "שQ7ק"), ("7 ק Q", "Qק7"), ("Q ק ש 7", "Q7שק")]
)
def test_a_text_runs_in_the_direction_of_its_first_letter(cli, pack, text, from_the_left):
    Path("mine/odd.toml").write_text(f"{CARD}text = '{text}'", "utf-8")
    cli(pack)
    found = sorted(letters(pypdfium2.PdfDocument("odd.pdf")[0]), key=lambda each: each[1])
    assert "".join(letter for letter, *_ in found if letter in text) == from_the_left


def test_a_thai_vowel_is_not_taken_for_a_space(cli, pack):
    Path("mine/odd.toml").write_text(f"{CARD}text = 'กิน'", "utf-8")
    assert set(re.findall(r"U\+(\w+)", cli(pack))) <= {"0E01", "0E34", "0E19"}


def test_a_packs_own_card_is_no_stand_in_but_its_change_is(cli):
    Path("embers.toml").write_text(f"{CARD}[patch.chaos-card.teleport]\ncost = 3")
    cli("print old-world --with embers.toml --plugin embers --pdf a.pdf")
    printed = {text[:3]: text for text in cards("a.pdf", 9)}
    assert printed["odd"].endswith("embers")
    assert printed["tel"].endswith("changedbyembersstandinnumbers")


def test_labels_are_in_the_authors_words(cli, pack):
    labels = {"Cost": "Kosten", "chaos card": "Karte", "Stand-in numbers": "Ersatz"}
    labels |= {"Rules": "Regeln", "Threat": "Gefahr", "Threat 3": "Ruhe", "Upgrade": "Ausbau"}
    lines = [f"'{key}' = '{words}'" for key, words in labels.items()]
    Path("mine/labels.toml").write_text("\n".join([*lines, "Atack = 'Angriff'"]))
    patch = '[patch.chaos-card.battle-cry]\ncost = 3\n[pack]\ndescription = "For its rules sheet."'
    Path("mine/odd.toml").write_text(CARD + patch)
    (warning,) = re.findall("Warning.*", cli(pack))
    assert warning.endswith("labels.toml: unknown label 'Atack'; did you mean 'Attack'?")
    cli(pack.replace("--id odd", "--owner khorne --backs"))
    printed = squeezed(text_of("odd.pdf"))
    assert all(squeezed(words) in printed for words in labels.values())
    assert not any(words in printed for words in ("chaoscard", "standin", "threat"))


@pytest.mark.parametrize("line", ["Chaos card = 'Karte'", "Cost = 3"])
def test_bad_labels_are_refused(cli, pack, line):
    Path("mine/labels.toml").write_text(line)
    assert re.search("labels.toml: .*; each line is like", cli(pack, status=2))


def test_only_what_changed_is_printed(cli):
    Path("v1.toml").write_text(CARD)
    Path("v2.toml").write_text(
        f"{CARD}copies = 3\n[patch.chaos-card.teleport]\ncost = 3\n[patch.figure.leper]\ncost = 2"
    )
    said = cli("print old-world --from v1.toml --to v2.toml --pdf new.pdf")
    teleports = cli("content old-world --id teleport --json")[0]["copies"]
    assert f"{teleports + 2} cards, 2 seat sheets" in said  # Khorne's lists its cards
    titles = Counter(text[:3] for text in cards("new.pdf", teleports + 2))
    assert titles == {"tel": teleports, "odd": 2}
    assert "nothing to print" in cli("print old-world --from v1.toml --to v1.toml --pdf a.pdf", 2)


def test_a_sheet_that_is_printed_again_has_its_whole_counts(cli):
    Path("more.csv").write_text("kind,id,copies\nfigure,bloodletter,8\nchaos-card,battle-cry,6")
    said = cli("print old-world --to more.csv --pdf new.pdf")
    assert "2 cards, 1 seat sheet, 2 tokens." in said
    text = " ".join(text_of("new.pdf").split())
    assert all(part in text for part in ("\u00d78", "Chaos Card: 26", "Battle Cry \u00d76"))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "say what to write"),
        ("--pdf mine.toml", "it exists and is no PDF"),
        ("--pdf a.pdf --size big", "a width and a height"),
        ("--pdf a.pdf --size 2.5x3.5", "at least 30 mm"),
        ("--pdf a.pdf --size 63x300", "at most 200 by 287 mm"),
        ("--pdf a.pdf --text zebra", "nothing to print"),
        ("--pdf a.pdf --template absent.typ", "absent.typ: cannot read it"),
        ("--pdf a.pdf --with mine.toml", "the limit is 2,000"),
        ("--images out --kind figure", "no card to print"),
        ("--images mine.toml --id teleport", "cannot make the folder"),
        ("--images out --dpi 1201", "72<=x<=1200"),
        ("--images out --bleed 10.5", "--bleed takes 0 to 10 mm"),
        ("--images out --bleed nan", "--bleed takes 0 to 10 mm"),
        ("--pdf a.pdf --size 198x88 --bleed 3", "with any bleed"),
        ("--pdf a.pdf --dpi 300", "--dpi goes with --images"),
        ("--tts out --bleed 3", "--bleed goes with"),
        ("--tts out --kind figure", "no card to print"),
        ("--tts out --base-url example.org", "is like https://"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(cli, flags, message):
    many = "".join(f"{CARD.replace('odd', name)}copies = 1000\n" for name in "ab")
    Path("mine.toml").write_text(many)
    assert message in cli(f"print old-world {flags}", status=2)
    assert [path.read_text() for path in Path().iterdir()] == [many]


def test_tiles_are_whole_squares_of_the_boards_size_and_sheep_have_their_seats_colours(cli):
    cli("print hedgerow --pdf farm.pdf --images tiles --dpi 100")
    lane = Image.open("tiles/tile-front-lane.png").convert("RGB")
    assert lane.size == (142, 142)  # 36 mm
    north, middle, south = (lane.getpixel((71, y)) for y in (2, 40, 139))
    assert north == south != middle
    pages = list(pypdfium2.PdfDocument("farm.pdf"))
    board = next(page for page in pages if "A1" in page.get_textpage().get_text_range())
    ones = sorted(box[0] for letter, box, _ in letters(board) if letter == "1")
    assert ones[-1] - ones[0] == pytest.approx(4 * 36, abs=1)
    discs = next(p for p in pages if p.get_textpage().get_text_range().count("Sheep") == 12)
    colours = discs.render(scale=0.5).to_pil().convert("RGB").getcolors(10**6)
    assert sum(count > 500 for count, _ in colours) == 5  # the paper, and four seats


def test_a_whole_game_is_printed_with_its_rules_and_a_few_cards_are_not(cli):
    assert "1 rules sheet" in cli("print market-town --pdf town.pdf")
    *_, last = pypdfium2.PdfDocument("town.pdf")
    assert "After six rounds" in last.get_textpage().get_text_range()
    assert "rules sheet" not in cli("print market-town --pdf wares.pdf --kind ware")


def test_a_label_too_long_for_its_disc_gets_a_warning(cli):
    Path("odd.toml").write_text(CARD)
    Path("labels.toml").write_text('Cost = "Beschwörungskosten"', "utf-8")
    told = cli("print old-world --with odd.toml --plugin odd --pdf odd.pdf")
    assert "the label 'Beschwörungskosten' is too long" in told


def test_a_photo_is_printed_upright_and_without_what_its_camera_noted(cli, pack):
    notes = Image.Exif()
    notes.update({0x013B: "SWORDFISH", 0x0112: 3})  # its artist, and that it is upside down
    photo = Image.new("RGB", (80, 120), "blue")
    photo.paste("#00ff00", (0, 96, 80, 120))
    photo.save("mine/pictures/odd.jpg", exif=notes)
    assert sides(cli)[1].getpixel((315, 150))[1] > 200
    cli(pack)
    assert b"SWORDFISH" in Path("mine/pictures/odd.jpg").read_bytes()
    assert [b"SWORDFISH" in file.read_bytes() for file in Path().glob("*.pdf")] == [False]


def test_a_picture_of_too_many_pixels_is_named(cli, pack):
    Image.new("1", (14_000, 14_000)).save("mine/pictures/odd.png")
    assert "odd.png: the picture cannot be used" in cli(pack, status=2)


def test_a_tab_does_not_join_two_numbers(cli, pack):
    Path("mine/odd.toml").write_text(f'{CARD}text = "Roll\\t1\\t2 dice."')
    cli(pack)
    assert "Roll 1 2 dice." in text_of("odd.pdf")


def test_an_icon_is_named_as_its_file_is_and_a_twin_is_named(cli, pack):
    Path("mine/odd.toml").write_text(f'{CARD}text = "Pay :my_pièce:."', "utf-8")
    for name in ("my_pièce.png", "my_pièce.gif"):
        Image.open("secret.png").save(Path("mine/pictures", name))
    assert "my_pièce.gif is not shown, since my_pièce.png has the same name" in cli(pack)
    assert "my_" not in text_of("odd.pdf")


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        ("pack.description = 'Win at 3.'", "pack.description = 'Win at 5.'", ": 1 rules sheet."),
        (CARD, f"{CARD}copies = 3", ": 2 cards, 1 seat sheet."),
        (FIGURE, "pack.version = '2'", ": 1 seat sheet."),
        (CARD, "[patch.seat.khorne]\ncolour = 'teal'", ": 29 cards, 1 seat sheet, 11 tokens."),
    ],
)
def test_all_that_looks_different_is_printed_again(cli, old, new, wanted):
    for folder, text in (("v1", old), ("v2", new)):
        Path(folder).mkdir()
        Path(folder, "fan.toml").write_text(text)
    assert wanted in cli("print old-world --from v1/fan.toml --to v2/fan.toml --pdf new.pdf")


def test_a_card_with_a_new_picture_is_printed_again(cli, pack):
    Path("odd.toml").write_text(CARD)
    Path("mine/pictures/odd.png").write_bytes(Path("secret.png").read_bytes())
    assert ": 1 card." in cli("print old-world --from odd.toml --to mine/odd.toml --pdf new.pdf")


@pytest.mark.parametrize(("picture", "words"), [("coin", ""), ("back", "--backs --id odd")])
def test_so_is_one_with_a_new_icon_or_back(cli, pack, picture, words):
    for file in ("odd.toml", "mine/odd.toml"):
        Path(file).write_text(f"{CARD}text = 'Pay :coin:.'")
    Path(f"mine/pictures/{picture}.png").write_bytes(Path("secret.png").read_bytes())
    assert ": 1 card." in cli(
        f"print old-world --from odd.toml --to mine/odd.toml {words} --pdf a.pdf"
    )


def test_a_card_that_a_pack_no_longer_changes_is_printed_with_that_pack(cli, pack):
    Path("odd.toml").write_text(f"{CARD}[patch.chaos-card.battle-cry]\ncost = 3")
    said = cli("print old-world --from odd.toml --to mine/odd.toml --plugin odd --pdf a.pdf")
    assert ": 4 cards" in said


def test_a_page_of_rules_that_is_printed_again_has_the_whole_supply(cli):
    for copies in (1, 3):
        Path(f"{copies}.toml").write_text(
            f"add.token.coal = {{ copies = {copies}, text = 'Hot.' }}"
        )
    assert "2 tokens" in cli("print old-world --from 1.toml --to 3.toml --pdf a.pdf")
    assert "\u00d73" in text_of("a.pdf")


def test_a_map_tells_of_a_packs_change_to_an_area(cli):
    Path("rich.toml").write_text("patch.area.kislev.value = 9")
    cli("print old-world --with rich.toml --kind area --pdf map.pdf")
    assert squeezed("Stand-in numbers, changed by Rich") in squeezed(text_of("map.pdf"))


@pytest.mark.parametrize(("words", "wanted"), [("--id manor", "1 map"), ("--kind hunt", "3 maps")])
def test_each_hunt_is_printed_with_its_own_map(cli, words, wanted):
    assert wanted in cli(f"print vampire-hunters {words} --pdf hunt.pdf")


def test_a_hunts_map_is_the_same_whichever_hunt_is_chosen(cli):
    for chosen in ("chapel", "manor"):
        cli(f"print vampire-hunters --option hunt={chosen} --id manor --pdf {chosen}.pdf")
    assert text_of("chapel.pdf") == text_of("manor.pdf")


def test_a_template_is_told_of_an_idle_rule_a_missing_letter_and_a_file(cli, pack):
    cli("print --write-template look.typ")
    usual = Path("look.typ").read_text("utf-8")
    Path("look.typ").write_text(f'#set text(red)\n#let sign = "\U0010fffd"\n{usual}', "utf-8")
    said = cli(f"{pack} --template look.typ")
    assert "line 1 of the template does nothing" in said
    assert "U+10FFFD), in 'your template'" in said
    Path("look.typ").write_text(f'#import "common.typ"\n{usual}', "utf-8")
    assert "can read no file but its pictures" in cli(f"{pack} --template look.typ", status=2)
