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
   * @param {(index: number) => Formula | null} formulaAt Null for one that the page does not have.
   * @param {number} places @param {Setup} setup Its formula must exist.
   */
  constructor(formulaAt, places, setup) {
    this.formulaAt = formulaAt;
    this.firstSetup = setup;
    this.session = new Session(/** @type {Formula} */ (formulaAt(setup.encoding)), places);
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

  /** @param {Move} move */
  allows({ kind, value }) {
    const { phase, formula } = this.session;
    switch (kind) {
      case "decide":
        return value !== 0 && Math.abs(value) <= formula.variables.length && this.session.isOn;
      case "step":
      case "propagate":
        return phase === "propagating";
      case "back":
        return phase === "conflict";
      case "run":
        return value >= 0 && this.session.isOn;
      case "encoding":
        return this.formulaAt(value) !== null;
      default:
        return true;
    }
  }

  /** A new move, which the game must allow. A run gets its turns from `run`. @param {Move} move */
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
   * to stop loses nothing. False if a move is not allowed; it and the later ones are then dropped.
   * @param {number} count @returns {Work<boolean>}
   */
  *redo(count) {
    for (const move of this.undone.slice(0, count)) {
      if (!this.allows(move)) {
        this.undone = [];
        return false;
      }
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
    return true;
  }

  /**
   * Becomes a saved game that has this one's setup. It replays only the moves that differ.
   * @param {SavedGame} saved @returns {Work<boolean>}
   */
  *become({ moves, undone }) {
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
    return yield* this.redo(moves.length - shared);
  }

  /** A session of its own, as this one stood at one of its conflicts. @param {number} number From 1. @returns {Work<Session>} */
  *atConflict(number) {
    const { setup, moves } = this.saved;
    const past = new Game(this.formulaAt, this.session.places, setup);
    // A switch of encoding counts the conflicts from 1 again.
    const lastSwitch = moves.findLastIndex(({ kind }) => kind === "encoding");
    for (const conflicts of past.become({ setup, moves, undone: [] })) {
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
    if (kind === "decide") session.decide(value);
    else if (kind === "step") session.solver.step();
    else if (kind === "propagate") session.solver.propagate();
    else if (kind === "back") session.goBack();
    else if (kind === "restart") session.restart();
    else if (kind === "encoding") session.switchTo(/** @type {Formula} */ (this.formulaAt(value)));
    else if (kind === "learning") session.setLearning(value === 1);

    const now = { encoding: kind === "encoding" ? value : encoding, learns: session.learns };
    this.moves.push({
      kind,
      value,
      isStepwise,
      setup: kept ? { ...now, scores: kept } : undefined,
    });
    this.changes += 1;
  }
}
