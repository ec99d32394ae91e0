// Who sits where in the set-up form.

export const [PERSON, EMPTY] = ["(person)", "(empty)"]; // no bot's id has brackets

/** Each seat with its player: as `chosen`, or else the `wanted` or default table, with one person and bots. */
export function seating({ seats, default_seats, default_bot: bot, bots }, chosen, wanted = []) {
  const full =
    wanted.length && wanted.every((seat) => seats.includes(seat)) ? wanted : default_seats;
  const first = seats.find((seat) => full.includes(seat));
  const usual = (seat) => (seat === first ? PERSON : full.includes(seat) ? bot : EMPTY);
  const valid = (player) => [PERSON, EMPTY].includes(player) || player in bots;
  const table = seats.map((seat) => [seat, valid(chosen[seat]) ? chosen[seat] : usual(seat)]);
  // A person whose seat has gone with its expansion takes the first that is played.
  const isGone = ([seat, player]) => player === PERSON && !seats.includes(seat);
  const free = table.find(([, player]) => player !== EMPTY);
  const hasPerson = table.some(([, player]) => player === PERSON);
  if (free && !hasPerson && Object.entries(chosen).some(isGone)) free[1] = PERSON;
  return table;
}
