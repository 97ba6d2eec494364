// The first view: totals, decisions over time, and what was stopped most.

const MOST_BARS = 40;
const PAGE_OF_RANKS = 6;
const PAGE_OF_ROWS = 8;
const BAR_SECONDS = [1, 10, 60, 300, 900, 3600, 3 * 3600, 6 * 3600, 86400, 7 * 86400];

function overview(calls, narrow) {
  if (!calls.length) return [card("No call matches", note("Change the filters, or reset them."))];
  const stops = calls.filter(isStop);
  const rules = ranked(stops, (row) => [cell("rule", row)]);
  const places = ranked(calls, (row) => cell("destinations", row));
  const sessions = ranked(calls, (row) => [cell("session", row)]);
  return [
    totals(tally(calls), sessions.length),
    card(data.isReplay ? "Decisions, in the order of the calls" : "Decisions over time", chart(calls)),
    h(
      "div.pair",
      card("Noisiest rules", ranking(rules, (rule) => narrow({ rule }), "No call was stopped.")),
      card("Destinations", ranking(places, (text) => narrow({ text }), "No call reached out.")),
    ),
    stops.length && card("Stopped calls", paged(stops.toReversed(), PAGE_OF_ROWS, stopRow)),
    card("Sessions", paged(sessions, PAGE_OF_ROWS, sessionRow)),
  ].filter(Boolean);
}

function totals(counts, sessions) {
  const tile = (selector, value, caption) => h(selector, h("dt", caption), h("dd", value));
  return h(
    "dl.totals",
    tile("div", number(counts.all), `${counts.all === 1 ? "call" : "calls"} in ${counted(sessions, "session")}`),
    tile("div.ask", number(counts.ask), "asked"),
    tile("div.deny", number(counts.deny), "denied"),
    tile("div", ((100 * counts.stopped) / counts.all).toFixed(1), "stopped per 100 calls"),
  );
}

/** A stack of the outcomes, whose parts are shares of `most`. */
function stack(selector, counts, outcomes, most) {
  const parts = outcomes.filter((outcome) => counts[outcome]).map((outcome) => {
    const part = h(`span.${outcome}`);
    part.style.flexBasis = `${(100 * counts[outcome]) / most}%`;
    return part;
  });
  return h(selector, parts);
}

/** Stops are rare, so they get a scale of their own above the passes. */
function chart(calls) {
  const positions = calls.map((row, at) => (data.isReplay ? at : data.seconds[row]));
  const first = positions.reduce((a, b) => Math.min(a, b));
  const last = positions.reduce((a, b) => Math.max(a, b));
  const least = Math.ceil((last - first + 1) / MOST_BARS);
  const width = (!data.isReplay && BAR_SECONDS.find((each) => each >= least)) || least;
  const groups = Map.groupBy(calls, (_, at) => Math.floor((positions[at] - first) / width));
  const length = Math.floor((last - first) / width) + 1;
  const bars = Array.from({ length }, (_, at) => tally(groups.get(at) ?? []));
  const label = (position) => (data.isReplay ? `Call ${number(position + 1)}` : moment(position));

  function plot(title, outcomes, measure) {
    const most = Math.max(...bars.map((counts) => counts[measure]));
    const columns = bars.map((counts, at) =>
      Object.assign(stack("div.column", counts, outcomes, most), {
        title: `${label(first + at * width)}: ${counts.pass} passed, ${counts.ask} asked, ${counts.deny} denied`,
      }),
    );
    const peak = `highest: ${number(most)}`;
    const legend = outcomes.map((outcome) => h(`span.key.${outcome}`, outcome));
    return [
      h("div.axis", h("span", legend), h("span", peak)),
      h(`div.plot.${measure}`, { role: "img", ariaLabel: `${title}, ${peak}` }, columns),
    ];
  }

  return h(
    "div",
    plot("Stopped calls", ["ask", "deny"], "stopped"),
    plot("Passed calls", ["pass"], "pass"),
    h("div.axis", h("span", label(first)), h("span", label(last))),
  );
}

function ranking(ranks, choose, nothing) {
  if (!ranks.length) return note(nothing);
  const most = ranks[0][1].stopped;
  const draw = ([key, counts]) => {
    const share = counts.all > counts.stopped ? ` of ${number(counts.all)}` : "";
    const figure = counts.stopped ? `${number(counts.stopped)}${share} stopped` : `${number(counts.all)} passed`;
    const bar = stack("span.bar", counts, ["deny", "ask"], most);
    const parts = [recorded(key), h("span.muted", figure), bar];
    return h("li", h("button.rank", { onclick: () => choose(key) }, parts));
  };
  return paged(ranks, PAGE_OF_RANKS, draw, { tag: "ul.ranks" });
}

function stopRow(row) {
  const facts = [cell("rule", row), cell("tool", row), sessionName(row), when(row)];
  const body = h("span", h("bdi", cell("reason", row)), details(facts));
  return h("li", h("a.row", { href: linkTo(row) }, badge(cell("outcome", row)), body));
}

function sessionRow([, counts, calls]) {
  const row = calls.find(isStop) ?? calls[0];
  const facts = [cell("workspace", row), counted(counts.all, "call"), when(calls[0])];
  const stops = ["ask", "deny"]
    .filter((outcome) => counts[outcome])
    .map((outcome) => h(`span.badge.${outcome}`, `${number(counts[outcome])} ${outcome}`));
  const body = h("span", recorded(sessionName(row)), details(facts));
  return h("li", h("a.row.session", { href: linkTo(row) }, body, h("span.badges", stops)));
}

const details = (facts) => h("small.details", facts.filter(Boolean).map((fact) => h("bdi", fact)));
