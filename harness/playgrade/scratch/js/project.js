// Opens a project file of any version of Scratch.
"use strict";

const { promisify } = require("util");
const { Runtime, deserializers, fromEngine } = require("./engine");

const SLIDER_CLASS = 174;
const UNATTACHED = -1;

/** The file is certainly no project that Scratch could open. The message completes "The file ...". */
class Damaged extends Error {}

async function openProject(data) {
  if (!data.length) throw new Damaged("is empty");
  const signature = data.toString("latin1", 0, 10);
  if (/^ScratchV0[12]$/.test(signature)) return openSqueak(data);
  if (/^(PK|\s*\{)/.test(signature)) return openZipped(data);
  throw new Damaged("is not a Scratch project");
}

function openSqueak(data) {
  const { SB1File } = fromEngine("scratch-sb1-converter");
  const cutShort = new Damaged("is cut short: the end of the file is missing");
  const [signatureBytes, headerBytes] = [14, 14];
  if (data.length < signatureBytes || data.length <= signatureBytes + data.readUInt32BE(10) + headerBytes) throw cutShort;
  const file = new SB1File(data.buffer.slice(data.byteOffset, data.byteOffset + data.length));
  if (endsEarly(file, data.length)) throw cutShort;
  const json = { ...file.json, projectVersion: 2 };
  [json, ...json.children].forEach(restoreComments);
  const hasSlider = file.dataFixed().some((object) => object?.classId === SLIDER_CLASS);
  return { format: "sb", notes: json.info.comment ?? "", hasSlider, text: JSON.stringify(json) };
}

/** The file says how many objects it holds, and the converter reads past its end without complaint. */
function endsEarly(file, size) {
  const objects = file.dataTable();
  const { stream } = objects.valueIterator.iter;
  try {
    for (let count = 0; count < file.dataHeader.numObjects; count++) {
      if (stream.position >= size) return true;
      objects.next();
    }
  } catch (error) {
    if (error instanceof RangeError || stream.position >= size) return true;
    throw error;
  }
  return stream.position > size;
}

/** The converter leaves a comment as a script of one unknown block, which the engine would drop. */
function restoreComments(sprite) {
  const isComment = ([, , blocks]) => blocks[0]?.[0] === "scratchComment";
  sprite.scriptComments = sprite.scripts
    .filter(isComment)
    .map(([x, y, [[, text]]]) => [x, y, 0, 0, true, UNATTACHED, String(text)]);
  sprite.scripts = sprite.scripts.filter((script) => !isComment(script));
}

async function openZipped(data) {
  const [json] = await promisify(fromEngine("scratch-parser"))(data, false);
  const hasSlider = (json.monitors ?? json.children ?? []).some(({ mode }) => mode === "slider" || mode === 3);
  return { format: `sb${json.projectVersion}`, notes: "", hasSlider, text: JSON.stringify(json) };
}

/** The project as it was saved. In a new world, its blocks get the same ids every time. No extension is loaded. */
async function newRuntime(project) {
  const runtime = new Runtime();
  const json = JSON.parse(project.text);
  const { targets } = await deserializers[json.projectVersion].deserialize(json, runtime);
  for (const target of targets.filter(Boolean)) runtime.addTarget(target);
  runtime.executableTargets.sort((one, other) => one.layerOrder - other.layerOrder);
  return runtime;
}

module.exports = { Damaged, newRuntime, openProject };
