// Comments: as they are shown, as they are written, and as they are used again.

import { showFile, startComment } from "./actions.js";
import { fill, h, key } from "./dom.js";
import { drafts } from "./drafts.js";
import { finishDrafts, removeComment } from "./marking.js";
import { commentsOthers, newId, saveComment } from "./saving.js";
import { seen } from "./seen.js";
import { showsLines } from "./source.js";
import { state } from "./state.js";
import { plain, when } from "./words.js";

const MAX_SUGGESTED = 6;

const titleOf = (check) => state.items.find((item) => item.id === check)?.title;

export function commentCard(comment, { inCode = false } = {}) {
  if (state.editing === comment.id && inCode === isInCode(comment)) {
    return composer(`edit-${comment.id}`, comment, { opened: true });
  }
  return h(
    ".comment",
    {},
    comment.place && !inCode && place(comment),
    h("p.said", {}, comment.text),
    comment.stale && h("p.flag", {}, "Written about an earlier hand-in", comment.quote && h("code", {}, comment.quote)),
    h(
      "footer",
      {},
      h(
        "span",
        { title: when(comment.at) },
        [comment.by, inCode && plain(titleOf(comment.check) ?? "")].filter(Boolean).join(" \u00b7 "),
      ),
      h("button.link", { onclick: () => startComment({ editing: comment.id }) }, "Edit"),
      h("button.link", { onclick: () => removeComment(comment) }, "Remove"),
    ),
  );
}

export const isInCode = (comment) => comment.line !== undefined && comment.file === state.file?.number && showsLines();

function place(comment) {
  if (comment.stale) return h("p.place", {}, comment.place);
  return h("button.link.place", { onclick: () => showFile(comment.file, comment.line) }, comment.place);
}

/** The same element comes back until its text is saved, so that redrawing loses nothing. */
export function composer(name, comment, options = {}) {
  const fullName = `${seen.key} ${name}`;
  if (!drafts.has(fullName)) drafts.set(fullName, newDraft(comment, options));
  const draft = drafts.get(fullName);
  // A line belongs to the version of the file that was clicked.
  if (!draft.opener) draft.seen = seen;
  const together = commentsOthers(seen, comment).length;
  fill(draft.whose, "For ", h("b", {}, h("bdi", {}, seen.name)), together > 0 && ` and the ${together} alike`);
  return draft.element;
}

function newDraft(comment, { opened = false, placeholder = "", suggestAtOnce = false }) {
  const saved = comment.text ?? "";
  const field = h(`textarea${opened ? ".opened" : ""}`, {
    rows: 1,
    maxLength: 10000,
    value: saved,
    placeholder,
    "aria-label": placeholder || "Comment",
  });
  let target = { id: newId(), ...comment };
  const draft = {
    seen,
    isComment: true,
    opener: opened && { lineDraft: state.lineDraft, editing: state.editing },
    whose: h("p.whose"),
    isUnsaved: () => field.value.trim() !== saved,
    send: () =>
      saveComment(draft.seen, { ...target, text: field.value }).catch((error) => {
        // Where two people changed one comment, the next try keeps this text as a comment of its own.
        if (error.status === 409) target = { ...target, id: newId(), version: 0 };
        throw error;
      }),
  };
  draft.element = wire(field, saved, comment.check, suggestAtOnce);
  draft.element.prepend(draft.whose);
  return draft;
}

function wire(field, saved, check, suggestAtOnce) {
  const list = h(".suggestions");
  let [offered, chosen] = [[], -1];
  const finish = (text) => {
    field.value = text;
    finishDrafts((draft) => draft.isComment);
  };
  const draw = () =>
    fill(
      list,
      offered.map((entry, index) => suggestion(entry, index, index === chosen, suggestAtOnce, finish)),
    );
  const offer = () => {
    offered = saved ? [] : reusable(check, field.value, { otherItems: field === document.activeElement });
    chosen = -1;
    draw();
  };
  field.oninput = field.onfocus = offer;
  field.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (event.key === "Enter" && !event.shiftKey) finish(offered[chosen]?.text ?? field.value);
    else if (event.key === "Escape") finish(saved);
    else if (step && offered.length) chosen = Math.max(-1, Math.min(chosen + step, offered.length - 1));
    else return;
    event.preventDefault();
    draw();
  };
  offer();
  const help = h(
    "p.help",
    {},
    key("Enter"),
    " saves ",
    key("Esc"),
    " cancels ",
    key("\u2193"),
    " picks an earlier one",
  );
  return h(`.composer${suggestAtOnce ? ".suggesting" : ""}`, {}, field, help, list);
}

function suggestion(entry, index, isChosen, hasKey, use) {
  return h(
    `button.suggestion${isChosen ? ".chosen" : ""}`,
    { onclick: () => use(entry.text), onmousedown: (event) => event.preventDefault(), title: entry.text, tabIndex: -1 },
    hasKey && key(`\u21e7${index + 1}`),
    h("span", {}, entry.text),
    h("small", {}, `\u00d7${entry.uses}`),
  );
}

/** Earlier comments that hold every typed word: this item's, then the others'. */
function reusable(check, typed = "", { otherItems = false } = {}) {
  const words = typed.toLowerCase().split(/\s+/);
  const fitting = state.detail.reusable.filter((entry) =>
    words.every((word) => entry.text.toLowerCase().includes(word)),
  );
  const own = fitting.filter((entry) => entry.check === check);
  const others = fitting.filter((entry) => otherItems && !own.some((mine) => mine.text === entry.text));
  // The commonest are offered, but oldest first, so that a comment keeps its key as the counts change.
  return [...own.slice(0, MAX_SUGGESTED).sort((a, b) => a.since - b.since), ...others].slice(0, MAX_SUGGESTED);
}
