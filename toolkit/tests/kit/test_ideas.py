"""Ideas in plain words, the cookbook's among them, each played as a pack with no Python."""

import re
import tomllib
from pathlib import Path

import pytest
import tomli_w

import meeplug

COOKBOOK = (Path(__file__).parents[3] / "docs" / "cookbook.md").read_text("utf-8")
RECIPES = {
    title: (pack, " ".join(text.replace("\n> ", " ").split()))
    for title, pack, text in re.findall(
        r"^### ([^\n]+)\n.*?```toml\n(.*?)```\n\n> (.*?)(?:\n\n|\Z)", COOKBOOK, re.M | re.S
    )
}


def scenarios():
    for path in sorted(Path(__file__).with_name("ideas").glob("*.toml")):
        shared = tomllib.loads(path.read_text("utf-8")) | {"game": path.stem}
        shared["with"] = ["vh-swarms"] * (path.stem == "vampire-hunters")
        for idea in shared.pop("ideas"):
            yield {key: value for key, value in (shared | idea).items() if value or key == "with"}


IDEAS = {idea["title"]: idea for idea in scenarios()}


def play(idea, pack, folder):
    (folder / "idea.toml").write_text(pack, "utf-8")
    scenario = {key: value for key, value in idea.items() if key != "pack"}
    scenario["with"] = [*idea["with"], "idea.toml"]
    (folder / "scenario.toml").write_text(tomli_w.dumps(scenario), "utf-8")
    meeplug.scenarios.run(folder / "scenario.toml")


def blanked(pack):
    data = tomllib.loads(pack)
    for kinds in data.values():
        for entries in kinds.values():
            for entry in entries.values():
                entry["effects"] = []
    return tomli_w.dumps(data)


def text_of(title):
    pack, idea = RECIPES[title][0], IDEAS[title]
    rules = meeplug.load(idea["game"], [*idea["with"], meeplug.Pack(pack)])
    kinds = [each for section in tomllib.loads(pack).values() for each in section.items()]
    entries = [rules.content(kind)[name] for kind, names in kinds for name in names]
    return " ".join(f"**{entry.title}.** {entry.describe(rules)}" for entry in entries)


@pytest.mark.parametrize("title", IDEAS)
def test_an_idea_plays_as_it_was_meant_and_not_so_without_its_effects(title, tmp_path):
    pack = IDEAS[title].get("pack") or RECIPES[title][0]
    play(IDEAS[title], pack, tmp_path)
    with pytest.raises((meeplug.scenarios.ScenarioFailedError, meeplug.ScenarioError)):
        play(IDEAS[title], blanked(pack), tmp_path)


@pytest.mark.parametrize("title", RECIPES)
def test_the_cookbook_shows_the_text_that_is_generated(title):
    assert RECIPES[title][1] == text_of(title)


def test_the_cookbook_has_thirty_recipes():
    assert len(RECIPES) == COOKBOOK.count("\n### ") == 30
