// The host's note with the links to a game: copying, QR codes, renewing, and bots for seats.

import { call } from "./api.js";
import { fill, h, spaced, svg } from "./dom.js";
import { confirmAt, openNote } from "./note.js";
import { emblem } from "./pieces.js";

const SPECTATOR = "spectator";
const QUIET_ZONE = 4;
const LOCAL = /^http:\/\/(127\.|localhost|\[::1\])/;

export function invite(table, anchor, pause) {
  const open = () => showLinks(table, anchor, { pause });
  if (table.status.invited) return showLinks(table, anchor, {});
  const warning =
    "Each person then plays through a link of their own, and so do you. " +
    "This page shows no hand from then on, and the server plays the bots.";
  confirmAt(anchor, "Invite friends", warning, "Make the links", open);
}

async function showLinks(table, anchor, params) {
  const { id, lexicon } = table;
  const { links } = await table.busyWith(call("game.invite", { id, ...params }));
  await table.refresh();
  const { seats, bots } = table.status;
  const again = (more = {}) => showLinks(table, anchor, more);
  const rows = [...seats, SPECTATOR].map((seat) => {
    const name = seat === SPECTATOR ? "Spectators" : lexicon.seat(seat);
    const choice = seat !== SPECTATOR && playerChoice(table, seat, name, bots[seat], again);
    const top = h("div.row", {}, choice && emblem(lexicon, seat), h("b", {}, name), choice);
    const tools = links[seat] && linkTools(links[seat], name, () => again({ renew: [seat] }));
    return h("section.invited", { "aria-label": `Link for ${name}` }, top, tools);
  });
  const advice = LOCAL.test(links[SPECTATOR])
    ? "These work on this computer only. For others, run: meeplug serve --host 0.0.0.0"
    : "Whoever has a link plays that seat, so send each to one person.";
  openNote(anchor, "Links", h("p.quiet", {}, advice), rows);
}

function playerChoice({ id, lexicon }, seat, name, bot, again) {
  const option = (value, text) => h("option", { value, selected: value === (bot ?? "") }, text);
  const bots = Object.keys(lexicon.rules.bots).map((each) => option(each, `${spaced(each)} bot`));
  const onchange = async ({ target }) => {
    await call("game.seat", { id, seat, bot: target.value || null });
    await again();
  };
  return h("select", { onchange, "aria-label": `Who plays ${name}` }, option("", "Person"), bots);
}

function linkTools(link, name, renew) {
  const label = `${name}’s link`;
  const field = h("input", { value: link, readonly: true, "aria-label": label, hidden: true });
  const place = h("div.code");
  const copy = async ({ currentTarget }) => {
    field.hidden = false;
    field.select();
    // Only a secure page has `clipboard`, and one on a home network is not.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    if (copied || document.execCommand("copy")) currentTarget.textContent = "Copied";
  };
  const showCode = async () => {
    const wasShown = place.firstChild;
    for (const other of document.querySelectorAll(".invited .code")) fill(other);
    if (!wasShown) fill(place, qrCode(await call("link.code", { link }), label));
  };
  const tools = h(
    "div.row",
    {},
    h("a.button", { href: link, target: "_blank", rel: "noopener" }, "Open"),
    h("button", { onclick: copy }, "Copy"),
    h("button", { onclick: showCode }, "QR code"),
    h("button", { onclick: renew, title: "The old link stops working" }, "Renew"),
  );
  return [tools, field, place];
}

function qrCode(rows, label) {
  const size = rows.length + 2 * QUIET_ZONE;
  const dots = rows.flatMap((row, y) =>
    [...row].map((bit, x) => (+bit ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return svg(
    "svg",
    { viewBox, role: "img", "aria-label": label },
    svg("path", { d: dots.join("") }),
  );
}
