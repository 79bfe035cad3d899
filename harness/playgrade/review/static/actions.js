// What the keys and buttons that move about the class do.

import { byId, toast } from "./dom.js";
import { closeDrafts, sendDrafts } from "./drafts.js";
import { isTypedMarkValid } from "./markform.js";
import { action, redraw, sideAction } from "./queue.js";
import { fetchFile, load } from "./session.js";
import { sortStudents } from "./sorting.js";
import { showsLines, switchView } from "./source.js";
import {
  cell,
  currentItem,
  currentStudent,
  everyone,
  groupOnShow,
  isMarking,
  listed,
  state,
  studentsInScope,
} from "./state.js";
import { firstWaiting, nextWaiting, whatIsLeft } from "./waiting.js";

/** Wraps an action that leaves the place on show. All that is typed is saved first, so no forgotten Enter loses it. */
export function leaving(run) {
  const queued = action(async (...values) => {
    if (await sendDrafts()) await load();
    return run(...values);
  });
  return (...values) => {
    if (!isTypedMarkValid()) return;
    document.activeElement.blur();
    Object.assign(state, { justMarked: null, isMoveHeld: false });
    closeDrafts();
    redraw();
    return queued(...values);
  };
}

/** The view is looked at when the action's turn comes, since an earlier key may still be changing it. */
const whileMarking = (run) => leaving((...values) => isMarking() && run(...values));

async function goTo(place) {
  if (!(await load(place))) toast(`The page stayed with ${currentStudent().name}, since you had begun to type.`);
}

export const open = leaving((key, itemId, view) => goTo({ key, itemId, view }));

export const show = leaving((view) => {
  if (!isMarking(view) || state.detail) return goTo({ view });
  return goTo({ view, ...firstPlace(view) });
});

const firstPlace = (view) =>
  firstWaiting(everyone(), state.items, { byItem: view === "item" }) ?? { key: everyone()[0].key };

export const startMarking = leaving(() => goTo({ view: "item", ...firstPlace("item") }));

function goToItem(itemId, subset, key) {
  const item = state.items.find((item) => item.id === itemId);
  const students = subset ? everyone().filter((student) => subset.keys.has(student.key)) : studentsInScope([item]);
  const first = (fits) => students.find((student) => fits(cell(student, item)));
  const student = first((found) => found.needsPerson) ?? first((found) => found.short) ?? students[0];
  return goTo({ view: "item", key: key ?? student.key, itemId, subset: subset && { ...subset, itemId } });
}

export const openItem = leaving((itemId, subset = null, key = null) => goToItem(itemId, subset, key));

export const openStudent = leaving((key) =>
  goTo({ view: "student", key, ...firstWaiting([state.students.get(key)], state.items) }),
);

export const narrow = leaving((subset) =>
  subset && !subset.keys.has(state.detail.key) ? goToItem(subset.itemId, subset) : goTo({ subset }),
);

export const toggleTogether = whileMarking(() => {
  if (state.subset?.together) return goTo({ subset: { ...state.subset, together: false } });
  const subset = groupOnShow();
  return subset ? goTo({ view: "item", subset }) : toast("No other hand-in is known to have gone wrong in this way.");
});

const neighbour = (list, current, step) => list[list.indexOf(current) + step] ?? current;
const stepStudent = (step) => goTo({ key: neighbour(listed(), currentStudent(), step).key });
const stepItem = (step) => goTo({ itemId: neighbour(state.items, currentItem(), step).id });

export const stepAlong = whileMarking((step) => (state.view === "item" ? stepStudent(step) : stepItem(step)));
export const stepAcross = whileMarking((step) => (state.view === "item" ? stepItem(step) : stepStudent(step)));

export const skipToWaiting = whileMarking(() => {
  const next = nextWaiting({ anywhere: true });
  return next ? goTo(next) : toast(whatIsLeft());
});

const loadFile = sideAction(async (key, pick, line) => {
  await sendDrafts();
  if (state.detail.key !== key) return false;
  const file = await fetchFile(state.detail, pick());
  if (!state.lineDraft) state.file = file; // a comment that was begun meanwhile is on a line of the open file
  if (line && !showsLines()) await switchView();
  return () => byId(`line-${line}`)?.scrollIntoView({ block: "center" });
});

function openFile(pick, line) {
  closeDrafts((draft) => draft.opener);
  redraw();
  return loadFile(state.detail.key, pick, line);
}

export const showFile = (number, line) => openFile(() => number, line);

export function stepFile(step) {
  if (!isMarking()) return;
  openFile(() => {
    const { files } = state.detail;
    const index = files.findIndex((file) => file.number === state.file?.number);
    return files.at((index + step) % files.length)?.number;
  });
}

/** Opens a field for a comment at once, so that what is typed next is text. `opener` is the state that shows it. */
export function startComment(opener) {
  closeDrafts((draft) => draft.opener);
  Object.assign(state, opener);
  redraw();
  document.querySelector("textarea.opened")?.focus();
  saveClosed();
}

export const saveClosed = sideAction(async () => (await sendDrafts()) > 0 && load());

export const toggleNames = leaving(async () => {
  const before = { blind: state.blind, grading: state.grading };
  Object.assign(state, { blind: !state.blind, grading: "" });
  await load().catch((error) => {
    Object.assign(state, before);
    throw error;
  });
  sessionStorage.setItem("blind", state.blind);
  toast(
    state.blind
      ? "Names are hidden, but not in pictures or downloads, nor as initials or nicknames."
      : "Names are shown.",
  );
});

/** Changes settings of this page alone. */
export function choose(settings) {
  Object.assign(state, settings);
  if (settings.order) sortStudents();
  redraw();
}
