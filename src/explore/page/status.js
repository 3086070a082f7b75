// Where things stand. A message is a list of sentences, with the conclusion first.

import { find } from "./dom.js";
import { counted, listed } from "./words.js";
/** @import { View } from "./dom.js" */
/** @import { Session, Switch } from "./session.js" */
/** @import { Words } from "./words.js" */

/** A run with this many conflicts is making no headway. The course's games have a few dozen. */
const MANY_CONFLICTS = 300;
/** The plan's panel has all its days. */
const DAYS_IN_STATUS = 14;

/** @param {View} view @param {string[]} news What the latest action did. */
export function statusMessage(view, news) {
  const { phase, formula } = view.session;
  const isAnEvent = phase !== "open" && phase !== "propagating";
  const sentences = isAnEvent ? [...phaseInWords(view), ...news] : [...news, ...phaseInWords(view)];
  return [...sentences, ...(formula.caveat ? [formula.caveat] : []), ...advice(view)];
}

/** @param {View} view @param {{doing: string, conflicts: number}} progress */
export function progressMessage(view, { doing, conflicts }) {
  return [`${doing}: ${counted(conflicts, "conflict")} so far.`, ...advice(view)];
}

/** @param {View} view */
function phaseInWords({ session, words }) {
  const counts = `${counted(session.decided, "decision")} and ${counted(session.conflicts, "conflict")}`;
  const effort = `It took ${counts}${session.hasCarriedDecisions ? " in this encoding" : ""}.`;
  switch (session.phase) {
    case "propagating":
      return ["The next step is waiting: press the blue button."];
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

/** Announces the plan or model that the game has ended in. @param {Session} session @param {Words} words */
function modelInWords(session, words) {
  const days = words.positionsByDay(session.solver);
  const odd = days.findIndex((positions) => positions.length !== 1);
  if (odd >= 0)
    return `A model, in which day ${odd + 1} has ${counted(days[odd].length, "position")}.`;
  const found = session.formula.caveat ? "A model" : "A legal plan";
  const rest = days.length > DAYS_IN_STATUS ? " and so on" : "";
  return `${found}: ${days.slice(0, DAYS_IN_STATUS).flat().join(" ")}${rest}.`;
}

/** @param {View} view */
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
 * What became of each decision, and what the same ones assign here and not in the encoding before.
 * @param {Words} words @param {Switch} change @param {string} oldName @param {string} newName
 */
export function switchMessage(words, change, oldName, newName) {
  const { before, after, dropsAuxiliaries, gained, lost } = change;
  // A decision is not called the player's own, because the solver may have made it.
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
    `Now ${newName}, with ${keepsAll ? "the same decisions and " : ""}no learned clause.`,
    dropsAuxiliaries && "The decisions on auxiliary variables are dropped.",
    implied.length > 0 && `Propagation already implies ${theDecisions(implied)}.`,
    ruledOut.length > 0 && `Propagation already rules out ${theDecisions(ruledOut)}.`,
    unreached.length > 0 && `A conflict comes before ${theDecisions(unreached)}.`,
  ];
  const say = (more = "") => [...parts, more].flatMap((sentence) => sentence || []);

  const onlyBefore = before.ruledOut.filter((literal) => !ruledOut.includes(literal));
  if (onlyBefore.length > 0)
    return say(`In ${oldName}, propagation already rules out ${theDecisions(onlyBefore)}.`);
  const [hadConflict, hasConflict] = [before, after].map(({ solver }) => solver.conflict !== null);
  // With a decision left out on one side, the two are not in the same game.
  if (ruledOut.length > before.ruledOut.length)
    return say(hadConflict ? `In ${oldName}, the same decisions lead to a conflict.` : "");
  if (hadConflict !== hasConflict)
    return say(`Only ${hasConflict ? newName : oldName} reaches a conflict by propagation.`);
  if (hasConflict) return say();

  const amounts = [
    gained.length > 0 && `${counted(gained.length, "position")} more`,
    lost.length > 0 && `${counted(lost.length, "position")} fewer`,
  ];
  const amount = amounts.filter(Boolean).join(" and ");
  if (!amount) return say(`This encoding assigns the same positions as ${oldName}.`);
  return say(`This encoding assigns ${amount} than ${oldName}: see the dashed frames.`);
}
