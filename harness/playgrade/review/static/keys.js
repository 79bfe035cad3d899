// The keyboard, and the list that explains it.

import * as actions from "./actions.js";
import { byId, fill, h, isTyping, key } from "./dom.js";
import * as marking from "./marking.js";
import { isChanging } from "./seen.js";
import { toggleSource } from "./source.js";
import { state } from "./state.js";
import { play, takesKey } from "./terminal.js";

/** Returns 1 to 9, or 0. The top row counts on any layout, and the number pad only while it types digits. */
function digit(event) {
  const [, row, number] = /^(Digit|Numpad)([1-9])$/.exec(event.code) ?? [];
  return row === "Digit" || event.key === number ? Number(number) : 0;
}

const write = (selector) => () => marking.focusField(selector, { afterthought: true });

/** Each is [keys, what they do, { key: action }]. */
const KEYS = {
  Mark: [
    ["1 \u2026 9", "Give that band (the top of a range)"],
    ["P", "Type other points", { p: () => marking.focusField("#points") }],
    ["R", "Give the mark a reason", { r: write("#reason") }],
    ["M", "Mark all who are alike together", { m: actions.toggleTogether }],
    ["X", "Take the mark away", { x: marking.clearMark }],
    ["Y", "Keep a flagged mark", { y: marking.keepFlagged }],
    ["U", "Undo", { u: marking.undo }],
  ],
  Comment: [
    ["C", "On this item", { c: write("#item-comments .composer:last-child textarea") }],
    ["G", "On the whole hand-in", { g: write("#general-comments .composer:last-child textarea") }],
    ["\u21e71 \u2026 \u21e76", "Use an earlier comment"],
    ["Click", "A line's number, to comment on it"],
  ],
  Move: [
    ["N", "To the next that waits", { n: actions.skipToWaiting }],
    ["J K", "Down and up the list", { j: () => actions.stepAlong(1), k: () => actions.stepAlong(-1) }],
    ["L H", "To the next or previous list", { l: () => actions.stepAcross(1), h: () => actions.stepAcross(-1) }],
    ["] [", "To the next or previous file", { "]": () => actions.stepFile(1), "[": () => actions.stepFile(-1) }],
    ["A", "Move on after a mark, or stay", { a: () => actions.choose({ advance: !state.advance }) }],
  ],
  View: [
    ["O", "Overview", { o: () => actions.show("overview") }],
    ["I", "By item", { i: () => actions.show("item") }],
    ["S", "By student", { s: () => actions.show("student") }],
    ["T", "Play the program in a terminal", { t: play }],
    ["V", "The file's source, or back", { v: toggleSource }],
    ["B", "Hide or show names", { b: actions.toggleNames }],
    ["?", "These keys", { "?": showKeys }],
  ],
};

function actionFor(event) {
  const name = event.key.toLowerCase();
  // Some layouts need Alt or AltGr for the brackets.
  const isChord = event.metaKey || ((event.ctrlKey || event.altKey) && !(event.altKey && "[]".includes(name)));
  if (isChord) return name === "z" && !event.altKey && !event.shiftKey ? marking.undo : null;
  const entry = Object.values(KEYS)
    .flat()
    .find(([, , bound]) => bound?.[name]);
  if (entry) return entry[2][name];
  if (!digit(event)) return null;
  return () => (event.shiftKey ? marking.reuse : marking.giveBand)(digit(event) - 1);
}

export function onKey(event) {
  if (event.key === "Escape") state.keysPaused = false;
  // The field may have been closed by this very key.
  if (state.keysPaused || !event.target.isConnected || document.querySelector("dialog[open]")) return;
  if (isTyping()) return void (event.key === "Escape" && document.activeElement.blur());
  const run = !takesKey(event) && actionFor(event);
  if (!run) return;
  event.preventDefault();
  // A key that is held down must not mark the whole class.
  if (!event.repeat || ("jk".includes(event.key) && !isChanging())) run();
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
