// The filters, and which view the address asks for: `#ROW` is that row's session.

const FILTERS = ["text", "outcome", "rule", "tool"];
const view = byId("view");

function chosenRow() {
  const row = /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : NaN;
  return row < allRows.length ? row : null;
}

function draw() {
  const matches = matcher(Object.fromEntries(FILTERS.map((name) => [name, byId(name).value])));
  const row = chosenRow();
  view.replaceChildren(...(row === null ? overview(allCalls.filter(matches), narrow) : timeline(row, matches)));
}

function narrow(filters) {
  for (const [name, value] of Object.entries(filters)) byId(name).value = value;
  draw();
  byId(Object.keys(filters)[0]).focus();
}

function navigate() {
  draw();
  const step = view.querySelector(".chosen");
  const target = step ? (step.querySelector(".box") ?? step) : Object.assign(view, { tabIndex: -1 });
  target.focus({ preventScroll: true });
  if (step) step.scrollIntoView({ block: "center" });
  else scrollTo(0, 0);
}

function offer(name, choices) {
  const options = choices.map((value) => h("option", { value }, value));
  byId(name).append(h("option", { value: "" }, "All"), ...options);
}

function start() {
  const used = (column) => [...new Set(allCalls.map((row) => cell(column, row)))].filter(Boolean).sort();
  offer("outcome", ["stopped", "ask", "deny", "pass"]);
  offer("rule", used("rule"));
  offer("tool", used("tool"));
  Object.assign(byId("filters"), { hidden: false, oninput: draw });
  byId("reset").onclick = () => narrow(Object.fromEntries(FILTERS.map((name) => [name, ""])));
  addEventListener("hashchange", navigate);
  addEventListener("keydown", (event) => {
    if (event.target.matches("input, select")) return;
    if (event.key === "Escape") location.hash = "";
    if (event.key !== "/") return;
    event.preventDefault();
    byId("text").focus();
  });
  if (chosenRow() === null) draw();
  else navigate();
}

function nothingYet() {
  const step = (command, purpose) => h("li", h("code", command), h("span.muted", purpose));
  const steps = [
    step("taintguard install", "guards your agent, and records each of its calls"),
    step("taintguard report --html report.html ~/.claude/projects", "shows your past sessions"),
  ];
  const cause = note("The guard has judged no call, or the command's filters left none.");
  view.append(card("No calls to show yet", cause, h("ul.advice", steps)));
}

if (allCalls.length) start();
else nothingYet();
