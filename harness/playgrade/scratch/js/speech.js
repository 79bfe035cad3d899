// What a person would have read in the sprites' bubbles during one turn.
"use strict";

const READING = 200; // milliseconds: a bubble that is replaced sooner is only a flash
const MAX_A_TURN = 200;

class Speech {
  bubbles = [];

  /** A loop that keeps a bubble up says it once. */
  say(target, text, line, now) {
    this.replace(target, now, text);
    const isRepeated = this.bubbles.some((each) => each.line === line && each.text === text);
    if (text.trim() && !isRepeated && this.bubbles.length < MAX_A_TURN) this.bubbles.push({ target, text, line, now });
  }

  /** Something else takes this sprite's bubble. */
  replace(target, now, text) {
    const isFlash = (each) => each.target === target && each.text !== text && now - each.now < READING;
    this.bubbles = this.bubbles.filter((each) => !isFlash(each));
  }

  /** What the grader itself did. */
  narrate(text) {
    this.bubbles.push({ text: `[${text}]` });
  }

  endTurn() {
    return this.bubbles.splice(0).map(({ text }) => `${text}\n`).join("");
  }
}

module.exports = { Speech };
