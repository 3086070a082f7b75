// Keeps a game as a list of moves. A game is one attempt by the player to solve the formula. The
// same moves always lead to the same state of the solver. So the URL needs to store only the list,
// and Redo simply makes a move again.
//
// Work that may take a long time is written as a generator, which yields after each move or turn.
// In one *turn*, the solver propagates, or handles a conflict, or makes a decision. The game is in
// a valid state at every yield, so the caller may then draw the game, or abandon the work.

import { keptScores, scoreOf, shownScores } from "./scores.js";
import { Session } from "./session.js";
/** @import { Formula } from "./data.js" */
/** @import { Score } from "./scores.js" */

/**
 * @typedef {object} Move
 * @property {Kind} kind
 * @property {number} value The literal for "decide", the number of turns for "run", the formula's
 *   index for "encoding", and 1 (on) or 0 (off) for "learning". It is 0 for the other kinds.
 * @property {boolean} isStepwise Whether the propagation after the move is left for the player to
 *   do.
 * @property {number} [concluded] The literal that a "decide" or "step" move assigned, if there is
 *   one.
 * @property {Setup} [setup] The setup after the move. Only the moves "restart", "encoding" and
 *   "learning" have a setup. Each of these moves begins a new row in the table of scores.
 */
/** @typedef {"decide" | "step" | "propagate" | "back" | "run" | "restart" | "encoding" | "learning"} Kind */
/**
 * The state that a new game inherits: the encoding's index, whether learning is on, and the scores
 * of the earlier games.
 * @typedef {{encoding: number, learns: boolean, scores: Score[]}} Setup
 */
/** @typedef {{setup: Setup, moves: Move[], undone: Move[]}} SavedGame */
/**
 * A generator that does work which may take a long time. Each value that it yields is the number of
 * conflicts so far.
 * @template [T=void]
 * @typedef {Generator<number, T>} Work
 */

/** These kinds of move start the game again, so the URL need not store any earlier move. */
const FRESH_STARTS = ["restart", "learning"];

export class Game {
  /**
   * @param {(index: number) => Formula} formulaAt
   * @param {number} positions @param {Setup} setup
   */
  constructor(formulaAt, positions, setup) {
    this.formulaAt = formulaAt;
    this.firstSetup = setup;
    this.session = new Session(formulaAt(setup.encoding), positions);
    this.session.learns = setup.learns;
    /** The moves that have been made and not undone. @type {Move[]} */
    this.moves = [];
    /** The moves that Redo can make again. The next move comes first. @type {Move[]} */
    this.undone = [];
    /** This number grows whenever the session changes, which tells a panel to draw itself again. */
    this.changes = 0;
  }

  get setup() {
    return this.moves.findLast(({ setup }) => setup)?.setup ?? this.firstSetup;
  }

  get scores() {
    return shownScores(this.setup.scores, scoreOf(this.session, this.setup.encoding));
  }

  /**
   * The part of the game that the URL stores: everything since the game last started again.
   * @returns {SavedGame}
   */
  get saved() {
    const start = this.moves.findLastIndex(({ kind }) => FRESH_STARTS.includes(kind));
    const setup = this.moves[start]?.setup ?? this.firstSetup;
    return { setup, moves: this.moves.slice(start + 1), undone: this.undone };
  }

  /**
   * Makes a new move, which the caller must have checked to be possible. A "run" move starts with
   * no turns, and the method `run` then adds them.
   * @param {Move} move
   */
  play(move) {
    this.undone = [];
    this.make(move);
  }

  /**
   * Runs the solver until the game ends. The latest move must be a "run", which records the turns.
   * @returns {Work}
   */
  *run() {
    while (this.turn()) yield this.session.conflicts;
  }

  undo() {
    const move = this.moves.pop();
    if (!move) return;
    this.session.undo();
    this.changes += 1;
    this.undone.unshift(move);
  }

  /**
   * Makes the next `count` undone moves again. During a "run" move, its remaining turns stay in
   * `undone`, so nothing is lost if the caller stops early.
   * @param {number} count
   * @returns {Work}
   */
  *redo(count) {
    for (const move of this.undone.slice(0, count)) {
      const rest = { ...move };
      this.undone[0] = rest;
      this.make(move.kind === "run" ? { ...move, value: 0 } : move);
      while (move.kind === "run" && rest.value > 0 && this.turn()) {
        rest.value -= 1;
        if (rest.value > 0) yield this.session.conflicts;
      }
      this.undone.shift();
      yield this.session.conflicts;
    }
  }

  /**
   * Loads a saved game in place of this game. The two games must have the same setup. Only the
   * moves after the common prefix of the two games are undone and replayed.
   * @param {SavedGame} saved
   * @returns {Work}
   */
  *load({ moves, undone }) {
    const own = this.saved.moves;
    /** @param {Move} move @param {number} index */
    const differs = ({ kind, value, isStepwise }, index) =>
      kind !== moves[index]?.kind ||
      value !== moves[index].value ||
      isStepwise !== moves[index].isStepwise;
    const firstToDiffer = own.findIndex(differs);
    const shared = firstToDiffer < 0 ? own.length : firstToDiffer;
    own.slice(shared).forEach(() => this.undo());
    this.undone = [...moves.slice(shared), ...undone];
    yield* this.redo(moves.length - shared);
  }

  /**
   * Replays this game in a separate session up to the conflict with this number, and returns that
   * session. Conflicts are numbered from 1.
   * @param {number} number
   * @returns {Work<Session>}
   */
  *atConflict(number) {
    const { setup, moves } = this.saved;
    const past = new Game(this.formulaAt, this.session.positions, setup);
    // Conflicts are numbered from 1 again after a switch of encoding, so the wanted conflict comes
    // after the last switch.
    const lastSwitch = moves.findLastIndex(({ kind }) => kind === "encoding");
    for (const conflicts of past.load({ setup, moves, undone: [] })) {
      const isThere = past.session.solver.conflict !== null && conflicts === number;
      if (isThere && past.moves.length > lastSwitch) break;
      yield conflicts;
    }
    return past.session;
  }

  /**
   * Adds one turn of the solver to the latest move, which must be a "run". Returns false if the
   * game has already ended.
   */
  turn() {
    if (!this.session.advance()) return false;
    this.moves[this.moves.length - 1].value += 1;
    this.changes += 1;
    return true;
  }

  /** Applies a move to the session and records it. The undone moves are kept. @param {Move} move */
  make({ kind, value, isStepwise }) {
    const { session } = this;
    const { encoding, scores } = this.setup;
    const beginsARow = FRESH_STARTS.includes(kind) || kind === "encoding";
    const kept = beginsARow ? keptScores(scores, scoreOf(session, encoding)) : null;

    session.remember();
    session.isStepwise = isStepwise;
    let concluded;
    if (kind === "decide") concluded = session.decide(value) ? value : undefined;
    else if (kind === "step") concluded = session.solver.step();
    else if (kind === "propagate") session.solver.propagate();
    else if (kind === "back") session.leaveConflict();
    else if (kind === "restart") session.restart();
    else if (kind === "encoding") session.switchTo(this.formulaAt(value));
    else if (kind === "learning") session.setLearning(value === 1);

    const now = { encoding: kind === "encoding" ? value : encoding, learns: session.learns };
    const setup = kept ? { ...now, scores: kept } : undefined;
    this.moves.push({ kind, value, isStepwise, concluded, setup });
    this.changes += 1;
  }
}
