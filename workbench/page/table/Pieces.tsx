// Figures, tokens, marks and cards. A click on one reads it or picks it up, and never acts.

import type { ComponentChildren } from "preact";
import type { Card, Entry, Figure, Tokens } from "protocol";
import { colour } from "../game/lexicon";
import { extended, IN_PLAY, isSame, keyOf, overlap, type Pick } from "../game/picks";
import { gaugesOn } from "../game/scene";
import { current, state } from "../store";
import { classes } from "../ui/controls";
import { Button } from "../ui/Note";
import { groups, joined, spaced } from "../words";
import { readEntry, type Subject } from "./About";
import { clicked } from "./clicks";
import { Icon, Picture } from "./Icon";
import { Wording } from "./Words";

/** Whether a thing has been picked up, and whether it could be. */
export function standingOf(pick: Pick): "picked" | "target" | undefined {
  const { picks } = state;
  if (picks.some((p) => isSame(p, pick) && overlap(p.figures, pick.figures))) return "picked";
  const isWanted = pick.sort === "area" || !picks.length;
  return isWanted && current().moves.after(extended(picks, pick)).length ? "target" : undefined;
}

interface Props {
  pick: Pick;
  subject?: Subject;
  class: string;
  /** Its tooltip, which is also its name if it shows no words. */
  label?: string;
  tint?: string;
  children: ComponentChildren;
}

export function Pickable({ pick, subject, label, tint, children, ...looks }: Props) {
  const standing = standingOf(pick);
  return (
    <Button
      class={classes(looks.class, standing)}
      tint={tint}
      title={label}
      data-key={keyOf(pick)}
      aria-description={standing === "target" ? "highlighted" : standing}
      onPress={(anchor) => clicked(anchor, pick, subject)}
    >
      {children}
    </Button>
  );
}

/** In an `area`, it can be clicked. */
export function Mark({ id, area }: { id: string; area?: string }) {
  const entry = current().lexicon.entry(id, "mark");
  const tint = colour(entry.colour) ?? "#6b6456";
  const words = [
    <span key="symbol" class="symbol" aria-hidden="true">
      {current().lexicon.symbol(entry)}
    </span>,
    <span key="name" class="name">
      {entry.title}
    </span>,
  ];
  if (!area)
    return (
      <span class="mark" style={{ "--tint": tint }}>
        {words}
      </span>
    );
  return (
    <Pickable
      class="mark"
      tint={tint}
      label={entry.title}
      pick={{ sort: "mark", id, area }}
      subject={{ entry }}
    >
      {words}
    </Pickable>
  );
}

/** So many pieces of one kind. The `figures` of a stack are alike. */
export function Chip(props: {
  entry: Entry;
  owner?: string | null;
  area?: string | null;
  count?: number;
  figures?: Figure[];
  children?: ComponentChildren;
}) {
  const { entry, owner, area, count, figures = [] } = props;
  const { lexicon } = current();
  const whose = owner && owner !== entry.id ? ` of ${lexicon.seat(owner)}` : "";
  const marks = figures[0]?.marks.map((mark) => lexicon.entry(mark, "mark").title) ?? [];
  const sort = entry.kind === "figure" ? "figure" : "token";
  const pick: Pick = { sort, id: entry.id, area, figures: figures.map(({ id }) => id) };
  const subject = { entry, owner, figure: figures[0], isInPlay: Boolean(area) };
  return (
    <Pickable
      class={classes("chip", sort, count === 0 && "spent")}
      label={joined([`${count ?? 1} ${entry.title}${whose}`, ...marks], ", ")}
      {...{ pick, subject }}
    >
      <Icon seat={owner} entry={entry} />
      <span class="name">{entry.title}</span>
      {count !== undefined && <b>×{count}</b>}
      {props.children}
    </Pickable>
  );
}

/** Figures that look alike are stacked. */
export function Figures({ figures, area }: { figures: Figure[]; area?: string }) {
  const scene = current();
  const scale = ({ id }: Figure) => gaugesOn(scene, { figure: id }).find(({ most }) => most);
  const signs = ({ id }: Figure) =>
    scene.view.signs
      .filter(({ figure }) => figure === id)
      .map(({ label, value }) => `${label} ${value}`.trim());
  const looks = (f: Figure) =>
    [f.owner, f.kind, f.wounds, f.marks, scale(f)?.value, signs(f)].join("|");
  const rank = ({ owner }: Figure) => (owner ? scene.lexicon.seatNumber(owner) : 999);
  return groups(
    figures.toSorted((a, b) => rank(a) - rank(b)),
    looks,
  ).map((stack) => {
    const [figure] = stack;
    const gauge = scale(figure);
    const wounds = figure.wounds > 0 && `${figure.wounds} wound${figure.wounds > 1 ? "s" : ""}`;
    const health = gauge ? `${gauge.value}/${gauge.most}` : wounds;
    return (
      <Chip
        key={figure.id}
        entry={scene.lexicon.entry(figure.kind, "figure")}
        owner={figure.owner}
        area={area}
        count={stack.length > 1 ? stack.length : undefined}
        figures={stack}
      >
        {health && <span class="health">{health}</span>}
        {figure.marks.map((mark) => (
          <Mark key={mark} id={mark} />
        ))}
        {signs(figure).map((words) => (
          <span key={words} class="sign">
            {words}
          </span>
        ))}
      </Chip>
    );
  });
}

/** On the map, the seats' tokens of one kind are told as one tally. */
export function TokenChips({ tokens, area }: { tokens: Tokens[]; area?: string }) {
  const { lexicon } = current();
  return groups(tokens, ({ kind, owner }) => `${kind} ${Boolean(owner)}`).map((all) => {
    const [{ kind, owner, count }] = all;
    const entry = lexicon.entry(kind, "token");
    if (!area || !owner)
      return <Chip key={kind} {...{ entry, owner, area }} count={count > 1 ? count : undefined} />;
    return (
      <span class="tally" key={`${kind} tally`}>
        <span class="label">{entry.title}</span>
        {all.map(({ owner, count }) => (
          <Pickable
            key={owner}
            class="share"
            label={`${count} ${entry.title} of ${lexicon.seat(owner ?? "")}`}
            pick={{ sort: "token", id: kind, area }}
            subject={{ entry, owner }}
          >
            <Icon seat={owner} entry={entry} text={count} />
          </Pickable>
        ))}
      </span>
    );
  });
}

/** An entry's printed numbers and switches, such as "Cost 2" and "Magic". */
export function printed({ values }: Entry): string[] {
  return Object.entries(values)
    .filter(([, value]) => typeof value === "number" || value === true)
    .filter(([, value], at) => value !== 0 || at === 0) // the first, usually a cost, may be 0
    .map(([name, value]) => (value === true ? spaced(name) : `${spaced(name)} ${value}`));
}

/** The weaker of the two comes first, so that a narrow card never cuts off "stand-in". */
export function Provenance({ entry }: { entry: Entry }) {
  const { provenance: weaker, numbers_provenance: numbers, effect_provenance: effect } = entry;
  const both = [`${numbers} numbers`, `${effect} effect`];
  const words =
    numbers === effect ? weaker : (weaker === numbers ? both : both.reverse()).join(", ");
  return <span class={classes("provenance", weaker === "stand-in" && "stand-in")}>{words}</span>;
}

interface CardProps {
  card: Partial<Card> & { name: string };
  area?: string | null;
  pile?: string;
  isInPlay?: boolean;
  /** A card in a note's list is only read, so it never offers a namesake's actions. */
  isListed?: boolean;
  /** A `face` has its text, and stands for so many `copies`. */
  isFace?: boolean;
  copies?: number;
  children?: ComponentChildren;
}

export function CardChip(props: CardProps) {
  const { card, area, pile, isInPlay, isListed, isFace, copies = 1, children } = props;
  const { lexicon } = current();
  const entry = card.kind ? lexicon.entry(card.name, card.kind) : lexicon.card(card.name);
  const pick: Pick = { sort: "card", id: card.name, area, pile: isInPlay ? IN_PLAY : pile };
  const handle = {
    pick,
    subject: { entry, owner: card.owner, card, isInPlay },
    tint: lexicon.colour(card.owner, entry),
  };
  const title = (
    <span class="heading">
      <b dir="auto">{entry.title}</b>
      {copies > 1 && ` ×${copies}`}
    </span>
  );
  if (isListed) {
    return (
      <Button class="card-chip" tint={handle.tint} onPress={(anchor) => readEntry(anchor, entry)}>
        <Picture entry={entry} />
        {title}
      </Button>
    );
  }
  if (!isFace) {
    return (
      <Pickable class="card-chip" {...handle}>
        {area && card.owner && <Icon seat={card.owner} />}
        {!isInPlay && <Picture entry={entry} />}
        {title}
        {children}
      </Pickable>
    );
  }
  return (
    <Pickable class="card" {...handle}>
      <Picture entry={entry} />
      {title}
      <span class="printed">{joined(printed(entry))}</span>
      <span class="text">
        <Wording text={entry.description} />
      </span>
      <Provenance entry={entry} />
    </Pickable>
  );
}

export const cardChips = (cards: Card[], more: Partial<CardProps> = {}) =>
  groups(cards, (card) => (more.isInPlay ? card.id : card.name)).map((alike) => (
    <CardChip key={alike[0].id} card={alike[0]} copies={alike.length} {...more} />
  ));
