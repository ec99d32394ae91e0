// Plays each game that is given over one transport, and makes some mistakes.

import net from "node:net";

const meeplug = await import("meeplug");

const { transport, options, games } = JSON.parse(process.env.GIVEN);
globalThis.fetch = net.Socket.prototype.connect = () => {
  throw new Error("it has tried the network");
};

const engine = await meeplug[transport](options);
const failure = (promise) =>
  promise.then(
    () => null,
    (error) => ({ ...error, message: error.message, typed: error instanceof meeplug[error.name] }),
  );

const digests = [];
for (const game of games) {
  let { id, over, decisions } = await engine.call("game.new", game);
  while (!over) {
    const actions = await engine.call("game.actions", { id });
    const action = actions[(decisions * 7919) % actions.length].text;
    ({ over, decisions } = await (decisions % 10
      ? engine.call("game.apply", { id, action })
      : engine.call("game.autoplay", { id, bot: "greedy" })));
  }
  digests.push(JSON.parse(await engine.call("game.save", { id })).digest);
}

const { id, seats, to_act } = await engine.call("game.new", games[0]);
const [{ text: action }] = await engine.call("game.actions", { id });
const [illegal, count, unknown] = await Promise.all([
  failure(engine.call("game.apply", { id, action, seat: seats.find((seat) => seat !== to_act) })),
  engine.call("game.count"),
  failure(engine.call("game.status", { id: "nonesuch" })),
]);
await engine.close();
const closed = await failure(engine.call("game.count"));
console.log(JSON.stringify({ digests, illegal, count, unknown, closed }));
