// What keys and buttons do.

import { get, post } from "./api.js";
import { byId, toast } from "./dom.js";
import { saveComment, saveDrafts, saveMark, spreadMark } from "./saving.js";
import { action, catchUp, fetchFile, loadClass, loadStudent } from "./session.js";
import {
  cell,
  choices,
  currentCheck,
  currentItem,
  currentStudent,
  everyone,
  listed,
  state,
  tally,
  unmarkedInSubset,
} from "./state.js";
import { counted, signed } from "./words.js";

/** The view is looked at when the action's turn comes, since an earlier key may still be changing it. */
const whileMarking = (run) => action((...values) => (state.view === "overview" ? false : run(...values)));

async function goTo(key, itemId = state.itemId, view = state.view) {
  await saveDrafts();
  await loadClass();
  await loadStudent(key, itemId);
  state.view = view;
}

/** The others in a list, starting after `current` and wrapping round. */
function after(list, current) {
  const index = list.indexOf(current);
  return [...list.slice(index + 1), ...list.slice(0, Math.max(index, 0))];
}

const firstWaitingItem = (student, items = state.items) => items.find((item) => cell(student, item).needsPerson);
const firstWaitingStudent = (item, students = listed()) => students.find((student) => cell(student, item).needsPerson);

function nextWaiting({ otherItems }) {
  const [student, item] = [currentStudent(), currentItem()];
  const [students, items] = [after(listed(), student), after(state.items, item)];
  const pairs =
    state.view === "item"
      ? [
          [firstWaitingStudent(item, students), item],
          ...(otherItems ? items : []).map((next) => [firstWaitingStudent(next), next]),
        ]
      : [[student, firstWaitingItem(student, items)], ...students.map((next) => [next, firstWaitingItem(next)])];
  return pairs.find(([student, item]) => student && item);
}

async function showOverview() {
  await saveDrafts();
  await loadClass();
  Object.assign(state, { overview: await get("overview"), view: "overview", subset: null });
}

export const show = action(async (view) => {
  if (view === "overview") return showOverview();
  if (state.detail) return goTo(state.detail.key, state.itemId, view);
  const student = everyone().find((student) => firstWaitingItem(student)) ?? everyone()[0];
  const item = view === "item" ? state.items.find((item) => firstWaitingStudent(item)) : firstWaitingItem(student);
  return goTo(((view === "item" && item && firstWaitingStudent(item)) || student).key, item?.id, view);
});

export const open = action(goTo);

export const openItem = action((itemId, subset = null) => {
  state.subset = subset;
  const item = state.items.find((item) => item.id === itemId);
  const student = firstWaitingStudent(item) ?? listed().find((student) => cell(student, item).short) ?? listed()[0];
  return goTo(student.key, itemId, "item");
});

export const openStudent = action((key) => {
  state.subset = null;
  return goTo(key, firstWaitingItem(state.students.get(key))?.id, "student");
});

export const narrow = action((subset) => {
  state.subset = subset;
  if (subset && !subset.keys.has(state.detail.key)) return goTo(listed()[0].key);
});

const neighbour = (list, current, step) => list[list.indexOf(current) + step] ?? current;
const stepStudent = (step) => goTo(neighbour(listed(), currentStudent(), step).key);
const stepItem = (step) => goTo(state.detail.key, neighbour(state.items, currentItem(), step).id);

export const stepAlong = whileMarking((step) => (state.view === "item" ? stepStudent(step) : stepItem(step)));
export const stepAcross = whileMarking((step) => (state.view === "item" ? stepItem(step) : stepStudent(step)));

export const skipToWaiting = whileMarking(() => {
  const next = nextWaiting({ otherItems: true });
  return next ? goTo(next[0].key, next[1].id) : toast("Nothing else waits for a person.");
});

async function mark(points, failed) {
  const [student, item] = [currentStudent(), currentItem()];
  const wasWaiting = cell(student, item).needsPerson;
  await saveDrafts();
  await saveMark(points, failed);
  await loadClass();
  const saved = `Saved ${signed(points)} for ${student.name}.`;
  // An item's keys mean something else for the next item, so that step is left to the marker.
  const next = state.advance && wasWaiting && nextWaiting({ otherItems: false });
  if (!tally(everyone(), state.items).left && wasWaiting)
    toast(`${saved} That was the last one: everything is marked.`);
  else if (state.advance && wasWaiting && !next)
    toast(`${saved} That was the last one here. Press N for what else waits.`);
  else toast(saved);
  await (next ? loadStudent(next[0].key, next[1].id) : loadStudent(student.key, item.id));
}

export const give = action(mark);

export const giveBand = whileMarking((index) => {
  const band = choices(currentItem())[index];
  return band ? mark(band.most, band.failed) : false;
});

export const giveToRest = action(async () => {
  const count = await spreadMark(unmarkedInSubset().map((student) => student.key));
  await goTo(state.detail.key);
  toast(`Saved ${signed(currentCheck().points)} for ${counted(count, "more student")}. Press U to undo it.`);
});

export const keepFlagged = whileMarking(() => {
  const check = currentCheck();
  return check.mark?.stale ? mark(check.points, check.status === "fail") : false;
});

export const clearMark = whileMarking(async () => {
  if (!currentCheck().mark) return false;
  await saveMark(null);
  await goTo(state.detail.key);
  toast("The mark was taken away.");
});

export const undo = action(async () => {
  await saveDrafts();
  const last = state.undoable.pop();
  if (!last) return toast("There is nothing to undo.");
  await post("undo", { versions: last.versions });
  if (!state.subset?.keys.has(last.student)) state.subset = null;
  await goTo(last.student, last.itemId, state.view === "overview" ? "item" : state.view);
  toast(
    `Undid the ${last.label} for ${last.versions.length === 1 ? currentStudent().name : counted(last.versions.length, "student")}.`,
  );
});

export const finishComments = action(() => goTo(state.detail.key));

export const putComment = action(async (comment) => {
  await saveComment(comment);
  await goTo(state.detail.key);
});

/** `pick` is asked only when its turn comes, by when another student may be on show. */
export const reuse = whileMarking(async (pick) => {
  const text = pick()?.text;
  if (!text || state.detail.comments.some((given) => given.check === state.itemId && given.text === text)) return false;
  await saveComment({ check: state.itemId, text });
  await goTo(state.detail.key);
});

/** `change` opens a field for a comment, which then gets the cursor. */
export const startComment = action(async (change) => {
  await goTo(state.detail.key);
  Object.assign(state, change);
  return () => document.querySelector("textarea.opened")?.focus();
});

async function loadFile(number) {
  await saveDrafts();
  await catchUp();
  state.file = await fetchFile(state.detail, number);
}

export const showFile = action(async (number, line) => {
  await loadFile(number);
  return () => byId(`line-${line}`)?.scrollIntoView({ block: "center" });
});

export const stepFile = whileMarking((step) => {
  const { files } = state.detail;
  const index = files.findIndex((file) => file.number === state.file?.number);
  return files.length ? loadFile(files.at((index + step) % files.length).number) : false;
});

export const toggleNames = action(async () => {
  await saveDrafts();
  Object.assign(state, { blind: !state.blind, grading: "" });
  sessionStorage.setItem("blind", state.blind);
  await catchUp();
  toast(
    state.blind
      ? "Names are hidden, but not in pictures or downloads, nor as initials or nicknames."
      : "Names are shown.",
  );
});

export const toggleAdvance = whileMarking(() => {
  state.advance = !state.advance;
});
