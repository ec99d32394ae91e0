// A match that is met again by a server with no memory of it, or with other rules.

import { inProcess } from "meeplug";
import { createGame } from "meeplug/boardgame.io";

const engine = await inProcess();
const fresh = () => createGame(engine, { game: "old-world", expansions: ["horned-rat"] });
const game = fresh();
const ctx = { numPlayers: 3 };
const states = [game.moves.start.move({ G: game.setup({ ctx }), ctx })];
while (states.length < 12) {
  const G = states.at(-1);
  const [{ args }] = game.ai.enumerate(G, ctx, G.toAct);
  states.push(game.moves.act.move({ G, ctx, playerID: G.toAct }, ...args));
}
const seen = (by, G) => by.playerView({ G, ctx, playerID: "0" });
const last = states.at(-1);
const altered = (change) => seen(fresh(), { ...last, record: { ...last.record, ...change } });
const versions = { ...last.record.versions, "horned-rat": "0.0.9" };
console.log(
  JSON.stringify({
    now: [seen(game, last), seen(fresh(), last)],
    earlier: [seen(game, states[4]), seen(fresh(), states[4])],
    older: altered({ versions }),
    other: altered({ checksum: "0" }),
    seating: [2, 3].map((count) => game.validateSetupData(undefined, count) ?? null),
  }),
);
