// Finds the lines at which a project does something that a dialogue does not capture.
"use strict";

const { literalOf } = require("./listing");

const CONTROL = /^event_when(key|.*clicked|touching|greater)|^sensing_(key|mouse|loud|touching|color|distance)/;
const SHOW = /^(motion|sound|music|pen|text2speech)_|^looks_(?!say|think)|^data_(show|hide|addto|insert|replace|delete)/;
const UNSTEADY = /^(event_broadcast|looks_say|looks_think)$|^sensing_(timer|current|dayssince)|^control_create_clone/;
const FLAG = "event_whenflagclicked";
const ASK = "sensing_askandwait";

function survey(listing, runtime) {
  const linesWhere = (test) => [...new Set(listing.placed.filter(test).map(({ line }) => line))];
  const flags = linesWhere(({ block }) => block.opcode === FLAG);
  const isControl = (each) => (CONTROL.test(each.block.opcode) && each.block.opcode !== FLAG) || isLoose(each, runtime);
  return {
    asks: linesWhere(({ block }) => block.opcode === ASK),
    controls: [...linesWhere(isControl), ...(listing.sliderLine ? [listing.sliderLine] : [])],
    wordless: linesWhere((each) => SHOW.test(each.block.opcode) || maySignal(each)),
    unsteady: [...linesWhere((each) => UNSTEADY.test(each.block.opcode) || takesAnyItem(each)), ...flags.slice(1)],
    compared: listing.placed.flatMap((each) => comparedWith(each).map((constant) => [each.line, constant])),
  };
}

/** What a person might do to get a project going: press its keys, click its sprites, click a script with no hat. */
function starters(listing, runtime) {
  const found = new Map();
  for (const each of listing.placed) {
    const { block, target, top } = each;
    const at = runtime.targets.indexOf(target);
    const key = block.fields.KEY_OPTION?.value ?? literalOf(input(each, "KEY_OPTION"));
    if (key) found.set(`the ${key} key is pressed`, { key });
    else if (block.opcode === "sensing_mousedown") found.set("the mouse button is pressed", { mouse: true });
    else if (/^event_when(thissprite|stage)clicked/.test(block.opcode)) {
      found.set(`${target.getName()} is clicked`, { at, hat: block.opcode });
    } else if (isLoose(each, runtime)) {
      found.set(`the script at line ${listing.lineOf.get(top.id)} is clicked`, { at, script: top.id });
    }
  }
  return [...found].map(([description, action]) => ({ description, ...action }));
}

const input = ({ block, target }, name) => target.blocks.getBlock(block.inputs[name]?.block);

function isLoose({ block, top }, runtime) {
  return block.opcode === ASK && !runtime.getIsHat(top.opcode) && top.opcode !== "procedures_definition";
}

/** Any variable may be on show. One that only ever holds a count, an answer or a draw tells the player nothing new. */
function maySignal(each) {
  if (!/^data_(setvariableto|changevariableby)$/.test(each.block.opcode)) return false;
  const value = input(each, "VALUE");
  const isPlain = /^(sensing_answer|operator_random)$/.test(value?.opcode) || /^-?\d+$/.test(literalOf(value));
  return !isPlain || each.top.opcode !== FLAG || each.around.some(({ opcode }) => opcode.startsWith("control_if"));
}

function takesAnyItem(each) {
  return ["any", "random"].includes(literalOf(input(each, "INDEX")));
}

function comparedWith(each) {
  if (each.block.opcode !== "operator_equals") return [];
  return ["OPERAND1", "OPERAND2"].map((name) => literalOf(input(each, name))).filter(Boolean);
}

module.exports = { starters, survey };
