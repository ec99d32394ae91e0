"""The words for areas, figures, events, counts and conditions."""

from __future__ import annotations  # else `inspect.signature` fails on the late names

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from meeplug import Rules

from ._english import Noun, Tense, a, counted, filled, joined, moved, plural, spaced, theirs, times
from ._events import has_place
from ._numbers import counter_names, noun_of, parameters
from ._vocabulary import Phrase, phrase, words

if TYPE_CHECKING:
    from ._happenings import Happening
    from ._pieces import Cards, Figures
    from ._terms import Areas, Condition, Count

AMOUNT = Noun("point of it", "points of it")  # until an event says what its amount is


@frozen
class Counted:
    """The words for a part of a count: a `noun`, and a `tail` such as "in your hand".

    It is `local` if it is counted by area, and `yours` if you have it. `when` follows its place.
    """

    noun: Noun
    tail: str = ""
    local: bool = False
    yours: bool = False
    when: str = ""


def areas(term: Areas, rules: Rules, lead: str, article: str) -> str:
    """The `lead` may be `into`, which is "to" but never a bare "here"."""
    area, kinds = words(rules).area, [*_marks(term, rules), *term.adjectives(rules)]
    tails = list(_area_tails(term, rules))
    if term.scope == "here":
        if not kinds and not tails:
            return {"into": f"to this {area}", "from": "from here"}.get(lead, "here")
        such = spaced(a(spaced(*kinds, area)), *tails)
        return spaced(lead if lead == "from" else "", f"here, if it is {such},")
    lead = lead.replace("into", "to")
    if (figure := term.with_) and figure.is_pointer and term == type(term)(with_=figure):
        whose = f"{one(figure, rules)}'s".replace("you's", "your")
        return spaced(lead, whose, area)
    if figure and (figure.most or figure.least) and term == type(term)(with_=figure):
        tie = {"one": "(choose one if tied)", "each": "(each, if tied)"}.get(article, "")
        return spaced(lead, f"the {area} of", one(figure, rules), tie)
    if term == type(term)(within=1) and article in ("each", "any", "one"):
        return spaced(
            lead, "this", "and each" if article == "each" else "or a", "neighbouring", area
        )
    if name := {"chosen": f"the chosen {area}", "left": f"the {area} that it left"}.get(term.scope):
        return spaced(lead, name, *tails)
    named = joined(map(rules.title, term.named), "and" if article == "each" else "or")
    if named and article in ("any", "each") and not kinds and not tails:
        return spaced(lead, named)
    kinds = [{"elsewhere": "other", "nearby": "neighbouring"}.get(term.scope, ""), *kinds]
    several = article[0].isdigit() and article.split()[0] != "1"
    if named:
        tails.append(f"among {joined(map(rules.title, term.named))}")
    if term.last or ((term.most or term.least) and article in ("one", "1")):
        article = "the"
    return spaced(lead, article, *kinds, plural(area) if several else area, *tails)


def _area_tails(term: Areas, rules: Rules) -> Iterator[str]:
    has = [a(f"{joined(map(rules.title, term.token), 'or')} token")] if term.token else []
    if term.figure:
        has.append(a(rules.title(term.figure, "figure")))
    has += [one(term.with_, rules)] if term.with_ else []
    has += [f"no {figures(term.without, rules, False)}"] if term.without else []
    if count := term.most or term.least:
        has.append(extreme(count, rules, bool(term.most), ""))
    holds = condition(term.if_, rules, True).replace(" here", "") if term.if_ else ""
    if there := re.fullmatch(r"there (?:is|are) ((?:(?!there ).)*)", holds):
        has.append(there[1])
    if has:
        yield f"with {joined(has)}"
    if term.within is not None:
        yield f"within {counted(term.within, 'step')} of here"
    if term.next_to:
        yield f"next to {rules.title(term.next_to)}"
    if term.last:
        yield f"where {happening(term.last, rules, None, 'past')} most recently"
    if holds and not there:
        yield f"where {holds}"
    if term.but:
        yield f"but {joined(map(rules.title, term.but))}"


def place(term: Areas, rules: Rules, lead: str = "in") -> str:
    """As `areas`, but nothing for "anywhere", which goes without saying."""
    return "" if term.is_everywhere else term.describe(rules, lead, "any")


def area_noun(term: Areas, rules: Rules, article: str = "any") -> str:
    """As the subject or object of a verb, where "here" will not do."""
    text = term.describe(rules, "", article)
    return f"this {words(rules).area}{text[4:]}" if term.scope == "here" else text


def figure_noun(term: Figures, rules: Rules, several: bool) -> str:
    kinds = [rules.content("figure")[kind] for kind in term.kind]
    if kinds:
        many = (getattr(kind, "plural", "") or plural(kind.title) for kind in kinds)
        return joined(many if several else (kind.title for kind in kinds), "or")
    names = [tag.replace("-", " ").title() for tag in term.tag] or term.names(rules)
    names = names or [words(rules).figure]
    return joined(map(plural, names) if several else names, "or")


def _adjectives(term: Figures, rules: Rules) -> list[str]:
    wounded = {True: ["wounded"], False: ["unwounded"], None: []}[term.wounded]
    return [*wounded, *term.adjectives(rules), *_marks(term, rules)]


def _marks(term: Figures | Areas, rules: Rules) -> list[str]:
    wanted = joined((rules.title(mark, "mark") for mark in term.marked), "or")
    barred = [f"non-{rules.title(mark, 'mark')}" for mark in term.unmarked]
    return [wanted, *barred] if wanted else barred


def _figure_tails(term: Figures, rules: Rules) -> list[str]:
    has, tails = [], ["of its kind"] if term.alike else []
    for how, limits in (("at least", term.at_least), ("at most", term.at_most)):
        for name, number in limits.items():
            if name == "distance":
                tails.append(_distance(words(rules).area, how, number))
            else:
                has.append(f"{how} {number} {noun_of(rules, name)(number)}")
    if (name := term.most or term.least or "") == "distance":
        tails.append("furthest from here" if term.most else "nearest to here")
    elif name:
        noun = noun_of(rules, name)
        has.append(f"the {_superlative(noun, bool(term.most))} {noun.many}")
    if has:
        tails.append(f"with {joined(has)}")
    others = joined(plural(rules.title(kind, "figure")) for kind in term.but)
    return tails + ([f"other than {others}"] if others else [])


def _distance(area: str, how: str, steps: int) -> str:
    near = {("at most", 0): f"in the same {area}", ("at least", 1): f"in another {area}"}
    return near.get((how, steps), f"{how} {counted(steps, area)} away")


def _superlative(noun: Noun, most: bool) -> str:
    return "most" if most else "least" if noun.one == noun.many != noun.many.upper() else "fewest"


def pointed(term: Figures, rules: Rules) -> str:
    if term.which == "you":
        return "you"
    names = {"this": words(rules).this_figure, "that": "that figure", "doer": "the doer"}
    names["active"] = f"the active {words(rules).player}"
    return names.get(term.which, f"the chosen {words(rules).figure}")


def figures(term: Figures, rules: Rules, several: bool, bare: bool = False) -> str:
    """`bare` leaves out that they are yours."""
    if term.is_pointer:
        traits = _traits(term, rules).replace(f"a {words(rules).figure} with", "it has")
        return pointed(term, rules) + (f" (if {traits})" if traits else "")
    yours = _is_yours(term, rules) and not bare
    before = (["other"] if term.which in ("other", "not-that") else []) + _adjectives(term, rules)
    if term.whose == "enemy":
        before.append("enemy")
    noun = figure_noun(term, rules, several)
    whose = f"of the chosen {words(rules).player}" if term.whose == "chosen" else "of yours" * yours
    return spaced(*before, noun, whose, *_figure_tails(term, rules))


def _is_yours(term: Figures, rules: Rules) -> bool:
    """Whether that needs saying. The name of a player's own kind says whose it is."""
    owners = {rules.content("figure")[kind].owner for kind in term.kind}
    return term.whose == "own" and (not owners or None in owners)


def _traits(term: Figures, rules: Rules) -> str:
    """What is asked of a figure that is pointed at, to follow "is"."""
    plain = evolve(term, which="any")
    if term.kind or term.tag or term.names(rules) or _figure_tails(term, rules):
        return a(figures(plain, rules, False))
    sides = {"own": ["yours"], "enemy": ["an enemy"], "chosen": ["the chosen player's"], "any": []}
    return joined([*_adjectives(term, rules), *sides[term.whose]])


def one(term: Figures, rules: Rules) -> str:
    """Such as "a Hunter", "the Hunter with the most Wounds" or "this creature"."""
    text = figures(term, rules, False)
    return text if term.is_pointer else f"the {text}" if term.most or term.least else a(text)


def subject(term: Figures, rules: Rules) -> tuple[str, bool]:
    """All of them, such as "your Warriors", and whether the verb is plural."""
    if term.is_pointer:
        return figures(term, rules, False), term.which == "you"
    start = "your" if term.whose == "own" else ("the" if term.most or term.least else "")
    return spaced(start, figures(term, rules, True, bare=True).replace(" or ", " and ")), True


def objects(
    term: Figures, rules: Rules, where: Areas, count: int = 0, lead: str = "in", each: bool = False
) -> str:
    """Such as "2 of your Cultists here"; with no `count`, "each Hunter here".

    With `each`, they are counted in each of the areas, and not in all together.
    """
    if term.is_pointer:
        whom = re.sub(r"^you\b", "yourself", figures(term, rules, False))
        return f"{whom} (if {place(where, rules).rstrip(',')})" if where.is_narrow else whom
    each |= not count and (where.scope == "nearby" or where.within == 1)  # "any" would mean one
    at = where.describe(rules, lead, "each") if each else place(where, rules, lead)
    if not count and _is_yours(term, rules):
        return spaced("each of", subject(term, rules)[0], at)
    if not count:
        return spaced("each", figures(term, rules, False), at)
    if count == 1 and (term.most or term.least):
        return spaced(one(term, rules), at)
    if term.whose == "own":
        return spaced(f"{count} of your", figures(term, rules, True, bare=True), at)
    return spaced(str(count), figures(term, rules, count != 1), at)


def cards(term: Cards, rules: Rules, several: bool, bare: bool = False) -> str:
    """Such as "enemy card with at least 1 magic". `bare` leaves out that they are yours."""
    noun = words(rules).cards.get(term.kind or "", (term.kind or "card").replace("-", " "))
    if term.which in ("this", "that"):
        return f"{term.which} {noun}"
    noun = spaced(joined((tag.replace("-", " ").title() for tag in term.tag), "or"), noun)
    noun = joined(map(rules.title, term.named), "or") or (plural(noun) if several else noun)
    has = [f"{a(name)} of {n} or more" for name, n in term.at_least.items()]
    has += [f"{a(name)} of {n} or less" for name, n in term.at_most.items()]
    before = ["other"] if term.which == "other" else []
    yours = "of yours" if term.whose == "own" and not bare else ""
    if term.whose == "enemy" and words(rules).pieces:  # there, they may well be a friend
        yours = f"of {a(words(rules).rival)}"
    elif term.whose == "enemy":
        before.append("enemy")
    return spaced(*before, noun, yours, f"with {joined(has)}" if has else "")


def one_card(term: Cards | None, rules: Rules) -> str:
    text = cards(term, rules, False) if term else "card"
    return text if term and (term.named or term.which in ("this", "that")) else a(text)


def players(whose: str, rules: Rules, article: str = "each") -> tuple[str, bool]:
    """Such as "you" or "each rival", and whether the verb is plural."""
    noun = words(rules).rival if whose == "enemy" else words(rules).player
    pointed = {"chosen": f"the chosen {noun}", "active": f"the active {noun}"}
    pointed |= {"card-owner": "this card's owner", "that": f"that {noun}"}
    pointed["next"] = f"the next {noun} at the table"
    if whose == "own" or whose in pointed:
        return pointed.get(whose, "you"), whose == "own"
    return (a(noun) if article == "a" else f"{article} {noun}"), False


def worded(rules: Rules, name: str) -> Phrase:
    return phrase(rules, name) or Phrase(name, f'"{name.replace("-", " ")}" <happen> {{where}}')


def happening(term: Happening, rules: Rules, where: Areas | None, tense: Tense = "present") -> str:
    """A clause such as "a rival kills a Cultist of yours here"."""
    known = worded(rules, term.event)
    template = known.other if known.other and term.by == "any" else known.text
    if isinstance(term.by, str):
        who, several = players(term.by, rules, "a")
    else:
        who, several = one(term.by, rules), term.by.which == "you"
    figure = one(term.figures, rules) if term.figures else a(known.figure or words(rules).figure)
    if known.figure:  # the event is about no other sort
        figure = figure.replace(f" {words(rules).figure}", f" {known.figure}", 1)
    if not template.startswith("{who}"):
        several = template.startswith("{figure}") and figure.startswith("you")
    if not phrase(rules, term.event):
        template += " by {who}" if term.by != "any" else ""
        template += " to {figure}" if term.figures else ""
    text = filled(
        template,
        several,
        tense,
        who=who,
        figure=figure,
        card=one_card(term.cards, rules),
        what=_what(term, rules),
        where=place(where, rules) if where else "",
        to=place(where, rules, "to") if where else "",
        area=area_noun(where, rules) if where else f"any {words(rules).area}",
    )
    return spaced(text, joined((known.causes.get(c, f"by {c}") for c in term.cause), "or"))


def _what(term: Happening, rules: Rules) -> str:
    if term.event == "action-taken":
        return action_words(rules, term.what) or "act"
    if term.event.startswith("token"):
        return a(spaced(joined(map(rules.title, term.what), "or"), "token"))
    return joined((counter_noun(rules, what).many for what in term.what), "or") or "anything"


def action_words(rules: Rules, verbs: tuple[str, ...]) -> str:
    return joined((words(rules).actions.get(verb, verb.replace("-", " ")) for verb in verbs), "or")


def counter_noun(rules: Rules, counter: str) -> Noun:
    title = rules.title(counter, "counter")
    one = getattr(rules.content("counter").get(counter), "singular", "") or title
    return Noun.of(words(rules).counters.get(counter) or f"{one}|{title}")


def period(rules: Rules, name: str) -> str:
    return {"turn": words(rules).turn, "round": words(rules).round}.get(name, name)


def during(rules: Rules, name: str) -> str:
    return f"last {words(rules).round}" if name == "last-round" else f"this {period(rules, name)}"


def counted_parts(term: Count, rules: Rules) -> Iterator[Counted]:
    def kinds(noun: Noun) -> Noun:
        return Noun(f"kind of {noun.one}", f"kinds of {noun.one}") if term.kinds else noun

    def tokens(names: tuple[str, ...]) -> Noun:
        return Noun.usual(f"{joined(map(rules.title, names), 'or')} token")

    if term.holding:
        yield Counted(tokens(term.holding), yours=True)
    if term.tokens:
        yield Counted(kinds(tokens(term.tokens)), local=True)
    if found := term.figures:
        noun = Noun(*(figures(found, rules, several, bare=True) for several in (False, True)))
        is_owned = found.whose == "own" if term.for_ else _is_yours(found, rules)
        yield Counted(kinds(noun), local=not found.is_pointer, yours=is_owned)
    sort = Noun.usual("card")
    if term.cards:
        sort = Noun(*(cards(term.cards, rules, several, bare=True) for several in (False, True)))
        if not term.pile:
            yield Counted(sort, local=True, yours=term.cards.whose == "own")
    if term.held:
        yield Counted(Noun.usual(words(rules).figure), "on this card")
    if term.pile:
        pile = rules.content("pile")[term.pile]
        whose = "the" if getattr(pile, "shared", False) else "your"
        name = pile.title if " " in pile.title else pile.title.lower()
        yield Counted(sort, f"in {whose} {name}")
    if term.counter:
        shared = getattr(rules.content("counter")[term.counter], "shared", False)
        noun = counter_noun(rules, term.counter)
        on_track = Counted(Noun.usual("point"), f"on the {rules.title(term.counter, 'counter')}")
        yield on_track if shared else Counted(noun, yours=True)
    if term.number and term.of_:
        whose = subject(term.of_, rules)[0]
        tail = f"{'on' if term.number in ('wounds', *counter_names(rules)) else 'of'} {whose}"
        yours = term.of_.which == "you"
        yield Counted(
            noun_of(rules, term.number), tail if not yours else "", not term.of_.is_pointer, yours
        )
    elif term.number in counter_names(rules):
        yield Counted(noun_of(rules, term.number or ""), "on this card")
    elif term.number:
        given = parameters(rules, term.number)
        worded = None if given else phrase(rules, term.number)  # two may count the same noun
        tail = (
            f"that {filled(worded.text, False)}" if worded and worded.text.endswith("{n}") else ""
        )
        yield Counted(noun_of(rules, term.number), tail, "area" in given, "seat" in given)
    if term.events:
        yield _counted_events(term.events, rules)
    if term.areas:
        yield Counted(
            Noun(*(term.areas.describe(rules, "", n).partition(" ")[2] for n in ("a", "2")))
        )
    if term.players:
        such = ""
        if not isinstance(term.players, bool):
            such = f"for whom it is true that {theirs(condition(term.players, rules, True))}"
        yield Counted(Noun.usual(words(rules).player), such)
    if term.distance:
        yield Counted(Noun.usual("step"), "from here")
    if term.round:
        yield Counted(Noun.usual(words(rules).round), "so far")
    if term.that:
        yield Counted(AMOUNT)


def _counted_events(term: Happening, rules: Rules) -> Counted:
    """Such as "Cultist of yours killed last round", or else "time that you summoned this round"."""
    deed, known = happening(term, rules, None, "past"), worded(rules, term.event)
    when, is_local = during(rules, term.within), has_place(rules, term.event)
    is_by_figure = known.other.startswith("{figure} <be>") and (term.by == "any" or not known.noun)
    if not is_by_figure or (term.figures and term.figures.is_pointer):
        return Counted(Noun("time", "times"), f"that {deed}", is_local, when=when)
    noun = Noun.usual(known.figure or words(rules).figure)
    if term.figures:
        noun = Noun(*(figures(term.figures, rules, several) for several in (False, True)))
    tail = deed.partition(" was ")[2] or f"that {deed}".replace(f" {a(noun.one)}", "")
    return Counted(noun, tail, is_local, when=when)


def _counted_in(term: Count, rules: Rules, usual: str) -> str:
    if term.where is None:
        return usual
    return "on the map" if term.where.is_everywhere else term.where.describe(rules, "in", "any")


def things(term: Count, rules: Rules, several: bool, where: str, bare: bool = False) -> str:
    """What is counted, with `where` after whatever lies in an area."""
    parts, usual, where = list(term.nouns(rules)), where, _counted_in(term, rules, where)
    less = f"beyond the number of {things(term.minus, rules, True, usual)}" if term.minus else ""
    at_end = all(part.local and not part.when for part in parts)

    def told(part: Counted) -> str:
        yours = "of yours" if part.local else "that you have"
        noun = part.noun.many if several else part.noun.one
        own = yours if part.yours and not bare else ""
        is_placed = part.local and not at_end and not (part.when and where == "on the map")
        return spaced(noun, own, part.tail, where if is_placed else "", part.when)

    text = joined(map(told, parts), "or")
    if several and len(parts) > 1:
        text = f"{joined(map(told, parts))} together"
    text = spaced(text, where * at_end)
    return spaced(_of_another(text, term, rules), less) or "nothing"


def _of_another(text: str, term: Count, rules: Rules) -> str:
    if not term.for_:
        return text
    rivals = f"all {plural(words(rules).rival)}"
    who = rivals if term.for_ == "enemy" else players(term.for_, rules)[0]
    text = text.replace("of yours", f"of {who}").replace("that you have", f"of {who}")
    return re.sub(r"\byou\b", who, re.sub(r"\byour (\w+)", rf"the \1 of {who}", text))


def each(term: Count, rules: Rules, where: str = "here") -> str:
    """Such as "for every 2 cards in your hand"."""
    if term.every == 1:
        noun = noun_of(rules, term.number or "")
        unit = "point of " if term.number and noun.one == noun.many != noun.many.upper() else ""
        return f"for each {unit}{things(term, rules, False, where)}"
    return f"for every {term.every} {things(term, rules, True, where)}"


def extreme(term: Count, rules: Rules, most: bool, where: str) -> str:
    """Such as "the most VP"."""
    noun = next(term.nouns(rules), Counted(AMOUNT)).noun
    what = things(term, rules, True, where, bare=bool(where) and not term.for_)
    return f"the {_superlative(noun, most)} {what}"


def _quantity(term: Condition, every: int) -> tuple[str, int]:
    """Such as "at least 2", with the number that the noun agrees with."""
    least = term.at_least * every
    most = None if term.at_most is None else (term.at_most + 1) * every - 1
    if most is None:
        return ("a" if least == 1 else f"at least {least}"), least
    if least == most or not least:
        return ("no", 0) if not most else (f"{'exactly' if least else 'at most'} {most}", most)
    return f"from {least} to {most}", most


def _count_clauses(term: Condition, count: Count, rules: Rules) -> Iterator[str]:
    parts = list(count.nouns(rules))
    yours = all(part.yours for part in parts) and not count.for_
    mass = all(part.noun.one == part.noun.many for part in parts)

    def there(amount: str, number: int) -> str:
        number = 1 if amount == "no" and len(parts) > 1 else number  # "no token or figure"
        what = things(count, rules, number != 1, "here", bare=yours)
        what = (what if mass else a(what)) if amount == "a" else f"{amount} {what}"
        verb = "you have" if yours else "there is" if number == 1 or mass else "there are"
        return f"{verb} {what}"

    for other, word, link in (
        (term.more_than, "more", "than"),
        (term.fewer_than, "less" if mass else "fewer", "than"),
        (term.as_many_as, f"at least as {'much' if mass else 'many'}", "as"),
    ):
        if other:
            yield f"{there(word, 2)} {link} {things(other, rules, True, 'here')}"
    if other := term.equal_to:
        mine, others = (things(each, rules, True, "here") for each in (count, other))
        yield f"the number of {mine} equals the number of {others}"
    if not term.at_least and term.at_most is None:
        return
    amount, number = _quantity(term, count.every)
    is_simple = len(parts) == 1 and not (count.minus or count.for_)
    special = _special(count, rules, amount, number) if is_simple else ""
    yield special or there(amount, number)


def _special(count: Count, rules: Rules, amount: str, number: int) -> str:
    """The counts that do not read well after "there are"."""
    if (found := count.figures) and found.is_pointer:
        verb = filled("<be>", found.which == "you") + (" not" if amount == "no" else "")
        traits = spaced(_traits(found, rules), _counted_in(count, rules, ""))
        return f"{pointed(found, rules)} {verb} {traits or 'on the map'}"
    if count.cards and count.cards.which in ("this", "that") and not count.pile:
        card, where = cards(count.cards, rules, False), _counted_in(count, rules, "here")
        return f"{card} is {'not ' if amount == 'no' else ''}{where}"
    amount = "at least 1" if amount == "a" else amount
    if count.number in counter_names(rules) and not count.of_:
        return f"this card has {amount} {noun_of(rules, count.number or '')(number)}"
    if count.of_ and count.of_.is_pointer and count.number:
        has = filled("<have>", count.of_.which == "you")
        noun = noun_of(rules, count.number)(number)
        return f"{figures(count.of_, rules, False)} {has} {amount} {noun}"
    if count.round:
        return f"the {words(rules).round} number is {amount.replace('no', '0')}"
    if events := count.events:
        where = _counted_in(count, rules, "here") * has_place(rules, events.event)
        deed = happening(events, rules, None, "never" if amount == "no" else "past")
        if where == "here" and (anywhere := f"any {words(rules).area}") in deed:
            deed, where = deed.replace(anywhere, f"this {words(rules).area}"), ""
        often = amount.removesuffix(str(number)) + times(number)
        often = "" if amount in ("no", "at least 1") else often
        return spaced(deed, where.replace("on the map", ""), often, during(rules, events.within))
    return ""


def clauses(term: Condition, rules: Rules) -> Iterator[str]:
    if term.count:
        yield from _count_clauses(term, term.count, rules)
    if count := term.most or term.least:
        who, count = ("they", evolve(count, for_=None)) if count.for_ == "that" else ("you", count)
        yield f"{who} have {extreme(count, rules, bool(term.most), 'here')} (ties count)"
    if term.has:
        yield f"you have {rules.title(term.has)}"
    if term.here:
        such = term.here.describe(rules, "", "any")
        yield f"this {words(rules).area} is {a(such[4:]) if such[:4] == 'any ' else such}"
    if term.phase:
        yield f"it is {re.sub('^each (.*)', lambda one: a(one[1]), phase_name(rules, term.phase))}"
    yield from (condition(part, rules, True) for part in term.all)
    if term.any:
        yield "either " + joined((condition(part, rules, True) for part in term.any), "or")


def condition(term: Condition, rules: Rules, here: bool) -> str:
    parts = list(term.clauses(rules))
    if (ruled := term.not_) and ruled == type(ruled)(count=ruled.count, at_least=ruled.at_least):
        parts += evolve(ruled, at_least=0, at_most=max(ruled.at_least - 1, 0)).clauses(rules)
    elif ruled:
        parts.append(f"it is not true that {condition(ruled, rules, True)}")
    text = joined(parts)
    return (text if here else moved(text)) or "always"


def proviso(term: Condition | None, rules: Rules, word: str = "if") -> str:
    """Such as "if it is Night, unless you are wounded"; nothing for no condition."""
    if term is None:
        return ""
    counts = [each.count for each in (term, term.not_) if each and each.count]
    word = "if" if any(count.events for count in counts) else word  # the past does not last
    text = f"{word} {condition(term, rules, True)}".removeprefix(f"{word} always")
    return re.sub(rf"(^{word}| and) it is not true that", ", unless", text).removeprefix(", ")


def phase_name(rules: Rules, phase: str) -> str:
    title = getattr(rules.phases.get(phase), "title", "") or re.sub("[.-]", " ", phase)
    return words(rules).phases.get(phase) or f"the {title.lower().removesuffix(' phase')} phase"
