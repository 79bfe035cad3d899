// A terminal under the code, in which the marker plays the student's program. While it has the keys, none marks.

import { byId, fill, h, key } from "./dom.js";
import { screenRow } from "./evidence.js";
import { END_OF_INPUT, Game } from "./game.js";
import { pauseKeys } from "./queue.js";
import { currentStudent, isMarking, state } from "./state.js";

const PLAIN_TEXT = "Colours, pauses and cleared screens are not shown.";

let game = null;
let parts = null;
let hasKeys = false; // it outlasts the focus, which a click on the code or the browser's Back takes away

function giveKeys(toTerminal) {
  hasKeys = toTerminal;
  parts.pane.toggleAttribute("data-has-keys", hasKeys);
}

/** Returns whether a key that reached the page is the terminal's. If it is text, it goes there. */
export function takesKey(event) {
  if (!hasKeys) return false;
  if (event.key === "Escape") {
    giveKeys(false);
  } else if (!isMarking()) {
    giveKeys(false);
    pauseKeys("The terminal is not in this view.");
  } else if (event.key.length === 1 && !event.ctrlKey && !event.metaKey) {
    parts.field.focus();
  }
  return true;
}

/** Looking through the hand-in's files is part of playing. Turning to anything else ends it. */
function onAttention({ target }) {
  if (parts.pane.contains(target)) giveKeys(true);
  else if (!byId("viewer").contains(target) || target.matches("textarea")) giveKeys(false);
}

/** Opens the terminal, or returns to it. It takes the keys at once, however slow the server is. */
export function play() {
  if (!isMarking()) return;
  const isSameFile = game?.asked.file === fileOnShow();
  if (isSameFile && !game.screen?.ending && !game.problem) parts.field.focus();
  else start({ start: isSameFile ? game.start : null });
}

/** `recorded` is "transcript" or "contrast". */
export const carryOn = (check, recorded) => start({ check, recorded });

const fileOnShow = () => state.detail.files.find((file) => file.number === state.file?.number)?.gradedAs ?? "";

function start(choice = {}) {
  const { key, digest } = state.detail;
  parts ??= build();
  const ended = game?.end();
  game = new Game({ student: key, digest, check: state.itemId, file: fileOnShow(), ...choice }, draw, ended);
  parts.field.value = "";
  draw();
  byId("document").querySelector(".cited")?.scrollIntoView({ block: "nearest" });
  parts.field.focus();
}

function close() {
  game?.end();
  game = null;
  giveKeys(false);
  draw();
}

/** Keeps the terminal to the hand-in on show. One that has the keys starts anew, or they would become marks. */
export function drawTerminal() {
  if (!game) return;
  if (game.asked.student !== state.detail.key || game.asked.digest !== state.detail.digest) {
    return hasKeys ? start() : close();
  }
  if (game.blind !== state.blind) game.reload();
}

function build() {
  const field = h("input", {
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    maxLength: 5000,
    "aria-label": "What you type to the program",
    onkeydown: onFieldKey,
    onpaste: onPaste,
  });
  const button = (label, title, onclick) => h("button", { title, onclick }, label);
  const draws = h("input", { type: "checkbox", onchange: inTerminal(draw) });
  const found = {
    field,
    draws,
    title: h("b"),
    starts: h("select", { "aria-label": "How to start it", onchange: (event) => start({ start: +event.target.value }) }),
    back: button("Take back", "Take back the last line, with the same draws", inTerminal(() => game.takeBack())),
    rows: h("div", { role: "log" }),
    prompt: h("span"),
    status: h("p.status", { role: "status" }),
  };
  found.screen = h(".screen", { onclick: onScreenClick }, found.rows, h("label.prompt", {}, found.prompt, field));
  const head = h(
    "header",
    {},
    found.title,
    found.starts,
    h("label", {}, draws, "Draws"),
    found.back,
    button("New game", "Start again, with other draws", () => start({ start: game.start })),
    button("Close", "End the game", close),
  );
  found.pane = h("section", { id: "terminal", tabIndex: -1, "aria-label": "Terminal", "data-own-keys": "" });
  found.pane.onkeydown = onPaneKey;
  document.addEventListener("focusin", onAttention);
  document.addEventListener("pointerdown", onAttention);
  byId("viewer").append(fill(found.pane, head, found.screen, found.status));
  return found;
}

const inTerminal = (run) => () => {
  parts.field.focus();
  run();
};

const onScreenClick = () => getSelection().isCollapsed && parts.field.focus();

function onPaneKey(event) {
  event.stopPropagation();
  if (event.key === "Escape") {
    giveKeys(false);
    byId("document").focus();
  } else if (event.target === parts.pane && !event.ctrlKey && !event.metaKey) {
    parts.field.focus();
  }
}

function onFieldKey(event) {
  const endsInput = event.ctrlKey && event.key === "d";
  if (event.isComposing || !(endsInput || event.key === "Enter")) return;
  event.preventDefault();
  if (game.isCutOff) return game.retry();
  if (endsInput && parts.field.value) return;
  game.type(endsInput ? END_OF_INPUT : parts.field.value);
  parts.field.value = "";
}

/** Several lines are typed one after another, as a terminal would. */
function onPaste(event) {
  const lines = (parts.field.value + event.clipboardData.getData("text")).split(/\r?\n/);
  if (lines.length === 1) return;
  event.preventDefault();
  parts.field.value = lines.pop();
  game.type(...lines);
}

function draw() {
  parts.pane.hidden = !game;
  if (!game) return fill(parts.rows);
  const { screen, starts } = game;
  const rows = (screen?.rows ?? []).filter(([, , drawn]) => !drawn || parts.draws.checked);
  const prompt = screen && !screen.ending ? rows.pop()[0] : "";
  const typedAhead = game.lines.map((line, at) => [at ? "" : prompt, line === END_OF_INPUT ? "(Ctrl-D)" : line, ""]);
  fill(
    parts.rows,
    screen?.leftOut > 0 && h(".draw", {}, `${screen.leftOut.toLocaleString("en")} earlier lines left out`),
    rows.map(screenRow),
    h(".unanswered", {}, typedAhead.map(screenRow)),
  );
  fill(parts.prompt, typedAhead.length ? "" : prompt);
  fill(parts.title, h("bdi", {}, currentStudent()?.name), screen?.title && ` \u00b7 ${screen.title}`);
  fill(parts.starts, starts.map(([value, label]) => h("option", { value, selected: value === game.start }, label)));
  parts.starts.hidden = starts.length < 2;
  parts.back.disabled = !screen?.typed;
  parts.pane.ariaBusy = String(game.isBusy);
  parts.pane.className = game.problem ? "troubled" : screen?.ending ? "ended" : "";
  fill(
    parts.status,
    h("span", {}, status()),
    h("span.leave", {}, key("Esc"), " to mark"),
    h("span.return", {}, "Keys now mark. ", key("T"), " to play"),
  );
  parts.screen.scrollTop = parts.screen.scrollHeight;
}

function status() {
  if (game.isCutOff) return "The server does not answer. What you typed is kept: press Enter to try again.";
  if (game.problem) return game.problem;
  if (game.isBusy) return game.screen ? "Waiting for the program\u2026" : "Starting\u2026";
  return game.screen.ending || `Type an answer. Ctrl-D ends the input. ${PLAIN_TEXT}`;
}
