// One game on the server. Its requests go one at a time, and apart from the marks', which never wait for a program.

import { get, post, Unreachable, withMode } from "./api.js";
import { state } from "./state.js";

export const END_OF_INPUT = "\x04";
const MAX_LINES_AT_ONCE = 15;
const POLL_MILLISECONDS = 200;

const blanked = (screen) => ({ ...screen, title: "", rows: [["", null]] });

export class Game {
  screen = null; // { title, rows, leftOut, typed, ending }
  lines = []; // typed, and not yet answered
  starts = [];
  start = null;
  problem = "";
  isCutOff = false;
  isBusy = true;
  blind = state.blind;
  #route = `games/${crypto.randomUUID()}`;
  #isStarted = false;
  #isOver = false;
  #isStale = false;
  #kept = null; // how many lines to keep, where some are taken back
  #request = null;

  /** It starts after `earlier` has ended, so that it can have that game's worker. */
  constructor(asked, onChange, earlier) {
    Object.assign(this, { asked, onChange });
    Promise.resolve(earlier).then(() => this.#work());
  }

  type(...lines) {
    if (this.screen?.ending && this.#kept === null) return;
    this.lines.push(...lines);
    this.retry();
  }

  takeBack() {
    if (this.isBusy || !this.screen?.typed) return;
    this.lines = [];
    this.#kept = this.screen.typed - 1;
    this.retry();
  }

  /** Names have been hidden or shown. */
  reload() {
    Object.assign(this, { blind: state.blind, screen: this.screen && blanked(this.screen) });
    this.#isStale = true;
    this.retry();
  }

  retry() {
    if (this.isBusy) this.onChange();
    else this.#work();
  }

  /** The server would also end it by itself, once it had been idle for long. */
  async end() {
    this.#isOver = true;
    await this.#request?.catch(() => {});
    await post(`${this.#route}/end`, {}).catch(() => {});
  }

  async #work() {
    Object.assign(this, { isBusy: true, isCutOff: false, problem: "" });
    try {
      while (!this.#isOver && (!this.#isStarted || this.#isStale || this.#kept !== null || this.lines.length)) {
        this.onChange();
        await this.#step();
      }
    } catch (error) {
      Object.assign(this, { problem: error.message, isCutOff: error instanceof Unreachable });
      if (!this.isCutOff) this.lines = [];
    }
    this.isBusy = false;
    if (!this.#isOver) this.onChange();
  }

  async #step() {
    const blind = state.blind;
    const lines = this.#isStarted ? this.lines.slice(0, MAX_LINES_AT_ONCE) : [];
    const [route, body] = this.#isStarted
      ? ["type", { after: this.#kept ?? this.screen.typed, lines }]
      : ["start", this.asked];
    let { screen, ...choices } = await (this.#request = post(withMode(`${this.#route}/${route}`), body));
    Object.assign(this, choices);
    while (!screen && !this.#isOver) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      if (!this.#isOver) ({ screen } = await get(this.#route));
    }
    if (this.#isOver) return;
    [this.#isStarted, this.#kept, this.#isStale] = [true, null, blind !== state.blind];
    this.screen = this.#isStale ? blanked(screen) : screen;
    this.lines = screen.ending ? [] : this.lines.slice(lines.length);
  }
}
