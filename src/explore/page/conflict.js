// The panel for a conflict: the false clause, the graph, the lesson, and where it leads back to.

import { placeOf } from "./data.js";
import { clauseText, fill, find, make } from "./dom.js";
import { drawGraph } from "./graph.js";
import { analyse, causes, chainBehind } from "./learning.js";
import { capital } from "./words.js";
/** @import { View } from "./dom.js" */

/** A larger graph shows only the conclusions nearest to the conflict. */
const MOST_NODES = 40;

/** @param {View} view */
export function drawConflict(view) {
  const { solver } = view.session;
  const { conflict, level } = solver;
  find("conflict", HTMLElement).hidden = conflict === null;
  if (conflict === null) return;

  const lesson = analyse(solver, conflict);
  // What holds before any decision would crowd the graph, unless it is all that there is.
  const near = new Set(causes(solver, conflict).filter((cause) => cause.level > 0 || level === 0));
  for (const { literal, reason, level: its } of near) {
    if (reason === null || its < level || near.size >= MOST_NODES) continue;
    causes(solver, reason, literal)
      .filter((cause) => cause.level > 0 || level === 0)
      .forEach((cause) => near.add(cause));
  }
  const nodes = solver.trail.filter((conclusion) => near.has(conclusion));
  const graph = drawGraph(view, conflict, nodes, new Set(lesson.clause));
  const hidden = chainBehind(solver, nodes).length - nodes.length;
  const key = [
    "Arrows run from causes to what they force. Click a box to ask why.",
    level > 0 ? "Round boxes are decisions, and the bold ones make the learned clause." : "",
    hidden > 0 ? `Earlier conclusions that are not drawn: ${hidden}.` : "",
  ];
  fill(
    "conflict",
    make("h2", {}, level > 0 ? "Conflict" : "Refutation"),
    make("p", {}, "Every literal of this clause is false:"),
    ...clauseText(view, conflict),
    graph,
    make("p", { class: "quiet" }, key.join(" ")),
    make(
      "p",
      {},
      make("b", {}, "Learned: "),
      `${capital(view.words.sentence(lesson.clause))}. `,
      make("code", { id: "lesson" }, view.words.symbols(lesson.clause)),
    ),
    make(
      "p",
      {},
      level > 0
        ? jump(view, lesson.level)
        : "No decision is to blame, so this holds whatever the cloud does.",
    ),
  );
  graph.scrollTo((graph.scrollWidth - graph.clientWidth) / 2, graph.scrollHeight);
}

/** @param {View} view @param {number} level */
function jump({ session, words }, level) {
  if (level === 0)
    return "The solver jumps back to the start, before any decision and any day: the clause needs none of them.";
  const decision = session.decisions[level - 1];
  const day = placeOf(words.calendar, decision)?.day;
  const where = day === undefined ? "" : `day ${day}, `;
  return `The solver jumps back to ${where}just after decision ${level} (${words.fact(decision)}). There the clause has one literal left.`;
}
