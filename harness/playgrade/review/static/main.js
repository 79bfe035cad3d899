// Starts the page, and draws its frame.

import { open, show, toggleNames } from "./actions.js";
import { get } from "./api.js";
import { bar, byId, fill, h, keepingFocus } from "./dom.js";
import { onKey, showKeys } from "./keys.js";
import { drawOverview } from "./overview.js";
import { drawPanel } from "./panel.js";
import { drawRail } from "./rail.js";
import { hasUnsavedText } from "./saving.js";
import { action, catchUp, drawWith, isBusy, loadClass } from "./session.js";
import { everyone, state, tally } from "./state.js";
import { drawViewer } from "./viewer.js";

const VIEWS = { overview: "Overview", item: "By item", student: "By student" };
const POLL_MILLISECONDS = 3000;

function drawFrame() {
  const { marked, left } = tally(everyone(), state.items);
  const tab = ([view, name]) => h("button", { onclick: () => show(view), "aria-current": view === state.view }, name);
  document.title = `${state.title} \u00b7 playgrade review`;
  byId("title").textContent = state.title;
  byId("blind").checked = state.blind;
  fill(byId("views"), Object.entries(VIEWS).map(tab));
  fill(
    byId("progress"),
    h(
      "p.progress",
      {},
      bar({ done: marked || +!left, rest: left }),
      left ? `${marked} marked, ${left} to go` : "Everything is marked",
    ),
  );
  byId("overview").hidden = state.view !== "overview";
  byId("marking").hidden = state.view === "overview";
}

function draw() {
  drawFrame();
  if (state.view !== "overview") fill(byId("overview"));
  if (state.view !== "overview") keepingFocus(() => [drawRail, drawViewer, drawPanel].forEach((part) => part()));
  else if (state.overview) drawOverview();
  const place = state.view === "overview" ? "#" : `#${state.view}/${state.detail.key}/${state.itemId}`;
  if (place !== (location.hash || "#")) history.replaceState(null, "", place);
}

/** The address keeps the place, so that a reload comes back to it. */
function goToAddress() {
  const [view, key, itemId] = location.hash.slice(1).split("/");
  const exists = view in VIEWS && state.students.has(key) && state.items.some((item) => item.id === itemId);
  return exists ? open(key, itemId, view) : show("overview");
}

function listen() {
  const marker = byId("marker");
  marker.value = state.marker;
  marker.onchange = () => {
    marker.value = state.marker = marker.value.trim() || state.marker;
    sessionStorage.setItem("marker", state.marker);
    marker.blur();
  };
  byId("blind").onchange = () => toggleNames();
  byId("show-keys").onclick = showKeys;
  document.addEventListener("keydown", onKey);
  window.addEventListener("hashchange", goToAddress);
  window.addEventListener("beforeunload", (event) => hasUnsavedText() && event.preventDefault());
  const poll = action(catchUp);
  setInterval(() => document.hidden || isBusy() || poll(), POLL_MILLISECONDS);
}

drawWith(draw);
action(async () => {
  const settings = await get("settings");
  state.marker = sessionStorage.getItem("marker") ?? settings.marker;
  state.blind = settings.hideNames || sessionStorage.getItem("blind") === "true";
  await loadClass();
  listen();
  goToAddress();
  return false;
})();
