// The page of similar hand-ins. It is apart from the marking page, so that no key pressed here can change a mark.

import { get } from "./api.js";
import { byId, fill, h, key, withCode } from "./dom.js";
import { drawPair, percent, stepPassage, who } from "./side-by-side.js";
import { state } from "./state.js";

let listing = { pairs: [] };
let latest = 0; // of the loads, so that a slow answer never replaces a newer one

const chosen = () => listing.pairs.find((pair) => `#${pair.key}` === location.hash) ?? listing.pairs[0];

function drawList() {
  const row = (pair) =>
    h(
      "a.row",
      { href: `#${pair.key}`, "aria-current": pair === chosen() },
      h("b", {}, percent(pair.score)),
      h("span", {}, pair.sides.map(who)),
    );
  document.title = `Similar hand-ins \u00b7 ${listing.title}`;
  byId("title").textContent = listing.title;
  const pane = byId("pairs");
  const scrolled = pane.scrollTop;
  fill(
    pane,
    h("h2", {}, listing.summary),
    listing.pairs.length > 0 && [
      h("p.help", {}, listing.caution),
      h("ol", {}, listing.pairs.map((pair) => h("li", {}, row(pair)))),
      h("p.help", {}, key("J"), " ", key("K"), " next and previous pair"),
    ],
    listing.notes.map((note) => h("p.quiet", {}, withCode(note))),
  );
  pane.scrollTop = scrolled;
  pane.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
}

async function load() {
  const turn = ++latest;
  document.body.ariaBusy = "true";
  try {
    const found = await get("similar");
    if (turn !== latest) return;
    listing = found;
    drawList();
    if (chosen() && !byId("pair").hasChildNodes()) showWaiting();
    const pair = chosen() && (await get(`similar/${chosen().key}`));
    if (turn !== latest) return;
    if (pair) drawPair(byId("pair"), pair);
    else fill(byId("pair"));
    byId("offline").hidden = true;
  } catch (error) {
    if (turn !== latest) return;
    showError(error);
  }
  document.body.ariaBusy = "false";
}

const showWaiting = () => fill(byId("pair"), h("p.notice", {}, "Reading the hand-ins\u2026"));

function showError(error) {
  fill(byId("pair"));
  if (!listing.pairs.length) fill(byId("pairs"));
  fill(byId("offline"), withCode(error.message)).hidden = false;
}

function stepPair(step) {
  const next = listing.pairs[listing.pairs.indexOf(chosen()) + step];
  if (!next) return;
  history.replaceState(null, "", `#${next.key}`);
  load();
}

function toggleNames() {
  byId("blind").checked = state.blind = !state.blind;
  sessionStorage.setItem("blind", state.blind);
  // The names go at once, however long the answer takes.
  fill(byId("pairs"));
  showWaiting();
  load();
}

const KEYS = {
  j: () => stepPair(1),
  k: () => stepPair(-1),
  n: () => stepPassage(1),
  p: () => stepPassage(-1),
  b: toggleNames,
};

byId("back").hash = sessionStorage.getItem("place") ?? "";

get("settings").then((settings) => {
  byId("blind").checked = state.blind = settings.hideNames || sessionStorage.getItem("blind") === "true";
  byId("blind").onchange = toggleNames;
  window.addEventListener("hashchange", load);
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey || event.altKey)) KEYS[event.key.toLowerCase()]?.();
  });
  load();
}, showError);
