// Keeps the scores, which are the numbers of decisions and conflicts in each game. For each
// encoding, one earlier score is kept with learning on, and one with learning off.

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

/**
 * Returns the scores to keep when the player leaves the game that has `score`. That score replaces
 * an earlier score with the same encoding and the same setting of learning. However, the score of
 * an incomplete game never replaces that of a complete game (see `isFromStartToEnd`). A game that
 * has not begun is not kept.
 * @param {Score[]} earlier
 * @param {Score} score
 */
export function keptScores(earlier, score) {
  const alike = earlier.find((it) => it.encoding === score.encoding && it.learns === score.learns);
  const hasBegun = score.decided > 0 || score.end !== "not ended";
  if (!hasBegun || (alike && isFromStartToEnd(alike) && !isFromStartToEnd(score))) return earlier;
  return [...earlier.filter((it) => it !== alike), score];
}

/**
 * Returns the rows to show while the game that has `score` is being played. Its row is the last.
 * @param {Score[]} earlier
 * @param {Score} score
 */
export function shownScores(earlier, score) {
  return isFromStartToEnd(score) ? keptScores(earlier, score) : [...earlier, score];
}

/**
 * Whether a game is complete: it was played from its start to its end in one encoding.
 * @param {Score} score
 */
function isFromStartToEnd({ end }) {
  return ["plan", "model", "refuted"].includes(end);
}
