// What the marker has seen. A mark is taken only while the page is at rest, and is bound to what it then shows.

import { byId } from "./dom.js";
import { currentCheck, currentItem, currentStudent, isMarking, othersTogether, state } from "./state.js";

// A key that comes sooner than this after the page changed was pressed before anyone could see the change.
const GLANCE_MILLISECONDS = 250;
// After a long wait the marker may be looking elsewhere, or pressing the key again and again.
const LONG_GLANCE_MILLISECONDS = 1000;
const NOTICE_MILLISECONDS = 3000;

/** The hand-in and item on screen: { key, name, item, digest, version, mark, points, status, grading, others }. */
export let seen = null;

let signature = "";
let glance = { timer: 0, length: GLANCE_MILLISECONDS };
let changes = 0; // actions under way that may change what is on screen
let others = 0;
let noticeTimer;

export const isChanging = () => changes > 0;
export const isBusy = () => changes + others > 0;

const showBusy = () => (document.body.ariaBusy = String(isBusy() || glance.timer > 0));

/** Counts an action as begun (1) or ended (-1). */
export function countAction(step, { changesView }) {
  if (changesView) changes += step;
  else others += step;
  showBusy();
}

function startGlance() {
  clearTimeout(glance.timer);
  glance.timer = setTimeout(() => {
    glance = { timer: 0, length: isChanging() ? glance.length : GLANCE_MILLISECONDS };
    showBusy();
  }, glance.length);
  showBusy();
}

export const lengthenGlance = () => (glance.length = LONG_GLANCE_MILLISECONDS);
export const forgetSeen = () => (signature = "");

/** Records what is about to be drawn. */
export function noteDrawn() {
  const now = isMarking() ? describe() : null;
  if (JSON.stringify(now) === signature) return;
  [seen, signature] = [now, JSON.stringify(now)];
  if (now) startGlance();
}

function describe() {
  const { key, digest, grading } = state.detail;
  const { version, mark, points, status } = currentCheck();
  const { name } = currentStudent();
  return { key, name, item: currentItem(), digest, version, mark, points, status, grading, others: othersTogether() };
}

/** Says that a key or a click did nothing. A run of them keeps the page from coming to rest, so all are refused. */
export function refuse(why = "A key or click did nothing, since the page was still changing.") {
  if (glance.timer) startGlance();
  const notice = byId("refused");
  Object.assign(notice, { textContent: why, hidden: false });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), NOTICE_MILLISECONDS);
}

/** Wraps a command that changes marks. It gets `seen` as its first argument, or is refused. */
export const whenSeen =
  (run) =>
  (...values) => {
    if (!seen) return;
    if (isChanging() || glance.timer) return refuse();
    run(seen, ...values);
  };

/** The second half of a double click would land on whatever the first half brought into its place. */
export function dropRepeatedClick(event) {
  if (event.detail < 2 || !event.target.closest("#side button, .comment button")) return;
  event.stopPropagation();
  if (event.detail > 2) refuse();
}
