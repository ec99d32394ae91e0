"""Plugins that are typed as today's Python allows: late names, and `type` statements."""

import enum
import inspect
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

import pytest
from attrs import define, field, frozen

import meeplug
from meeplug import Add, Content, Effect, PackError, Ref, hookimpl, hookspec, kit, packs, step
from meeplug.testing import verify

if TYPE_CHECKING:
    from meeplug import Board, Game, Steps

type Goal = Annotated[str, Ref("area")]
type Pace = Literal["slow", "fast"]
type Several[T] = tuple[T, ...]
type Spot = tuple[int, int]
type Tree = int | list[Tree]


@frozen(kw_only=True)
class Quest(Content):
    kind: ClassVar[str] = "quest"
    goals: Several[Goal] = ()
    pace: Pace | None = None


def test_an_annotation_may_name_what_only_a_type_checker_imports(hill, plugin):
    @hookspec.adjust
    def cheer(game: Board) -> int:
        return 1

    @hookimpl
    def strength(game: Board) -> Add:
        return Add(cheer(game) + 4)

    @step
    def applaud(game: Game, seat: str) -> Steps:
        game.score(seat, 1)

    @hookimpl
    def round_started(game: Board) -> Steps:
        return applaud(game.seats[0])

    @frozen(kw_only=True)
    class Rally(Effect):
        @hookimpl
        def strength(self, game: Board) -> Add:
            return Add(1)

    late = plugin("late", cheer, strength, applaud, round_started, Rally)
    pack = meeplug.Pack("patch.trick.fog.effects = [{ effect = 'rally' }]")
    game = meeplug.load(hill, [late, pack]).new_game(seed=1)
    assert game.explain("strength", area="hill", seat="red").value == 5
    assert verify(hill, [late, pack], games=1).ok


def test_a_wrong_answer_is_still_found_beside_such_an_annotation(load):
    @hookspec.adjust
    def cheer(game: Board) -> int:
        return 1

    loud = hookimpl(specname="cheer")(lambda: meeplug.Set("loud"))
    game = load(cheer, loud).new_game(seed=1, strict=True)
    with pytest.raises(meeplug.MeeplugError, match="whole number"):
        cheer(game)


def test_a_key_may_have_the_type_of_an_alias(load):
    rules = load(Quest, "add.quest.q = { goals = ['The Hill'], pace = 'Fast' }")
    quest = rules.content(Quest)["q"]
    assert (quest.goals, quest.pace) == (("hill",), "fast")
    assert "slow" in str(packs.schema(rules))
    with pytest.raises(PackError, match="did you mean 'hill'"):
        load(Quest, "add.quest.q.goals = ['hil']")


def test_state_may_have_the_type_of_an_alias(hill, plugin):
    @define
    class Survey:
        heights: dict[Spot, Tree] = field(factory=dict)

    survey = plugin("survey", state=Survey)
    game = meeplug.load(hill, [survey]).new_game(seed=1)
    with game.editing():
        game.slot(Survey).heights[1, 2] = [3, [4]]
    assert meeplug.loads(meeplug.dumps(game), plugins=[hill, survey]).slot(Survey).heights == {
        (1, 2): [3, [4]]
    }


@pytest.mark.parametrize("module", [meeplug, meeplug.hooks, meeplug.ask, kit])
def test_the_standard_library_can_read_each_public_signature(module):
    things = [getattr(module, name) for name in module.__all__]
    members = [m for t in things if inspect.isclass(t) for _, m in inspect.getmembers(t)]
    functions = [each for each in things + members if inspect.isfunction(each)]
    assert functions
    for function in functions:
        inspect.signature(function)


Weather = enum.Enum("Weather", "FAIR FOUL")
Wind = enum.Flag("Wind", "NORTH WEST")


def test_any_enum_in_a_state_comes_back(hill, plugin):
    @define
    class Sky:
        now: Weather = Weather.FAIR
        wind: Wind = Wind.NORTH
        days: dict[Weather, int] = field(factory=dict)

    sky = plugin("sky", state=Sky)
    game = meeplug.load(hill, [sky]).new_game(seed=1)
    with game.editing():
        state = game.slot(Sky)
        state.now, state.wind, state.days = Weather.FOUL, Wind.NORTH | Wind.WEST, {Weather.FOUL: 2}
    assert meeplug.loads(meeplug.dumps(game), plugins=[hill, sky]).slot(Sky) == state


def test_a_state_whose_class_only_a_type_checker_knows_is_refused_with_the_cure(hill, plugin):
    @define
    class Log:
        first: Game | None = None

    game = meeplug.load(hill, [plugin("log", state=Log)]).new_game(seed=1)
    with game.editing():
        game.slot(Log).first = Weather.FAIR
    with pytest.raises(meeplug.PluginError, match="import its classes"):
        meeplug.dumps(game)


@pytest.mark.parametrize("hint", [list[int], frozenset[str], Weather])
def test_a_key_that_no_data_file_can_give_is_put_down_to_its_annotation(load, hint):
    @frozen(kw_only=True)
    class Port(Content):
        kind: ClassVar[str] = "port"
        fees: hint = ()

    with pytest.raises(PackError, match=r"port.p.fees: its plugin annotates it as"):
        load(Port, "add.port.p.fees = [1]")
