// Saves marks and comments. Each goes to the hand-in in `seen`, whatever is on screen by then.

import { notDone, postChange, Unreachable } from "./api.js";
import { toast } from "./dom.js";
import { state } from "./state.js";
import { counted, signed } from "./words.js";

export const newId = () => crypto.randomUUID();

/** Returns the new versions, of which the first is that of the student who was on show. */
async function save(seen, route, body, label) {
  const { key, item, grading, others } = seen;
  state.undoable = state.undoable.filter((step) => step.versions.length > 0);
  try {
    const { versions } = await postChange(`students/${key}/${route}`, { check: item.id, grading, others, ...body });
    if (versions.length) state.undoable.push({ versions, key, itemId: item.id, label });
    return versions;
  } catch (error) {
    // An undo that is meant for this must not reach the step before it.
    state.undoable.push({ versions: [], key, itemId: item.id, label, isUnanswered: error instanceof Unreachable });
    error.message = `Your ${label} for ${seen.name} ${notDone(error, "saved")}. ${error.message}`;
    throw error;
  }
}

function whom(seen, count) {
  const apart = seen.others.length + 1 - count;
  const note = apart > 0 ? `, and not for ${apart} marked on their own` : "";
  return (count > 1 ? counted(count, "student") : seen.name) + note;
}

/** Saves { points, failed, reason }, or a reason alone. Null points take the mark away. Returns what was done. */
export async function saveMark(seen, mark) {
  const { points } = mark;
  const route = points === undefined ? "reason" : "mark";
  const body = { ...mark, worth: seen.item.worth, digest: seen.digest, version: seen.version };
  const versions = await save(seen, route, body, route);
  seen.version = versions[0]; // a reason may be waiting its turn behind this mark
  const what = { undefined: "Saved the reason", null: "Took the mark away" }[points] ?? `Saved ${signed(points)}`;
  const losesReason = seen.mark?.reason && mark.reason === undefined && points !== seen.points;
  const note = losesReason ? " The earlier mark's reason went with it." : "";
  const done = `${what} for ${whom(seen, versions.length)}.${note}`;
  toast(done);
  return done;
}

export async function spreadMark(seen, others) {
  const versions = await save(seen, "spread", { version: seen.version, others }, "shared mark");
  toast(`Saved ${signed(seen.points)} for ${counted(versions.length, "more student")}. Press U to undo it.`);
}

/** A new comment on the item, and on no line of it, goes to everyone who is marked together. */
export const commentsOthers = (seen, { version, check, line }) => (!version && check && !line ? seen.others : []);

export async function saveComment(seen, comment) {
  const { id = newId(), version = 0, check, text, file, line } = comment;
  const body = { id, version, check, text, file, line, digest: seen.digest, others: commentsOthers(seen, comment) };
  const { length } = await save(seen, "comment", body, "comment");
  toast(`${text.trim() ? "Saved" : "Removed"} the comment for ${length > 1 ? counted(length, "student") : seen.name}.`);
}
