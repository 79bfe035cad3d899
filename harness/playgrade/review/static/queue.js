// Runs one action at a time, redraws after each, and says when the server is slow or gone.

import { Unreachable } from "./api.js";
import { byId, isTyping, toast } from "./dom.js";
import { dropOldDrafts, reopenDrafts } from "./drafts.js";
import { countAction, forgetSeen, lengthenGlance, noteDrawn, refuse } from "./seen.js";
import { catchUp } from "./session.js";
import { state } from "./state.js";

const SLOW_MILLISECONDS = 1000;

let queue = Promise.resolve();
let failures = 0;
let page = { draw() {}, onDone() {} };

export const drawWith = (hooks) => (page = hooks);

export function redraw() {
  noteDrawn();
  dropOldDrafts();
  page.draw();
}

/** Keeps text that has no field to go to from being taken as commands. */
export function pauseKeys(why) {
  state.keysPaused = true;
  toast(`${why} Press Esc to use the keys again.`, { warning: true });
}

const queued =
  (options) =>
  (run) =>
  (...values) => {
    const failuresBefore = failures;
    countAction(1, options);
    queue = queue
      // What was asked for behind an action that failed was meant for a page on which it had worked.
      .then(() => (failures === failuresBefore ? attempt(() => run(...values), options) : refuse()))
      .catch(console.error)
      .then(() => countAction(-1, options))
      .then(page.onDone);
    return queue;
  };

/**
 * Wraps an action that may change the student, the item or the mark on screen. No mark is taken until it ends.
 * The page is redrawn afterwards, unless the action returns false. A function that it returns is called after that.
 */
export const action = queued({ changesView: true });

/** The same, for an action that leaves them as they are, so that marking goes on meanwhile. */
export const sideAction = queued({ changesView: false });

export const poll = queued({ changesView: false, isPoll: true })(async () => {
  if (!(await catchUp())) return false;
  // A button that is redrawn while it is held down gets no click.
  while (document.querySelector("button:active")) await new Promise((resume) => setTimeout(resume, 100));
  const wasTyping = isTyping();
  redraw();
  if (wasTyping && !isTyping()) pauseKeys("The box in which you were typing has gone.");
  return false;
});

async function attempt(run, { isPoll }) {
  const slow = setTimeout(() => {
    byId("waiting").hidden = false;
    lengthenGlance();
  }, SLOW_MILLISECONDS);
  try {
    const outcome = await run();
    if (outcome !== false) redraw();
    if (typeof outcome === "function") outcome();
  } catch (error) {
    if (error instanceof Unreachable) byId("offline").hidden = false;
    if (!(isPoll && error instanceof Unreachable)) toast([error.message, error.offer], { warning: true });
    if (!isPoll) await recover();
  } finally {
    clearTimeout(slow);
    byId("waiting").hidden = true;
  }
}

async function recover() {
  await catchUp().catch(() => {});
  failures += 1;
  forgetSeen();
  reopenDrafts();
  redraw();
}
