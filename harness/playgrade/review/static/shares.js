// Each marker's share and progress, and the dialog in which the work is shared out.

import { notDone, postChange } from "./api.js";
import { bar, byId, fill, h, toast } from "./dom.js";
import { action } from "./queue.js";
import { load } from "./session.js";
import { everyone, handedIn, isSameName, ownerOf, state, tally } from "./state.js";
import { compareNames, counted, plain } from "./words.js";

const HAS_A_NAME = ".*[^,\\s].*";
const HELP = "Several names, with commas between, split them evenly. An item's marker has it for the whole class.";

const distinct = (names) => names.filter((name, at) => names.findIndex((other) => isSameName(name, other)) === at);

export function markersCard() {
  const { student, item } = state.shares;
  const owners = [...Object.values(student), ...Object.values(item)];
  const names = distinct([...owners, ...Object.keys(state.overview.marksGiven)]).sort(compareNames);
  const rows = [...names, ...(owners.length ? [""] : [])].map(markerRow);
  return h(
    "section.card.wide.markers",
    {},
    h("h2", {}, "Markers", h("button.plain", { onclick: () => showDialog("student") }, "Share out the work")),
    rows,
  );
}

/** The row with no name is for what nobody has. */
function markerRow(name) {
  const isTheirs = (owner) => owner && isSameName(owner, name);
  const { marked, left } = tally(everyone(), state.items, (...pair) => isSameName(ownerOf(...pair), name));
  const students = everyone().filter((student) => isTheirs(state.shares.student[student.key])).length;
  const items = state.items.filter((item) => isTheirs(state.shares.item[item.id])).map((item) => plain(item.title));
  const counts = Object.entries(state.overview.marksGiven).filter(([by]) => isTheirs(by));
  const given = counts.reduce((sum, [, count]) => sum + count, 0);
  const share = [...(students ? [counted(students, "student")] : []), ...items].join("; ");
  if (!name && !left) return null;
  const progress = left ? `${marked} of ${marked + left} marked` : "Done";
  return h(
    ".marker-row",
    {},
    h("span", {}, h("b", {}, h("bdi", {}, name || "Not shared out")), name && h("small", {}, share || "No share")),
    h("p.progress", {}, (share || !name) && [bar({ done: marked || +!left, rest: left }), progress]),
    h("small", {}, name && `gave ${counted(given, "mark")}`),
  );
}

/** What can be shared out. The students' counts leave out the items that a marker has for the whole class. */
function entriesOf(kind) {
  const owners = state.shares[kind];
  const entry = (id, name, { left }) => ({ id, name, left, owner: owners[id] ?? "" });
  const freeItems = state.items.filter((item) => !state.shares.item[item.id]);
  return kind === "student"
    ? everyone().map((student) => entry(student.key, student.name, tally([student], freeItems)))
    : state.items.map((item) => entry(item.id, plain(item.title), tally(handedIn(), [item])));
}

function showDialog(kind, typed = state.marker) {
  const dialog = byId("sharing");
  const entries = entriesOf(kind).map((entry) => ({ ...entry, box: h("input", { type: "checkbox" }) }));
  const chosen = () => entries.filter((entry) => entry.box.checked);
  const count = h("small");
  const showCount = () => fill(count, `${counted(chosen().length, kind)} chosen. Shift-click for a range.`);
  const select = (fits) => {
    for (const entry of entries) entry.box.checked = fits(entry);
    showCount();
  };
  let anchor = 0;
  entries.forEach(({ box }, at) => {
    box.onclick = ({ shiftKey }) => {
      const run = shiftKey ? entries.slice(Math.min(anchor, at), Math.max(anchor, at) + 1) : [];
      for (const entry of run) entry.box.checked = box.checked;
      anchor = at;
    };
  });
  const isFree = (entry) => !entry.owner && entry.left > 0;
  const chip = (label, onclick, isPressed = false) =>
    h("button.chip", { type: "button", onclick, "aria-pressed": isPressed }, label);
  const names = h("input", { id: "share-to", value: typed, required: true, pattern: HAS_A_NAME, autocomplete: "off" });
  const give = (markers) => shareOut(kind, chosen(), markers, names.value);
  const onsubmit = (event) => {
    event.preventDefault();
    give(distinct(names.value.split(",").map((name) => name.trim())).filter(Boolean));
  };
  fill(
    dialog,
    h(
      "form",
      { onsubmit, onchange: showCount },
      h("h2", {}, "Share out the work"),
      h(
        ".filters",
        {},
        ["student", "item"].map((each) => chip(`By ${each}`, () => showDialog(each, names.value), each === kind)),
      ),
      h("ol", {}, entries.map(entryRow)),
      h(
        ".filters",
        {},
        chip("All", () => select(() => true)),
        chip("Nobody's, and waiting", () => select(isFree)),
        chip("None", () => select(() => false)),
        count,
      ),
      h("label", {}, "Give them to ", names),
      h("p.help", {}, HELP),
      h("p.flag", { id: "share-problem", role: "alert" }),
      h(
        "footer",
        {},
        h("button.primary", {}, "Give"),
        h("button.plain", { type: "button", onclick: () => give([""]) }, "Give to nobody"),
        h("button.plain", { type: "button", onclick: () => dialog.close() }, "Close"),
      ),
    ),
  );
  select(isFree);
  if (!dialog.open) dialog.showModal();
  names.select();
}

const entryRow = ({ box, name, left, owner }) =>
  h(
    "li",
    {},
    h("label.row", {}, box, h("bdi", {}, name), left > 0 && h("small", {}, `${left} to mark`), h("b", {}, owner)),
  );

/** Each marker gets a run of neighbours in the list, and the runs differ in length by one at most. */
function transfersOf(entries, markers) {
  const transfers = new Map();
  entries.forEach(({ id, owner }, at) => {
    const to = markers[Math.floor((at * markers.length) / entries.length)];
    const pair = JSON.stringify([owner, to]);
    if (!transfers.has(pair)) transfers.set(pair, { owner, to, ids: [] });
    transfers.get(pair).ids.push(id);
  });
  return [...transfers.values()];
}

const shareOut = action(async (kind, entries, markers, typed) => {
  if (!byId("sharing").open) return false;
  if (!entries.length) return void fill(byId("share-problem"), `Choose at least one ${kind}.`);
  try {
    await postChange("shares", { kind, transfers: transfersOf(entries, markers) });
  } catch (error) {
    if (await load().catch(() => false)) showDialog(kind, typed);
    return void fill(byId("share-problem"), `The work ${notDone(error, "shared out")}. ${error.message}`);
  }
  byId("sharing").close();
  toast(`Gave ${counted(entries.length, kind)} to ${markers.join(", ") || "nobody"}.`);
  await load();
});
