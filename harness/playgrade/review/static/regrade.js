// The overview's card on what the last regrade moved.

import { openStudent } from "./actions.js";
import { folded, h, withCode } from "./dom.js";
import { state } from "./state.js";
import { signed, when } from "./words.js";

const SHOWN = 6;

export function regradeCard() {
  const { at, tally, moves = [] } = state.overview.regrade ?? {};
  const rows = moves.filter((move) => state.students.has(move.key)).map(moveRow);
  if (!rows.length) return null;
  return h(
    "section.card.wide.regrade",
    {},
    h("h2", {}, "Moved by a regrade", h("small", {}, `${when(at)} \u00b7 ${tally}`)),
    folded("regrade", rows, SHOWN),
  );
}

function moveRow({ key, before, after, change, reasons }) {
  return h(
    "button.move",
    { onclick: () => openStudent(key) },
    h("bdi", {}, state.students.get(key).name),
    h("span", {}, change ? `${before} \u2192 ${after}` : `still ${after}`),
    change ? h(`b.badge.${change < 0 ? "fail" : "pass"}`, {}, change < 0 ? signed(change) : `+${change}`) : h("span"),
    h(
      "span",
      {},
      reasons.map((reason) => h("small", {}, withCode(reason))),
    ),
  );
}
