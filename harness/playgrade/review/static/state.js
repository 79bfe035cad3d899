// All that the page knows, and the questions that views ask of it.

export const state = {
  marker: "",
  blind: false,
  advance: true, // move on after a mark
  title: "",
  grading: "", // which grading of the class this is
  lastEdit: 0,
  items: [],
  students: new Map(), // by key, in the order shown
  nameRanks: new Map(), // each key's place in the order of names
  order: { column: "Name", descending: false },
  shares: { student: {}, item: {} }, // the marker of each student's key and item's id
  onlyMine: true, // keep to this marker's share
  overview: null,
  view: "overview", // or "item", or "student"
  itemId: "",
  subset: null, // { label, itemId, keys, together, isDoubt }: fixed when chosen, so that nobody vanishes on being marked
  detail: null, // the student on show
  file: null, // { number, address, blocks }
  lineDraft: null, // the line on which a comment is being written
  editing: "", // the id of the comment being changed
  justMarked: null, // the place from which the page last moved on by itself
  isMoveHeld: false, // the page stayed after a mark, since the marker is typing
  keysPaused: false,
  undoable: [],
};

export const isMarking = (view = state.view) => view === "item" || view === "student";
export const currentItem = () => state.items.find((item) => item.id === state.itemId);
export const currentStudent = () => state.students.get(state.detail.key);
export const currentCheck = () => state.detail.checks[state.itemId];

export function cell(student, item) {
  const [status, points, mark, group] = student.cells[item.index];
  const waiting = status === "review" || status === "error";
  const flagged = mark === "stale";
  const short = !waiting && status !== "pass";
  const marked = mark === "marked";
  return { status, points, group, waiting, flagged, short, marked, needsPerson: waiting || flagged };
}

export const everyone = () => [...state.students.values()];
export const handedIn = () => everyone().filter((student) => !student.missing);

export const isSameName = (one, other) => one.toLowerCase() === other.toLowerCase();
export const ownerOf = (student, item) => state.shares.item[item.id] ?? state.shares.student[student.key] ?? "";

/** The markers who have a share of the class as it is now. */
export const owners = () =>
  [
    ...state.items.map((item) => state.shares.item[item.id]),
    ...everyone().map((student) => state.shares.student[student.key]),
  ].filter(Boolean);

export const hasShare = () => owners().some((owner) => isSameName(owner, state.marker));

/** Returns a test of whether a student's item is this marker's work. Whoever has no share gets what nobody has. */
export function inScope() {
  if (!state.onlyMine) return () => true;
  const mine = hasShare() ? state.marker : "";
  return (student, item) => isSameName(ownerOf(student, item), mine);
}

/** This marker's students on any of these items, or everyone if there are none. */
export function studentsInScope(items) {
  const isMine = inScope();
  const mine = everyone().filter((student) => items.some((item) => isMine(student, item)));
  return mine.length ? mine : everyone();
}

/** The students through whom the keys step. */
export function listed() {
  const inView = () => studentsInScope(state.view === "item" ? [currentItem()] : state.items);
  const keys = state.subset?.keys ?? new Set(inView().map((student) => student.key));
  return everyone().filter((student) => keys.has(student.key) || student.key === state.detail.key);
}

/** The subset of those who went wrong on an item as this student did, or null if nobody else did. */
export function alike(student, item) {
  const { group } = cell(student, item);
  const members = everyone().filter((other) => group && !other.missing && cell(other, item).group === group);
  const keys = new Set(members.map((member) => member.key));
  return keys.size > 1 && keys.has(student.key) ? { label: "Alike", itemId: item.id, keys, together: true } : null;
}

/** Those who can be marked together with the student on show: the alike, or else the listed who left one doubt. */
export const groupOnShow = () =>
  alike(currentStudent(), currentItem()) ??
  (state.subset?.isDoubt && state.subset.keys.size > 1 ? { ...state.subset, together: true } : null);

/** The keys of those who get the same mark as the student on show. */
export const othersTogether = () =>
  state.subset?.together ? [...state.subset.keys].filter((key) => key !== state.detail.key) : [];

export function unmarkedInSubset() {
  const isUnmarked = ({ marked, flagged }) => !marked && !flagged;
  return state.subset && !state.subset.together
    ? listed().filter((student) => isUnmarked(cell(student, currentItem())))
    : [];
}

/** Counts over every pair of these students and items that `fits`. */
export function tally(students, items, fits = () => true) {
  const counts = { passed: 0, short: 0, waiting: 0, flagged: 0, marked: 0 };
  for (const student of students) {
    for (const item of items) {
      if (!fits(student, item)) continue;
      const found = cell(student, item);
      counts[found.waiting ? "waiting" : found.short ? "short" : "passed"] += 1;
      counts.flagged += found.flagged;
      counts.marked += found.marked;
    }
  }
  return { ...counts, left: counts.waiting + counts.flagged };
}

/** What the number keys give: the rubric's bands, or else the obvious marks. */
export function choices(item) {
  if (item.worth === 0) {
    return [
      { least: 0, most: 0, description: "Passes" },
      {
        least: 0,
        most: 0,
        failed: true,
        description: item.capsAt === null ? "Fails" : `Fails: caps the score at ${item.capsAt}`,
      },
    ];
  }
  if (item.bands.length) return item.bands;
  const half = Math.round(item.worth * 50) / 100;
  const names = item.bonus ? ["Full bonus", "Half", "No bonus"] : ["Full marks", "Half", "No marks"];
  const offers =
    item.worth < 0
      ? [
          [0, "No deduction"],
          [half, "Half the deduction"],
          [item.worth, "The whole deduction"],
        ]
      : [
          [item.worth, names[0]],
          [half, names[1]],
          [0, names[2]],
        ];
  return offers.map(([points, description]) => ({ least: points, most: points, description }));
}
