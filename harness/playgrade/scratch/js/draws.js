// The "pick random" block, as draws that the grader sees and may rig.
"use strict";

const { Cast } = require("./engine");
const { seededRandom } = require("./world");

// An animation may draw on every frame. Beyond this, a line's draws in one turn are seeded and go unreported.
const MAX_DRAWS_PER_LINE = 8;

class Draws {
  count = 0;
  unreported = [];
  thisTurn = new Map();

  constructor(job, consult) {
    this.job = job;
    this.consult = consult;
    this.random = seededRandom(job.seed);
  }

  pick({ FROM, TO }, frame) {
    const [low, high] = [FROM, TO].map(Cast.toNumber).sort((one, other) => one - other);
    if (low === high || !Number.isFinite(high - low)) return low;
    const share = this.random();
    const size = high - low + 1;
    if (Cast.isInt(FROM) && Cast.isInt(TO) && [low, high, size].every(Number.isSafeInteger)) {
      return low + this.decide({ kind: "pick", start: low, size, outcome: Math.floor(share * size) }, frame);
    }
    return this.decide({ kind: "real", low, high, outcome: low + share * (high - low) }, frame);
  }

  decide(outline, frame) {
    const [, line] = frame;
    this.thisTurn.set(line, (this.thisTurn.get(line) ?? 0) + 1);
    // JSON would turn a whole real number into an integer, which the grader takes for a forgery.
    const isReportable = outline.kind === "pick" || !Number.isInteger(outline.outcome);
    if (this.thisTurn.get(line) > MAX_DRAWS_PER_LINE || !isReportable) return outline.outcome;
    const draw = { ...outline, index: this.count++, function: "pick random", stack: [frame] };
    draw.outcome = this.job.rigged[draw.index] ?? draw.outcome;
    if (this.job.consult) return this.consult(draw) ?? draw.outcome;
    this.unreported.push(draw);
    return draw.outcome;
  }

  endTurn() {
    this.thisTurn.clear();
    return this.unreported.splice(0);
  }
}

module.exports = { Draws };
