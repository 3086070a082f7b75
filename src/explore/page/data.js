// Describes the data that windgod writes into the page; `../data.rs` produces it. Literals are
// numbers as in DIMACS: variables are numbered from 1, and -v is the negation of v.
//
// A position is a place for the cloud. Its rank is its index from 0, counted row by row.

/**
 * @typedef {object} Calendar
 * @property {number} rows
 * @property {number} columns
 * @property {number[][]} positions For each rank, the villages under the cloud. The top-left
 *   village comes first.
 * @property {number[][]} festivals For each day, the villages that hold a festival. Index 0 is day
 *   1.
 * @property {number[][]} barred For each day, the positions at which the cloud would rain on a
 *   festival, named by their top-left villages. Index 0 is day 1.
 * @property {number} window The length of a window: every village needs rain in any run of this
 *   many days. The value is 1 if the calendar is shorter than a window.
 * @property {string | null} countingArgument The counting argument of the encoding `slack`, in
 *   words. It is null if the page has no `slack` formula that uses the argument.
 * @property {string[]} families The names of the groups of clauses, such as "moves".
 * @property {string} encoding The name of the encoding with which the page opens.
 * @property {number[] | null} plan windgod's own plan, with a top-left village for each day. It is
 *   null if there is no legal plan.
 */

/**
 * A compressed text. The first number is the index of a template in `Formula.phrases`. Each tab
 * character in that template is a placeholder for one of the remaining numbers.
 * @typedef {number[]} Phrase
 */

/**
 * A step of a refutation is either a clause of the formula, whose index is `rule`, or a *lemma*,
 * which is a clause that follows from earlier steps.
 *
 * To check a lemma, suppose that all its `literals` are false. Each pair in `chain` is the index of
 * an earlier step, and the literal that this step then forces. At the end, the step with the index
 * `broken` is false.
 * @typedef {{rule: number} | {literals: number[], chain: [number, number][], broken: number}} Step
 */

/**
 * @typedef {object} Formula
 * @property {string[]} phrases The templates of all compressed texts.
 * @property {[name: Phrase, meaning: Phrase][]} variables
 * @property {[literals: number[], day: number, family: number, reason: Phrase][]} clauses
 * @property {Step[] | null} proof A refutation to replay. It is null if the calendar is feasible,
 *   or if windgod found no short refutation.
 * @property {string[]} note Paragraphs that describe the encoding and its variables.
 * @property {boolean} isSlack Whether this formula comes from the encoding `slack`.
 * @property {string | null} caveat A warning that a user's formula is wrong, or was not proved
 *   right. It is null if the formula's models are exactly the legal plans.
 */

/** Returns the text of a compressed phrase. @param {Formula} formula @param {Phrase} phrase */
export function expandPhrase(formula, [phrase, ...numbers]) {
  return formula.phrases[phrase].replace(/\t/g, () => String(numbers.shift()));
}

/**
 * Returns the number of position variables. They are the first variables of every formula, and are
 * ordered by day and then by rank.
 * @param {Calendar} calendar
 */
export function positionVariableCount(calendar) {
  return calendar.festivals.length * calendar.positions.length;
}

/**
 * Returns the variable which says that the cloud is at the position `rank` on `day`.
 * @param {Calendar} calendar
 * @param {number} day
 * @param {number} rank
 */
export function variableAt(calendar, day, rank) {
  return (day - 1) * calendar.positions.length + rank + 1;
}

/**
 * Returns the day and the top-left village of a position literal, or null for a literal of an
 * auxiliary variable.
 * @param {Calendar} calendar
 * @param {number} literal
 */
export function locate(calendar, literal) {
  const index = Math.abs(literal) - 1;
  const count = calendar.positions.length;
  if (index >= positionVariableCount(calendar)) return null;
  return { day: Math.floor(index / count) + 1, village: calendar.positions[index % count][0] };
}
