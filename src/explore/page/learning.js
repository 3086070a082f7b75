// Analyses a conflict, and computes the clause that the solver learns from it. The method is known
// as learning at the first unique implication point. `encodings/learning.md` works through an
// example.
//
// A *conclusion* is a literal that has been made true, and its *causes* are the conclusions that
// forced it. The analysis keeps a set of *blamed* conclusions. The invariant is that they cannot
// all be true, so their negations form a clause that can be learned. At first they are the
// conclusions that made the conflict's clause false. Replacing a conclusion with its causes keeps
// the invariant, and is one step of resolution. The analysis repeats this step. A cause is always
// earlier than its conclusion, so the analysis ends, at the latest when it reaches the last
// decision.
//
// The *decision level* of a conclusion is the number of decisions up to and including that
// conclusion. So a conclusion of level 0 depends on no decision.

/** @import { Conclusion, Solver } from "./solver.js" */

/**
 * @typedef {object} Analysis
 * @property {number[]} clause The learned clause, which follows from the formula. It is empty if
 *   the conflict depends on no decision.
 * @property {number} level The number of decisions that the solver keeps when it jumps back from
 *   the conflict. With only those decisions, the learned clause is unit.
 * @property {Conclusion[]} replaced The conclusions that the analysis replaced with their causes.
 */

/**
 * Returns the conclusions that assigned the variables of the clause with this index, leaving out
 * the literal `except`.
 * @param {Solver} solver
 * @param {number} index
 * @param {number} [except]
 */
export function causes(solver, index, except) {
  return solver.clauses[index]
    .filter((literal) => literal !== except)
    .flatMap((literal) => solver.conclusionOn(literal) ?? []);
}

/**
 * Analyses the false clause with the index `conflict`. It replaces the latest blamed conclusion
 * with its causes, until only one blamed conclusion is left at the current decision level.
 * @param {Solver} solver
 * @param {number} conflict
 * @returns {Analysis}
 */
export function analyse(solver, conflict) {
  /** @type {Set<Conclusion>} */
  const blamed = new Set();
  /** @param {Conclusion[]} conclusions */
  const blame = (conclusions) => {
    for (const conclusion of conclusions) {
      // A conclusion of level 0 is true in every model, so the learned clause can omit it.
      if (conclusion.level > 0) blamed.add(conclusion);
    }
  };
  /** @param {Conclusion} conclusion */
  const isOfTheLatestLevel = (conclusion) => conclusion.level === solver.level;

  blame(causes(solver, conflict));
  const replaced = [];
  for (let place = solver.trail.length - 1; place >= 0; place -= 1) {
    const conclusion = solver.trail[place];
    if (!blamed.has(conclusion)) continue;
    const isTheOnlyOneLeft = [...blamed].filter(isOfTheLatestLevel).length <= 1;
    if (isTheOnlyOneLeft || conclusion.reason === null) break;
    blamed.delete(conclusion);
    replaced.push(conclusion);
    blame(causes(solver, conclusion.reason, conclusion.literal));
  }

  const clause = [...blamed].map(({ literal }) => -literal);
  clause.sort((one, other) => Math.abs(one) - Math.abs(other));
  // One blamed conclusion is at the current decision level. The solver will jump back to the
  // highest level of the other blamed conclusions. At that level, all literals of the clause except
  // one are false.
  const earlier = [...blamed].filter((conclusion) => !isOfTheLatestLevel(conclusion));
  const level = Math.max(0, ...earlier.map((conclusion) => conclusion.level));
  return { clause, level, replaced };
}

/**
 * Returns the conclusions `ends` and all conclusions on which they depend, earliest first.
 * @param {Solver} solver
 * @param {Conclusion[]} ends
 */
export function chainBehind(solver, ends) {
  const behind = new Set(ends);
  // A loop over a Set also visits the items that are added during the loop.
  for (const { literal, reason } of behind) {
    if (reason !== null) causes(solver, reason, literal).forEach((cause) => behind.add(cause));
  }
  return solver.trail.filter((conclusion) => behind.has(conclusion));
}
