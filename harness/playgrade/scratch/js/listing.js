// A project as text: its notes, then each sprite's comments and scripts, one block to a line.
"use strict";

const PHRASES = require("./phrases.json");

const INDENT = "    ";
const NOTE_LINES = /\S.{0,69}(?=\s|$)|\S{70}/g;
// A comment that stands beside a script's first block may start a little above it.
const SLACK = 40;

class Listing {
  lines = [];
  /** Every block, reporters too, with its `target`, its `line`, its script's `top` and the blocks `around` it. */
  placed = [];

  constructor(project, runtime) {
    if (project.format === "sb") {
      this.lines.push("Project notes", "");
      this.addText(project.notes.trim() || "(none)", INDENT);
      this.lines.push("");
    }
    for (const target of runtime.targets) this.addTarget(target);
    if (project.hasSlider) this.sliderLine = this.lines.push("A variable is shown with a slider.");
    this.lineOf = new Map(this.placed.map(({ block, line }) => [block.id, line]));
  }

  addText(text, prefix) {
    for (const paragraph of text.split(/\r\n?|\n/)) {
      for (const line of paragraph.match(NOTE_LINES) ?? [""]) this.lines.push((prefix + line).trimEnd());
    }
  }

  addTarget(target) {
    const scripts = target.blocks.getScripts().map((id) => target.blocks.getBlock(id));
    const parts = [
      ...Object.values(target.comments)
        .filter((comment) => !comment.blockId)
        .map((comment) => ({ y: comment.y - SLACK, comment })),
      ...scripts.filter((top) => !top.shadow).map((top) => ({ y: Number(top.y), top })),
    ];
    const { costumes, sounds } = target.sprite;
    this.lines.push(target.isStage ? "Stage" : `Sprite ${quoted(target.getName())}`);
    for (const [title, media] of Object.entries({ Costumes: costumes, Sounds: sounds })) {
      if (media.length) this.addText(`${title}: ${media.map(({ name }) => name).join(", ")}`, INDENT);
    }
    this.lines.push("");
    for (const { comment, top } of parts.sort((one, other) => one.y - other.y)) {
      if (comment) this.addText(comment.text, `${INDENT}// `);
      else this.addStack(top.id, { target, top, around: [] });
      this.lines.push("");
    }
  }

  addStack(first, place) {
    const { target, around } = place;
    const indent = INDENT.repeat(around.length + 1);
    for (let block = target.blocks.getBlock(first); block; block = target.blocks.getBlock(block.next)) {
      if (target.comments[block.comment]) this.addText(target.comments[block.comment].text, `${indent}// `);
      this.lines.push(indent + this.phrase(block, { ...place, line: this.lines.length + 1 }));
      const inside = { ...place, around: [...around, block] };
      this.addStack(block.inputs.SUBSTACK?.block, inside);
      if (block.opcode === "control_if_else") this.lines.push(`${indent}else`);
      this.addStack(block.inputs.SUBSTACK2?.block, inside);
    }
  }

  phrase(block, place) {
    this.placed.push({ block, ...place });
    const parts = new Map(Object.values(block.fields).map(({ name, value }) => [name, oneLine(value)]));
    for (const [name, input] of Object.entries(block.inputs)) {
      if (!name.startsWith("SUBSTACK")) parts.set(name, this.argument(place.target.blocks.getBlock(input.block), place));
    }
    if (Object.hasOwn(PHRASES, block.opcode)) {
      return PHRASES[block.opcode].replace(/\{(\w+)\}/g, (_, name) => parts.get(name) ?? "()");
    }
    const words = block.opcode.replace(/^[^_]*_/, "").replace(/_|(?<=[a-z])(?=[A-Z])/g, " ");
    return [oneLine(block.mutation?.proccode ?? words.toLowerCase()), ...parts.values()].join(" ");
  }

  argument(block, place) {
    if (!block) return "()";
    const value = literalOf(block);
    if (value === undefined) return `(${this.phrase(block, place)})`;
    return /^-?[\d.]+$/.test(value) ? value : quoted(value);
  }
}

/** What was typed or chosen in a slot, unless a block fills it. */
function literalOf(block) {
  const [field] = block?.shadow ? Object.values(block.fields) : [];
  return field && String(field.value);
}

const oneLine = (text) => String(text).replace(/\s+/g, " ");
const quoted = (text) => `"${oneLine(text)}"`;

module.exports = { Listing, literalOf };
