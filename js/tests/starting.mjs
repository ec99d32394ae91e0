// Why each engine that is given cannot start.

const meeplug = await import("meeplug");

const told = [];
for (const [transport, options] of JSON.parse(process.env.GIVEN).tries) {
  await meeplug[transport](options).then(
    (engine) => engine.close(),
    (error) => told.push(error instanceof meeplug.EngineError && error.message),
  );
}
console.log(JSON.stringify(told));
