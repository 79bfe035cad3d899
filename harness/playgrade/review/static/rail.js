// The left of the page: one item's students, or one student's items.

import { choose, narrow, open, openItem, openStudent } from "./actions.js";
import { bar, byId, fill, h, patch } from "./dom.js";
import { ITEM_COLUMNS } from "./sorting.js";
import {
  cell,
  currentItem,
  currentStudent,
  everyone,
  inScope,
  isSameName,
  listed,
  ownerOf,
  state,
  studentsInScope,
  tally,
} from "./state.js";
import { plain, signed, STATUS } from "./words.js";

const FILTERS = {
  Waiting: (found) => found.waiting,
  Flagged: (found) => found.flagged,
  "Fell short": (found) => found.short,
};

let drawnPlace = "";

export function drawRail() {
  const byItem = state.view === "item";
  fill(byId("rail-progress"), byItem ? itemHead() : studentHead());
  drawOrder(byItem);
  patch(byId("rail-list"), byItem ? studentRows() : itemRows(), row);
  const place = `${state.view} ${state.detail.key} ${state.itemId}`;
  if (place !== drawnPlace)
    byId("rail-list").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  drawnPlace = place;
}

function drawOrder(byItem) {
  const orders = Object.keys(ITEM_COLUMNS).flatMap((column) => [false, true].map((descending) => ({ column, descending })));
  const picker = byId("order");
  const option = (order) =>
    h("option", { value: JSON.stringify(order) }, `${order.column} ${order.descending ? "\u2193" : "\u2191"}`);
  patch(picker, orders, option);
  Object.assign(picker, { hidden: !byItem, value: JSON.stringify(state.order) });
  picker.onchange = () => {
    picker.blur();
    choose({ order: JSON.parse(picker.value) });
  };
}

function drawPicker(label, options, current, pick) {
  const picker = byId("picker");
  const describeOption = ([value, name, left]) => [value, left && value !== current ? `${name} (${left} left)` : name];
  patch(picker, options.map(describeOption), ([value, text]) => h("option", { value }, text));
  Object.assign(picker, { ariaLabel: label, value: current });
  picker.onchange = () => {
    picker.blur();
    pick(picker.value);
  };
}

function progress({ marked, left }) {
  const text = left + marked ? `${marked} of ${left + marked} marked` : "Nothing to mark";
  return h("p.progress", {}, bar({ done: marked, rest: left }), text);
}

function itemHead() {
  const [item, students] = [currentItem(), studentsInScope([currentItem()])];
  const isMine = inScope();
  const options = state.items.map((item) => [item.id, plain(item.title), tally(everyone(), [item], isMine).left]);
  const subsets = Object.entries(FILTERS).map(([label, fits]) => ({
    label,
    itemId: item.id,
    keys: new Set(
      students.filter((student) => !student.missing && fits(cell(student, item))).map((student) => student.key),
    ),
  }));
  const others = subsets.filter((subset) => subset.keys.size && subset.label !== state.subset?.label);
  const offered = [...others, state.subset].filter(Boolean).sort((a, b) => b.label.localeCompare(a.label));
  const chip = (subset) =>
    h(
      "button.chip",
      { onclick: () => narrow(subset), "aria-pressed": subset === state.subset },
      subset ? `${subset.label} ${subset.keys.size}` : "All",
    );
  drawPicker("Item", options, item.id, openItem);
  return [progress(tally(students, [item])), h(".filters", {}, [null, ...offered].map(chip))];
}

function studentHead() {
  const isMine = inScope();
  const options = everyone().map((student) => [student.key, student.name, tally([student], state.items, isMine).left]);
  drawPicker("Student", options, state.detail.key, openStudent);
  return [progress(tally([currentStudent()], state.items))];
}

function studentRows() {
  const item = currentItem();
  return listed().map((student) => describe(student.name, student, item));
}

function itemRows() {
  const student = currentStudent();
  return state.items.flatMap((item, index) => {
    const startsSection = item.section && item.section !== state.items[index - 1]?.section;
    return [...(startsSection ? [{ section: plain(item.section) }] : []), describe(plain(item.title), student, item)];
  });
}

function describe(name, student, item) {
  const isCurrent = student.key === state.detail.key && item.id === state.itemId;
  const [found, owner] = [cell(student, item), ownerOf(student, item)];
  const colleague = isSameName(owner, state.marker) ? "" : owner;
  return { name, key: student.key, itemId: item.id, found, colleague, isCurrent, isMissing: student.missing };
}

function row({ section, name, key, itemId, found, colleague, isCurrent, isMissing }) {
  if (section) return h("li.section", {}, section);
  const status = isMissing ? "Handed in nothing" : found.flagged ? "Flagged" : STATUS[found.status];
  const onclick = () => open(key, itemId);
  return h(
    "li",
    {},
    h(
      `button.row${isMissing ? ".quiet" : ""}`,
      { onclick, tabIndex: isCurrent ? 0 : -1, title: `${name}: ${status}`, "aria-current": isCurrent },
      h(`i.dot.${isMissing ? "blocked" : found.flagged ? "flagged" : found.status}`),
      h("bdi", {}, name),
      colleague && found.needsPerson && h("small.owner", { title: `In ${colleague}'s share` }, colleague),
      !found.waiting && h(`span.points${found.marked ? ".marked" : ""}`, {}, signed(found.points)),
    ),
  );
}
