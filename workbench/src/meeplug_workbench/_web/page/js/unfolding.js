// One action can set off dozens of lines, as a round ends. They are told a few at a time.

const AT_ONCE = 8;
const TOO_FAR_BEHIND = 120; // as after a long absence

/** Whether these lines are for all to watch: a long story, or the start of a phase. */
export const isSpectacle = (lines) => lines.length > AT_ONCE || lines.some((line) => line.heading);

/** The index of the line to stop at, of those after the one `shown`; null to tell them all. */
export function nextStop(log, shown) {
  const lines = log.filter(({ index }) => index > shown);
  const told = lines.filter(({ heading }) => !heading);
  if (told.length <= AT_ONCE || told.length > TOO_FAR_BEHIND) return null;
  const heading = lines.find(({ heading, index }) => heading && index > told[0].index);
  return told.slice(0, AT_ONCE).findLast(({ index }) => !heading || index < heading.index).index;
}
