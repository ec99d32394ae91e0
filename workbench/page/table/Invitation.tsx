// The host's note with the links to a game: copying, QR codes, renewing, and bots for seats.

import { useRef, useState } from "preact/hooks";
import { PACES } from "../game/play";
import { call } from "../service/api";
import { current, waitFor } from "../store";
import { Choice, confirm } from "../ui/Choice";
import { Select, useAnswer } from "../ui/controls";
import { Button, openNote } from "../ui/Note";
import { spaced } from "../words";
import { Icon } from "./Icon";

const SPECTATOR = "spectator";
const QUIET_ZONE = 4;
const LOCAL = /^http:\/\/(127\.|localhost|\[::1\])/;
const WARNING =
  "Each person then plays through a link of their own, and so do you. " +
  "This page shows no hand from then on, and the server plays the bots without pausing for you.";

export function invite(anchor: Element): unknown {
  const { status, play } = current();
  const make = () => showLinks(anchor, { pause: PACES[play.pace] ?? PACES.Steady });
  return status.invited
    ? showLinks(anchor)
    : confirm(anchor, "Invite friends", WARNING, "Make the links", make);
}

/** `news` says what has just been done. */
async function showLinks(
  anchor: Element,
  asked: { pause?: number; renew?: string[] } = {},
  news = "",
) {
  const { status, play } = current();
  const { links } = await waitFor(call("game.invite", { id: status.id, ...asked }));
  await play.refresh("all");
  const advice = LOCAL.test(links[SPECTATOR] ?? "")
    ? "These work on this computer only. For others, run: meeplug serve --host 0.0.0.0"
    : "Whoever has a link plays that seat, so send each to one person.";
  openNote(anchor, "Links", () => (
    <>
      <p role="alert">
        <b>{news}</b>
      </p>
      <p class="quiet">{advice}</p>
      {[...status.seats, SPECTATOR].map((seat) => (
        <Invited key={seat} {...{ seat, anchor }} link={links[seat]} />
      ))}
    </>
  ));
}

function Invited({ seat, link, anchor }: { seat: string; link?: string; anchor: Element }) {
  const { lexicon, status } = current();
  const name = seat === SPECTATOR ? "Spectators" : lexicon.seat(seat);
  const now = status.bots[seat] ?? "";
  const [player, setPlayer] = useState(now);
  const bots = Object.keys(lexicon.rules.bots).map((id): [string, string] => [
    id,
    `${spaced(id)} bot`,
  ]);
  async function reseat(): Promise<void> {
    await waitFor(call("game.seat", { id: status.id, seat, bot: player || null }));
    await showLinks(anchor, {}, `${name} is now played by a ${player ? "bot" : "person"}.`);
  }
  const renew = () =>
    showLinks(anchor, { renew: [seat] }, `${name} has a new link. The old one is void.`);
  return (
    <section class="invited" aria-label={`Link for ${name}`}>
      <div class="row">
        {seat !== SPECTATOR && <Icon seat={seat} />}
        <b>{name}</b>
        {seat !== SPECTATOR && (
          <Select
            label={`Who plays ${name}`}
            options={[["", "Person"], ...bots]}
            value={player}
            onPick={setPlayer}
          />
        )}
      </div>
      {player !== now && (
        <Choice
          label={
            player ? "Hand the seat to the bot, and void its link" : "Hand the seat to a person"
          }
          onChoose={reseat}
        />
      )}
      {link && <LinkTools {...{ link, name, renew }} />}
    </section>
  );
}

function LinkTools({ link, name, renew }: { link: string; name: string; renew: () => unknown }) {
  const field = useRef<HTMLInputElement>(null);
  const [[isCopied, setCopied], [hasCode, setCode]] = [useState(false), useState(false)];
  async function copy(): Promise<void> {
    if (!field.current) return;
    field.current.hidden = false;
    field.current.select();
    // Only a secure page has `clipboard`, and one on a home network is not.
    const isDone = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    setCopied(isDone || document.execCommand("copy"));
  }
  return (
    <>
      <div class="row">
        <a class="button" href={link} target="_blank" rel="noopener">
          Open
        </a>
        <Button onPress={copy}>{isCopied ? "Copied" : "Copy"}</Button>
        <Button onPress={() => setCode(!hasCode)}>QR code</Button>
        <Choice
          label="Renew"
          warning={`The link that ${name} has now will stop working.`}
          onChoose={renew}
        />
      </div>
      <input value={link} readOnly hidden aria-label={`${name}’s link`} ref={field} />
      {hasCode && <Code link={link} label={`${name}’s link`} />}
    </>
  );
}

function Code({ link, label }: { link: string; label: string }) {
  const rows = useAnswer(() => call("link.code", { link }), link);
  if (!rows) return null;
  const size = rows.length + 2 * QUIET_ZONE;
  const dots = rows.flatMap((row, y) =>
    [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg
      class="code"
      viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`}
      role="img"
      aria-label={label}
    >
      <path d={dots.join("")} />
    </svg>
  );
}
