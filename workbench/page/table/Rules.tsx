// How to play and win, in each plugin's own words, and how to use the table.

import type { Plugin } from "protocol";
import type { Lexicon } from "../game/lexicon";
import { spaced } from "../words";

const HELP = {
  Play: "Pick a highlighted piece or card, then a highlighted area. Only a button with a bold label makes a move.",
  "What is it?":
    "Click a piece, a card, an area, a seat or a name. If that picks it up, click it again.",
  "Why not?": "Click a target that is not highlighted, to read the rule that forbids it.",
  "Why?": "Click an underlined number, or the ? after a line of the log, to unfold it.",
  Shapes: "Each seat has a shape of its own. Figures are solid, and tokens hollow.",
  "Stand-in": "This marks content that was invented. It plays like any other.",
  Keys: "Arrows go between highlights, Enter clicks, Escape cancels. Tab reaches the rest.",
};

export const Help = () =>
  Object.entries(HELP).map(([topic, text]) => (
    <p key={topic}>
      <b>{topic}</b> {text}
    </p>
  ));

export const PluginRules = ({ description, rules }: Plugin) =>
  [description, ...rules].map((text) =>
    text.startsWith("# ") ? (
      <h4 key={text}>{text.slice(2)}</h4>
    ) : (
      <p key={text} dir="auto">
        {text}
      </p>
    ),
  );

export function Rules({ lexicon: { rules } }: { lexicon: Lexicon }) {
  const usual = rules.plugins.flatMap(({ options }) => options);
  const changed = usual.filter(
    ({ id, default: value }) => id in rules.options && rules.options[id] !== value,
  );
  return (
    <>
      {rules.plugins.map((plugin) => (
        <section class="rules" key={plugin.id}>
          <h3>{plugin.title}</h3>
          <PluginRules {...plugin} />
        </section>
      ))}
      {changed.map(({ id, help }) => (
        <p key={id}>
          <b>
            {spaced(id)}: {String(rules.options[id])}.
          </b>{" "}
          {help}
        </p>
      ))}
    </>
  );
}
