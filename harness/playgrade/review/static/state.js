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
  overview: null,
  view: "overview", // or "item", or "student"
  itemId: "",
  subset: null, // { label, keys }: fixed when chosen, so that nobody vanishes on being marked
  detail: null, // the student on show
  file: null, // { number, address, blocks }
  lineDraft: null, // the line on which a comment is being written
  editing: "", // the id of the comment being changed
  undoable: [],
};

export const currentItem = () => state.items.find((item) => item.id === state.itemId);
export const currentStudent = () => state.students.get(state.detail.key);
export const currentCheck = () => state.detail.checks[state.itemId];

export function cell(student, item) {
  const [status, points, mark] = student.cells[item.index];
  const waiting = status === "review" || status === "error";
  const flagged = mark === "stale";
  const short = !waiting && status !== "pass";
  return { status, points, waiting, flagged, short, marked: mark === "marked", needsPerson: waiting || flagged };
}

export const everyone = () => [...state.students.values()];
export const listed = () => everyone().filter((student) => state.subset?.keys.has(student.key) ?? true);
export const handedIn = () => everyone().filter((student) => !student.missing);

export function unmarkedInSubset() {
  const isUnmarked = ({ marked, flagged }) => !marked && !flagged;
  return state.subset && state.view === "item"
    ? listed().filter((student) => isUnmarked(cell(student, currentItem())))
    : [];
}

/** Counts over every pair of these students and items. */
export function tally(students, items) {
  const counts = { passed: 0, short: 0, waiting: 0, flagged: 0, marked: 0 };
  for (const student of students) {
    for (const item of items) {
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
