// A SAT solver that the player controls. The unit propagation is in `solver.js`. This file adds
// decisions, learning or backtracking, undo, and switching between encodings.
//
// `advance` is one turn of the solver's loop: it propagates if that is possible. Otherwise, if
// there is a conflict, it *leaves* the conflict by taking back some decisions. Otherwise it makes a
// decision. If `learn` leaves the conflicts, the loop is conflict-driven clause learning (CDCL). If
// `backtrack` leaves them, the loop is the older method DPLL, which learns no clauses.
//
// The loop ends in both cases. The *trail* is the list of the literals that have been made true. A
// *decision level* is the part of the trail from one decision up to the next. Learning adds a
// literal to one level, and removes the higher levels. Backtracking replaces the decision of one
// level with its opposite, and never reverses that replacement. Neither changes any lower level. So
// the solver never returns to an earlier trail, and there are only finitely many trails.

import { analyse } from "./learning.js";
import { Solver } from "./solver.js";
/** @import { Formula } from "./data.js" */
/** @import { Conclusion, Snapshot } from "./solver.js" */

/**
 * The result of repeating some decisions, in order, in one encoding. A decision is skipped if it
 * was already true (`implied`), if it was already false (`ruledOut`), or if a conflict came before
 * it (`unreached`).
 * @typedef {{solver: Solver, implied: number[], ruledOut: number[], unreached: number[]}} Carried
 */

/**
 * What a switch of encoding changed.
 * @typedef {object} Switch
 * @property {Carried} before The result of the decisions in the old encoding.
 * @property {Carried} after The result of the same decisions in the new encoding.
 * @property {boolean} dropsAuxiliaries Whether a decision on an auxiliary variable was dropped.
 * @property {number[]} gained The position literals that only the new encoding assigns.
 * @property {number[]} lost The position literals that only the old encoding assigns. `gained` and
 *   `lost` are both empty if either encoding reached a conflict, or if the two encodings ruled out
 *   different decisions.
 */

export class Session {
  /** @param {Formula} formula @param {number} positions The number of position variables. */
  constructor(formula, positions) {
    this.positions = positions;
    this.formula = formula;
    this.solver = solverFor(formula);
    /** Whether the propagation after a move is left for the player to do, one step at a time. */
    this.isStepwise = false;
    /** Whether the solver learns a clause from each conflict. If this is false, it backtracks. */
    this.learns = true;
    /**
     * The numbers of decisions made and of conflicts handled. Both start at 0 in a new game. When
     * backtracking tries the opposite of a decision, `decided` does not grow. A switch of encoding
     * sets `conflictsHandled` to 0, and `decided` to the number of decisions that were made again
     * in the new encoding.
     */
    this.decided = 0;
    this.conflictsHandled = 0;
    /** Whether this game began with decisions that were made in another encoding. */
    this.hasCarriedDecisions = false;
    /**
     * The decisions at the latest switch of encoding, including any that this encoding skipped.
     * They are kept until the next decision or handled conflict, so that switching back restores
     * them.
     * @type {Conclusion[] | null}
     */
    this.carried = null;
    /** @type {Switch | null} */
    this.lastSwitch = null;
    /**
     * The *activity* of each variable: a score that is higher if the variable took part in recent
     * conflicts. For its next decision, the solver prefers a position with a high activity.
     * @type {Map<number, number>}
     */
    this.activity = new Map();
    /**
     * The states that `undo` can restore. Each has the fields above, and a snapshot of the solver.
     * @type {{fields: object, snapshot: Snapshot}[]}
     */
    this.history = [];
    this.restart();
  }

  /**
   * The state of the game. In the phase "open", a decision is needed. In the phase "plan", the
   * solver has found a model.
   * @returns {"propagating" | "conflict" | "refuted" | "plan" | "open"}
   */
  get phase() {
    const { solver } = this;
    if (solver.conflict !== null) return this.canLeaveConflict ? "conflict" : "refuted";
    if (solver.canStep()) return "propagating";
    return this.choice() === null ? "plan" : "open";
  }

  /** The word for a solution: "model" if the formula may be wrong, and otherwise "plan". */
  get result() {
    return this.formula.caveat ? "model" : "plan";
  }

  /**
   * Returns the day of the earliest clause that has this literal's variable. The page marks an
   * auxiliary variable by drawing a frame around the map of that day.
   * @param {number} literal
   */
  firstDayOf(literal) {
    const indices = [literal, -literal].flatMap((it) => this.solver.clausesWith(it));
    return Math.min(...indices.flatMap((index) => this.formula.clauses[index]?.[1] ?? []));
  }

  /** The literals of the current decisions, earliest first. */
  get decisions() {
    return this.solver.trail.filter(({ reason }) => reason === null).map(({ literal }) => literal);
  }

  /** Whether the game has neither a model nor a refutation yet. */
  get isInProgress() {
    return !["plan", "refuted"].includes(this.phase);
  }

  /** The latest decision whose opposite has not been tried in this encoding. */
  get lastFirstTry() {
    return this.solver.trail.findLast((it) => it.reason === null && it.origin !== "secondTry");
  }

  get canLeaveConflict() {
    return this.learns ? this.solver.level > 0 : this.lastFirstTry !== undefined;
  }

  /** The number of conflicts so far, including the current conflict. */
  get conflicts() {
    return this.conflictsHandled + (this.solver.conflict === null ? 0 : 1);
  }

  /** Saves the current state, so that the next `undo` restores it. */
  remember() {
    const fields = { ...this, activity: new Map(this.activity) };
    this.history.push({ fields, snapshot: this.solver.save() });
  }

  undo() {
    const before = this.history.pop();
    if (!before) return;
    Object.assign(this, before.fields);
    this.solver.restore(before.snapshot);
  }

  /**
   * Turns learning on or off, and starts the game again, so that no score mixes the two methods.
   * @param {boolean} learns
   */
  setLearning(learns) {
    this.learns = learns;
    this.restart();
  }

  /** Starts the game again. The first state does not depend on `isStepwise` or `learns`. */
  restart() {
    this.carried = null;
    this.hasCarriedDecisions = false;
    this.activity = new Map();
    this.decided = 0;
    this.conflictsHandled = 0;
    const solver = solverFor(this.formula);
    this.solver = solver;
    // The formula's clauses with one literal are always applied at once, because stepping through
    // them would teach nothing.
    const aFactIsNext = () =>
      solver.state(solver.next) === "unit" && solver.clauses[solver.next].length === 1;
    while (solver.canStep() && aFactIsNext()) solver.step();
    const unpropagated = solver.save();
    solver.propagate();
    // If propagation alone ends the game, undo the propagation, so that the player can watch its
    // steps.
    if (this.phase !== "open") solver.restore(unpropagated);
  }

  /**
   * Completes any unfinished propagation, and then makes a literal true by a decision. Returns
   * false, with no decision made, if that propagation reached a conflict or assigned the literal's
   * variable.
   * @param {number} literal
   */
  decide(literal) {
    this.solver.propagate();
    if (this.solver.conflict !== null || this.solver.value(literal) !== undefined) return false;
    this.carried = null;
    this.decided += 1;
    this.solver.decide(literal);
    this.propagateUnlessStepping();
    return true;
  }

  leaveConflict() {
    if (this.learns) this.learn();
    else this.backtrack();
  }

  /**
   * Backtracks as DPLL does: tries the opposite of the latest decision whose opposite has not been
   * tried. Every later decision has failed with both values, so no model is missed.
   */
  backtrack() {
    const decision = this.lastFirstTry;
    if (this.solver.conflict === null || !decision) return;
    this.carried = null;
    this.conflictsHandled += 1;
    this.solver.jumpBack(decision.level - 1);
    this.solver.decide(-decision.literal, "secondTry");
    this.propagateUnlessStepping();
  }

  /**
   * Learns a clause from the conflict, and jumps back to the earliest level at which that clause is
   * unit.
   */
  learn() {
    const { solver } = this;
    if (solver.conflict === null) return;
    const { clause, level, replaced } = analyse(solver, solver.conflict);
    for (const literal of clause) this.raiseActivity(literal);
    for (const { literal } of replaced) this.raiseActivity(literal);
    this.carried = null;
    this.conflictsHandled += 1;
    solver.jumpBack(level);
    solver.add(clause);
    this.propagateUnlessStepping();
  }

  /**
   * Raises the activity of a literal's variable to the mean of its old activity and the current
   * number of clauses. That number grows with each conflict, so recent conflicts have more weight
   * than old conflicts.
   * @param {number} literal
   */
  raiseActivity(literal) {
    const variable = Math.abs(literal);
    const before = this.activity.get(variable) ?? 0;
    const now = this.solver.clauses.length;
    this.activity.set(variable, (before + now) / 2);
  }

  /**
   * Takes one turn of the solver's loop. Returns false if there is already a model or a refutation.
   */
  advance() {
    const { solver } = this;
    if (solver.canStep()) {
      solver.propagate();
      return true;
    }
    if (solver.conflict === null) {
      const literal = this.choice();
      return literal !== null && this.decide(literal);
    }
    if (!this.canLeaveConflict) return false;
    this.leaveConflict();
    return true;
  }

  /**
   * Returns the literal to decide next. Returns null if no decision is needed, because setting all
   * unassigned auxiliary variables to false gives a model.
   */
  choice() {
    return this.mostActivePosition() ?? this.neededAuxiliary();
  }

  /**
   * Returns the unassigned position variable with the highest activity, or null if all positions
   * are assigned. A tie goes to the lowest variable.
   */
  mostActivePosition() {
    let best = null;
    let highest = -1;
    for (let variable = 1; variable <= this.positions; variable += 1) {
      if (this.solver.conclusionOn(variable)) continue;
      const activity = this.activity.get(variable) ?? 0;
      if (activity > highest) {
        best = variable;
        highest = activity;
      }
    }
    return best;
  }

  /**
   * Looks for a clause that would be false if all unassigned variables were false. Returns the
   * negation of an unassigned literal of that clause, or null if there is no such clause.
   */
  neededAuxiliary() {
    const { solver } = this;
    /** @param {number} literal */
    const holdsByDefault = (literal) => solver.value(literal) ?? literal < 0;
    const falseByDefault = solver.clauses.find((clause) => !clause.some(holdsByDefault));
    const auxiliary = falseByDefault?.find((literal) => solver.value(literal) === undefined);
    return auxiliary === undefined ? null : -auxiliary;
  }

  /**
   * Switches to another encoding. The decisions on positions are made again. Learned clauses are
   * dropped, because they may contain auxiliary variables of the old encoding. `lastSwitch` records
   * the result of the decisions in both encodings, without any learned clause.
   * @param {Formula} formula
   */
  switchTo(formula) {
    const made = this.solver.trail.filter(({ reason }) => reason === null);
    const ofPositions = made.filter(({ literal }) => Math.abs(literal) <= this.positions);
    const decisions = this.carried ?? ofPositions;
    const before = carry(this.formula, decisions);
    const after = carry(formula, decisions);
    this.formula = formula;
    this.hasCarriedDecisions = after.solver.level > 0;
    this.solver = after.solver;
    this.carried = decisions;
    this.decided = after.solver.level;
    this.conflictsHandled = 0;
    this.activity = new Map();
    const isComparable =
      before.solver.conflict === null &&
      after.solver.conflict === null &&
      before.ruledOut.join() === after.ruledOut.join();
    this.lastSwitch = {
      before,
      after,
      dropsAuxiliaries: ofPositions.length < made.length,
      gained: isComparable ? this.positionsOnlyIn(after.solver, before.solver) : [],
      lost: isComparable ? this.positionsOnlyIn(before.solver, after.solver) : [],
    };
  }

  /**
   * Returns the position literals that are true in `one` solver, but not in the `other`.
   * @param {Solver} one
   * @param {Solver} other
   */
  positionsOnlyIn(one, other) {
    return one.trail
      .map(({ literal }) => literal)
      .filter((literal) => Math.abs(literal) <= this.positions && !other.value(literal));
  }

  propagateUnlessStepping() {
    if (!this.isStepwise) this.solver.propagate();
  }
}

/** @param {Formula} formula */
function solverFor({ clauses, variables }) {
  return new Solver(
    clauses.map(([literals]) => literals),
    variables.length,
  );
}

/**
 * Makes the decisions in order in a new solver, and propagates after each. Skips a decision if its
 * variable is already assigned, or if there is already a conflict.
 * @param {Formula} formula
 * @param {Conclusion[]} decisions
 */
function carry(formula, decisions) {
  const solver = solverFor(formula);
  /** @type {Carried} */
  const carried = { solver, implied: [], ruledOut: [], unreached: [] };
  solver.propagate();
  for (const { literal, origin } of decisions) {
    const value = solver.value(literal);
    if (solver.conflict !== null) carried.unreached.push(literal);
    else if (value === true) carried.implied.push(literal);
    else if (value === false) carried.ruledOut.push(literal);
    else solver.decide(literal, origin === "guess" ? "guess" : "earlierSecondTry");
    solver.propagate();
  }
  return carried;
}
