// Loads the class, a student and a file. They change together, or not at all.

import { get } from "./api.js";
import { byId, isTyping, toast } from "./dom.js";
import { hasOpenText } from "./drafts.js";
import { sortStudents } from "./sorting.js";
import { isMarking, state } from "./state.js";

async function fetchClass() {
  const update = await get("class", { grading: state.grading, after: state.lastEdit });
  byId("offline").hidden = true;
  return update;
}

async function fetchStudent(key) {
  try {
    return { blind: state.blind, ...(await get(`students/${key}`)) };
  } catch (error) {
    if (error.status === 404) return null;
    throw error;
  }
}

/**
 * Shows a place, by default the present one, as the server has it now.
 * Returns false, and stays, if the marker has meanwhile begun to type about the present one.
 */
export async function load(place = {}) {
  const { view = state.view, key = state.detail?.key, itemId: wanted = state.itemId } = place;
  const [update, detail, overview] = await Promise.all([
    fetchClass(),
    isMarking(view) ? fetchStudent(key) : null,
    view === "overview" ? get("overview") : state.overview,
  ]);
  if (isMarking(view) && !detail) {
    toast("That student is no longer in the class.", { warning: true });
    state.view = "overview";
    return load();
  }
  if ([detail, view === "overview" && overview].some((part) => part && part.grading !== update.grading))
    return load(place);
  const items = update.items ?? state.items;
  const item = items.find((item) => item.id === wanted) ?? items[0];
  const file = detail && (await fetchFile(detail, fileToShow(detail, item)));
  const isMove = view !== state.view || key !== state.detail?.key || wanted !== state.itemId;
  if (isMove && isMarking() && (isTyping(byId("marking")) || hasOpenText())) return false;
  takeClass(update);
  Object.assign(state, { view, overview, itemId: item.id }, detail && { detail, file });
  // A list is narrowed for one item, and only while its chip is on show.
  const { subset = state.subset } = place;
  state.subset = view === "item" && subset?.itemId === item.id && subset.keys.has(key) ? subset : null;
  if (update.items && state.subset?.together) state.subset = null;
  return true;
}

function takeClass({ title, items, students, grading, lastEdit, shares }) {
  if (items) {
    if (state.grading) toast("The class has been graded again. Every mark was kept.");
    Object.assign(state, {
      title,
      items: items.map((item, index) => ({ ...item, index })),
      students: new Map(),
      nameRanks: new Map(students.map((student, rank) => [student.key, rank])),
    });
  }
  for (const student of students) state.students.set(student.key, student);
  Object.assign(state, { grading, lastEdit, shares });
  if (items) sortStudents();
  if (!state.students.has(state.detail?.key)) state.detail = null;
}

/** Brings in regrades and other markers' work. Returns whether there was any. */
export async function catchUp() {
  const { students, shares } = await fetchClass();
  return (students.length > 0 || JSON.stringify(shares) !== JSON.stringify(state.shares)) && load();
}

export async function fetchFile(detail, number) {
  if (number === undefined) return null;
  const address = `files/${detail.digest}/${number}`;
  const route = `students/${detail.key}/${address}`;
  if (state.file?.route === route && state.file.blind === state.blind) return state.file;
  return { number, address, route, blind: state.blind, blocks: await get(route) };
}

export const fileNamed = (detail, name) =>
  detail.files.find((file) => file.gradedAs === name) ??
  detail.files.find((file) => `/${file.name}`.endsWith(`/${name}`));

/** Returns the number of the file that is open, or on another student or item, of the one that the item is about. */
function fileToShow(detail, item) {
  const sameFiles = detail.key === state.detail?.key && detail.digest === state.detail.digest;
  const kept = sameFiles ? state.file?.number : undefined;
  const { lines, transcript } = detail.checks[item.id];
  const played = transcript?.title.split(" ").filter((word) => detail.files.some((file) => file.gradedAs === word));
  const names = [...lines.map((line) => line.file), ...item.files, ...(played ?? [])];
  const cited = names.map((name) => fileNamed(detail, name)).find(Boolean)?.number;
  return (sameFiles && item.id === state.itemId ? kept : (cited ?? kept)) ?? detail.files[0]?.number;
}
