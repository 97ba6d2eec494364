// Building blocks. Recorded text only ever enters the page through `h`, as a text node.

const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** Control, bidirectional and invisible characters are spelled out. */
const visible = (text) =>
  text.replace(
    /[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu,
    (char) => `\\u{${char.codePointAt(0).toString(16)}}`,
  );

/** `h("a.link", {href}, "text", child)`. Children that are false or empty are left out. */
function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const part of parts.flat().filter(Boolean)) {
    if (typeof part === "string") element.append(visible(part));
    else if (part instanceof Node) element.append(part);
    else Object.assign(element, part);
  }
  return element;
}

const recorded = (text) => h("bdi.name", text);
const badge = (outcome) => h(`span.badge.${outcome === "deny" ? "deny" : "ask"}`, outcome);
const card = (title, ...body) => h("section.card", h("h2", title), ...body);
const note = (text) => h("p.muted.note", text);

/** A list that holds only one page of its items at a time. */
function paged(items, size, draw, { tag = "ul.rows", first = 0, drawn = () => {} } = {}) {
  const list = h(tag, { tabIndex: -1 });
  const place = h("span.muted", { ariaLive: "polite" });
  const back = h("button", { onclick: () => turn(-1) }, "Previous");
  const next = h("button", { onclick: () => turn(1) }, "Next");
  let start = first - (first % size);

  function show() {
    const end = Math.min(start + size, items.length);
    list.replaceChildren(...items.slice(start, end).map(draw));
    place.textContent = `${number(start + 1)}–${number(end)} of ${number(items.length)}`;
    back.disabled = start === 0;
    next.disabled = end === items.length;
    drawn(list);
  }

  function turn(pages) {
    start += pages * size;
    show();
    if ((pages > 0 ? next : back).disabled || list.offsetHeight > innerHeight) list.focus();
    if (list.getBoundingClientRect().top < 0) list.scrollIntoView();
  }

  show();
  return h("div", list, items.length > size && h("div.pager", place, back, next));
}
