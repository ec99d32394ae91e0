"""A plugin may be any object with a manifest."""

import pickle

import pluggy
import pytest
from attrs import frozen

import meeplug
from meeplug import Add, Manifest, PluginError, ask, hookimpl, step
from meeplug.testing import verify


class Ancestor:
    @hookimpl(specname="strength")
    def inherited(self, seat):
        return Add(self.amount)

    @hookimpl(specname="strength")
    def overridden(self):
        return Add(9_000_000)

    @staticmethod
    @hookimpl(specname="strength")
    def static(area):
        return Add(10)


class Grudge(Ancestor):
    manifest = Manifest(id="grudge", title="Grudge", game="hill")
    amount = 1

    def overridden(self):
        pass

    @hookimpl(specname="strength")
    @classmethod
    def of_the_class(cls):
        return Add(100)

    @pluggy.HookimplMarker("meeplug")(specname="strength")
    @staticmethod
    def marked_by_pluggy():
        return Add(1000)

    @property
    def dangerous(self):
        raise AssertionError("a property is never run")


def strength(hill, *plugins):
    return hill.strength(meeplug.load(hill, plugins).new_game(seed=1), "hill", "red")


def test_own_inherited_static_and_class_methods_answer(hill):
    grudge = Grudge()
    assert strength(hill, grudge) == 1111
    assert meeplug.load(hill, [grudge]).plugin_manager.get_plugin("grudge") is grudge


def test_two_instances_of_one_class_each_answer(hill):
    other = Grudge()
    other.manifest, other.amount = Manifest(id="feud", title="Feud", game="hill"), 5
    assert strength(hill, Grudge(), other) == 1111 + 1115


def test_an_object_with_slots_answers(hill):
    @frozen(weakref_slot=False)
    class Tidy:
        manifest: Manifest

        @hookimpl
        def strength(self):
            return Add(3)

    assert strength(hill, Tidy(Grudge.manifest)) == 3


def test_the_class_in_place_of_an_instance_is_refused(hill):
    with pytest.raises(PluginError, match="must be an instance"):
        strength(hill, Grudge)


@step
def sulk(game, seat):
    game.score(seat, 1)


class Moody:
    manifest = Manifest(id="moody", title="Moody", game="hill")

    @hookimpl
    def turn_started(self, event):
        return ask.yes_no(event.seat, "Sulk?", sulk(event.seat), self.brood())

    @staticmethod
    @step
    def brood(game):
        pass


def test_its_steps_are_saved_from_its_class_and_from_its_module(hill):
    moody = Moody()
    game = meeplug.load(hill, [moody]).new_game(seed=1)
    text = meeplug.dumps(game)
    assert '"moody:sulk"' in text
    assert '"moody:brood"' in text
    assert meeplug.loads(text, plugins=[hill, moody]).digest == game.digest


def test_a_step_with_self_is_refused(hill):
    class Confused(Moody):
        @step
        def brood(self, game):
            pass

    with pytest.raises(PluginError, match="brood takes no `self`"):
        strength(hill, Confused())


def test_verify_finds_an_objects_forgotten_decorator_and_kept_state(hill):
    class Forgetful:
        manifest = Grudge.manifest

        def strength(self, seat):
            return Add(1)

    class Counting:
        manifest = Grudge.manifest
        turns = 0

        @hookimpl
        def turn_started(self):
            self.turns += 1

    for plugin, check in [(Forgetful(), "undecorated"), (Counting(), "outside-state")]:
        assert verify(hill, [plugin], games=1).findings[0].check == check


def test_rules_with_an_object_can_be_pickled(hill, tmp_path, monkeypatch):
    (tmp_path / "spite.py").write_text(
        "from meeplug import *\n"
        "class Spite:\n"
        "    manifest = Manifest(id='spite', title='Spite', game='hill', data='spite.toml')\n"
    )
    (tmp_path / "spite.toml").write_text("[add.figure.imp]")
    monkeypatch.syspath_prepend(tmp_path)
    rules = pickle.loads(pickle.dumps(meeplug.load(hill, [__import__("spite").Spite()])))
    assert "imp" in rules.content("figure")
