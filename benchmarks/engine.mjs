// Prints the seconds that the npm package takes to start, and for each move of games of some lengths.

let started = performance.now();
const { inProcess } = await import("meeplug");
const engine = await inProcess();
const selection = { game: "old-world", expansions: ["horned-rat"], seed: 1 };
engine.callSync("game.new", selection);
const times = [performance.now() - started];

for (const moves of process.argv.slice(2).map(Number)) {
  const { id } = engine.callSync("game.new", selection);
  started = performance.now();
  for (let move = 0; move < moves; move++) {
    const actions = engine.callSync("game.actions", { id });
    engine.callSync("game.apply", { id, action: actions[move % actions.length].text });
  }
  times.push((performance.now() - started) / moves);
}
console.log(JSON.stringify(times.map((time) => time / 1000)));
