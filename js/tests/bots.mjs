// Lets a bot take every decision of each game that is given, or the first so many.

import { inProcess } from "meeplug";

const engine = await inProcess();
const digests = [];
for (const [game, seed, bot, most] of JSON.parse(process.env.GIVEN).games) {
  let { id, over, decisions } = await engine.call("game.new", { game, seed });
  while (!over && decisions < most) {
    ({ over, decisions } = await engine.call("game.autoplay", { id, bot }));
  }
  digests.push(JSON.parse(await engine.call("game.save", { id })).digest);
}
await engine.close();
console.log(JSON.stringify(digests));
