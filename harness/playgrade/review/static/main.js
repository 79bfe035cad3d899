// Starts the page, and draws its frame.

import { choose, show, toggleNames } from "./actions.js";
import { goToAddress, updateAddress } from "./address.js";
import { get } from "./api.js";
import { bar, byId, fill, h, keepingFocus } from "./dom.js";
import { hasUnsavedText } from "./drafts.js";
import { onKey, showKeys } from "./keys.js";
import { drawOverview } from "./overview.js";
import { drawPanel } from "./panel.js";
import { action, drawWith, poll } from "./queue.js";
import { drawRail } from "./rail.js";
import { dropRepeatedClick, isBusy } from "./seen.js";
import { load } from "./session.js";
import { everyone, hasShare, inScope, isMarking, owners, state, tally } from "./state.js";
import { drawViewer } from "./viewer.js";

const VIEWS = { overview: "Overview", item: "By item", student: "By student" };
const POLL_MILLISECONDS = 3000;

function drawFrame() {
  const tab = ([view, name]) => h("button", { onclick: () => show(view), "aria-current": view === state.view }, name);
  document.title = `${state.title} \u00b7 playgrade review`;
  byId("title").textContent = state.title;
  byId("blind").checked = state.blind;
  fill(byId("views"), Object.entries(VIEWS).map(tab));
  drawProgress();
  byId("overview").hidden = state.view !== "overview";
  byId("marking").hidden = !isMarking();
}

function drawProgress() {
  const { marked, left } = tally(everyone(), state.items, inScope());
  const isShared = owners().length > 0;
  const done = isShared && state.onlyMine ? "Nothing waits for you" : "Everything is marked";
  const text = left ? `${marked} marked, ${left} to go` : done;
  fill(byId("progress"), h("p.progress", {}, bar({ done: marked || +!left, rest: left }), text));
  byId("scope").hidden = !isShared;
  byId("only-mine").checked = state.onlyMine;
  byId("scope-name").textContent = hasShare() ? "My share" : "Only what nobody has";
}

function draw() {
  drawFrame();
  if (state.view !== "overview") fill(byId("overview"));
  if (isMarking()) keepingFocus(() => [drawRail, drawViewer, drawPanel].forEach((part) => part()));
  else if (state.overview) drawOverview();
}

function listen() {
  const marker = byId("marker");
  marker.value = state.marker;
  marker.onchange = () => {
    choose({ marker: (marker.value = marker.value.trim() || state.marker) });
    sessionStorage.setItem("marker", state.marker);
  };
  byId("blind").onchange = () => toggleNames();
  byId("only-mine").onchange = () => choose({ onlyMine: !state.onlyMine });
  // Keys are not commands while the cursor is in a field, so a setting gives it up once it is made.
  byId("top").onchange = (event) => event.target.blur();
  byId("show-keys").onclick = showKeys;
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", dropRepeatedClick, { capture: true });
  document.addEventListener("pointerdown", () => (state.keysPaused = false));
  window.addEventListener("hashchange", () => goToAddress(VIEWS));
  window.addEventListener("beforeunload", (event) => hasUnsavedText() && event.preventDefault());
  setInterval(() => document.hidden || isBusy() || poll(), POLL_MILLISECONDS);
}

drawWith({ draw, onDone: updateAddress });
action(async () => {
  const settings = await get("settings");
  state.marker = sessionStorage.getItem("marker") ?? settings.marker;
  state.blind = settings.hideNames || sessionStorage.getItem("blind") === "true";
  await load();
  listen();
  goToAddress(VIEWS);
  return false;
})();
