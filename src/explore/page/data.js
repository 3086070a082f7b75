// What windgod tells the page. Variables are numbered from 1, and -v is the negation of v.

/**
 * @typedef {object} Calendar
 * @property {number} rows
 * @property {number} columns
 * @property {number[][]} positions By rank: the villages under the cloud, top-left first.
 * @property {number[][]} festivals By day from 0: the villages that hold one.
 * @property {number[][]} barred By day from 0: the top-left villages that would wet a festival.
 * @property {number} window The number of days in a window, in which every village needs rain. It is 1 if the calendar is shorter than a window.
 * @property {string | null} countingArgument What a run that makes no headway is missing, if `slack` has it.
 * @property {string[]} families
 * @property {string} encoding The one to open on.
 * @property {number[] | null} plan A top-left village for each day, if there is a legal plan.
 */

/** @typedef {number[]} Phrase A phrase's index, and then the numbers for its tabs. */

/**
 * A step of a refutation: one of the formula's clauses, or a lemma. Suppose the lemma false. Each
 * step in `chain` then forces its literal, until the step `broken` is false.
 * @typedef {{rule: number} | {literals: number[], chain: [number, number][], broken: number}} Step
 */

/**
 * @typedef {object} Formula
 * @property {string[]} phrases
 * @property {[name: Phrase, meaning: Phrase][]} variables
 * @property {[literals: number[], day: number, family: number, reason: Phrase][]} clauses
 * @property {Step[] | null} proof
 * @property {string[]} note Paragraphs that define its words.
 * @property {boolean} isSlack Whether it has the count.
 * @property {string | null} caveat Why a user's formula says nothing sure of plans, if that is so.
 */

/** @param {Formula} formula @param {Phrase} phrase */
export function expandPhrase(formula, [phrase, ...numbers]) {
  return formula.phrases[phrase].replace(/\t/g, () => String(numbers.shift()));
}

/** The first variables say where the cloud is, day by day. @param {Calendar} calendar */
export function positionCount(calendar) {
  return calendar.festivals.length * calendar.positions.length;
}

/** @param {Calendar} calendar @param {number} day @param {number} rank */
export function variableAt(calendar, day, rank) {
  return (day - 1) * calendar.positions.length + rank + 1;
}

/** A literal's day and top-left village; null for an auxiliary variable. @param {Calendar} calendar @param {number} literal */
export function locate(calendar, literal) {
  const index = Math.abs(literal) - 1;
  const count = calendar.positions.length;
  if (index >= positionCount(calendar)) return null;
  return { day: Math.floor(index / count) + 1, village: calendar.positions[index % count][0] };
}
