// A solver under a reader's hands: decisions, learning or backtracking, undo, and a change of encoding.
//
// `advance` is one turn of the solver's loop: propagate, or else decide, or else leave a conflict.
// With `learn` that loop is CDCL, and with `backtrack` it is DPLL. It ends either way, since each
// conflict that is left adds a conclusion to an earlier level, or uses up a decision's second try.

import { analyse } from "./learning.js";
import { Solver } from "./solver.js";
/** @import { Formula } from "./data.js" */
/** @import { Conclusion, Snapshot } from "./solver.js" */

/**
 * Where some decisions lead in one encoding. Those that were not taken were `implied` already,
 * `ruledOut` already, or `unreached` for a conflict.
 * @typedef {{solver: Solver, implied: number[], ruledOut: number[], unreached: number[]}} Carried
 */

/**
 * What a switch of encoding changed.
 * @typedef {object} Switch
 * @property {Carried} before The result of the decisions in the old encoding.
 * @property {Carried} after The result of the same decisions in the new encoding.
 * @property {boolean} dropsAuxiliaries Whether a decision on an auxiliary variable was dropped.
 * @property {number[]} gained The position literals that only the new encoding assigns.
 * @property {number[]} lost The position literals that only the old encoding assigns. Both lists
 *   are empty if an encoding reached a conflict, or the two ruled out different decisions.
 */

export class Session {
  /** @param {Formula} formula @param {number} positions How many of the first variables are positions. */
  constructor(formula, positions) {
    this.positions = positions;
    this.formula = formula;
    this.solver = solverFor(formula);
    /** Whether a move leaves the propagation after it waiting. */
    this.isStepwise = false;
    /** If not, it only backtracks. */
    this.learns = true;
    /** The decisions made and the conflicts left behind, since the latest fresh start. */
    this.decided = 0;
    this.conflictsHandled = 0;
    /** Whether it began with decisions from another encoding. */
    this.hasCarriedDecisions = false;
    /** Decisions from another encoding, even those that this one has no need or room for. @type {Conclusion[] | null} */
    this.carried = null;
    /** @type {Switch | null} */
    this.lastSwitch = null;
    /** By variable: how much it has had to do with recent conflicts. @type {Map<number, number>} */
    this.activity = new Map();
    /** All the fields above, and the solver's state. @type {{fields: object, snapshot: Snapshot}[]} */
    this.history = [];
    this.restart();
  }

  /** @returns {"propagating" | "conflict" | "refuted" | "plan" | "open"} */
  get phase() {
    const { solver } = this;
    if (solver.conflict !== null) return this.canLeaveConflict ? "conflict" : "refuted";
    if (solver.canStep()) return "propagating";
    return this.choice() === null ? "plan" : "open";
  }

  /** What a game that is not refuted ends in. */
  get result() {
    return this.formula.caveat ? "model" : "plan";
  }

  /** The day of an auxiliary variable is that of its earliest clause. @param {number} literal */
  firstDayOf(literal) {
    const indices = [literal, -literal].flatMap((it) => this.solver.clausesWith(it));
    return Math.min(...indices.flatMap((index) => this.formula.clauses[index]?.[1] ?? []));
  }

  get decisions() {
    return this.solver.trail.filter(({ reason }) => reason === null).map(({ literal }) => literal);
  }

  /** Whether the game has not ended. */
  get isInProgress() {
    return !["plan", "refuted"].includes(this.phase);
  }

  /** The latest decision whose opposite has not been tried. */
  get lastFirstTry() {
    return this.solver.trail.findLast((it) => it.reason === null && it.origin !== "secondTry");
  }

  get canLeaveConflict() {
    return this.learns ? this.solver.level > 0 : this.lastFirstTry !== undefined;
  }

  get conflicts() {
    return this.conflictsHandled + (this.solver.conflict === null ? 0 : 1);
  }

  /** Marks the state that `undo` comes back to. */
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

  /** It starts again, so that no game's counts are of both modes. @param {boolean} learns */
  setLearning(learns) {
    this.learns = learns;
    this.restart();
  }

  /** The start is the same in every mode. */
  restart() {
    this.carried = null;
    this.hasCarriedDecisions = false;
    this.activity = new Map();
    this.decided = 0;
    this.conflictsHandled = 0;
    const solver = solverFor(this.formula);
    this.solver = solver;
    // Clauses of one literal are plain facts, and not worth a step each.
    const aFactIsNext = () =>
      solver.state(solver.next) === "unit" && solver.clauses[solver.next].length === 1;
    while (solver.canStep() && aFactIsNext()) solver.step();
    const unpropagated = solver.save();
    solver.propagate();
    // Where propagation alone ends the game, that is what there is to watch.
    if (this.phase !== "open") solver.restore(unpropagated);
  }

  /** False if propagation, which comes first, leaves no room for it. @param {number} literal */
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
   * Plain backtracking: tries the opposite of the latest decision that has an untried one. Each
   * decision after it has failed both ways, so no plan is passed over.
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

  /** Keeps the conflict's clause, and jumps back to where it is unit. */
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
   * Takes its variable halfway to the present. The count of clauses serves as the clock, since each
   * conflict adds one. So recent conflicts count for more than old ones.
   * @param {number} literal
   */
  raiseActivity(literal) {
    const variable = Math.abs(literal);
    const before = this.activity.get(variable) ?? 0;
    const now = this.solver.clauses.length;
    this.activity.set(variable, (before + now) / 2);
  }

  /** What a solver would do next. False once there is a plan or a refutation. */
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

  /** The literal to decide next. Null if there is a model already, with each unassigned auxiliary variable false. */
  choice() {
    return this.mostActivePosition() ?? this.neededAuxiliary();
  }

  /** Of those that are open; and of equals, the earliest. */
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

  /** The negation of an unassigned auxiliary variable, from a clause that would break if all of those were false. */
  neededAuxiliary() {
    const { solver } = this;
    /** @param {number} literal */
    const holdsByDefault = (literal) => solver.value(literal) ?? literal < 0;
    const falseByDefault = solver.clauses.find((clause) => !clause.some(holdsByDefault));
    const auxiliary = falseByDefault?.find((literal) => solver.value(literal) === undefined);
    return auxiliary === undefined ? null : -auxiliary;
  }

  /**
   * Keeps the decisions, and drops what was learned, since auxiliary variables differ. `lastSwitch` then has
   * where they lead in both encodings, with nothing learned in either.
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

  /** Returns the position literals that are true in `one` solver, but not in the `other`. @param {Solver} one @param {Solver} other */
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

/** Takes those of the decisions that are still open when their turn comes. @param {Formula} formula @param {Conclusion[]} decisions */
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
