// Plays a whole game: this script takes the first seat, and meeplug's bots take the others.
//
//     node play.mjs GAME [EXPANSION]... [--seed N] [--save FILE]

import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { connect } from "./meeplug.mjs";

/** Your own strategy goes here. This one takes turns among the legal actions. */
function choose(view, actions, decisions) {
  return actions[(view.round + decisions) % actions.length].text;
}

const { call, close } = connect(process.env.MEEPLUG);
try {
  const options = { seed: { type: "string", default: "1" }, save: { type: "string" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [game = "old-world", ...expansions] = positionals;

  let status = await call("game.new", { game, expansions, seed: Number(values.seed) });
  const { id, seats } = status;
  while (!status.over) {
    const { to_act: seat, revision, decisions } = status;
    if (seat === seats[0]) {
      const view = await call("game.view", { id, seat });
      const actions = await call("game.actions", { id });
      status = await call("game.apply", { id, revision, action: choose(view, actions, decisions) });
    } else {
      status = await call("game.autoplay", { id, bot: "random" });
    }
  }

  for (const line of await call("game.log", { id })) console.log(line.text);
  console.log(`Winners: ${status.winners.join(", ") || "none"}`);
  if (values.save) writeFileSync(values.save, await call("game.save", { id }));
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
} finally {
  close();
}
