// Draws the panel for a conflict. It shows the false clause, the decisions that caused the
// conflict, the learned clause, the decisions that will be taken back, and the implication graph. A
// *conclusion* is a literal that a decision or propagation has made true.

import { clauseText, fill, find, linkButton, make } from "./dom.js";
import { drawGraph, scrollToTheConflict } from "./graph.js";
import { analyse, causes, chainBehind } from "./learning.js";
import { capital } from "./words.js";
/** @import { View } from "./dom.js" */
/** @import { Analysis } from "./learning.js" */
/** @import { Solver } from "./solver.js" */

/**
 * The graph always shows the conclusions that make the learned clause false, and the conclusions
 * that lead from them to the conflict. Earlier conclusions are added only while the graph has fewer
 * boxes than this.
 */
const MOST_BOXES = 40;

/** @param {View} view */
export function drawConflict(view) {
  const { session, words } = view;
  const { solver } = session;
  const { conflict, level } = solver;
  if (conflict === null) return;

  const analysis = analyse(solver, conflict);
  const learns = session.learns && level > 0;
  const nodes = nodesToDraw(solver, conflict, analysis);
  const behind = chainBehind(solver, causes(solver, conflict));
  const decisionLevels = behind.filter(({ reason }) => reason === null).map((it) => it.level);
  const key = [
    "Each arrow leads from a cause to a conclusion. Click a box to see why its literal is true.",
    level > 0 &&
      "Round boxes are decisions. @2 marks decision 2, and the conclusions up to the next decision.",
    "@0 marks what is true before any decision.",
    learns && "The learned clause says that the bold boxes cannot all be true.",
    behind.length > nodes.length &&
      `Earlier conclusions that are not drawn: ${behind.length - nodes.length}.`,
  ];
  const heading = session.phase === "refuted" ? "Refutation" : `Conflict ${session.conflicts}`;
  const learned = [
    make("b", {}, "Learned: "),
    `${capital(words.sentence(analysis.clause))}. `,
    make("code", { id: "lesson" }, words.symbols(analysis.clause)),
  ];
  fill(
    "conflict",
    make("h2", {}, heading),
    make("p", {}, "Every literal of this clause is false:"),
    ...clauseText(view, conflict),
    make("p", {}, make("b", {}, "Caused by: "), ...decisionsInWords(view, decisionLevels), "."),
    session.learns || level === 0 ? make("p", {}, ...learned) : "",
    make("p", {}, ...whatComesNext(view, analysis)),
    make("p", { class: "quiet" }, key.filter(Boolean).join(" ")),
    drawGraph(view, conflict, nodes, new Set(learns ? analysis.clause : [])),
  );
  scrollToTheConflict(find("conflict"));
}

/**
 * Returns the conclusions to draw, earliest first. These are the conclusions that make the learned
 * clause false, the conclusions that lead from them to the conflict, and further causes of the
 * conclusions at the current decision level, until there are about `MOST_BOXES` boxes.
 * @param {Solver} solver
 * @param {number} conflict
 * @param {Analysis} analysis
 */
function nodesToDraw(solver, conflict, { clause, replaced }) {
  const { level } = solver;
  // The conclusions of level 0 are those that were made before any decision. They would add too
  // many boxes, so they are drawn only if the conflict itself is at level 0.
  /** @param {number} index @param {number} [except] */
  const shownCauses = (index, except) =>
    causes(solver, index, except).filter((cause) => cause.level > 0 || level === 0);
  const inClause = clause.flatMap((literal) => solver.conclusionOn(literal) ?? []);
  const drawn = new Set([...shownCauses(conflict), ...replaced, ...inClause]);
  for (const { literal, reason, level: itsLevel } of drawn) {
    if (reason === null || itsLevel < level || drawn.size >= MOST_BOXES) continue;
    shownCauses(reason, literal).forEach((cause) => drawn.add(cause));
  }
  return solver.trail.filter((conclusion) => drawn.has(conclusion));
}

/**
 * Says what the solver will do to leave the conflict, or why it cannot leave it.
 * @param {View} view
 * @param {Analysis} analysis
 */
function whatComesNext(view, analysis) {
  const { session, words } = view;
  const { level } = session.solver;
  /** @param {number} kept */
  const takenBack = (kept) =>
    decisionsInWords(
      view,
      Array.from({ length: level - kept }, (_, index) => kept + index + 1),
    );
  if (level === 0)
    return ["The conflict depends on no decision, so it follows from the formula alone."];
  if (session.learns) {
    const where = analysis.level > 0 ? `just after decision ${analysis.level}` : "the start";
    return [
      `The solver jumps back to ${where}, where the learned clause is unit. That undoes `,
      ...takenBack(analysis.level),
      ".",
    ];
  }
  const untried = session.lastFirstTry;
  if (!untried)
    return [
      `Each decision and its opposite have now been tried, so ${words.sentence([])}. Nothing was learned.`,
    ];
  return [
    "Nothing is learned. The solver undoes ",
    ...takenBack(untried.level - 1),
    `, and tries the opposite of decision ${untried.level}.`,
  ];
}

/**
 * Lists the decisions with the given numbers, each with a link and its meaning.
 * @param {View} view
 * @param {number[]} numbers
 */
function decisionsInWords({ session, words, ask }, numbers) {
  if (numbers.length === 0) return ["no decision"];
  const { decisions } = session;
  return numbers.flatMap((number, index) => [
    index > 0 ? ", " : "",
    linkButton(`decision ${number}`, () => ask(decisions[number - 1])),
    ` (${words.fact(decisions[number - 1])})`,
  ]);
}
