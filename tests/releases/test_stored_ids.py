"""Every id in stored-ids.toml can still be read, as itself or through a migration."""

import functools
import hashlib
import json
import re
import tomllib
from pathlib import Path

import attrs
import pytest

import meeplug

STORED = tomllib.loads(Path(__file__).with_name("stored-ids.toml").read_text("utf-8"))
GAME_OF = {"meeplug": "old-world", "horned-rat": "old-world", "vh-swarms": "vampire-hunters"}
EXPANSION_OF = {"old-world": "horned-rat", "vampire-hunters": "vh-swarms"}


def stored(sort):
    """Run a test on each id of one sort, with its plugin and its keys."""
    cases = []
    for full_name, keys in STORED[sort].items():
        plugin, _, name = full_name.partition(":")
        cases.append(pytest.param(plugin, name, keys.split(), id=full_name))
    return pytest.mark.parametrize(("plugin", "name", "keys"), cases)


def load(plugin, *packs, **options):
    """The rules of the plugin's game, with its expansion."""
    game = GAME_OF.get(plugin, plugin)
    if missing := {game, EXPANSION_OF[game]} - installed():
        pytest.skip(f"it needs {', '.join(missing)}")
    return meeplug.load(game, [EXPANSION_OF[game], *packs], options)


@functools.cache
def installed():
    return {plugin.id for plugin in meeplug.installed()}


def unknown_names(plugin, entry):
    """The kinds, effects and keys of a pack's entry that the reader does not know.

    The record has no values, so the reader's complaints about values are passed over.
    """
    header = f'[pack]\nid = "kept"\ngame = "{GAME_OF.get(plugin, plugin)}"\n'
    try:
        load(plugin, meeplug.Pack(header + entry, "kept.toml"))
    except meeplug.PackError as error:
        return re.findall(r"unknown (?:kind[ \w]*|effect|key) '(.*?)'", str(error))
    return []


def unknown_in_effect(plugin, name, keys):
    table = ", ".join([f'effect = "{plugin}:{name}"', *(f"{key} = []" for key in keys)])
    return unknown_names(plugin, f"[add.mark.kept]\neffects = [{{ {table} }}]")


def unknown_in_content(plugin, kind, keys):
    return unknown_names(plugin, "\n".join([f"[add.{kind}.kept]", *(f"{k} = []" for k in keys)]))


@functools.cache
def new_save(plugin):
    return meeplug.dumps(load(plugin).new_game(seed=1))


def unknown_in_save(plugin, pending):
    """What the reader first fails to know in a save that holds `pending`, then a step `end`.

    That unknown step stops the reader before it runs anything with made-up arguments.
    """
    save = json.loads(new_save(plugin))
    save["state"]["stack"] = [pending, {"step": "end", "arguments": {}}]
    state = json.dumps(save["state"], sort_keys=True)
    save["digest"] = hashlib.sha256(state.encode()).hexdigest()[:32]
    with pytest.raises(meeplug.SaveError) as raised:
        meeplug.loads(json.dumps(save))
    return re.findall(r"unknown (?:step|action) '(.*?)'", str(raised.value))


def test_a_name_that_has_gone_would_be_noticed():
    assert unknown_in_save("old-world", {"step": "gone", "arguments": {}}) == ["gone"]
    assert unknown_in_save("old-world", {"step": "meeplug:seal", "arguments": {"gone": 1}}) == []
    assert unknown_in_save("old-world", {"action": "gone", "values": []}) == ["gone"]
    assert unknown_in_effect("old-world", "gone", []) == ["old-world:gone"]
    assert unknown_in_effect("old-world", "gain", ["counter", "gone"]) == ["gone"]
    assert unknown_in_content("old-world", "gone", []) == ["gone"]
    assert unknown_in_content("old-world", "mark", ["title", "gone"]) == ["gone"]


@stored("effect")
def test_a_pack_can_use_the_effect_and_its_keys(plugin, name, keys):
    assert unknown_in_effect(plugin, name, keys) == []


@stored("content")
def test_a_pack_can_add_the_kind_of_content_with_its_keys(plugin, name, keys):
    assert unknown_in_content(plugin, name, keys) == []


@stored("option")
def test_the_option_takes_its_choices(plugin, name, keys):
    assert name in load(plugin).options
    for choice in keys:
        assert load(plugin, **{name: choice}).options[name] == choice


@stored("phase")
def test_the_phase_can_be_run(plugin, name, keys):
    assert name in load(plugin).phases


@stored("step")
def test_a_save_can_hold_the_step_with_its_arguments(plugin, name, keys):
    step = {"step": f"{plugin}:{name}", "arguments": dict.fromkeys(keys)}
    assert unknown_in_save(plugin, step) == ["end"]


@stored("action")
def test_a_save_can_hold_the_action(plugin, name, keys):
    action = {"action": name, "values": [1] * name.count("{")}
    assert unknown_in_save(plugin, action) == ["end"]


@stored("state")
def test_the_plugins_state_has_its_keys(plugin, name, keys):
    state = load(plugin).plugins[plugin].state
    assert set(keys) <= {field.name.replace("_", "-") for field in attrs.fields(state)}
