// The parts that the set-up form is built from.

import { h, spaced } from "./dom.js";

export const section = (title, ...content) => h("fieldset", {}, h("legend", {}, title), content);

export function select(attributes, choices, chosen) {
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  return h("select", attributes, choices.map(option));
}

export function pluginCard({ id, title, description }, attributes, ...terms) {
  const input = h("input", { ...attributes, "data-key": `plugin:${id}` });
  const words = h("span", {}, h("b", {}, title), h("small", {}, description), terms);
  return h("label.plugin", {}, input, words);
}

export function setting(name, help, input) {
  const words = h("span", {}, h("span.name", {}, name), help && h("small", {}, help));
  return h("label.setting", {}, words, input);
}

export const valueOf = (input) => (input.type === "checkbox" ? input.checked : input.value);

/** `changed` is given the event, whose target `valueOf` reads. */
export function optionField(option, chosen, content, changed) {
  const { id, help, choices, least, most, default: usual } = option;
  const value = chosen ?? usual;
  const key = { "data-key": `option:${id}` };
  const entries = content.filter((entry) => entry.kind === option.content);
  const words = [...choices.map((c) => [c, spaced(c)]), ...entries.map((e) => [e.id, e.title])];
  const typed = {
    boolean: { type: "checkbox", checked: value },
    number: { type: "number", min: least, max: most, value },
    string: { value },
  }[typeof usual];
  const input = words.length
    ? select({ ...key, onchange: changed }, words, value)
    : h("input", { ...key, ...typed, oninput: changed });
  return setting(spaced(id), entries.find((e) => e.id === value)?.description || help, input);
}
