// Finds the next thing that waits for this marker.

import { cell, currentItem, currentStudent, everyone, inScope, listed, state, tally } from "./state.js";

/** The others in a list, starting after `current` and wrapping round. */
function after(list, current) {
  const index = list.indexOf(current);
  return [...list.slice(index + 1), ...list.slice(0, Math.max(index, 0))];
}

/** Returns the first place that waits, going through the items for each student, or else the other way round. */
export function firstWaiting(students, items, { byItem = false, isMine = inScope() } = {}) {
  for (const outer of byItem ? items : students) {
    for (const inner of byItem ? students : items) {
      const [student, item] = byItem ? [inner, outer] : [outer, inner];
      if (cell(student, item).needsPerson && isMine(student, item)) return { key: student.key, itemId: item.id };
    }
  }
  return null;
}

/** With `anywhere`, it also looks beyond a narrowed list and beyond the item on show. */
export function nextWaiting({ anywhere }) {
  const [student, item] = [currentStudent(), currentItem()];
  const [students, items] = [after(everyone(), student), after(state.items, item)];
  if (state.view === "student") return firstWaiting([student], items) ?? firstWaiting(students, state.items);
  const inList = firstWaiting(after(listed(), student), [item]);
  if (inList || !anywhere) return inList;
  return firstWaiting(students, [item]) ?? firstWaiting(everyone(), items, { byItem: true });
}

/** Says how things stand when no next thing was found. */
export function whatIsLeft() {
  const { left } = tally(everyone(), state.items);
  const mine = tally(everyone(), state.items, inScope()).left;
  if (!left) return "Everything is marked.";
  if (!mine) return `Nothing waits for you. The rest of the class has ${left} to go.`;
  return nextWaiting({ anywhere: true }) ? "Press N for what else waits." : "Only this one is left for you.";
}
