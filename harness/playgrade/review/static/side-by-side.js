// Two programs side by side, with their matching passages and the oddities that they share.

import { fill, h, key, withCode } from "./dom.js";
import { counted } from "./words.js";

const HEADINGS = {
  misspelling: "Same misspelling",
  "wrong answer": "Same wrong answer",
  comment: "Same comment",
  text: "Same text",
  name: "Same name",
};
const HUES = [175, 217, 45, 280]; // no red or green, which would read as wrong and right
const MARGIN = 90; // pixels above a line that is scrolled to

let shown = { passages: 0, current: 0 };

export const percent = (score) => `${Math.round(score * 100)}%`;
export const who = ({ name, term }) => h("bdi", { title: `${name} ${term}` }, name, term && h("small", {}, ` in ${term}`));

export function drawPair(element, pair) {
  shown = { passages: pair.passages, current: 0 };
  const hasGiven = pair.sides.some((side) => side.files.some((file) => file.lines.some((line) => line.given)));
  fill(
    element,
    h(
      "header",
      {},
      h("h2", {}, `${percent(pair.score)} alike`),
      h(
        "p.quiet",
        {},
        `${counted(pair.passages, "matching passage")}. Click one to line it up.`,
        hasGiven && " Faded code is given or common.",
      ),
      h("button.plain", { onclick: () => stepPassage(-1) }, "Previous ", key("P")),
      h("button.plain", { onclick: () => stepPassage(1) }, "Next passage ", key("N")),
    ),
    oddities(pair.oddities),
    h(".sides", {}, pair.sides.map(side)),
  );
  stepPassage(1);
}

export function stepPassage(step) {
  if (!shown.passages) return;
  const number = ((shown.current - 1 + step + shown.passages) % shown.passages) + 1;
  select(number);
  for (const pane of panes()) scrollTo(pane, pane.querySelector(".current"));
}

const panes = () => [...document.querySelectorAll(".side .code")];
const topIn = (pane, line) => line.getBoundingClientRect().top - pane.getBoundingClientRect().top;

function scrollTo(pane, line, top = MARGIN) {
  if (line) pane.scrollTop += topIn(pane, line) - top;
}

function select(number) {
  shown.current = number;
  for (const line of document.querySelectorAll(".match")) line.classList.toggle("current", line.passage === number);
}

/** Moves the other side so that the same statement is level with the one that was clicked. */
function lineUp(line) {
  select(line.passage);
  const own = line.closest(".code");
  const other = panes().find((pane) => pane !== own);
  const twin = [...other.querySelectorAll(".current")].find((each) => each.statement === line.statement);
  scrollTo(other, twin, topIn(own, line));
}

function pointAt(places) {
  document.querySelectorAll(".pointed").forEach((line) => line.classList.remove("pointed"));
  panes().forEach((pane, index) => {
    const line = pane.querySelector(`[data-place="${places[index].join(":")}"]`);
    line?.classList.add("pointed");
    scrollTo(pane, line);
  });
}

function oddities(found) {
  const chip = ({ text, others, places }) => {
    const also = others > 0 && h("small", {}, ` (and in ${counted(others, "other")})`);
    return places[0]
      ? h("button.chip", { onclick: () => pointAt(places) }, h("bdi", {}, text), also)
      : h("span.chip", {}, withCode(text), also);
  };
  const rows = Object.entries(HEADINGS).map(([kind, heading]) => {
    const chips = found.filter((oddity) => oddity.kind === kind).map(chip);
    return chips.length > 0 && [h("dt.over", {}, heading), h("dd", {}, chips)];
  });
  const none = h("dt.quiet", {}, "They share no rare misspelling, wrong answer, comment, text or name.");
  return h("dl", { id: "oddities" }, found.length ? rows : none);
}

function side(program) {
  return h(
    "section.side",
    {},
    h("h3", {}, who(program)),
    h(".code", { tabIndex: 0 }, program.files.map(file)),
  );
}

function file({ name, cells, lines, leftOut }, fileNumber) {
  let [cell, lastPassage] = [0, 0];
  const row = ({ pieces, passage, statement, given }, index) => {
    const beginsCell = cells[cell] === index + 1;
    cell += beginsCell;
    const element = h(
      passage ? ".line.match" : given ? ".line.given" : ".line",
      { passage, statement, "data-place": `${fileNumber}:${index + 1}` },
      h("b", {}, passage > 0 && passage !== lastPassage && passage),
      h("small", {}, cell ? index + 2 - cells[cell - 1] : index + 1),
      h("code", {}, pieces.map(([colour, text]) => h(`span.${colour}`, {}, text))),
    );
    if (passage) {
      lastPassage = passage;
      element.style.setProperty("--hue", HUES[passage % HUES.length]);
      element.onclick = () => lineUp(element);
    }
    return [beginsCell && h("p.over", {}, `Cell ${cell}`), element];
  };
  return [
    h("p.over", {}, name),
    lines.map(row),
    leftOut > 0 && h("p.over", {}, `Compared, but too many to show: ${counted(leftOut, "more line")}.`),
  ];
}
