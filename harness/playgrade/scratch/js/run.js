// One run of a project, reported in the messages of the Python probe.
"use strict";

const { Draws } = require("./draws");
const { Cast } = require("./engine");
const { newRuntime } = require("./project");
const { Speech } = require("./speech");
const { World, seededRandom } = require("./world");

// All times are milliseconds on the run's own clock.
const FRAME = 1000 / 30;
const BLOCK = 0.01; // so that a script which never yields still runs out of its frame
const TYPING = 1000;
// How long a turn goes on after the last block that was new in it, and how long at most.
const WHILE_ASKING = { quiet: 1000, longest: 20_000 };
const OTHERWISE = { quiet: 30_000, longest: 600_000 };
const MAX_BLOCKS_A_TURN = 300_000;
const MAX_STARTERS = 12;
const MAX_TEXT_LENGTH = 2000;
const KEY_NAMES = { space: " ", any: " ", enter: "Enter" };

class Run {
  world = new World();
  questions = [];
  visited = new Map(); // the kinds of block that each line has run in this turn
  speech = new Speech();

  /** `channel` has `print(text)`, `send(event, fields)` and `consult(draw)`. */
  constructor(opened, job, channel) {
    Object.assign(this, opened, { job, channel, draws: new Draws(job, channel.consult) });
  }

  async start() {
    this.world.enter();
    this.runtime = await newRuntime(this.project);
    this.world.random = seededRandom(~this.job.seed - 1);
    this.instrument();
    this.channel.send("started");
    this.runtime.greenFlag();
    await this.settle();
    for (const starter of this.facts.asks.length ? this.starters.slice(0, MAX_STARTERS) : []) {
      if (this.question) break;
      await this.nudge(starter);
    }
    this.report();
  }

  async answer(text) {
    this.world.enter();
    this.world.advance(TYPING);
    this.lastAnswer = text;
    this.questions.shift().resume();
    await this.settle();
    this.report();
  }

  /** The question on show. One whose script has been stopped or restarted is no longer asked. */
  get question() {
    const isLive = ({ thread }) => !thread.isKilled && this.runtime.threads.includes(thread);
    this.questions = this.questions.filter(isLive);
    return this.questions[0];
  }

  instrument() {
    const { runtime } = this;
    const blocks = runtime._primitives;
    // Each script gets one go in a frame, however fast this machine is.
    let passes = 0;
    runtime.sequencer.timer = { start: () => (passes = 0), timeElapsed: () => (passes++ ? Infinity : 0) };
    runtime.currentStepTime = FRAME;
    runtime._pushMonitors = runtime._updateGlows = () => {};
    blocks.operator_random = (args, util) => this.draws.pick(args, this.frameOf(util));
    blocks.sensing_askandwait = (args, util) => this.ask(args, util);
    blocks.sensing_answer = () => this.lastAnswer ?? "";
    for (const opcode of this.opcodes) {
      const block = blocks[opcode];
      if (!block) continue;
      blocks[opcode] = (args, util) => {
        this.notice(opcode, args, util);
        return block(args, util);
      };
    }
  }

  ask({ QUESTION }, util) {
    if (util.target.visible) this.speech.replace(util.target, this.world.now);
    const question = { text: `${shown(QUESTION)} `, frame: this.frameOf(util), thread: util.thread };
    return new Promise((resume) => this.questions.push({ ...question, resume }));
  }

  frameOf({ thread, target }) {
    return [this.job.file, this.listing.lineOf.get(thread.peekStack()) ?? 0, shown(target.getName())];
  }

  notice(opcode, args, util) {
    const line = this.listing.lineOf.get(util.thread.peekStack()) ?? 0;
    this.blocksLeft--;
    this.world.now += BLOCK;
    if (!this.visited.get(line)?.has(opcode)) {
      this.visited.set(line, (this.visited.get(line) ?? new Set()).add(opcode));
      this.busyUntil = Math.max(this.busyUntil, this.world.now + 1000 * Cast.toNumber(args.SECS ?? args.DURATION ?? 0));
    }
    if (/^looks_(say|think)/.test(opcode)) this.speech.say(util.target, shown(args.MESSAGE), line, this.world.now);
  }

  /** Run until nothing new happens. Other scripts go on while one asks, and may be the ones that reply. */
  async settle() {
    const { runtime, world } = this;
    let asking = this.question;
    let began = (this.busyUntil = world.now);
    this.blocksLeft = MAX_BLOCKS_A_TURN;
    while (this.blocksLeft > 0) {
      await null; // lets a script that waited for an answer or a timer go on
      runtime._step();
      world.advance(FRAME);
      if (this.question && !asking) began = world.now;
      asking = this.question;
      const { quiet, longest } = asking ? WHILE_ASKING : OTHERWISE;
      const isStill = runtime.threads.length <= this.questions.length;
      if (isStill || world.now > Math.min(this.busyUntil + quiet, began + longest)) return;
    }
  }

  async nudge({ description, key, mouse, at, hat, script }) {
    const { runtime } = this;
    const hold = (isDown) => {
      if (key) runtime.ioDevices.keyboard.postData({ key: keyName(key), isDown });
      if (mouse) runtime.ioDevices.mouse._isDown = isDown;
    };
    this.speech.narrate(description);
    if (hat) runtime.startHats(hat, null, runtime.targets[at]);
    if (script) runtime._pushThread(script, runtime.targets[at]);
    hold(true);
    runtime._step();
    hold(false);
    await this.settle();
  }

  report() {
    const { file, observe } = this.job;
    const seen = { draws: this.draws.endTurn() };
    if (observe.includes("lines")) seen.lines = [...this.visited.keys()].map((line) => [file, line]);
    if (observe.includes("variables")) seen.globals = variablesOf(this.runtime);
    this.visited.clear();
    this.channel.print(this.speech.endTurn());
    if (!this.question) return this.channel.send("end", { how: "exited", ...seen });
    this.channel.print(this.question.text);
    this.channel.send("wait", { prompt: this.question.text, stack: [this.question.frame], ...seen });
  }
}

const shown = (value) => String(value ?? "").slice(0, MAX_TEXT_LENGTH);

function keyName(key) {
  return KEY_NAMES[key] ?? key.replace(/^(\w)(\w+) arrow$/, (_, first, rest) => `Arrow${first.toUpperCase()}${rest}`);
}

function variablesOf(runtime) {
  const described = (value) => {
    if (Array.isArray(value)) return ["list", value.slice(0, 1000).map(described)];
    return /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : shown(value);
  };
  const entries = runtime.targets.flatMap((target) =>
    Object.values(target.variables)
      .filter(({ type }) => type !== "broadcast_msg")
      .map(({ name, value }) => [target.isStage ? name : `${target.getName()}.${name}`, described(value)]),
  );
  return Object.fromEntries(entries);
}

module.exports = { Run };
