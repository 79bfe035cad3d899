// What the grader found, and the games that it played.

import { showFile } from "./actions.js";
import { h, withCode, withDrawing } from "./dom.js";
import { fileNamed } from "./session.js";
import { currentCheck, currentItem, state } from "./state.js";
import { carryOn } from "./terminal.js";
import { counted, signed, STATUS } from "./words.js";

const MAX_CITED = 8;
const ROWS_SHOWN = 30;
const TABLE_HEADINGS = ["Input", "Right answer", "The program's answer"];

export function graderSays() {
  const { grader, lines, transcript, contrast, table } = currentCheck();
  const isWaiting = grader.status === "review" || grader.status === "error";
  if (currentItem().manual && isWaiting && grader.message === "A person marks this.") return null;
  const verdict = grader.status === "review" ? "Undecided" : STATUS[grader.status];
  return h(
    "section.evidence",
    {},
    h(
      "h3",
      {},
      "The grader",
      h(`span.badge.${grader.status}`, {}, isWaiting ? verdict : `${verdict} \u00b7 ${signed(grader.points)}`),
    ),
    grader.message && h(".said", {}, withDrawing(grader.message)),
    table.length > 0 && comparisons(table),
    lines.length > 0 &&
      h(
        "p.citations",
        {},
        lines.slice(0, MAX_CITED).map(citation),
        lines.length > MAX_CITED && `and ${lines.length - MAX_CITED} more`,
      ),
    transcript && games(state.itemId),
  );
}

function comparisons(table) {
  const cell = (text) => (text ? h("td", {}, text) : h("td.nothing", {}, "nothing"));
  return h(
    "table.comparisons",
    {},
    h("thead", {}, h("tr", {}, TABLE_HEADINGS.map((heading) => h("th", {}, heading)))),
    h("tbody", {}, table.map((cells) => h("tr", {}, cells.map(cell)))),
  );
}

function games(itemId) {
  const { transcript, contrast } = state.detail.checks[itemId];
  return h(
    "div",
    {},
    game(transcript, () => carryOn(itemId, "transcript")),
    contrast && [h("p.contrast", {}, "Compare it with this run:"), game(contrast, () => carryOn(itemId, "contrast"))],
  );
}

function citation(cited) {
  const file = fileNamed(state.detail, cited.file);
  const place = cited.place || `line ${cited.line}`;
  const label = file?.number === state.file?.number ? place : `${cited.file}, ${place}`;
  return h(
    "button.chip",
    { disabled: !file, title: cited.note, onclick: () => showFile(file.number, cited.line) },
    label,
  );
}

/** The first is open where this item has no game of its own, so that the marker sees the program at work. */
export function otherGames() {
  const items = state.items.filter((item) => item.id !== state.itemId && state.detail.checks[item.id].transcript);
  if (!items.length) return null;
  const entry = (item, index) => {
    const check = state.detail.checks[item.id];
    const summary = h("summary", {}, h(`i.dot.${check.status}`), withCode(item.title));
    return h("details", { open: index === 0 && !currentCheck().transcript }, summary, games(item.id));
  };
  return h("section.games", {}, h("h3", {}, "Games played for other items"), items.map(entry));
}

function game({ title, rows, leftOut, ending, replays }, onclick) {
  const play = h("button", { onclick, title: "Play on from here, with the same draws" }, "Carry on");
  const earlier = rows.slice(0, -ROWS_SHOWN);
  return h(
    "figure.game",
    {},
    h("figcaption", {}, replays && play, title),
    rows.length > 0 &&
      h(
        ".screen",
        {},
        earlier.length > 0 &&
          h(
            "details",
            {},
            h("summary", {}, counted(earlier.length + leftOut, "earlier line")),
            leftOut > 0 && h(".draw", {}, `${leftOut} left out`),
            earlier.map(screenRow),
          ),
        rows.slice(-ROWS_SHOWN).map(screenRow),
      ),
    ending && h("p.ending", {}, `The program ${ending}.`),
  );
}

export function screenRow([printed, typed, draw]) {
  if (draw) return h(".draw", {}, `random: ${draw}`);
  return h("div", {}, printed, typed !== null && h("b.typed", {}, typed));
}
