// The right of the page: the item, its bands, the evidence and the comments.

import { choose, skipToWaiting, toggleTogether } from "./actions.js";
import { commentCard, composer } from "./comments.js";
import { byId, fill, h, key, withCode } from "./dom.js";
import { graderSays, otherGames } from "./evidence.js";
import { markFields } from "./markform.js";
import { clearMark, give, giveBand, giveToRest, keepFlagged, nameOf, undo } from "./marking.js";
import { choices, currentCheck, currentItem, groupOnShow, state, unmarkedInSubset } from "./state.js";
import { counted, signed, when, worth } from "./words.js";

const MAX_STEPS = 11;
let drawnPlace = "";

export function drawPanel() {
  const [item, check] = [currentItem(), currentCheck()];
  const place = `${state.detail.key} ${item.id}`;
  if (place !== drawnPlace) byId("panel").scrollTo(0, 0);
  drawnPlace = place;
  fill(
    byId("panel"),
    heading(item),
    flag(check),
    state.subset?.together && markingTogether(),
    marking(item, check),
    graderSays(),
    comments(item),
    otherGames(),
  );
  const last = state.undoable.at(-1);
  fill(
    byId("steps"),
    h(
      "button.plain",
      { onclick: () => undo(), disabled: !last, title: last ? `Undo the ${last.label} for ${nameOf(last)}` : "" },
      "Undo ",
      key("U"),
    ),
    h(
      "label.switch",
      { title: "Move on after each mark (A)" },
      h("input", { type: "checkbox", checked: state.advance, onchange: () => choose({ advance: !state.advance }) }),
      "Move on",
    ),
    h(
      "button.primary",
      { onclick: () => skipToWaiting(), title: "The next that waits for a person" },
      "Next ",
      key("N"),
    ),
  );
}

const togetherButton = (label) => h("button.plain", { onclick: () => toggleTogether() }, label, " ", key("M"));

function markingTogether() {
  const { keys, isDoubt } = state.subset;
  const caution = isDoubt ? "The grader cannot tell whether they did the same." : "This is one of them.";
  return h(
    ".together.on",
    {},
    h("p", {}, h("b", {}, `Marking ${keys.size === 2 ? "both" : `all ${keys.size}`} together`)),
    togetherButton("One by one"),
    h("p.help", {}, `${caution} Marks given one by one stay.`),
  );
}

/** It stands below the bands, so that they are in the same place for every student. */
function offerTogether() {
  const group = groupOnShow();
  const words = group?.isDoubt ? "left the same doubt" : "went wrong in this way";
  return group && h(".together", {}, h("p", {}, `${group.keys.size} ${words}.`), togetherButton("Mark together"));
}

function heading(item) {
  const facts = [item.section, worth(item), item.capsAt !== null && `failing caps the score at ${item.capsAt}`];
  return h(
    "header",
    {},
    h(
      "p.over",
      {},
      withCode(facts.filter(Boolean).join(" \u00b7 ")),
      item.hidden && h("span.badge.blocked", {}, "Hidden from students"),
    ),
    h("h2", {}, withCode(item.title)),
  );
}

function flag({ mark, points }) {
  if (!mark?.stale) return null;
  return h(
    ".stale",
    {},
    h("p", {}, h("b", {}, "Look again. "), mark.stale),
    h("button.plain", { onclick: () => keepFlagged() }, `Keep ${signed(points)} `, key("Y")),
  );
}

function marking(item, check) {
  const offers = choices(item);
  const isGiven = (band) =>
    band.least <= check.points &&
    check.points <= band.most &&
    (item.worth !== 0 || !!band.failed === (check.status === "fail"));
  const given = check.mark ? offers.findIndex(isGiven) : -1;
  return h(
    "section",
    {},
    h(
      "ol.bands",
      {},
      offers.map((offer, index) => band(offer, index, index === given, check)),
    ),
    markFields(),
    check.mark && [signature(check), !check.mark.stale && spreading(check)],
    !state.subset?.together && offerTogether(),
    item.neededBy.length > 0 &&
      check.grader.status !== "pass" &&
      h(
        "p.help",
        {},
        `Needed by ${counted(item.neededBy.length, "other item")}, which the grader did not run. Failing this blocks them; any other mark leaves them to a person.`,
      ),
  );
}

function band({ least, most, description }, index, isGiven, check) {
  const range = least === most ? signed(most) : `${signed(least)} to ${signed(most)}`;
  const step = (points) =>
    h(
      "button.chip",
      { onclick: () => give(points), "aria-pressed": isGiven && points === check.points },
      signed(points),
    );
  return h(
    `li${isGiven ? ".given" : ""}`,
    {},
    h(
      "button.band",
      { onclick: () => giveBand(index), "aria-pressed": isGiven },
      key(index < 9 ? index + 1 : " "),
      h("span", {}, withCode(description)),
      h("b", {}, range),
    ),
    least !== most && h(".within", {}, stepsWithin(least, most).map(step)),
  );
}

function stepsWithin(least, most) {
  const whole = Array.from(
    { length: Math.min(Math.ceil(most) - Math.floor(least) - 1, MAX_STEPS) },
    (_, index) => Math.floor(least) + 1 + index,
  );
  return whole.length < MAX_STEPS ? [least, ...whole, most] : [least, Math.round((least + most) / 2), most];
}

function signature({ mark, points }) {
  return h(
    "p.signature",
    {},
    h("span", {}, h("b", {}, signed(points)), ` from ${mark.by}, ${when(mark.at)}`),
    h("button.link", { onclick: () => clearMark() }, "Take away"),
  );
}

function spreading({ points }) {
  const rest = unmarkedInSubset().length;
  return (
    rest > 0 &&
    h(
      "button.link.spread",
      { onclick: () => giveToRest() },
      `Give ${signed(points)} to the ${rest} still unmarked in this list`,
    )
  );
}

function comments(item) {
  const about = (check) =>
    state.detail.comments.filter((comment) => comment.check === check).map((comment) => commentCard(comment));
  const placeholder = item.hidden ? "Comment on this hidden item (C)" : "Comment on this item (C)";
  return [
    h(
      "section",
      { id: "item-comments" },
      h("h3", {}, "Comments"),
      about(item.id),
      composer(`item-${item.id}`, { check: item.id }, { placeholder, suggestAtOnce: true }),
    ),
    h(
      "section",
      { id: "general-comments" },
      about(""),
      composer("general", { check: "" }, { placeholder: "Comment on the whole hand-in (G)" }),
    ),
  ];
}
