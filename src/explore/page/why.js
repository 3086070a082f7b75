// Draws the panel that explains why a conclusion is true, and the panel that lists all conclusions.
// A *conclusion* is a literal that a decision or propagation has made true.

import { clauseText, fill, link, list, make, reasonText } from "./dom.js";
import { causes, chainBehind } from "./learning.js";
import { capital, counted } from "./words.js";
/** @import { View } from "./dom.js" */
/** @import { Conclusion } from "./solver.js" */

/**
 * Explains the value of the variable in the literal `asked`. Returns false if that variable is
 * unassigned.
 * @param {View} view
 * @param {number} asked A literal.
 */
export function drawWhy(view, asked) {
  const { session, words } = view;
  const { solver } = session;
  const conclusion = solver.conclusionOn(asked);
  if (!conclusion) return false;
  const { literal, reason } = conclusion;
  const heading = make("h2", {}, `${capital(words.fact(literal))}. Why?`);
  const because = make("p", {}, words.because(conclusion, solver));
  if (reason === null) {
    fill("why", heading, because);
    return true;
  }

  const chain = chainBehind(solver, causes(solver, reason, literal)).reverse();
  const decisions = chain.filter((it) => it.reason === null).length;
  const restsOn = decisions > 0 ? counted(decisions, "decision") : "no decision";
  const others = `The clause's other literals are false because of these conclusions, which depend on ${restsOn}:`;
  fill(
    "why",
    heading,
    ...clauseText(view, reason),
    chain.length > 0 ? because : "",
    make("p", {}, chain.length > 0 ? others : "That clause has no other literal."),
    list("ol", "", chain, (step) => explained(view, step)),
  );
  return true;
}

/** @param {View} view */
export function drawTrail(view) {
  fill(
    "trail",
    list("ul", "plain", [...view.session.solver.trail].reverse(), (step) => explained(view, step)),
  );
}

/**
 * Returns a list row with a conclusion and its reason.
 * @param {View} view
 * @param {Conclusion} conclusion
 */
function explained(view, { literal, reason, level }) {
  const why =
    reason === null
      ? make("b", {}, `decision ${level}`)
      : make("span", { class: "quiet" }, reasonText(view, reason));
  return [link(view, literal), " — ", why];
}
