// The records. A row is a position in every column.

const data = JSON.parse(byId("data").textContent);
const allRows = data.seconds.map((_, row) => row);
const cell = (column, row) => data.values[data.columns[column][row]];
const isCall = (row) => cell("event", row) === "attempt";
const isStop = (row) => isCall(row) && cell("outcome", row) !== "pass";
const allCalls = allRows.filter(isCall);
const sessionRows = Map.groupBy(allRows, (row) => cell("session", row));
const SEARCHED = "session workspace tool rule reason effects destinations marks".split(" ");

const dateOf = (seconds) => new Date((data.start + seconds) * 1000);
const DAY = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const moment = (seconds) => `${DAY.format(dateOf(seconds))}, ${CLOCK.format(dateOf(seconds))}`;
const when = (row) => (data.isReplay ? "" : moment(data.seconds[row]));

const sessionName = (row) => cell("session", row).slice(0, data.isReplay ? undefined : 8);
const linkTo = (row) => `#${row}`;

let searchable;

/** Whether a row passes the filters. Each distinct value is searched only once. */
function matcher({ text, outcome, rule, tool }) {
  const wanted = text.trim().toLowerCase();
  if (wanted) searchable ??= data.values.map((value) => String(value).toLowerCase());
  const hits = wanted && searchable.map((value) => value.includes(wanted));
  return (row) =>
    (!outcome || (outcome === "stopped" ? isStop(row) : cell("outcome", row) === outcome)) &&
    (!rule || cell("rule", row) === rule) &&
    (!tool || cell("tool", row) === tool) &&
    (!hits || SEARCHED.some((column) => hits[data.columns[column][row]]));
}

function tally(calls) {
  const counts = { pass: 0, ask: 0, deny: 0, all: calls.length };
  for (const row of calls) counts[cell("outcome", row)] += 1;
  return { ...counts, stopped: counts.ask + counts.deny };
}

/** `[key, counts, calls]` for each key that `keysOf` gives, the most stopped first. */
function ranked(calls, keysOf) {
  const groups = new Map();
  for (const row of calls) {
    for (const key of keysOf(row)) (groups.get(key) ?? groups.set(key, []).get(key)).push(row);
  }
  return [...groups]
    .map(([key, rows]) => [key, tally(rows), rows])
    .sort(([, a], [, b]) => b.stopped - a.stopped || b.all - a.all);
}
