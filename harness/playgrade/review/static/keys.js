// The keyboard, and the list that explains it.

import * as actions from "./actions.js";
import { reusable } from "./comments.js";
import { byId, fill, h, key } from "./dom.js";
import { isBusy, whenIdle } from "./session.js";
import { state } from "./state.js";

const digit = (event) => Number(/^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1] ?? 0);

/** Each is [keys, what they do, { key: action }]. */
const KEYS = {
  Mark: [
    ["1 \u2026 9", "Give that band (the top of a range)"],
    ["P", "Type other points", { p: () => focus("#points") }],
    ["X", "Take the mark away", { x: actions.clearMark }],
    ["Y", "Keep a flagged mark", { y: actions.keepFlagged }],
    ["U", "Undo", { u: actions.undo }],
  ],
  Comment: [
    ["C", "On this item", { c: () => focus("#item-comments .composer:last-child textarea") }],
    ["G", "On the whole hand-in", { g: () => focus("#general-comments .composer:last-child textarea") }],
    ["\u21e71 \u2026 \u21e76", "Use an earlier comment"],
    ["Click", "A line's number, to comment on it"],
  ],
  Move: [
    ["N", "To the next that waits", { n: actions.skipToWaiting }],
    ["J K", "Down and up the list", { j: () => actions.stepAlong(1), k: () => actions.stepAlong(-1) }],
    ["L H", "To the next or previous list", { l: () => actions.stepAcross(1), h: () => actions.stepAcross(-1) }],
    ["] [", "To the next or previous file", { "]": () => actions.stepFile(1), "[": () => actions.stepFile(-1) }],
    ["A", "Move on after a mark, or stay", { a: actions.toggleAdvance }],
  ],
  View: [
    ["O", "Overview", { o: () => actions.show("overview") }],
    ["I", "By item", { i: () => actions.show("item") }],
    ["S", "By student", { s: () => actions.show("student") }],
    ["B", "Hide or show names", { b: actions.toggleNames }],
    ["?", "These keys", { "?": showKeys }],
  ],
};

function actionFor(event) {
  if (event.ctrlKey || event.metaKey) return event.key === "z" && !event.altKey ? actions.undo : null;
  const name = event.key.toLowerCase();
  const entry = Object.values(KEYS)
    .flat()
    .find(([, , bound]) => bound?.[name]);
  if (entry) return entry[2][name];
  if (!digit(event) || event.altKey) return null;
  return event.shiftKey
    ? () => actions.reuse(() => reusable(state.itemId)[digit(event) - 1])
    : () => actions.giveBand(digit(event) - 1);
}

/** A field that is asked for while the page is moving on. What is typed meanwhile is text for it, and no command. */
let awaited = null;

async function focus(selector) {
  if (isBusy()) {
    awaited = [];
    await whenIdle();
  }
  const [field, typed] = [document.querySelector(selector), awaited ?? []];
  awaited = null;
  field?.focus();
  for (const name of field ? typed : []) {
    if (name.length === 1 || name === "Backspace") {
      field.value = name.length === 1 ? field.value + name : field.value.slice(0, -1);
      field.dispatchEvent(new Event("input"));
    } else {
      field.dispatchEvent(new KeyboardEvent("keydown", { key: name }));
    }
  }
}

export function onKey(event) {
  if (byId("keys").open) return;
  if (awaited) {
    awaited.push(event.key);
    return event.preventDefault();
  }
  if (event.target.matches("textarea, select, input:not([type=checkbox])")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const run = actionFor(event);
  if (!run) return;
  event.preventDefault();
  // A key that is held down must not mark the whole class.
  if (!event.repeat || "jk".includes(event.key)) run();
}

export function showKeys() {
  const group = ([title, entries]) =>
    h(
      "section",
      {},
      h("h3", {}, title),
      entries.map(([keys, meaning]) =>
        h(
          "p",
          {},
          h(
            "span",
            {},
            keys.split(" ").map((name) => (name === "\u2026" ? name : h("kbd", {}, name))),
          ),
          meaning,
        ),
      ),
    );
  const dialog = fill(
    byId("keys"),
    h(".groups", {}, Object.entries(KEYS).map(group)),
    h("button.plain", {}, "Close ", key("Esc")),
  );
  dialog.onclick = () => dialog.close();
  dialog.showModal();
}
