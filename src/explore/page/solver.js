// Performs unit propagation, one step at a time. A clause is *unit* if one of its literals is
// unassigned and all the others are false. The clause then forces the unassigned literal to be
// true. A literal that has been made true is called a *conclusion*. Each forced conclusion records
// the clause that forced it.
//
// A clause can become unit or false only when one of its literals becomes false. So each conclusion
// adds the clauses that contain its negation to a queue, the *agenda*. The invariant is that, until
// a conflict is found, every unit or false clause is on the agenda. Propagation assigns each
// variable at most once, so propagation always ends.

/**
 * A literal that has been made true, by a decision or by propagation.
 * @typedef {object} Conclusion
 * @property {number} literal
 * @property {number | null} reason The index of the clause that forced the literal, or null for a
 *   decision.
 * @property {number} level The decision level: the number of decisions up to and including this
 *   conclusion.
 * @property {Origin} [origin] Why the decision was made. Only a decision has an origin.
 */

/**
 * A new decision is a `guess`. If a guess fails, backtracking decides the opposite literal, and
 * that decision is a `secondTry`. A switch of encoding turns a `secondTry` into an
 * `earlierSecondTry`. Backtracking treats an `earlierSecondTry` as a guess, because its opposite
 * might not fail in the new formula.
 * @typedef {"guess" | "secondTry" | "earlierSecondTry"} Origin
 */

/** @typedef {{trail: Conclusion[], agenda: number[], conflict: number | null, clauseCount: number}} Snapshot */

export class Solver {
  /** @param {number[][]} clauses @param {number} variables */
  constructor(clauses, variables) {
    this.variables = variables;
    /** The formula's clauses, and then the learned ones. @type {number[][]} */
    this.clauses = [];
    /** The number of clauses in the formula. The learned clauses have the indices from here on. */
    this.givenCount = clauses.length;
    /**
     * The indices of the clauses that contain each literal. A literal's list is at the index
     * `literal + variables`.
     * @type {number[][]}
     */
    this.containing = Array.from({ length: 2 * variables + 1 }, () => []);
    /**
     * The conclusion that assigned each variable, indexed by the variable.
     * @type {(Conclusion | undefined)[]}
     */
    this.conclusions = new Array(variables + 1);
    /** All conclusions, earliest first. @type {Conclusion[]} */
    this.trail = [];
    /**
     * The indices of clauses that may be unit or false. The entries before `cursor` have been
     * handled.
     * @type {number[]}
     */
    this.agenda = [];
    this.cursor = 0;
    /**
     * The index of a clause whose literals are all false, or null if there is no conflict.
     * @type {number | null}
     */
    this.conflict = null;
    clauses.forEach((clause) => this.add(clause));
    this.agenda = this.agenda.filter((index) => clauses[index].length <= 1);
  }

  get level() {
    return this.trail.at(-1)?.level ?? 0;
  }

  /** The index of the next clause on the agenda. */
  get next() {
    return this.agenda[this.cursor];
  }

  /**
   * Returns the conclusion that assigned this literal's variable, if there is one.
   * @param {number} literal
   */
  conclusionOn(literal) {
    return this.conclusions[Math.abs(literal)];
  }

  /**
   * Returns the literal's value, or undefined if its variable is unassigned.
   * @param {number} literal
   */
  value(literal) {
    const known = this.conclusionOn(literal);
    return known && known.literal === literal;
  }

  /** @param {number} index @returns {"satisfied" | "false" | "unit" | "open"} */
  state(index) {
    let open = 0;
    for (const literal of this.clauses[index]) {
      const value = this.value(literal);
      if (value) return "satisfied";
      if (value === undefined) open += 1;
    }
    if (open === 0) return "false";
    return open === 1 ? "unit" : "open";
  }

  /**
   * Returns the indices of the clauses that contain a literal, in increasing order.
   * @param {number} literal
   */
  clausesWith(literal) {
    return this.containing[literal + this.variables];
  }

  /** @param {number[]} clause */
  add(clause) {
    const index = this.clauses.length;
    this.clauses.push(clause);
    for (const literal of clause) this.clausesWith(literal).push(index);
    this.agenda.push(index);
  }

  /**
   * Makes a decision. The literal must be unassigned, and propagation must have finished.
   * @param {number} literal
   * @param {Origin} origin
   */
  decide(literal, origin = "guess") {
    this.conclude({ literal, reason: null, level: this.level + 1, origin });
  }

  /**
   * Returns whether `step` has anything to do. Moves the cursor to the next clause on the agenda
   * that is unit or false. During a conflict, the result is false.
   */
  canStep() {
    for (; this.conflict === null && this.cursor < this.agenda.length; this.cursor += 1) {
      const state = this.state(this.next);
      if (state === "unit" || state === "false") return true;
    }
    this.agenda = [];
    this.cursor = 0;
    return false;
  }

  /**
   * Handles the next unit or false clause. For a unit clause, it assigns and returns the forced
   * literal. For a false clause, it records the conflict.
   */
  step() {
    if (!this.canStep()) return;
    const reason = this.next;
    const literal = this.clauses[reason].find((open) => this.value(open) === undefined);
    if (literal === undefined) this.conflict = reason;
    else this.conclude({ literal, reason, level: this.level });
    return literal;
  }

  propagate() {
    while (this.canStep()) this.step();
  }

  /**
   * Takes back every conclusion whose decision level is higher than `level`.
   * @param {number} level
   */
  jumpBack(level) {
    const kept = this.trail.findLastIndex((conclusion) => conclusion.level <= level) + 1;
    for (const { literal } of this.trail.splice(kept)) {
      this.conclusions[Math.abs(literal)] = undefined;
    }
    this.agenda = [];
    this.cursor = 0;
    this.conflict = null;
  }

  /** @returns {Snapshot} */
  save() {
    const { trail, agenda, cursor, conflict, clauses } = this;
    return {
      trail: [...trail],
      agenda: agenda.slice(cursor),
      conflict,
      clauseCount: clauses.length,
    };
  }

  /** @param {Snapshot} snapshot */
  restore({ trail, agenda, conflict, clauseCount }) {
    // The clauses that were learned after the snapshot are at the ends of the lists in
    // `containing`, so `pop` removes them.
    const learnedSince = this.clauses.splice(clauseCount);
    for (const literal of learnedSince.flat()) this.clausesWith(literal).pop();
    this.conclusions.fill(undefined);
    for (const known of trail) this.conclusions[Math.abs(known.literal)] = known;
    this.trail = [...trail];
    this.agenda = [...agenda];
    this.cursor = 0;
    this.conflict = conflict;
  }

  /** @param {Conclusion} conclusion */
  conclude(conclusion) {
    this.conclusions[Math.abs(conclusion.literal)] = conclusion;
    this.trail.push(conclusion);
    for (const index of this.clausesWith(-conclusion.literal)) this.agenda.push(index);
  }
}
