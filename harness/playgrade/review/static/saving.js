// Saves marks and comments. What is typed stays in its field until the server has it.

import { post } from "./api.js";
import { currentCheck, currentItem, state } from "./state.js";

/** Comments being written, by their field's name: { field, comment, student, digest, saved }. */
export const drafts = new Map();

export const newId = () => crypto.randomUUID();

const isUnsaved = (draft) => draft.field.value.trim() !== draft.saved;
export const hasUnsavedText = () => [...drafts.values()].some(isUnsaved);

async function save(student, route, body, label) {
  try {
    const { versions } = await post(`students/${student}/${route}`, body);
    state.undoable.push({ versions, student, itemId: state.itemId, label });
    return versions.length;
  } catch (error) {
    error.message = `Your ${label} was not saved. ${error.message}`;
    throw error;
  }
}

export function saveMark(points, failed = false) {
  const { id, worth } = currentItem();
  const body = { check: id, points, failed, worth, digest: state.detail.digest, version: currentCheck().version };
  return save(state.detail.key, "mark", body, "mark");
}

/** Returns how many students got it. */
export function spreadMark(others) {
  const body = { check: state.itemId, version: currentCheck().version, grading: state.grading, others };
  return save(state.detail.key, "spread", body, "shared mark");
}

export function saveComment(comment, student = state.detail.key, digest = state.detail.digest) {
  const { id = newId(), version = 0, check, text, file, line } = comment;
  return save(student, "comment", { id, version, check, text, file, line, digest }, "comment");
}

/** Moving on saves whatever was typed, so that no comment is lost to a forgotten Enter. */
export async function saveDrafts() {
  for (const [name, draft] of drafts) {
    if (isUnsaved(draft) && state.students.has(draft.student)) await saveDraft(draft);
    drafts.delete(name);
  }
  Object.assign(state, { lineDraft: null, editing: "" });
}

async function saveDraft(draft) {
  const text = draft.field.value;
  try {
    await saveComment({ ...draft.comment, text }, draft.student, draft.digest);
  } catch (error) {
    // Where two people changed one comment, the next try keeps this text as a comment of its own.
    if (draft.comment.version) draft.comment = { ...draft.comment, id: newId(), version: 0 };
    throw error;
  }
}
