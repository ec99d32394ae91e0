// Telling a friend that it is their turn.

import { kept } from "../store";
import type { Scene } from "./scene";

let wasWanted = false;

/** Turn the chime and the notification on or off. Browsers allow that only upon a click. */
export async function wishAlerts(isWished: boolean): Promise<void> {
  kept.alerts = isWished ? "on" : "";
  if (!isWished) return;
  chime();
  await window.Notification?.requestPermission();
}

function chime(): void {
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 660 });
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.setTargetAtTime(0, 0.1, 0.15);
  tone.connect(volume).connect(audio.destination);
  tone.onended = () => audio.close();
  tone.start();
  tone.stop(0.8);
}

/** Put the state of the game in the tab's title, and give an alert as a guest's turn comes. */
export function announce({ lexicon, status, guest }: Scene): void {
  const seat = guest?.seat ?? "";
  const isWanted = status.to_act === seat || Boolean(status.proposal?.waiting.includes(seat));
  const turn = status.to_act && `${lexicon.seat(status.to_act)}’s turn`;
  const stage = isWanted ? "● Your turn" : status.over ? "Game over" : turn;
  const game = lexicon.plugin(status.game);
  document.title = [stage, game, "meeplug"].filter(Boolean).join(" · ");
  const isNews = isWanted && !wasWanted;
  wasWanted = isWanted;
  if (!isNews || !kept.alerts) return;
  chime();
  if (document.hidden && window.Notification?.permission === "granted") {
    try {
      new Notification("Your turn", { body: game, tag: status.id });
    } catch {
      // A phone allows these only to a service worker, and has the chime.
    }
  }
}
