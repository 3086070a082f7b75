// Runs long work in short slices of time. Between two slices, the browser can draw the page and
// handle a click on "Stop".

/** @import { Work } from "./game.js" */

/** The length of a slice, in milliseconds. */
const SLICE = 100;

export class Task {
  /**
   * @param {() => void} onEnd This is called when work of more than one slice finishes or is
   *   stopped.
   */
  constructor(onEnd) {
    this.onEnd = onEnd;
    this.slices = 0;
    /**
     * The name of the work in progress and its number of conflicts, or null if there is no work.
     * @type {{doing: string, conflicts: number} | null}
     */
    this.progress = null;
    this.timer = 0;
  }

  /**
   * Starts new work, and stops any earlier work. The first slice runs at once, so short work has
   * already finished when this method returns.
   * @template T @param {string} doing @param {Work<T>} work
   * @param {(result: T) => void} finish This is called with the result, unless the work is stopped.
   * @param {() => void} show This is called after each slice except the first.
   */
  start(doing, work, finish, show) {
    this.stop();
    const slice = () => {
      const end = performance.now() + SLICE;
      let turn = work.next();
      while (!turn.done && performance.now() < end) turn = work.next();
      this.slices += 1;
      if (turn.done) {
        this.stop();
        return finish(turn.value);
      }
      this.progress = { doing, conflicts: turn.value };
      this.timer = window.setTimeout(() => (slice(), show()), 0);
    };
    slice();
  }

  stop() {
    window.clearTimeout(this.timer);
    if (this.progress) this.onEnd();
    this.progress = null;
  }
}
