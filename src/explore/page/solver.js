// Unit propagation, one conclusion at a time, with the clause behind each.
//
// A clause can become unit or false only by losing a literal. So each conclusion puts the clauses
// that have its negation on the *agenda*, and a clause that is not there needs no look. A variable
// is concluded once at most, so the agenda runs out.

/**
 * @typedef {object} Conclusion
 * @property {number} literal
 * @property {number | null} reason The index of the clause that forced it; null for a decision.
 * @property {number} level How many decisions it comes after, itself included.
 * @property {Origin} [origin] Why the decision was made. Only a decision has an origin.
 */

/**
 * A decision is a `guess`, or a `secondTry` that backtracking made after its opposite had failed.
 * A switch of encoding turns a `secondTry` into an `earlierSecondTry`. Backtracking treats that as a
 * guess, because the opposite may not fail in the new formula.
 * @typedef {"guess" | "secondTry" | "earlierSecondTry"} Origin
 */

/** @typedef {{trail: Conclusion[], agenda: number[], conflict: number | null, clauses: number}} Snapshot */

export class Solver {
  /** @param {number[][]} clauses @param {number} variables */
  constructor(clauses, variables) {
    this.variables = variables;
    /** The formula's clauses, and then the learned ones. @type {number[][]} */
    this.clauses = [];
    this.givenCount = clauses.length;
    /** By literal + variables: the clauses that have it. @type {number[][]} */
    this.containing = Array.from({ length: 2 * variables + 1 }, () => []);
    /** By variable. @type {(Conclusion | undefined)[]} */
    this.conclusions = new Array(variables + 1);
    /** In the order in which they were drawn. @type {Conclusion[]} */
    this.trail = [];
    /** The clauses to look at, from `cursor` on: each has lost a literal. @type {number[]} */
    this.agenda = [];
    this.cursor = 0;
    /** The clause whose literals are all false. @type {number | null} */
    this.conflict = null;
    clauses.forEach((clause) => this.add(clause));
    this.agenda = this.agenda.filter((index) => clauses[index].length <= 1);
  }

  get level() {
    return this.trail.at(-1)?.level ?? 0;
  }

  /** The clause whose turn it is. */
  get next() {
    return this.agenda[this.cursor];
  }

  /** @param {number} literal */
  conclusionOn(literal) {
    return this.conclusions[Math.abs(literal)];
  }

  /** True, false, or undefined while it is open. @param {number} literal */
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

  /** Their indices, in order. @param {number} literal */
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

  /** The literal must be open, with nothing left to propagate. @param {number} literal @param {Origin} origin */
  decide(literal, origin = "guess") {
    this.conclude({ literal, reason: null, level: this.level + 1, origin });
  }

  /** Whether a clause waits that is unit or false. It passes over those that are neither. */
  canStep() {
    for (; this.conflict === null && this.cursor < this.agenda.length; this.cursor += 1) {
      const state = this.state(this.next);
      if (state === "unit" || state === "false") return true;
    }
    this.agenda = [];
    this.cursor = 0;
    return false;
  }

  /** Draws one conclusion and returns its literal, or meets a conflict. */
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

  /** Takes back all that came after so many decisions. @param {number} level */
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
    return { trail: [...trail], agenda: agenda.slice(cursor), conflict, clauses: clauses.length };
  }

  /** @param {Snapshot} snapshot */
  restore({ trail, agenda, conflict, clauses }) {
    // The clauses that were learned since are the last in each list.
    const learnedSince = this.clauses.splice(clauses);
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
