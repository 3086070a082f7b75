// What a conflict teaches: the clause of its first unique implication point.

/** @import { Conclusion, Solver } from "./solver.js" */

/**
 * @typedef {object} Lesson
 * @property {number[]} clause It follows from the formula. It is empty if no decision is to blame.
 * @property {number} level How many decisions can stay. With just those, the clause is unit.
 * @property {Conclusion[]} passed The conclusions between the clause and the conflict.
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
 * @param {Solver} solver @param {number} conflict @returns {Lesson}
 */
export function analyse(solver, conflict) {
  /** @type {Set<Conclusion>} */
  const blamed = new Set();
  /** What holds before any decision need not be blamed. @param {Conclusion[]} more */
  const blame = (more) =>
    more.filter(({ level }) => level > 0).forEach((cause) => blamed.add(cause));
  const latest = () => [...blamed].filter(({ level }) => level === solver.level).length;

  blame(causes(solver, conflict));
  const passed = [];
  for (let place = solver.trail.length - 1, left = latest(); left > 1; place -= 1) {
    const conclusion = solver.trail[place];
    if (conclusion.reason === null || !blamed.delete(conclusion)) continue;
    passed.push(conclusion);
    blame(causes(solver, conclusion.reason, conclusion.literal));
    left = latest();
  }
  const earlier = [...blamed].map(({ level }) => level).filter((level) => level < solver.level);
  return {
    clause: [...blamed].map(({ literal }) => -literal).sort((a, b) => Math.abs(a) - Math.abs(b)),
    level: Math.max(0, ...earlier),
    passed,
  };
}

/** All that some conclusions rest on, themselves included, earliest first. @param {Solver} solver @param {Conclusion[]} ends */
export function chainBehind(solver, ends) {
  const behind = new Set(ends);
  for (const { literal, reason } of behind) {
    if (reason !== null) causes(solver, reason, literal).forEach((cause) => behind.add(cause));
  }
  return solver.trail.filter((conclusion) => behind.has(conclusion));
}
