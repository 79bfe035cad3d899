// The order of the class, in every list of it.

import { cell, currentItem, everyone, state, tally } from "./state.js";
import { compareNames } from "./words.js";

const byNumber = (value) => (one, other) => value(one) - value(other);
const markerOf = (student) => state.shares.student[student.key] ?? "";

export const COLUMNS = {
  Name: byNumber((student) => state.nameRanks.get(student.key)),
  Score: byNumber((student) => student.score),
  "Left to mark": byNumber((student) => tally([student], state.items).left),
  Late: byNumber((student) => +student.late),
  Marker: (one, other) => compareNames(markerOf(one), markerOf(other)),
};

/** These need an item on show. */
export const ITEM_COLUMNS = {
  ...COLUMNS,
  "This item's points": byNumber((student) => cell(student, currentItem() ?? state.items[0]).points),
  "Alike on this item": byNumber((student) => cell(student, currentItem() ?? state.items[0]).group),
};

/** The order is fixed when it is chosen, so that nobody jumps about on being marked. Ties go by name. */
export function sortStudents() {
  const { column, descending } = state.order;
  const compare = (one, other) => (descending ? -1 : 1) * ITEM_COLUMNS[column](one, other) || COLUMNS.Name(one, other);
  state.students = new Map(
    everyone()
      .sort(compare)
      .map((student) => [student.key, student]),
  );
}
