// Replays windgod's own answer: a plan day by day, or a refutation step by step.

import { variableAt } from "./data.js";
import { clauseText, fill, find, linkButton, list, make } from "./dom.js";
import { capital } from "./words.js";
/** @import { Step } from "./data.js" */
/** @import { View } from "./dom.js" */

/**
 * The proof that was drawn last. If the proof changes, the replay starts again at step 1.
 * @type {Step[] | null}
 */
let latestProof = null;

/** Whether the page has a plan or a proof to replay in the current encoding. @param {View} view */
export function canReplay({ words, session }) {
  return (words.calendar.plan ?? session.formula.proof) !== null;
}

/**
 * Draws the replay's panel. Returns the literals that the maps should show as true, and the
 * literals whose positions get a dashed frame. Returns null if there is nothing to replay, and the
 * maps then keep showing the game.
 * @param {View} view
 */
export function drawReplay(view) {
  const { plan } = view.words.calendar;
  const { proof } = view.session.formula;
  const input = find("replay-at", HTMLInputElement);
  if (proof !== latestProof) input.value = "1";
  latestProof = proof;
  const count = (plan ?? proof ?? []).length;
  const at = Math.max(1, Math.min(count, Math.floor(input.valueAsNumber) || 1));
  input.value = String(at);
  input.max = String(count);
  find("replay-back").ariaDisabled = String(at <= 1);
  find("replay-next").ariaDisabled = String(at >= count);
  if (plan) return replayPlan(view, plan, at);
  if (proof) return replayStep(view, proof, at - 1);
  // `caveat` is a warning that a user's formula may be wrong. A wrong formula can have a model, and
  // therefore no proof, although there is no legal plan.
  const text = view.session.formula.caveat
    ? "There is no legal plan, as windgod's own encodings show. Switch to one of those encodings, which may have a proof to replay."
    : "There is no legal plan, but windgod found no proof in this encoding that is short enough " +
      "to replay. Another encoding may have a short proof.";
  fill("replay", make("p", {}, text));
  return null;
}

/**
 * Describes one day of the plan. The maps show the plan up to that day.
 * @param {View} view
 * @param {number[]} plan
 * @param {number} day
 */
function replayPlan({ words: { calendar } }, plan, day) {
  const holding = plan
    .slice(0, day)
    .flatMap((village, index) =>
      calendar.positions.map(
        ([corner], rank) => variableAt(calendar, index + 1, rank) * (corner === village ? 1 : -1),
      ),
    );
  const here = holding.filter((literal) => literal > 0).slice(-1);
  const wet = calendar.positions.find(([corner]) => corner === plan[day - 1]) ?? [];
  const rain = `The cloud is at ${plan[day - 1]}, and rains on ${wet.length > 1 ? "villages" : "village"} ${wet.join(", ")}.`;
  fill(
    "replay",
    make("p", {}, make("b", {}, `Day ${day} of ${plan.length}. `), rain),
    make(
      "p",
      { class: "quiet" },
      "This is the plan that windgod found. A different plan can also be legal.",
    ),
  );
  return { holding, marked: here };
}

/**
 * Describes one step of the proof. Some of the steps so far are clauses with only one literal, and
 * the maps show those literals as true. If this step is a lemma (see `Step` in `data.js`), the maps
 * also show the literals that are assumed and derived in order to check the lemma.
 * @param {View} view
 * @param {Step[]} proof
 * @param {number} index
 */
function replayStep(view, proof, index) {
  const { words } = view;
  /** @param {Step} step */
  const literalsOf = (step) =>
    "rule" in step ? words.formula.clauses[step.rule][0] : step.literals;
  const facts = proof
    .slice(0, index + 1)
    .map(literalsOf)
    .filter((clause) => clause.length === 1)
    .flat();
  const step = proof[index];
  const heading = `Step ${index + 1} of ${proof.length}`;
  if ("rule" in step) {
    fill(
      "replay",
      make("p", {}, make("b", {}, `${heading}, a rule: a clause of the formula.`)),
      ...clauseText(view, step.rule),
    );
    return { holding: facts, marked: literalsOf(step) };
  }

  const supposed = step.literals.map((literal) => -literal);
  /** @param {number} by */
  const cited = (by) => {
    const clause = literalsOf(proof[by]);
    const link = linkButton(`step ${by + 1}`, () => view.cite(by + 1));
    return [link, clause.length > 1 ? ` (${words.sentence(clause)}).` : "."];
  };
  const links = step.chain.map(([by, literal]) => [
    `${capital(words.fact(literal))}, by `,
    ...cited(by),
  ]);
  fill(
    "replay",
    make(
      "p",
      {},
      make("b", {}, `${heading}, a lemma. `),
      `${capital(words.sentence(step.literals))}. `,
      make("code", {}, words.symbols(step.literals)),
    ),
    make(
      "p",
      {},
      supposed.length > 0
        ? `Suppose that ${words.joined(supposed, "and", "the cloud is")}.`
        : "This step needs no assumption.",
    ),
    list(
      "ul",
      "",
      [...links, ["These values contradict ", ...cited(step.broken)]],
      (parts) => parts,
    ),
  );
  const earlier = facts.filter((fact) => !step.literals.includes(fact));
  const marked = step.literals.length > 0 ? step.literals : literalsOf(proof[step.broken]);
  return {
    holding: [...earlier, ...supposed, ...step.chain.map(([, literal]) => literal)],
    marked,
  };
}
