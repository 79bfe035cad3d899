// A clock and a random generator of a run's own, so that waiting is free and every run can be repeated.
"use strict";

const START = Date.UTC(2024, 0, 15, 12);
const RealDate = Date;
let current;

/** Numbers from 0 up to 1: a counter, scrambled. */
function seededRandom(seed) {
  let counter = Math.imul(seed + 1, 0x2c1b3c6d);
  return () => {
    let bits = (counter = (counter + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

class World {
  now = START;
  random = seededRandom(-1);
  timers = [];

  /** From now on, the engine sees this world. */
  enter() {
    current = this;
    Math.random = () => current.random();
    globalThis.Date = WorldDate;
    globalThis.setTimeout = (action, delay) => current.timers.push({ action, due: current.now + (delay || 0) });
  }

  advance(milliseconds) {
    this.now += milliseconds;
    const due = this.timers.filter((timer) => timer.due <= this.now);
    this.timers = this.timers.filter((timer) => timer.due > this.now);
    for (const timer of due) timer.action();
  }
}

class WorldDate extends RealDate {
  constructor(...parts) {
    super(...(parts.length ? parts : [current.now]));
  }

  static now() {
    return current.now;
  }
}

module.exports = { World, seededRandom };
