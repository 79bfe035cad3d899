// The class at a glance.

import { choose, openItem, openStudent, startMarking } from "./actions.js";
import { bar, byId, fill, folded, h, withCode, withDrawing } from "./dom.js";
import { regradeCard } from "./regrade.js";
import { markersCard } from "./shares.js";
import { COLUMNS } from "./sorting.js";
import { alike, everyone, handedIn, state, tally } from "./state.js";
import { counted, worth } from "./words.js";

const GROUPS_SHOWN = 6;

const card = (title, note, ...content) =>
  h("section.card", {}, h("h2", {}, title, note && h("small", {}, note)), content);

export function drawOverview() {
  const { failures, doubts, errors } = state.overview;
  fill(
    byId("overview"),
    h(
      ".sheet",
      {},
      facts(),
      regradeCard(),
      markersCard(),
      h(".column", {}, card("Items", "pass rates leave out what waits", itemTable())),
      h(
        ".column",
        {},
        card(
          "Scores",
          state.overview.waiting.items > 0 && "so far, without the points that wait",
          histogram(),
        ),
        clusters("Grader errors", errors),
        clusters("Commonest failures", failures, { areAlike: true }),
        clusters("The grader was unsure", doubts),
      ),
      h(".wide", {}, card("Students", "", sortButtons(), h(".roll", {}, everyone().map(studentTile)))),
    ),
  );
}

function facts() {
  const { mean, median, max, handIns, missing, waiting } = state.overview;
  const { flagged, left } = tally(everyone(), state.items);
  const among = [waiting.items > 0 && `in ${counted(waiting.handIns, "hand-in")}`, flagged > 0 && `and ${flagged} flagged`];
  const fact = (name, value, note, extra) =>
    h(".card.fact", {}, h("p.over", {}, name), h("p.figure", {}, h("b", {}, value), note), extra);
  return h(
    ".facts.wide",
    {},
    fact("Hand-ins", handIns, missing > 0 && `and ${missing} missing`),
    fact("Mean", mean, `of ${max}`),
    fact("Median", median, `of ${max}`),
    fact(
      "Waiting for a person",
      waiting.items,
      among.filter(Boolean).join(", "),
      left > 0 && h("button.primary", { onclick: () => startMarking() }, "Start marking"),
    ),
  );
}

function histogram() {
  const bins = state.overview.distribution;
  const fullest = Math.max(1, ...bins.map((bin) => bin.count));
  const column = ({ label, count }) =>
    h(
      "li",
      {},
      h(".stack", {}, count > 0 && [h("b", {}, count), h("i", { style: { height: `${(80 * count) / fullest}%` } })]),
      label.replace("-", "\u2013"),
    );
  return h("ol.histogram", {}, bins.map(column));
}

function itemTable() {
  const students = handedIn();
  return state.items.map((item) => {
    const { passed = 0, short = 0, waiting = 0, percent = null, isSuspect } = state.overview.rates[item.id] ?? {};
    const { left } = tally(students, [item]);
    return h(
      "button.rate",
      { onclick: () => openItem(item.id), title: `${passed} passed, ${short} fell short, ${waiting} waiting` },
      h(
        "span.name",
        {},
        withCode(item.title),
        h(
          "small",
          {},
          [worth(item), item.manual && "a person marks it", item.hidden && "hidden"].filter(Boolean).join(" \u00b7 "),
        ),
      ),
      h(
        "span",
        {},
        isSuspect && h("span.badge.fail", {}, "Is this check right?"),
        left > 0 && h("span.badge.review", {}, `${left} to mark`),
      ),
      bar({ passed, short, waiting }),
      h("b", {}, percent === null ? "" : `${percent}%`),
    );
  });
}

function clusters(heading, found, { areAlike = false } = {}) {
  const open = (check, students) => {
    const item = state.items.find((item) => item.id === check);
    const doubt = { label: "Same doubt", keys: new Set(students), isDoubt: true };
    openItem(check, areAlike ? alike(state.students.get(students[0]), item) : doubt, students[0]);
  };
  const entry = ({ title, message, check, students }) =>
    h(
      "button.cluster",
      { onclick: () => open(check, students), title: `See ${counted(students.length, "student")}` },
      h("b.count", {}, students.length),
      h("span", {}, h("b", {}, withCode(title)), h("small", {}, withDrawing(message))),
    );
  const keys = found.flatMap((group) => group.students);
  const total = areAlike ? "" : `${counted(keys.length, "item")} in ${counted(new Set(keys).size, "hand-in")}`;
  return found.length > 0 && card(heading, total, folded(heading, found.map(entry), GROUPS_SHOWN));
}

function sortButtons() {
  const button = (column) => {
    const isChosen = column === state.order.column;
    const order = { column, descending: isChosen && !state.order.descending };
    const arrow = isChosen && (state.order.descending ? " \u2193" : " \u2191");
    return h("button.chip", { onclick: () => choose({ order }), "aria-pressed": isChosen }, column, arrow);
  };
  return h(".filters.sorting", {}, h("small", {}, "Sort by"), Object.keys(COLUMNS).map(button));
}

function studentTile(student) {
  const { left } = tally([student], state.items);
  const note = student.missing ? "missing" : student.late && "late";
  return h(
    "button.row",
    { onclick: () => openStudent(student.key), title: left ? `${left} to mark` : "Nothing waits" },
    h(`i.dot.${left ? "review" : student.missing ? "blocked" : "pass"}`),
    h("bdi", {}, student.name),
    h("small", {}, [note, state.shares.student[student.key]].filter(Boolean).join(" \u00b7 ")),
    h("span.points", {}, student.score),
  );
}
