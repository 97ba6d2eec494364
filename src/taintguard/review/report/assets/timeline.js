// One session: where each label came in, and the path from there to each stopped call.

const PAGE_OF_STEPS = 100;
const BEARINGS = { traced: "named the target", held: "was read earlier", carried: "flows into it" };
const EVENTS = {
  start: "The session started",
  prompt: "A prompt came in",
  rebuild: "The session was rebuilt from its transcript",
  approval: "A person approved the call",
};

function timeline(chosen, matches) {
  const rows = sessionRows.get(cell("session", chosen));
  const counts = tally(rows.filter(isCall));
  const steps = stepsOf(rows, chosen, matches);
  const first = steps.findIndex((step) => step.rows.includes(chosen));
  const drawn = (list) => drawPath(list, chosen);
  const facts = [cell("workspace", chosen), when(rows[0]), counted(counts.all, "call")];
  facts.push(`${number(counts.ask)} asked`, `${number(counts.deny)} denied`);
  return [
    h("a.back", { href: "#" }, "← Overview"),
    h("h1", recorded(sessionName(chosen)), details(facts)),
    h("section.card", paged(steps, PAGE_OF_STEPS, drawStep, { tag: "ol.timeline", first, drawn })),
  ];
}

/** Stops and labels are steps of their own. The quiet calls between them fold into one. */
function stepsOf(rows, chosen, matches) {
  const causes = new Set(rows.flatMap((row) => cell("causes", row).map(([from]) => from)));
  const held = new Set();
  const steps = [];
  for (const row of rows) {
    const marks = cell("marks", row).filter((mark) => causes.has(row) || !held.has(String(mark)));
    for (const mark of marks) held.add(String(mark));
    const isShown = row === chosen || (isCall(row) ? matches(row) : cell("event", row) in EVENTS);
    if (isShown && isStop(row)) steps.push({ kind: "stop", rows: [row], marks });
    else if (marks.length) steps.push({ kind: "arrival", rows: [row], marks });
    else if (!isCall(row) && (isShown || cell("reason", row))) steps.push({ kind: "aside", rows: [row] });
    else if (isShown && steps.at(-1)?.kind === "quiet") steps.at(-1).rows.push(row);
    else if (isShown) steps.push({ kind: "quiet", rows: [row] });
  }
  return steps;
}

function drawStep({ kind, rows, marks }) {
  const [row] = rows;
  const body = { stop: stopStep, arrival: arrivalStep, aside: asideStep, quiet: quietStep }[kind];
  const step = h(`li.step.${kind}`, { tabIndex: -1 }, h("span.dot"), body(rows, marks));
  step.dataset.row = row;
  if (kind === "stop") step.classList.add(cell("outcome", row) === "deny" ? "deny" : "ask");
  return step;
}

const labelled = ([label, origin]) => h("span.mark", h("span.label", label), recorded(origin));
const effect = ([kind, target]) => h("span.effect", h("span.muted", kind), recorded(target));

function stopStep([row], marks) {
  const [outcome, enforced] = [cell("outcome", row), cell("enforced", row)];
  const got = enforced !== outcome && `the agent got: ${enforced}`;
  const redraw = (event) => drawPath(event.currentTarget.closest("ol"), row);
  const sources = cell("causes", row).map(([from, label, origin, how]) =>
    h(from < 0 ? "span.node" : "a.node", from >= 0 && { href: linkTo(from) }, h("small", BEARINGS[how]), labelled([label, origin])),
  );
  const call = h("span.node.call", h("small", cell("tool", row)), cell("effects", row).slice(0, 1).map(effect));
  const arrow = h("span.arrow", { ariaHidden: "true" });
  const box = h(
    "div.box",
    { tabIndex: 0, role: "group", ariaLabel: `${outcome}: ${visible(cell("rule", row))}` },
    h("div.heading", badge(outcome), h("strong", cell("rule", row)), details([got, when(row)])),
    h("p", h("bdi", cell("reason", row))),
    h("div.path", sources.length && [h("span.sources", sources), arrow], call),
    marks.length && h("div.marks", marks.map(labelled)),
  );
  box.addEventListener("focusin", redraw);
  return box;
}

function arrivalStep([row], marks) {
  const approved = cell("event", row) === "approval" && "approved by a person";
  const way = cell("tool", row) && `came in through ${cell("tool", row)}`;
  return h("div", h("div.marks", marks.map(labelled)), details([way, approved, when(row)]));
}

function asideStep([row]) {
  return h("div.muted", h("bdi", cell("reason", row) || EVENTS[cell("event", row)] || "A result came in"));
}

function quietStep(rows) {
  const tools = [...new Set(rows.map((row) => cell("tool", row)))].slice(0, 3).join(", ");
  const call = (row) => h("li", h("bdi", cell("tool", row)), cell("effects", row).map(effect));
  const folded = h("details", h("summary", `${counted(rows.length, "call")} passed · `, h("bdi", tools)));
  const fill = () => folded.append(paged(rows, PAGE_OF_STEPS, call, { tag: "ul.calls" }));
  folded.addEventListener("toggle", fill, { once: true });
  return folded;
}

/** Light the rail from the earliest cause of a stop down to it, also across pages. */
function drawPath(list, stop) {
  const causes = cell("causes", stop).map(([from]) => from).filter((from) => from >= 0);
  const top = Math.min(...causes);
  for (const step of list.children) {
    const row = Number(step.dataset.row);
    step.classList.toggle("lit-above", top < row && row <= stop);
    step.classList.toggle("lit-below", top <= row && row < stop);
    step.classList.toggle("cause", causes.includes(row));
    step.classList.toggle("chosen", row === stop);
  }
}
