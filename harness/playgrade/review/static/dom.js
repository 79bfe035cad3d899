// Builds elements. Strings always become text, never markup.

export const byId = (id) => document.getElementById(id);

/** h("button.primary", { onclick }, "Save"). Children that are null or false are left out. */
export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.className = classes.join(" ").trim();
  for (const [name, value] of Object.entries(properties)) {
    if (name === "style") Object.assign(element.style, value);
    else if (name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  return children.length ? fill(element, children) : element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Builds only the children whose description has changed, so that a list of hundreds redraws at once. */
export function patch(element, descriptions, build) {
  const children = [...element.children];
  descriptions.forEach((description, index) => {
    const signature = JSON.stringify(description);
    if (children[index]?.signature === signature) return;
    const child = Object.assign(build(description), { signature });
    if (children[index]) children[index].replaceWith(child);
    else element.append(child);
  });
  for (const extra of children.slice(descriptions.length)) extra.remove();
}

/** Titles and messages put code between backticks. */
export const withCode = (text) =>
  text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? h("code.inline", {}, part) : part));

/** In a message, all that follows a line that ends in a colon is a drawing. */
export function withDrawing(message) {
  const [, prose, drawing] = message.match(/^(.*?:)\n(.+)$/s) ?? [message, message, ""];
  return [...withCode(prose), ...(drawing ? [h("pre.drawing", {}, drawing)] : [])];
}

export const key = (name) => h("kbd", { "aria-hidden": true }, name);

const FIELDS = "input, textarea, select, [contenteditable], [data-own-keys]";

/** Whether the cursor is where keys are text, and no commands. */
export const isTyping = (within = document) =>
  within.contains(document.activeElement) && document.activeElement.closest(FIELDS) !== null;

/** Redrawing moves the fields that people type in, which would take the cursor out of them. */
export function keepingFocus(draw) {
  const focused = document.activeElement;
  draw();
  if (focused?.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

export function bar(parts) {
  const pieces = Object.entries(parts).filter(([, amount]) => amount > 0);
  return h(
    "span.bar",
    {},
    pieces.map(([kind, amount]) => h(`i.${kind}`, { style: { flexGrow: amount } })),
  );
}

const unfolded = new Set(); // outlasts a redraw

/** Shows the first rows of a list, and the rest on request. */
export function folded(name, rows, shown) {
  const rest = rows.slice(shown);
  const ontoggle = (event) => unfolded[event.target.open ? "add" : "delete"](name);
  return [
    rows.slice(0, shown),
    rest.length > 0 &&
      h("details.more", { open: unfolded.has(name), ontoggle }, h("summary", {}, `${rest.length} more`), rest),
  ];
}

let toastTimer;

/** A warning stays until it is clicked or replaced. */
export function toast(message, { warning = false } = {}) {
  const element = fill(byId("toast"), message);
  element.className = warning ? "warning" : "";
  element.hidden = false;
  element.onclick = () => (element.hidden = true);
  clearTimeout(toastTimer);
  if (!warning) toastTimer = setTimeout(element.onclick, 3500);
}
