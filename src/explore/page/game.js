// A game as a list of moves. The same moves always give the same session, so the list is all that
// an address has to keep, and Redo only has to make a move again.
//
// Work that may take long is a generator. It yields after each turn of the solver, and the game is
// then whole, so the caller may draw it, or stop for good.

import { keptScores, scoreOf, shownScores } from "./scores.js";
import { Session } from "./session.js";
/** @import { Formula } from "./data.js" */
/** @import { Score } from "./scores.js" */

/**
 * @typedef {object} Move
 * @property {Kind} kind
 * @property {number} value A literal to decide, the turns of a run, a formula's index, 1 for learning that is switched on, or 0.
 * @property {boolean} isStepwise Whether it leaves the propagation after it waiting.
 * @property {number} [concluded] The literal that a decision or a step has assigned, if it has.
 * @property {Setup} [setup] What it has led to, if it begins another row of the scores.
 */
/** @typedef {"decide" | "step" | "propagate" | "back" | "run" | "restart" | "encoding" | "learning"} Kind */
/** All that a game from the start needs of earlier games. @typedef {{encoding: number, learns: boolean, scores: Score[]}} Setup */
/** @typedef {{setup: Setup, moves: Move[], undone: Move[]}} SavedGame */
/** It yields the conflicts so far. @template [T=void] @typedef {Generator<number, T>} Work */

/** After each of these, no earlier move matters. */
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
    /** Those that are in force. @type {Move[]} */
    this.moves = [];
    /** Those that Redo would make, the next one first. @type {Move[]} */
    this.undone = [];
    /** It grows whenever the session changes. */
    this.changes = 0;
  }

  get setup() {
    return this.moves.findLast(({ setup }) => setup)?.setup ?? this.firstSetup;
  }

  get scores() {
    return shownScores(this.setup.scores, scoreOf(this.session, this.setup.encoding));
  }

  /** From the latest fresh start on. @returns {SavedGame} */
  get saved() {
    const start = this.moves.findLastIndex(({ kind }) => FRESH_STARTS.includes(kind));
    const setup = this.moves[start]?.setup ?? this.firstSetup;
    return { setup, moves: this.moves.slice(start + 1), undone: this.undone };
  }

  /** A new move, which must be possible. A run gets its turns from `run`. @param {Move} move */
  play(move) {
    this.undone = [];
    this.make(move);
  }

  /** Gives the run that is the latest move its turns, until the game ends. @returns {Work} */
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
   * Makes the next undone moves again. The turns of a run that are still to come stay undone, so
   * to stop loses nothing.
   * @param {number} count @returns {Work}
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
   * Becomes a saved game that has this one's setup. It replays only the moves that differ.
   * @param {SavedGame} saved @returns {Work}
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

  /** A session of its own, as this one stood at one of its conflicts. @param {number} number From 1. @returns {Work<Session>} */
  *atConflict(number) {
    const { setup, moves } = this.saved;
    const past = new Game(this.formulaAt, this.session.positions, setup);
    // A switch of encoding counts the conflicts from 1 again.
    const lastSwitch = moves.findLastIndex(({ kind }) => kind === "encoding");
    for (const conflicts of past.load({ setup, moves, undone: [] })) {
      const isThere = past.session.solver.conflict !== null && conflicts === number;
      if (isThere && past.moves.length > lastSwitch) break;
      yield conflicts;
    }
    return past.session;
  }

  /** One more turn of the run that is the latest move. False once the game has ended. */
  turn() {
    if (!this.session.advance()) return false;
    this.moves[this.moves.length - 1].value += 1;
    this.changes += 1;
    return true;
  }

  /** @param {Move} move */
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
