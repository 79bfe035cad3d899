// Holds one project and all of its runs. Each request is a line, "RUN JSON", and gets one line in reply.
"use strict";

const fs = require("fs");
const { Listing } = require("./listing");
const { Damaged, newRuntime, openProject } = require("./project");
const { Run } = require("./run");
const { starters, survey } = require("./survey");
const { World } = require("./world");

const REPLY = "\x1e";
const chunk = Buffer.alloc(65536);
let unread = "";
let output = "";

/** The grader has turned to something else in the middle of a draw. */
class Abandoned extends Error {}

function peek() {
  while (!unread.includes("\n")) {
    const count = fs.readSync(0, chunk);
    if (!count) process.exit(0);
    unread += chunk.toString("ascii", 0, count);
  }
  const [line, id, json] = /^(\d+) (.*)\n/.exec(unread);
  return { id, request: JSON.parse(json), take: () => (unread = unread.slice(line.length)) };
}

function reply(value) {
  let data = Buffer.from(`${REPLY}${JSON.stringify(value)}\n`);
  while (data.length) data = data.subarray(fs.writeSync(1, data));
}

function flush() {
  reply({ output: output.replace(/\p{Surrogate}/gu, "?") });
  output = "";
}

function channelFor(id, marker) {
  const send = (event, fields) => (output += `${marker}${JSON.stringify({ event, ...fields })}\n`);
  const consult = (draw) => {
    send("draw", { draw });
    flush();
    const next = peek();
    if (next.id !== id || !("outcome" in next.request)) throw new Abandoned();
    next.take();
    return next.request.outcome;
  };
  return { send, consult, print: (text) => (output += text) };
}

async function open(path) {
  const project = await openProject(fs.readFileSync(path));
  new World().enter();
  const runtime = await newRuntime(project);
  const listing = new Listing(project, runtime);
  const opcodes = new Set(listing.placed.map(({ block }) => block.opcode));
  return { project, listing, opcodes, facts: survey(listing, runtime), starters: starters(listing, runtime) };
}

async function serve(opened) {
  const runs = new Map();
  for (;;) {
    const { id, request, take } = peek();
    take();
    try {
      if (request.close) runs.delete(id);
      else if (runs.has(id)) await runs.get(id).answer(request.line);
      else await runs.set(id, new Run(opened, request, channelFor(id, request.marker))).get(id).start();
      flush();
    } catch (error) {
      if (!(error instanceof Abandoned)) throw error;
    }
  }
}

async function main() {
  reply({ ready: true });
  try {
    const opened = await open(process.argv[2]);
    const { project, listing, facts } = opened;
    const [notes, text] = [project.notes, listing.lines.join("\n")].map((each) => each.replace(/\p{Surrogate}/gu, "?"));
    reply({ project: { format: project.format, notes: notes.replace(/\r\n?/g, "\n"), text, ...facts } });
    await serve(opened);
  } catch (error) {
    const words = String(error?.message ?? error?.validationError ?? error).slice(0, 200);
    reply(error instanceof Damaged ? { damage: words } : { failure: words });
  }
}

main();
