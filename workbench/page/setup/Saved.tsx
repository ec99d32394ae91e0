// Games to go back to: those that the server keeps, and save files.

import { useState } from "preact/hooks";
import type { Listed, Status } from "protocol";
import { addressOf } from "../address";
import { bytesOf, call, download, site } from "../service/api";
import { messageOf } from "../service/problems";
import { update } from "../store";
import { confirm } from "../ui/Choice";
import { FileButton, useAnswer } from "../ui/controls";
import { Button, openNote } from "../ui/Note";
import { joined, spaced } from "../words";

const MOST_LISTED = 12;
const LARGEST = 6; // in MB; as base64, it fills a message to the service
const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** A site's visitor can install nothing. */
const forVisitors = (message: string) =>
  site
    ? message.replace(/; install that.*/, ", which this site lacks.").replace(/ Install .*/, "")
    : message;

const tell = (error: unknown) => update({ trouble: forVisitors(messageOf(error)) });

async function load(file: File): Promise<void> {
  const data = await bytesOf(file, LARGEST);
  await call("game.open", { data }).then(({ id }) => location.assign(addressOf(id)), tell);
}

export const LoadButton = ({ label }: { label: string }) => (
  <FileButton label={label} accept=".json" use={load} />
);

export function offerSave(anchor: Element, id: string): void {
  const warning =
    `${site?.keeping ?? "The game is already kept on this computer after every action."} ` +
    "A save file holds everything: each hand, the order of the decks, and the dice to come.";
  confirm(anchor, "Save to a file", warning, "Download the save", async () =>
    download(`${id}.json`, await call("game.save", { id })),
  );
}

function Facts({
  id,
  changed,
  seats = {},
  options = {},
  seed,
  status,
}: Listed & { status: Status }) {
  const name = !/-[0-9a-f]{8}$/.test(id) && `${id}.json`;
  const stage = status.over ? "Finished" : `Round ${status.round}`;
  return (
    <>
      <small>
        {joined([
          name,
          stage,
          changed && WHEN.format(changed * 1000),
          status.invited && "with links",
        ])}
      </small>
      <small>
        {status.seats
          .map((seat) => `${seats[seat]}${status.bots[seat] ? " (bot)" : ""}`)
          .join(", ")}
      </small>
      <small>
        {joined([
          ...Object.entries(options).map(([option, value]) => `${spaced(option)}: ${value}`),
          seed && `Seed ${seed}`,
        ])}
      </small>
    </>
  );
}

/** Notes are otherwise read at the table, which needs the game. */
async function showNotes(anchor: Element, id: string): Promise<void> {
  const rows = (await call("game.notes", { id })).map(({ by, round, after, text, undone }) => (
    <p key={after + text}>
      <b>{spaced(by)}: </b>
      {text}
      <br />
      <span class="quiet">
        {joined([`Round ${round}`, undone && "since undone", after && `after “${after}”`], ", ")}
      </span>
    </p>
  ));
  openNote(anchor, "Playtest notes", () => (rows.length ? rows : <p>Nobody has made one.</p>));
}

function Row({ listed, onDeleted }: { listed: Listed; onDeleted: () => void }) {
  const { id, status, error, titles = {} } = listed;
  const name = status
    ? [status.game, ...status.expansions].map((each) => titles[each]).join(" + ")
    : id;
  const remove = (anchor: Element) =>
    confirm(anchor, name, "This cannot be undone.", "Delete the game", () =>
      call("game.close", { id }).then(onDeleted),
    );
  // The second click of a double click may have been meant for a note that was here.
  const onClick = (event: MouseEvent) => event.detail > 1 && event.preventDefault();
  return (
    <li>
      {status ? (
        <a href={addressOf(id)} onClick={onClick}>
          <b>{name}</b>
          <Facts {...listed} status={status} />
        </a>
      ) : (
        <span>
          <b>{name}</b>
          {forVisitors(error ?? "")
            .split("\n")
            .map((line) => (
              <small key={line}>{line}</small>
            ))}
          <Button class="link" label={`Download ${id}`} onPress={(anchor) => offerSave(anchor, id)}>
            Download
          </Button>{" "}
          <Button
            class="link"
            label={`Notes of ${id}`}
            onPress={(anchor) => showNotes(anchor, id).catch(tell)}
          >
            Notes
          </Button>
        </span>
      )}
      <Button class="link" label={`Delete ${name}`} onPress={remove}>
        Delete
      </Button>
    </li>
  );
}

export function Saved() {
  const [asked, ask] = useState({ limit: MOST_LISTED });
  const found = useAnswer(
    () => Promise.all([call("game.list", asked), call("game.count", {})]),
    asked,
  );
  const [games = [], count = 0] = found ?? [];
  return (
    <ul class="saved">
      {games.map((listed) => (
        <Row key={listed.id} listed={listed} onDeleted={() => ask({ ...asked })} />
      ))}
      {found && !count && (
        <li class="quiet">{site?.keeping ?? "Games are kept here after every action."}</li>
      )}
      {count > games.length && (
        <li>
          <Button onPress={() => ask({ limit: asked.limit + MOST_LISTED })}>
            Show more: {count - games.length} are older
          </Button>
        </li>
      )}
    </ul>
  );
}
