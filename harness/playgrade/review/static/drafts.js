// Holds what is typed until the server has it. Each draft is bound to the hand-in for which its field was drawn.

import { state } from "./state.js";

/** The fields on the page, by name: { seen, isUnsaved(), send(), opener }. `opener` is the state that shows it. */
export const drafts = new Map();

const outbox = []; // [name, draft] for each that is closed and not yet saved
let drawnPlace = "";

export const hasOpenText = () => [...drafts.values()].some((draft) => draft.isUnsaved());
export const hasUnsavedText = () => outbox.length > 0 || hasOpenText();

/** Forgets the fields of the place before. */
export function dropOldDrafts() {
  const place = [state.view, state.detail?.key, state.detail?.blind, state.itemId].join(" ");
  if (place === drawnPlace) return;
  drawnPlace = place;
  for (const [name, draft] of drafts) if (!draft.isUnsaved()) drafts.delete(name);
}

/** Takes the drafts off the page, so that nothing typed later is added to them. */
export function closeDrafts(isClosed = () => true) {
  for (const [name, draft] of drafts) {
    if (!isClosed(draft) || !(draft.isUnsaved() || draft.opener)) continue;
    if (draft.isUnsaved() && state.students.has(draft.seen.key)) outbox.push([name, draft]);
    drafts.delete(name);
  }
  Object.assign(state, { lineDraft: null, editing: "" });
}

/** Saves the closed drafts, and returns how many there were. */
export async function sendDrafts() {
  let count = 0;
  for (; outbox.length; count += 1) {
    await outbox[0][1].send();
    outbox.shift();
  }
  return count;
}

/** Puts what could not be saved back in its field. Where that holds newer text, it waits for the next try. */
export function reopenDrafts() {
  for (const [name, draft] of outbox.splice(0)) {
    const isTaken = drafts.get(name)?.isUnsaved() || (draft.opener && (state.lineDraft || state.editing));
    if (isTaken) {
      outbox.push([name, draft]);
    } else {
      drafts.set(name, draft);
      if (draft.seen.key === state.detail?.key) Object.assign(state, draft.opener);
    }
  }
}
