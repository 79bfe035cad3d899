// Runs one action at a time, so that fast keys act on the student whom they were meant for.

import { get, Unreachable } from "./api.js";
import { byId, toast } from "./dom.js";
import { currentItem, state } from "./state.js";

let queue = Promise.resolve();
let unfinished = 0;
let draw = () => {};

export const drawWith = (drawPage) => (draw = drawPage);
export const isBusy = () => unfinished > 0;
export const whenIdle = () => queue;

/**
 * Wraps an action for a key or a button. The page is redrawn afterwards, unless the action returns false.
 * A function that it returns is called after that.
 */
export const action =
  (run) =>
  (...values) => {
    unfinished += 1;
    document.body.ariaBusy = "true";
    queue = queue
      .then(() => attempt(run, values))
      .catch(console.error)
      .then(finished);
    return queue;
  };

function finished() {
  unfinished -= 1;
  document.body.ariaBusy = String(isBusy());
}

async function attempt(run, values) {
  try {
    const outcome = await run(...values);
    if (outcome === false) return;
    draw();
    if (typeof outcome === "function") outcome();
  } catch (error) {
    if (error instanceof Unreachable) showOffline(error.message);
    else toast(error.message, { warning: true });
    await catchUp().catch(() => {});
    draw();
  }
}

function showOffline(message) {
  Object.assign(byId("offline"), {
    hidden: false,
    textContent: `${message} Nothing more can be saved here; earlier marks are safe.`,
  });
}

/** Fetches what has changed in the class, and returns the keys of the students whom that touches. */
export async function loadClass() {
  const update = await get("class", { grading: state.grading, after: state.lastEdit });
  byId("offline").hidden = true;
  if (update.items) {
    if (state.grading) toast("The class has been graded again. Every mark was kept.");
    const items = update.items.map((item, index) => ({ ...item, index }));
    Object.assign(state, { title: update.title, items, students: new Map() });
    if (!currentItem()) state.itemId = state.items[0].id;
  }
  for (const student of update.students) state.students.set(student.key, student);
  Object.assign(state, { grading: update.grading, lastEdit: update.lastEdit });
  if (state.detail && !state.students.has(state.detail.key)) {
    Object.assign(state, { view: "overview", detail: null, subset: null });
  }
  return update.students.map((student) => student.key);
}

/** Brings in regrades and other markers' work. Returns whether there was any. */
export async function catchUp() {
  const changed = await loadClass();
  if (!changed.length) return false;
  if (state.view === "overview") state.overview = await get("overview");
  else if (changed.includes(state.detail.key)) await loadStudent(state.detail.key, state.itemId);
  return true;
}

/** The student, the item and the file change together, or not at all. */
export async function loadStudent(key, wantedItemId) {
  const detail = await get(`students/${key}`);
  const itemId = state.items.some((item) => item.id === wantedItemId) ? wantedItemId : state.itemId;
  const sameFiles = key === state.detail?.key && detail.digest === state.detail.digest;
  const kept = sameFiles ? state.file?.number : undefined;
  const number = sameFiles && itemId === state.itemId ? kept : (fileFor(detail, itemId)?.number ?? kept);
  const file = await fetchFile(detail, number ?? detail.files[0]?.number);
  Object.assign(state, { detail, itemId, file });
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

function fileFor(detail, itemId) {
  const item = state.items.find((item) => item.id === itemId);
  const names = [...(detail.checks[itemId]?.lines ?? []).map((line) => line.file), ...item.files];
  return names.map((name) => fileNamed(detail, name)).find(Boolean);
}
