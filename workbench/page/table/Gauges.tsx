// Numbers on show. One with a query behind it can be asked why.

import type { Belongings, Gauge } from "protocol";
import { colour } from "../game/lexicon";
import { gaugesOn } from "../game/scene";
import { current } from "../store";
import { classes } from "../ui/controls";
import { Button } from "../ui/Note";
import { groups, joined } from "../words";
import { Icon } from "./Icon";
import { explain } from "./Why";

function askWhy(anchor: Element, { label, hook, seat, area, ...gauge }: Gauge) {
  const { lexicon } = current();
  const where = joined([seat && lexicon.seat(seat), area && lexicon.area(area)], " in ");
  return explain(anchor, joined([label, where], ": "), hook ?? "", gauge.arguments);
}

const nameOf = ({ label, area, seat }: Gauge) => `gauge:${label}@${area ?? ""}@${seat ?? ""}`;

/** A ring with one notch for each step of the scale. */
function Dial({ value, most }: { value: number; most: number }) {
  const notches = Math.min(most, 24);
  const reached = Math.min(Math.floor((value / most) * notches), notches);
  const ring = { r: 9, pathLength: notches, transform: "rotate(-90)" };
  return (
    <svg class="dial" viewBox="-12 -12 24 24" aria-hidden="true">
      <circle {...ring} stroke-dasharray="0.8 0.2" />
      <circle
        {...ring}
        class="reached"
        stroke-dasharray={`${"0.8 0.2 ".repeat(Math.max(reached, 0))}0 99`}
      />
    </svg>
  );
}

export function GaugeTag({ gauge }: { gauge: Gauge }) {
  const { label, value, most, printed } = gauge;
  const isScaled = most !== null && most > 0 && typeof value === "number";
  const tint = colour(gauge.colour);
  const words = (
    <>
      {isScaled && <Dial value={value} most={most} />}
      <span class="label">{label}</span>
      {value !== "" && (
        <b>
          {value}
          {isScaled && <small>/{most}</small>}
        </b>
      )}
      {(printed ?? value) !== value && <small>(printed {printed})</small>}
    </>
  );
  if (!gauge.hook)
    return (
      <span class={classes("gauge", tint && "tinted")} style={{ "--tint": tint }}>
        {words}
      </span>
    );
  return (
    <Button class="gauge" data-key={nameOf(gauge)} onPress={(anchor) => askWhy(anchor, gauge)}>
      {words}
    </Button>
  );
}

export const tags = (gauges: Gauge[]) =>
  gauges.map((gauge) => <GaugeTag key={nameOf(gauge)} gauge={gauge} />);

/** An area's numbers. Several seats' with one label, such as their strength, are one tally. */
export function AreaGauges({ area }: { area: string }) {
  const { lexicon } = current();
  const gauges = gaugesOn(current(), { area });
  const share = (gauge: Gauge) => (
    <Button
      class="share"
      data-key={nameOf(gauge)}
      title={`${gauge.label} of ${lexicon.seat(gauge.seat ?? "")}: ${gauge.value}`}
      disabled={!gauge.hook}
      onPress={(anchor) => askWhy(anchor, gauge)}
    >
      <Icon seat={gauge.seat} text={gauge.value} />
    </Button>
  );
  const tallies = groups(
    gauges.filter(({ seat }) => seat),
    ({ label }) => label,
  );
  return (
    <div class="row numbers">
      {tags(gauges.filter(({ seat }) => !seat))}
      {tallies.map((all) => (
        <span class="tally" key={all[0].label}>
          <span class="label">{all[0].label}</span>
          {all.map(share)}
        </span>
      ))}
    </div>
  );
}

/** A seat's or the table's counters, except any that a gauge shows in their place. */
export function Counters({ seat, of }: { seat: string | null; of: Belongings }) {
  const { lexicon } = current();
  const shown = gaugesOn(current(), { seat }).map(({ label }) => label);
  return Object.entries(of.counters).map(([counter, value]) => {
    const { title, description } = lexicon.entry(counter, "counter");
    const heading = `${title}${seat ? ` of ${lexicon.seat(seat)}` : ""}: ${value}`;
    const onPress = (anchor: Element) =>
      explain(anchor, heading, "count", { seat, counter }, <p class="quiet">{description}</p>);
    return (
      !shown.includes(title) && (
        <Button
          key={counter}
          class="gauge"
          data-key={`counter:${counter}@${seat}`}
          onPress={onPress}
        >
          <span class="label">{title}</span>
          <b>{value}</b>
        </Button>
      )
    );
  });
}
