// Writes the messages of the status line. A message is a list of sentences. The most important
// sentence comes first, because a small screen cuts off the end.

import { find } from "./dom.js";
import { counted, listed } from "./words.js";
/** @import { View } from "./dom.js" */
/** @import { Session, Switch } from "./session.js" */
/** @import { Words } from "./words.js" */

/**
 * After this many conflicts, the page suggests the encoding `slack`. Most games in the course in
 * `encodings/` have far fewer conflicts.
 */
const MANY_CONFLICTS = 300;
/** The status line shows at most this many days of a plan. The plan's panel shows all days. */
const DAYS_IN_STATUS = 14;

/**
 * Returns the usual message, which gives the latest action and the state of the game.
 * @param {View} view
 * @param {string[]} news What the latest action did.
 */
export function statusMessage(view, news) {
  const { phase, formula } = view.session;
  const isAnEvent = phase !== "open" && phase !== "propagating";
  const sentences = isAnEvent ? [...phaseInWords(view), ...news] : [...news, ...phaseInWords(view)];
  return [...sentences, ...(formula.caveat ? [formula.caveat] : []), ...advice(view)];
}

/**
 * Returns the message that is shown while work runs in the background (see `task.js`).
 * @param {View} view
 * @param {{doing: string, conflicts: number}} progress
 */
export function progressMessage(view, { doing, conflicts }) {
  return [`${doing}: ${counted(conflicts, "conflict")} so far.`, ...advice(view)];
}

/** @param {View} view */
function phaseInWords({ session, words }) {
  const counts = `${counted(session.decided, "decision")} and ${counted(session.conflicts, "conflict")}`;
  const effort = `The search took ${counts}${session.hasCarriedDecisions ? " in this encoding" : ""}.`;
  switch (session.phase) {
    case "propagating":
      return ["Propagation is not finished: press the blue button."];
    case "conflict":
      return [
        "Conflict: a clause is false.",
        `Press “${session.learns ? "Keep the clause" : "Backtrack"}” to continue.`,
      ];
    case "refuted":
      return [`Refuted: ${words.sentence([])}.`, effort];
    case "plan":
      return [modelInWords(session, words), effort];
    default: {
      if (session.mostActivePosition() === null)
        return ["Only auxiliary variables are left to decide: press the blue button."];
      const rulesOut = find("rule-out", HTMLInputElement).checked;
      const effect = rulesOut ? "rule that position out" : "put the cloud there";
      return [`Click a circle to ${effect}, or press the blue button.`];
    }
  }
}

/**
 * Announces the plan or model that the game has ended in.
 * @param {Session} session
 * @param {Words} words
 */
function modelInWords(session, words) {
  const days = words.positionsByDay(session.solver);
  const odd = days.findIndex((positions) => positions.length !== 1);
  if (odd >= 0)
    return `A model, in which day ${odd + 1} has ${counted(days[odd].length, "position")}.`;
  const found = session.formula.caveat ? "A model" : "A legal plan";
  const rest = days.length > DAYS_IN_STATUS ? " and so on" : "";
  return `${found}: ${days.slice(0, DAYS_IN_STATUS).flat().join(" ")}${rest}.`;
}

/**
 * Suggests `slack` if the search has had many conflicts, and `slack` has a counting argument for
 * this calendar.
 * @param {View} view
 */
function advice({ session, words }) {
  const { countingArgument } = words.calendar;
  const isStuck = session.isInProgress && session.conflicts >= MANY_CONFLICTS;
  if (!isStuck || !countingArgument || session.formula.isSlack) return [];
  return [
    "This search has many conflicts. You can switch to slack, whose clauses state this counting argument:",
    countingArgument,
  ];
}

/**
 * Describes a switch of encoding: which decisions were skipped, and how the results of propagation
 * differ between the two encodings.
 * @param {Words} words
 * @param {Switch} change
 * @param {string} oldName
 * @param {string} newName
 */
export function switchMessage(words, change, oldName, newName) {
  const { before, after, dropsAuxiliaries, gained, lost } = change;
  // The message says "the decision" and not "your decision", because the solver may have made the
  // decision.
  /** @param {number[]} literals */
  const theDecisions = (literals) =>
    `the ${literals.length > 1 ? "decisions" : "decision"} that ${listed(
      literals.map((it) => words.fact(it)),
      "and that",
    )}`;
  const { implied, ruledOut, unreached } = after;
  const dropsSome = dropsAuxiliaries || implied.length + ruledOut.length + unreached.length > 0;
  const keepsAll = after.solver.level > 0 && !dropsSome;
  const parts = [
    `Switched to ${newName}, with ${keepsAll ? "the same decisions and " : ""}no learned clauses.`,
    dropsAuxiliaries && "The decisions on auxiliary variables are dropped.",
    implied.length > 0 && `Propagation already implies ${theDecisions(implied)}.`,
    ruledOut.length > 0 && `Propagation already rules out ${theDecisions(ruledOut)}.`,
    unreached.length > 0 &&
      `A conflict occurs before the solver reaches ${theDecisions(unreached)}.`,
  ];
  const say = (more = "") => [...parts, more].flatMap((sentence) => sentence || []);

  const onlyBefore = before.ruledOut.filter((literal) => !ruledOut.includes(literal));
  if (onlyBefore.length > 0)
    return say(`In ${oldName}, propagation already rules out ${theDecisions(onlyBefore)}.`);
  const [hadConflict, hasConflict] = [before, after].map(({ solver }) => solver.conflict !== null);
  // If only the new encoding has ruled out a decision, the two solvers have made different
  // decisions, and their assigned positions cannot be compared.
  if (ruledOut.length > before.ruledOut.length)
    return say(hadConflict ? `In ${oldName}, the same decisions lead to a conflict.` : "");
  if (hadConflict !== hasConflict)
    return say(`Only ${hasConflict ? newName : oldName} reaches a conflict by propagation.`);
  if (hasConflict) return say();

  if (gained.length + lost.length === 0)
    return say(`Propagation gives a value to the same positions as in ${oldName}.`);
  const differences = [
    gained.length > 0 &&
      `gives a value to ${counted(gained.length, "position")} that had no value in ${oldName}`,
    lost.length > 0 &&
      `gives no value to ${counted(lost.length, "position")} that had a value in ${oldName}`,
  ];
  return say(`Propagation ${differences.filter(Boolean).join(", and ")}: see the dashed frames.`);
}
