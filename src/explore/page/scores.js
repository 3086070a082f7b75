// The counts of the games so far: one row for each encoding and mode.

/** @import { Session } from "./session.js" */

/** @typedef {{encoding: number, learns: boolean, decided: number, conflicts: number, end: string}} Score */

/** @param {Session} session @param {number} encoding @returns {Score} */
export function scoreOf(session, encoding) {
  const { learns, decided, conflicts, phase, hasCarriedDecisions } = session;
  let end = "not ended";
  if (!session.isInProgress) end = phase === "plan" ? session.result : "refuted";
  if (!session.isInProgress && hasCarriedDecisions) end = "ended, after a switch";
  return { encoding, learns, decided, conflicts, end };
}

/** The rows to keep once this game is left. A whole game is replaced only by another. @param {Score[]} earlier @param {Score} score */
export function keptScores(earlier, score) {
  const alike = earlier.find((it) => it.encoding === score.encoding && it.learns === score.learns);
  const hasBegun = score.decided > 0 || score.end !== "not ended";
  if (!hasBegun || (alike && isFromStartToEnd(alike) && !isFromStartToEnd(score))) return earlier;
  return [...earlier.filter((it) => it !== alike), score];
}

/** The rows to show while this game is played. It comes last. @param {Score[]} earlier @param {Score} score */
export function shownScores(earlier, score) {
  return isFromStartToEnd(score) ? keptScores(earlier, score) : [...earlier, score];
}

/** @param {Score} score */
function isFromStartToEnd({ end }) {
  return ["plan", "model", "refuted"].includes(end);
}
