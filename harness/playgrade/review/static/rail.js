// The left of the page: one item's students, or one student's items.

import { narrow, open, openItem, openStudent } from "./actions.js";
import { bar, byId, fill, h } from "./dom.js";
import { cell, currentItem, currentStudent, everyone, listed, state, tally } from "./state.js";
import { signed, STATUS } from "./words.js";

const FILTERS = {
  Waiting: (found) => found.waiting,
  Flagged: (found) => found.flagged,
  "Fell short": (found) => found.short,
};

let drawnPlace = "";

export function drawRail() {
  const byItem = state.view === "item";
  if (!document.activeElement?.matches("#rail select")) fill(byId("rail-head"), byItem ? itemHead() : studentHead());
  fill(byId("rail-list"), byItem ? studentRows() : itemRows());
  const place = `${state.view} ${state.detail.key} ${state.itemId}`;
  if (place !== drawnPlace) byId("rail-list").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  drawnPlace = place;
}

function picker(label, options, current, choose) {
  const onchange = (event) => {
    event.target.blur();
    choose(event.target.value);
  };
  const option = ([value, name, left]) => h("option", { value, selected: value === current }, left && value !== current ? `${name} (${left} left)` : name);
  return h("select", { onchange, "aria-label": label }, options.map(option));
}

function progress({ marked, left }) {
  const text = left + marked ? `${marked} of ${left + marked} marked` : "Nothing to mark";
  return h("p.progress", {}, bar({ done: marked, rest: left }), text);
}

function itemHead() {
  const [item, students] = [currentItem(), everyone()];
  const options = state.items.map((item) => [item.id, item.title, tally(students, [item]).left]);
  const subsets = Object.entries(FILTERS).map(([label, fits]) => ({
    label,
    keys: new Set(students.filter((student) => !student.missing && fits(cell(student, item))).map((student) => student.key)),
  }));
  const others = subsets.filter((subset) => subset.keys.size && subset.label !== state.subset?.label);
  const offered = [...others, state.subset].filter(Boolean).sort((a, b) => b.label.localeCompare(a.label));
  const chip = (subset) =>
    h("button.chip", { onclick: () => narrow(subset), "aria-pressed": subset === state.subset }, subset ? `${subset.label} ${subset.keys.size}` : "All");
  return [picker("Item", options, item.id, openItem), progress(tally(students, [item])), h(".filters", {}, [null, ...offered].map(chip))];
}

function studentHead() {
  const options = everyone().map((student) => [student.key, student.name, tally([student], state.items).left]);
  return [picker("Student", options, state.detail.key, openStudent), progress(tally([currentStudent()], state.items))];
}

function studentRows() {
  const item = currentItem();
  return listed().map((student) => row(student.name, cell(student, item), student.key === state.detail.key, () => open(student.key), student.missing));
}

function itemRows() {
  const student = currentStudent();
  return state.items.map((item, index) => [
    item.section && item.section !== state.items[index - 1]?.section && h("li.section", {}, item.section),
    row(item.title, cell(student, item), item.id === state.itemId, () => open(student.key, item.id)),
  ]);
}

function row(name, found, isCurrent, onclick, isMissing = false) {
  const status = found.flagged ? "Flagged" : STATUS[found.status];
  return h(
    "li",
    {},
    h(
      `button.row${isMissing ? ".quiet" : ""}`,
      { onclick, tabIndex: isCurrent ? 0 : -1, title: `${name}: ${isMissing ? "handed in nothing" : status}`, "aria-current": isCurrent },
      h(`i.dot.${isMissing ? "blocked" : found.flagged ? "flagged" : found.status}`),
      h("bdi", {}, name),
      !found.waiting && h(`span.points${found.marked ? ".marked" : ""}`, {}, signed(found.points)),
    ),
  );
}
