// An author's words with their emphasis, and text in which names can be clicked to read them.

import type { ComponentChildren } from "preact";
import type { About, Cause, Run } from "protocol";
import type { Lexicon } from "../game/lexicon";
import { current } from "../store";
import { readEntry } from "./About";
import { pictureOf } from "./Icon";

const UNNAMED = ["counter", "pile", "mark", "area"];
const FIRST = ["token", "figure", "seat"]; // of several with one title, the last of these is meant

function styled({ text, style }: Run) {
  if (style === "icon") return <img class="glyph" src={pictureOf(text)} alt={text} />;
  return { bold: <b>{text}</b>, italic: <i>{text}</i>, plain: text }[style];
}

export function Wording({ text }: { text: string }) {
  const { emphasis } = current().lexicon.art;
  return (
    <span dir="auto">{Object.hasOwn(emphasis, text) ? emphasis[text]?.map(styled) : text}</span>
  );
}

/** Content by its title, with a pattern that finds any of those titles. */
class Names extends Map<string, About> {
  #pattern: RegExp | undefined;

  get pattern(): RegExp {
    const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
    const any = () =>
      [...this.keys()]
        .filter(Boolean)
        .sort((a, b) => b.length - a.length)
        .map(escaped);
    this.#pattern ??= new RegExp(
      `(?<![\\p{L}\\p{N}])(${any().join("|") || "(?!)"})(?![\\p{L}\\p{N}])`,
      "u",
    );
    return this.#pattern;
  }
}

const known = new WeakMap<Lexicon, Names>();

function namesOf(lexicon: Lexicon): Names {
  const names = known.get(lexicon) ?? new Names();
  if (!names.size) {
    const entries = lexicon.rules.content
      .filter(({ kind }) => !UNNAMED.includes(kind))
      .sort((a, b) => FIRST.indexOf(a.kind) - FIRST.indexOf(b.kind));
    for (const { title, kind, id } of entries) names.set(title, { kind, id });
    for (const { title, id } of lexicon.areas.values()) names.set(title, { kind: "area", id });
    known.set(lexicon, names);
  }
  return names;
}

interface Props {
  text: string;
  /** Which content a title means here, by kind and id. */
  about?: [string, string][];
  cause?: Cause | null;
  tabIndex?: number;
}

export function Named({ text, about = [], cause, tabIndex = 0 }: Props) {
  const { lexicon } = current();
  const own = new Names(about.map(([kind, id]) => [lexicon.entry(id, kind).title, { kind, id }]));
  if (cause?.source && !own.has(cause.piece))
    own.set(cause.piece, { kind: cause.kind, id: cause.name });

  function linked(words: string, names: Names, rest: (words: string) => ComponentChildren) {
    return words.split(names.pattern).map((part, at) => {
      const meant = at % 2 && names.get(part);
      if (!meant) return rest(part);
      const read = (event: Event) => readEntry(event.currentTarget as Element, meant);
      const onKeyDown = (event: KeyboardEvent) => event.key === "Enter" && read(event);
      return (
        // biome-ignore lint/a11y/useSemanticElements: a button could not be broken across lines
        <span
          class="name-link"
          role="link"
          tabIndex={tabIndex}
          onClick={read}
          onKeyDown={onKeyDown}
        >
          {part}
        </span>
      );
    });
  }

  return <>{linked(text, own, (words) => linked(words, namesOf(lexicon), String))}</>;
}
