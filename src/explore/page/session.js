// A reader's game: decisions, learning, undo, and a change of encoding.

import { analyse } from "./learning.js";
import { Solver } from "./solver.js";
/** @import { Formula } from "./data.js" */
/** @import { Snapshot } from "./solver.js" */

export class Session {
  /** @param {Formula} formula @param {number} places How many of the first variables are positions. */
  constructor(formula, places) {
    this.places = places;
    this.formula = formula;
    this.solver = solverFor(formula);
    this.isStepwise = false;
    /** Decisions from another encoding, even those that this one has no need or room for. @type {number[] | null} */
    this.carried = null;
    /** By variable: how much it has had to do with recent conflicts. @type {Map<number, number>} */
    this.activity = new Map();
    /** @type {{formula: Formula, solver: Solver, carried: number[] | null, activity: Map<number, number>, snapshot: Snapshot}[]} */
    this.history = [];
    this.restart();
    // Where propagation alone ends the game, that is what there is to watch.
    this.isStepwise = this.phase !== "open";
    if (this.isStepwise) this.restart();
  }

  /** @returns {"propagating" | "conflict" | "refuted" | "plan" | "open"} */
  get phase() {
    const { solver } = this;
    if (solver.conflict !== null) return solver.level === 0 ? "refuted" : "conflict";
    if (solver.canStep()) return "propagating";
    return this.choice() === null ? "plan" : "open";
  }

  get decisions() {
    return this.solver.trail.filter(({ reason }) => reason === null).map(({ literal }) => literal);
  }

  /** Marks the state that `undo` comes back to. */
  remember() {
    const { formula, solver, carried } = this;
    this.history.push({
      formula,
      solver,
      carried,
      activity: new Map(this.activity),
      snapshot: solver.save(),
    });
  }

  undo() {
    const before = this.history.pop();
    if (!before) return;
    ({
      formula: this.formula,
      solver: this.solver,
      carried: this.carried,
      activity: this.activity,
    } = before);
    this.solver.restore(before.snapshot);
  }

  restart() {
    [this.solver, this.carried, this.activity] = [solverFor(this.formula), null, new Map()];
    const { solver } = this;
    // Clauses of one literal are plain facts, and not worth a step each.
    while (
      solver.canStep() &&
      solver.state(solver.next) === "unit" &&
      solver.clauses[solver.next].length === 1
    )
      solver.step();
    this.settle();
  }

  /** False if propagation, which comes first, leaves no room for it. @param {number} literal */
  decide(literal) {
    this.solver.propagate();
    if (this.solver.conflict !== null || this.solver.value(literal) !== undefined) return false;
    this.carried = null;
    this.solver.decide(literal);
    this.settle();
    return true;
  }

  /** Keeps the conflict's clause, and jumps back to where it is unit. */
  learn() {
    const { solver, activity } = this;
    if (solver.conflict === null) return;
    const { clause, level, passed } = analyse(solver, solver.conflict);
    const weight = solver.clauses.length;
    for (const literal of [...clause, ...passed.map((it) => it.literal)]) {
      activity.set(Math.abs(literal), ((activity.get(Math.abs(literal)) ?? 0) + weight) / 2);
    }
    this.carried = null;
    solver.jumpBack(level);
    solver.add(clause);
    this.settle();
  }

  /** What a solver would do next. False once there is a plan or a refutation. */
  advance() {
    const { solver } = this;
    if (solver.canStep()) solver.propagate();
    else if (solver.conflict === null) {
      const literal = this.choice();
      return literal !== null && this.decide(literal);
    } else if (solver.level === 0) return false;
    else this.learn();
    return true;
  }

  /**
   * The open position that is most active, or else the earliest. Helpers are made false, and only
   * while a clause is in doubt. Null if that gives a model.
   */
  choice() {
    const { solver, activity } = this;
    let [best, most] = [0, -1];
    for (let variable = 1; variable <= this.places; variable += 1) {
      if (solver.conclusionOn(variable)) continue;
      const active = activity.get(variable) ?? 0;
      if (active > most) [best, most] = [variable, active];
    }
    if (best > 0) return best;
    const inDoubt = solver.clauses.find(
      (clause) => !clause.some((literal) => solver.value(literal) ?? literal < 0),
    );
    const helper = inDoubt?.find((literal) => solver.value(literal) === undefined);
    return helper === undefined ? null : -helper;
  }

  /**
   * Keeps the decisions, and drops what was learned, since helpers differ. Returns where the same
   * decisions lead in the old encoding, with nothing learned either.
   * @param {Formula} formula
   */
  switchTo(formula) {
    const decisions =
      this.carried ?? this.decisions.filter((literal) => Math.abs(literal) <= this.places);
    const before = solverAfter(this.formula, decisions);
    [this.formula, this.solver, this.carried] = [
      formula,
      solverAfter(formula, decisions),
      decisions,
    ];
    this.activity = new Map();
    return before;
  }

  settle() {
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

/** Takes those of the decisions that are still open when their turn comes. @param {Formula} formula @param {number[]} decisions */
function solverAfter(formula, decisions) {
  const solver = solverFor(formula);
  solver.propagate();
  for (const literal of decisions) {
    if (solver.conflict === null && solver.value(literal) === undefined) solver.decide(literal);
    solver.propagate();
  }
  return solver;
}
