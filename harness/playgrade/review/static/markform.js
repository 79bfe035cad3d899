// The fields beside the bands: other points, and the mark's reason.

import { h, key, toast } from "./dom.js";
import { drafts } from "./drafts.js";
import { finishDrafts, mark } from "./marking.js";
import { saveMark } from "./saving.js";
import { isChanging, seen } from "./seen.js";
import { signed } from "./words.js";

const nameOfForm = () => `${seen.key} mark-${seen.item.id}`;
const currentForm = () => seen && drafts.get(nameOfForm());

export function markFields() {
  if (!currentForm()) drafts.set(nameOfForm(), newForm());
  const form = currentForm();
  const saved = seen.mark?.reason ?? "";
  if (form.typedReason() === undefined) form.reason.value = saved;
  Object.assign(form, { seen, saved });
  form.points.placeholder = `0 to ${signed(seen.item.worth)}`;
  return [
    seen.item.worth !== 0 && h("label.exact", {}, key("P"), h("span", {}, "Other points"), form.points),
    h("label.exact.reason", {}, key("R"), h("span", {}, "Reason"), form.reason),
  ];
}

function newForm() {
  const points = h("input", { id: "points", inputMode: "decimal", autocomplete: "off" });
  const reason = h("input", { id: "reason", maxLength: 10000, autocomplete: "off", placeholder: "Goes with the mark" });
  const form = {
    points,
    reason,
    saved: "",
    typedReason: () => (reason.value.trim() === form.saved ? undefined : reason.value.trim()),
    isUnsaved: () => points.value.trim() !== "" || form.typedReason() !== undefined,
    send: () => saveMark(form.seen, { points: typedPoints(form), reason: form.typedReason() }),
  };
  points.oninput = () => points.setCustomValidity("");
  points.onkeydown = reason.onkeydown = (event) => {
    if (event.isComposing) return;
    if (event.key === "Escape") event.target.value = event.target === reason ? form.saved : "";
    if (event.key === "Escape" || event.key === "Enter") finish(form, event);
  };
  return form;
}

function finish(form, event) {
  if (event.key === "Enter" && typedPoints(form) !== undefined) {
    if (isTypedMarkValid()) mark(form.seen, typedPoints(form));
  } else if (event.key === "Escape") {
    finishDrafts(() => false);
  } else if (form.seen.mark || isChanging()) {
    finishDrafts((draft) => draft === form);
  } else {
    event.target.blur();
    if (form.isUnsaved()) toast("The reason is saved with the mark that you give next.");
  }
}

/** Empties the fields for a mark that is being given. Returns the typed reason, and a way to fill them again. */
export function takeTyped() {
  const form = currentForm();
  const [reason, texts] = [form.typedReason(), [form.points.value, form.reason.value]];
  [form.points.value, form.reason.value] = ["", form.saved];
  const putBack = () => {
    if (form.points.value === "") form.points.value = texts[0];
    if (reason !== undefined && form.typedReason() === undefined) form.reason.value = texts[1];
  };
  return { reason, putBack };
}

/** Returns undefined for an empty field, and NaN for what is no number. */
function typedPoints({ points, seen }) {
  if (!points.value.trim()) return undefined;
  const typed = Number(points.value.replace(",", ".").replace("\u2212", "-"));
  // For a deduction, 2 can only mean 2 off.
  return seen.item.worth < 0 ? -Math.abs(typed) : typed;
}

/** Whether the points that are typed, if any, can be saved. If not, their field says why. */
export function isTypedMarkValid() {
  const form = currentForm();
  const points = form ? typedPoints(form) : undefined;
  if (points === undefined || (points / seen.item.worth >= 0 && points / seen.item.worth <= 1)) return true;
  form.points.setCustomValidity(`Give a number from ${form.points.placeholder}, or press Esc.`);
  return form.points.reportValidity();
}
