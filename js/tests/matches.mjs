// Plays each selection on boardgame.io's own server, and prints all that each client received.

import { createRequire } from "node:module";
import { inProcess } from "meeplug";
import { clientGame, createGame } from "meeplug/boardgame.io";

const require = createRequire(import.meta.url);
const { Server } = require("boardgame.io/server");
const { Client } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");
const { RandomBot } = require("boardgame.io/ai");
const print = console.log;
console.log = console.error;

const { wheels, selections } = JSON.parse(process.env.GIVEN);
const engine = await inProcess({ wheels });
const server = Server({ games: selections.map((each) => createGame(engine, each)), origins: [] });
// It has no setting for the host, but hands `port` to Node's `listen`.
const { appServer } = await server.run({ port: { port: 0, host: "127.0.0.1" } });
const address = `${appServer.address().address}:${appServer.address().port}`;

const until = async (holds) => {
  for (const end = Date.now() + 60_000; !holds(); await new Promise((go) => setTimeout(go, 2))) {
    if (Date.now() > end) throw new Error(`it never came to pass that ${holds}`);
  }
};

async function join(name, numPlayers, playerID) {
  const multiplayer = SocketIO({ server: address });
  const game = clientGame(name);
  const client = Client({ game, multiplayer, matchID: name, playerID, numPlayers, debug: false });
  const received = [];
  client.start();
  client.transport.socket.onAny((...message) => received.push(structuredClone(message)));
  await until(() => client.getState());
  return { client, received, playerID: playerID ?? null };
}

async function play({ name, seats }) {
  const joined = [];
  for (const id of [...seats.keys()].map(String).concat([undefined])) {
    joined.push(await join(name, seats.length, id));
  }
  const bot = new RandomBot({ enumerate: clientGame(name).ai.enumerate, seed: name });
  const now = () => joined[0].client.getState();
  for (let turn = 1; !now().ctx.gameover; turn++) {
    const player = now().ctx.currentPlayer;
    const { client } = joined[player];
    if (turn === 5) await cheat(client, joined[(Number(player) + 1) % seats.length].client);
    const { payload } = (await bot.play(client.getState(), player)).action;
    client.moves[payload.type](...payload.args);
    await until(() => joined.every(({ client }) => client.getState()._stateID >= turn));
  }
  joined.push(await join(name, seats.length, "1"), await join(name, seats.length));
  for (const { client } of joined) client.stop();
  const { state } = await server.db.fetch(name, { state: true });
  return { state, clients: joined.map(({ playerID, received }) => ({ playerID, received })) };
}

/** None of these may change the game. */
async function cheat(client, other) {
  const state = client.getState();
  const send = (from, type, name, args) => {
    const action = { type, payload: { type: name, args, playerID: from.playerID } };
    from.transport.sendAction(state, action);
  };
  send(other, "MAKE_MOVE", "act", [state.G.actions[0].text]);
  send(client, "MAKE_MOVE", "act", ["fly to the moon"]);
  send(client, "MAKE_MOVE", "act", [{}]);
  send(client, "MAKE_MOVE", "start", []);
  send(client, "GAME_EVENT", "endGame", [{ winner: client.playerID }]);
  send(client, "GAME_EVENT", "endTurn", [{ next: other.playerID }]);
  await new Promise((go) => setTimeout(go, 500));
}

const matches = [];
for (const selection of selections) matches.push(await play(selection));
server.kill({ appServer });
print(JSON.stringify(matches));
