// Long work, done in slices, so that the page can be drawn and the work stopped.

/** @import { Work } from "./game.js" */

/** In milliseconds. */
const SLICE = 100;

export class Task {
  /** @param {() => void} ended Is called when long work ends in any way. */
  constructor(ended) {
    this.ended = ended;
    this.slices = 0;
    /** While work goes on: what it is, and how far it has come. @type {{doing: string, conflicts: number} | null} */
    this.progress = null;
    this.timer = 0;
  }

  /**
   * Stops any earlier work. The first slice is done at once, so short work has ended on return.
   * @template T @param {string} doing @param {Work<T>} work
   * @param {(result: T) => void} finish Is not called if the work is stopped.
   * @param {() => void} show Is called after each later slice.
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
    if (this.progress) this.ended();
    this.progress = null;
  }
}
