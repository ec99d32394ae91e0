// Undo, and asking the others for it.

import { call } from "./api.js";
import { h, listed } from "./dom.js";
import { confirmAt } from "./note.js";

/** Guests are asked at their own screens. At one screen, they are asked aloud. */
export async function undo(table, anchor) {
  const take = () => {
    table.unread = Infinity;
    return table.change("game.undo");
  };
  if (table.secrets.guest) return take();
  const { seat, others } = await table.busyWith(call("game.preview_undo", { id: table.id }));
  if (!others.length) return take();
  const [who, rest] = [table.lexicon.seat(seat), listed(others.map(table.lexicon.seat))];
  const warning = `Something that was hidden has been seen since ${who} acted. Ask ${rest} first.`;
  confirmAt(anchor, "Undo", warning, "Everyone agrees: undo", take);
}

export function proposalPrompt(table) {
  const { lexicon, status, guest } = table.scene;
  const { seat, actions, waiting } = status.proposal;
  const answer = (agree, label) => {
    const onclick = (event) => event.detail > 1 || table.change("game.consent", { agree });
    return h("button.choice", { onclick, "data-key": `consent:${agree}` }, label);
  };
  const what = actions > 1 ? `the last ${actions} actions` : "the last action";
  const asked = h("b", {}, `${lexicon.seat(seat)} asks to take back ${what}. `);
  const buttons = waiting.includes(guest?.seat)
    ? [answer(true, "Agree"), answer(false, "Refuse")]
    : (!guest || guest.seat === seat) && answer(false, "Drop the request");
  const advice = h("span.advice", {}, `Waiting for ${listed(waiting.map(lexicon.seat))}.`);
  return [h("p", {}, asked, advice), h("div.choices", {}, buttons)];
}
