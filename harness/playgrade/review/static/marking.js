// What the keys and buttons that change marks and comments do.

import { leaving, saveClosed } from "./actions.js";
import { notDone, post } from "./api.js";
import { h, toast } from "./dom.js";
import { closeDrafts, sendDrafts } from "./drafts.js";
import { takeTyped } from "./markform.js";
import { action, pauseKeys, redraw, sideAction } from "./queue.js";
import { saveComment, saveMark, spreadMark } from "./saving.js";
import { isChanging, refuse, seen as onScreen, whenSeen } from "./seen.js";
import { load } from "./session.js";
import { choices, isMarking, state, unmarkedInSubset } from "./state.js";
import { nextWaiting, whatIsLeft } from "./waiting.js";
import { counted } from "./words.js";

// For this long after the page has moved on by itself, a comment is about the hand-in that was just marked.
// A box goes back to that hand-in for all to see. An earlier comment is saved unseen, so it gets less time,
// and is refused for the rest of the box's, when it could be meant for either.
const AFTERTHOUGHT_MILLISECONDS = { box: 1000, reused: 500 };

const isOnShow = (seen) => isMarking() && state.detail.key === seen.key && state.itemId === seen.item.id;
const justMarked = (kind) =>
  performance.now() < state.justMarked?.leftAt + AFTERTHOUGHT_MILLISECONDS[kind] ? state.justMarked : null;

/** Goes to the next thing that waits. An item's keys mean something else for the next item, so it stops there. */
async function moveOn(said = "") {
  const next = nextWaiting({ anywhere: false });
  if (!next) return toast(`${said} That was the last one here. ${whatIsLeft()}`.trim());
  const { detail, itemId, file, subset } = state;
  const seen = onScreen;
  state.isMoveHeld = !(await load(next));
  state.justMarked = state.isMoveHeld ? null : { place: { detail, itemId, file, subset }, seen, leftAt: performance.now() };
}

const saveAndMoveOn = leaving(async (seen, mark, onSaved) => {
  const said = await saveMark(seen, mark);
  onSaved();
  await load();
  const wasWaiting = seen.status === "review" || seen.status === "error" || seen.mark?.stale;
  if (state.advance && wasWaiting && mark.points !== null && isOnShow(seen)) await moveOn(said);
});

/** Gives a mark, with the reason that is typed beside it. */
export function mark(seen, points, failed = false) {
  const { reason, putBack } = takeTyped();
  let isSaved = false;
  const saving = { seen, leftAt: Infinity };
  saveAndMoveOn(seen, { points, failed, reason }, () => (isSaved = true)).then(() => {
    if (!isSaved) putBack();
    if (state.justMarked === saving) state.justMarked = null;
  });
  state.justMarked = saving;
}

export const give = whenSeen(mark);

export const giveBand = whenSeen((seen, index) => {
  const band = choices(seen.item)[index];
  if (band) mark(seen, band.most, band.failed);
});

export const keepFlagged = whenSeen((seen) => seen.mark?.stale && mark(seen, seen.points, seen.status === "fail"));

export const clearMark = whenSeen((seen) => seen.mark && mark(seen, null));

const spread = leaving(async (seen, others) => {
  await spreadMark(seen, others);
  await load();
});

export const giveToRest = whenSeen((seen) =>
  spread(
    seen,
    unmarkedInSubset().map((student) => student.key),
  ),
);

export const nameOf = ({ versions, key }) =>
  versions.length <= 1 ? (state.students.get(key)?.name ?? "a student who has left") : `${versions.length} students`;

/** A step stays on the list until it is undone or passed over, so that asking again never undoes another. */
const undoLast = leaving(async () => {
  const last = state.undoable.at(-1);
  if (!last) return toast("There is nothing to undo.");
  const place = { key: last.key, itemId: last.itemId, view: isMarking() ? state.view : "item" };
  const what = `${last.label} for ${nameOf(last)}`;
  if (!last.versions.length) {
    passOver(last);
    const why = last.isUnanswered ? "got no answer, so it cannot be undone" : "failed, so there is none to undo";
    return toast(`The ${what} ${why}. Undo again to go further back.`);
  }
  const { undone } = await post("undo", { versions: last.versions }).catch(async (error) => {
    error.message = `The ${what} ${notDone(error, "undone")}. ${error.message}`;
    if (error.status === 409) {
      error.offer = h("button.plain", { onclick: () => passOver(last) }, "Leave it, so that Undo goes further back");
      await load(place);
    }
    throw error;
  });
  state.undoable.pop();
  const kept = last.versions.length - undone;
  if (kept) toast(`Undid the ${what}, except for ${counted(kept, "student")} marked since.`, { warning: true });
  else toast(`Undid the ${what}.`);
  await load(place);
});

function passOver(step) {
  state.undoable = state.undoable.filter((other) => other !== step);
  redraw();
}

export const undo = () => (isChanging() ? refuse() : undoLast());

const addComment = sideAction(async (seen, comment) => {
  await sendDrafts();
  await saveComment(seen, comment);
  await load();
});

export const removeComment = whenSeen((seen, comment) => addComment(seen, { ...comment, text: "" }));

/** Uses the comment that is on screen beside this key's number. */
export function reuse(index) {
  const text = document.querySelectorAll(".suggesting .suggestion span")[index]?.textContent;
  const earlier = justMarked("reused");
  if (!text || !onScreen) return;
  if (earlier && earlier.seen.item.id !== onScreen.item.id) return refuse();
  const add = (seen, { comments }) => {
    const isGiven = comments.some((given) => given.check === seen.item.id && given.text === text);
    if (isGiven) toast(`${seen.name} has that comment already.`);
    else addComment(seen, { check: seen.item.id, text });
  };
  if (earlier) return add(earlier.seen, earlier.place?.detail ?? state.detail);
  if (!justMarked("box")) return whenSeen(add)(state.detail);
  state.justMarked = null;
  refuse(`That comment was not added: the page had just moved on. Press again to give it to ${onScreen.name}.`);
}

/** Puts the cursor in a field of the panel. With `afterthought`, just after a mark, in that of the marked hand-in. */
export function focusField(selector, { afterthought = false } = {}) {
  if (!onScreen && !isChanging()) return;
  if (afterthought && justMarked("box")?.place) {
    Object.assign(state, state.justMarked.place, { justMarked: null, isMoveHeld: true });
    redraw();
    toast(`Back at the mark that you just gave ${onScreen.name}. Enter or Esc moves on again.`);
  }
  const field = onScreen && document.querySelector(selector);
  if (field) field.focus();
  else pauseKeys("There is no such box on screen.");
}

const saveAndResume = action(async () => {
  await sendDrafts();
  await load();
  await moveOn();
});

/** Saves the drafts that fit. If the page had stayed for them after a mark, it now moves on. */
export function finishDrafts(fits) {
  document.activeElement.blur();
  closeDrafts(fits);
  const resumes = state.isMoveHeld;
  state.isMoveHeld = false;
  redraw();
  return resumes ? saveAndResume() : saveClosed();
}
