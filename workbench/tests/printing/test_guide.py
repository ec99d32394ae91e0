"""The guide to a new power works, line by line."""

import re
from pathlib import Path

import openpyxl
import pypdfium2
import pytest

GUIDE = (Path(__file__).parents[3] / "docs" / "new-power.md").read_text("utf-8")
STEPS = re.findall(r"^```(sh)\n(.*?)^```|((?:^\|[^\n]*\n)+)", GUIDE, re.M | re.S)


def type_in(table):
    book = openpyxl.load_workbook("ash.xlsx")
    sheet = book["chaos-card"]
    header, _, *rows = ([c.strip() for c in line.split("|")[1:-1]] for line in table.splitlines())

    def place(cells, value):
        values = [cell.value for cell in cells]
        return values.index(value) + 1 if value in values else len(values) + 1

    for row in rows:
        number = place(sheet["B"], row[0])
        for name, value in zip(header, row, strict=True):
            column = sheet.cell(1, place(sheet[1], name), name).column
            sheet.cell(number, column).value = int(value) if value.isdigit() else value or None
    book.save("ash.xlsx")


@pytest.mark.parametrize("games", [2, pytest.param(400, marks=pytest.mark.long)])
def test_a_power_goes_from_a_spreadsheet_through_the_lab_to_paper(cli, monkeypatch, games):
    said = {}
    for language, text, table in STEPS:
        if table:
            type_in(table)
        for command, *words in map(str.split, text.splitlines() if language == "sh" else ()):
            if command == "cd":
                monkeypatch.chdir(words[0])
            else:
                line = " ".join(words).replace("--games 400", f"--games {games}")
                quick = "--games 60 --bot random --target 0.1" if games < 400 else "--games 600"
                said[words[0]] = cli(line.replace("--games 600", quick))
    assert "Note" not in said["content"]
    assert [file.name for file in Path().glob("ash.*") if file.suffix != ".pdf"] == ["ash.xlsx"]
    assert "29 cards, 1 seat sheet, 11 tokens" in said["print"]
    assert "Gain 2 VP." in "".join(
        p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument("ash.pdf")
    )
    if games == 400:
        assert re.search(r"──\nWindfall.* beyond", said["impact"])


def test_the_guides_scenario_and_readme_follow_the_workbook(cli, monkeypatch):
    cli(re.search("meeplug (new .*)", GUIDE)[1])
    monkeypatch.chdir("ash")
    type_in("| id | cost |\n|---|---|\n| ash-easy-credit | 5 |")
    assert "1 failed" in cli("check scenarios", status=1)
    assert "ash.toml" not in Path("README.md").read_text("utf-8")


@pytest.mark.parametrize("game", ["old-world", "vampire-hunters", "low-tide", "market-town"])
def test_a_starter_is_the_same_as_a_workbook(cli, game):
    listed = []
    for form, file in (("pack", "ash.toml"), ("sheet", "ash.xlsx")):
        cli(f"new ash --game {game} --{form}")
        folder = Path("ash").rename(form)
        assert "1 passed" in cli(f"check {folder}/scenarios")
        listed.append(cli(f"content {game} --with {folder}/{file} --json"))
    assert listed[0] == listed[1]
