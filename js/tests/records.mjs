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
const altered = (record) => ({ ...last, record });
const actedOn = (by, G) => {
  const [{ args }] = by.ai.enumerate(G, ctx, G.toAct);
  return by.moves.act.move({ G, ctx, playerID: G.toAct }, ...args);
};

// Under an earlier Horned Rat, with which the first action was another than today's rules allow.
const save = JSON.parse(last.record.save);
save.sources["horned-rat"].version = "0.0.9";
save.history.actions[0] = "summon bloodsworn to the-moon";
const older = altered({ ...last.record, save: JSON.stringify(save) });

const text = `[add.chaos-card.spite]
owner = "nurgle"
cost = 0
copies = 200
effects = [{ effect = "interrupt", event = "figure-summoned", then = ["draw-cards"] }]`;
const seats = ["khorne", "nurgle", "tzeentch"];
const spiteful = createGame(engine, { game: "old-world", packs: [{ text }], seats, seed: 1 });
let spited = spiteful.moves.start.move({ G: spiteful.setup({ ctx }), ctx });
const offered = new Set();
for (let moves = 0; moves < 20; moves++) {
  const texts = spiteful.ai.enumerate(spited, ctx, spited.toAct).map(({ args }) => args[0]);
  for (const each of texts) offered.add(each);
  const action = texts.find((each) => each.startsWith("summon")) ?? texts[0];
  spited = spiteful.moves.act.move({ G: spited, ctx, playerID: spited.toAct }, action);
}

const { kept } = JSON.parse(process.env.GIVEN);
console.log(
  JSON.stringify({
    now: [seen(game, last), seen(fresh(), last)],
    earlier: [seen(game, states[4]), seen(fresh(), states[4])],
    older: [seen(fresh(), older), seen(fresh(), actedOn(fresh(), older))],
    next: seen(game, actedOn(game, last)),
    kept: [seen(fresh(), kept), actedOn(fresh(), kept).record],
    other: seen(fresh(), { ...kept, record: { ...kept.record, checksum: "0" } }),
    offered: [...offered],
    seating: [2, 3].map((count) => game.validateSetupData(undefined, count) ?? null),
  }),
);
