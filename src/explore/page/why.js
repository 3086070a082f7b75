// Why a conclusion holds, and the list of all conclusions.

import { clauseText, fill, link, list, make } from "./dom.js";
import { causes, chainBehind } from "./learning.js";
import { capital, counted } from "./words.js";
/** @import { View } from "./dom.js" */
/** @import { Conclusion } from "./solver.js" */

/** @param {View} view @param {number | null} asked A literal of the variable in question. */
export function drawWhy(view, asked) {
  const { solver } = view.session;
  const conclusion = asked === null ? undefined : solver.conclusionOn(asked);
  const heading = (text = "Why?") => make("h2", { tabindex: "-1", id: "why-heading" }, text);
  if (!conclusion) {
    fill(
      "why",
      heading(),
      make("p", {}, "Click a square that is ruled out, or the cloud, to see the clause behind it."),
    );
    return;
  }
  const { literal, reason, level } = conclusion;
  const claim = heading(`${capital(view.words.fact(literal))}. Why?`);
  if (reason === null) {
    fill("why", claim, make("p", {}, `It is decision ${level}: a guess, which no clause forces.`));
    return;
  }
  const chain = chainBehind(solver, causes(solver, reason, literal)).reverse();
  const decisions = chain.filter((it) => it.reason === null).length;
  const restsOn = decisions > 0 ? counted(decisions, "decision") : "no decision";
  fill(
    "why",
    claim,
    ...clauseText(view, reason),
    make(
      "p",
      {},
      chain.length > 0
        ? `Its other literals are false. Step by step, that rests on ${restsOn}:`
        : "That clause has no other literal.",
    ),
    list("ol", "", chain, (step) => explained(view, step)),
  );
}

/** @param {View} view */
export function drawTrail(view) {
  fill(
    "trail",
    list("ul", "plain", [...view.session.solver.trail].reverse(), (step) => explained(view, step)),
  );
}

/** @param {View} view @param {Conclusion} conclusion */
function explained(view, { literal, reason, level }) {
  const why =
    reason === null
      ? make("b", {}, `decision ${level}`)
      : make("span", { class: "quiet" }, view.words.reason(reason));
  return [link(view, literal), " — ", why];
}
