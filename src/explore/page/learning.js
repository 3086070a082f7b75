// What a conflict teaches: the clause of its first unique implication point.
//
// The *blamed* conclusions cannot all hold. At first they are those that made the conflict's clause
// false. To put a conclusion's causes in its place keeps that true, and is one step of resolution.
// Causes come earlier on the trail, so the steps end: at worst on the latest decision itself.

/** @import { Conclusion, Solver } from "./solver.js" */

/**
 * @typedef {object} Analysis
 * @property {number[]} clause It follows from the formula. It is empty if no decision is to blame.
 * @property {number} level How many decisions can stay. With just those, the clause is unit.
 * @property {Conclusion[]} replaced The conclusions between the clause and the conflict.
 */

/** The conclusions that made a clause's other literals false. @param {Solver} solver @param {number} index @param {number} [except] */
export function causes(solver, index, except) {
  return solver.clauses[index]
    .filter((literal) => literal !== except)
    .flatMap((literal) => solver.conclusionOn(literal) ?? []);
}

/**
 * Starts from the false clause, and puts the causes of its latest conclusion in that one's place,
 * until just one is left from after the latest decision.
 * @param {Solver} solver @param {number} conflict @returns {Analysis}
 */
export function analyse(solver, conflict) {
  /** @type {Set<Conclusion>} */
  const blamed = new Set();
  /** @param {Conclusion[]} conclusions */
  const blame = (conclusions) => {
    for (const conclusion of conclusions) {
      // What holds before any decision is always so, and need not be blamed.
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
  // With the decisions up to the highest of these levels, all its literals but one are false.
  const earlier = [...blamed].filter((conclusion) => !isOfTheLatestLevel(conclusion));
  const level = Math.max(0, ...earlier.map((conclusion) => conclusion.level));
  return { clause, level, replaced };
}

/** All that some conclusions depend on, themselves included, earliest first. @param {Solver} solver @param {Conclusion[]} ends */
export function chainBehind(solver, ends) {
  const behind = new Set(ends);
  // The loop also comes to those that are added on the way.
  for (const { literal, reason } of behind) {
    if (reason !== null) causes(solver, reason, literal).forEach((cause) => behind.add(cause));
  }
  return solver.trail.filter((conclusion) => behind.has(conclusion));
}
