"""Working plugins and packs, with one id or type spoilt at a time.

Each must be reported against its author, or still give a valid game.
"""

import ast
import functools
import random
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

import meeplug
from meeplug.testing import verify

ROOT = Path(__file__).parents[3]
MORRSLIEB = {"cards": "morrslieb"}
# By folder: the game, the other expansions and the options with which it is played.
PLUGINS = {
    "plugins/horned_rat/src/meeplug_horned_rat": ("old-world", [], MORRSLIEB),
    "plugins/vh_swarms/src/meeplug_vh_swarms": ("vampire-hunters", [], {}),
    "examples/drowned_god/src/meeplug_drowned_god": ("old-world", [], {}),
    "examples/foothold/src/meeplug_foothold": ("old-world", ["horned-rat"], {}),
    "examples/swarms_addon/src/meeplug_swarms_addon": ("vampire-hunters", ["vh-swarms"], {}),
    "examples/low_tide_seals/src/low_tide_seals": ("low-tide", [], {}),
}
PACKS = {
    "old-world": """
        [patch.area.kislev]
        value = 4
        links = ["troll-country", "empire"]
        [patch.figure.leper]
        cost = 2
        copies = 5
        [add.chaos-card.red-dawn]
        owner = "khorne"
        set = "base"
        cost = 1
        copies = 4
        [remove]
        chaos-card = ["blood-frenzy"]
    """,
    "vampire-hunters": """
        [patch.figure.ghoul]
        copies = 9
        [patch.figure.brute]
        copies = 2
    """,
}
STRING, NUMBER = r'(?<=")[a-z][a-z.-]+(?=")', r"(?<== )\d+\b(?!\.)"
KEY = r"(?<=[ .\[])[a-z][a-z-]{3,}(?= =|\]|\.)|(?<=\n)[a-z][a-z-]{3,}(?= =)"


def misspelt(word, chance):
    at = chance.choice([n for n in range(len(word) - 1) if word[n] != word[n + 1]])
    swapped = word[:at] + word[at + 1] + word[at] + word[at + 2 :]
    return chance.choice([swapped, swapped, word[:at] + word[at + 1 :], word.title()])


def mistyped(number, chance):
    return chance.choice([f"{number}.5", f'"{number}x"', f"[{number}]"])


def sites_in_toml(text, ids):
    """The start and end of each id, key and number, with the way to spoil it."""
    code = re.sub(r"(?m)#(?![0-9a-f]{6}).*$", lambda found: " " * len(found[0]), text)
    sites = [(*m.span(), misspelt) for m in re.finditer(STRING, code) if m[0] in ids]
    code = re.sub(r'"[^"\n]*"', lambda found: " " * len(found[0]), code)
    sites += [(*m.span(), misspelt) for m in re.finditer(KEY, code)]
    return sites + [(*m.span(), mistyped) for m in re.finditer(NUMBER, code)]


def sites_in_python(text, ids):
    starts = [0, *(found.end() for found in re.finditer("\n", text))]
    tree, sites = ast.parse(text), []
    tree.body = [node for node in tree.body if "__all__" not in ast.unparse(node)]
    given = {id(a) for call in ast.walk(tree) if isinstance(call, ast.Call) for a in call.args}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and text.splitlines()[node.lineno - 1].isascii():
            start, end = (
                starts[node.lineno - 1] + n for n in (node.col_offset, node.end_col_offset)
            )
            if node.value in ids and text[start + 1 : end - 1] == node.value:
                sites.append((start + 1, end - 1, misspelt))
            elif type(node.value) is int and id(node) in given:
                sites.append((start, end, mistyped))
    return sites


def spoilt(text, site, chance):
    start, end, spoil = site
    return text[:start] + spoil(text[start:end], chance) + text[end:]


def ids_of(rules):
    return {name for name in (*rules.titles, *rules.phases, *rules.hooks) if len(name) > 1}


@functools.cache
def sites_of(folder):
    game, others, options = PLUGINS[folder]
    ids = ids_of(meeplug.load(game, [*others, ROOT / folder], options))
    finders = {"py": sites_in_python, "toml": sites_in_toml}
    return {
        suffix: [
            (file.relative_to(ROOT / folder), site)
            for file in sorted((ROOT / folder).rglob(f"*.{suffix}"))
            for site in find(file.read_text("utf-8"), ids)
        ]
        for suffix, find in finders.items()
    }


def corrupt(seed, scratch):
    """A selection with one slip in it, the words that name its author, and what the slip is."""
    chance = random.Random(seed)
    if seed % 5 == 0:
        game = chance.choices(list(PACKS), [4, 1])[0]
        text = re.sub(r"(?m)^ +", "", PACKS[game])
        site = chance.choice(sites_in_toml(text, ids_of(meeplug.load(game))))
        text = spoilt(text, site, chance)
        return (game, [meeplug.Pack(text, "house.toml")], {}), ["house"], text
    suffix = "toml" if seed % 5 == 1 else "py"
    found = [(folder, *one) for folder in PLUGINS for one in sites_of(folder)[suffix]]
    folder, file, site = chance.choice(found)
    copy = shutil.copytree(ROOT / folder, scratch / str(seed) / Path(folder).name)
    text = spoilt((copy / file).read_text("utf-8"), site, chance)
    (copy / file).write_text(text, "utf-8")
    game, others, options = PLUGINS[folder]
    author = Path(folder).name.removeprefix("meeplug_").replace("_", "-")
    line = text.splitlines()[text.count("\n", 0, site[0])].strip()
    return (game, [*others, copy], options), [author, copy.name], f"{copy.name}/{file}: {line}"


def outcome(selection, names):
    """How a slip ends, and what was said of it."""
    try:
        report = verify(*selection, games=2)
    except meeplug.MeeplugError as error:
        return "refused" if any(name in str(error) for name in names) else "misplaced", str(error)
    said = [finding for finding in report.findings if finding.severity != "note"]
    errors = [finding for finding in said if finding.severity == "error"]
    if not said:
        return "valid", ""
    first = (errors or said)[0]
    # A slip in a plugin's own id makes that the name to blame.
    blamed = first.plugin or first.message
    if not any(name in blamed or meeplug.near_miss(blamed, [name]) for name in names):
        return "misplaced", str(first)
    return "refused" if first.check == "load" else "failed" if errors else "warned", str(first)


@pytest.mark.long
def test_nothing_is_said_of_what_is_not_spoilt():
    whole = [
        (game, [*others, ROOT / at], options) for at, (game, others, options) in PLUGINS.items()
    ]
    whole += [(game, [meeplug.Pack(text)], {}) for game, text in PACKS.items()]
    assert {outcome(selection, []) for selection in whole} == {("valid", "")}


@pytest.mark.parametrize(
    "seeds",
    [
        range(1),
        pytest.param(range(1, 10), marks=pytest.mark.long),
        *(pytest.param(range(n, n + 100), marks=pytest.mark.long) for n in (10, 110, 210, 310)),
    ],
    ids=str,
)
def test_each_slip_is_put_down_to_its_author_or_leaves_a_valid_game(seeds, tmp_path):
    counts, misplaced = Counter(), []
    for seed in seeds:
        selection, names, slip = corrupt(seed, tmp_path)
        verdict, said = outcome(selection, names)
        counts[verdict] += 1
        print(f"{seed} {verdict}: {slip[:200]!r} {said[:300]!r}")
        if verdict == "misplaced":
            misplaced.append((seed, slip, said))
    print(dict(counts))
    assert misplaced == []
    assert counts["valid"] < len(seeds) / 3


def removals():
    for game, expansion in (("old-world", "horned-rat"), ("vampire-hunters", "vh-swarms")):
        yield pytest.param(game, [], {}, id=game, marks=[pytest.mark.long] * (game == "old-world"))
        options = MORRSLIEB if game == "old-world" else {}
        yield pytest.param(game, [expansion], options, id=expansion, marks=pytest.mark.long)
    for game, *more in (
        ("old-world", "drowned-god"),
        ("vampire-hunters", "vh-swarms", "swarms-addon"),
    ):
        yield pytest.param(game, more, {}, id=more[-1], marks=pytest.mark.long)
    yield pytest.param("low-tide", ["low-tide-seals"], {}, id="low-tide")


@pytest.mark.parametrize(("game", "expansions", "options"), list(removals()))
def test_without_any_one_entry_a_game_is_refused_at_load_or_played_whole(game, expansions, options):
    refusals, whole = [], 0
    for entry in meeplug.load(game, expansions, options).entries():
        pack = meeplug.Pack(f'[remove]\n{entry.kind} = ["{entry.id}"]', "less.toml")
        try:
            rules = meeplug.load(game, [*expansions, pack], options)
        except (meeplug.PackError, meeplug.SelectionError) as error:
            refusals.append(str(error))
            continue
        for players in {min(rules.players), max(rules.players)}:
            played, chance = rules.new_game(players=players, seed=1), random.Random(1)
            while played.decision:
                played.apply(chance.choice(played.decision.actions))
            assert played.result is not None
        whole += 1
    print({"refused": len(refusals), "played": whole})
    assert min(len(refusals), whole) > 0
    assert [said for said in refusals if not re.search(r"less.toml.*\(line 2\)", said)] == []
