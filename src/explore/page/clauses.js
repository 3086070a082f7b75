// Draws the panel "Browse the clauses", which lists one day's clauses with their current states.

import { clauseText, fill, find, list, make } from "./dom.js";
import { counted } from "./words.js";
/** @import { View } from "./dom.js" */

const MARKS = { satisfied: "✓ satisfied", unit: "→ unit", open: "○ open", false: "✗ false" };

/** Returns the current settings of the panel's three filters. */
export const clauseFilter = () => ({
  day: find("clauses-day", HTMLInputElement).valueAsNumber,
  family: find("clauses-family", HTMLSelectElement).value,
  hidesSatisfied: find("clauses-hide", HTMLInputElement).checked,
});

/** @param {View} view @param {ReturnType<clauseFilter>} filter */
export function drawClauses(view, { day, family, hidesSatisfied }) {
  const { solver, formula } = view.session;
  /** @param {number} index */
  const isWanted = (index) => {
    if (index >= solver.givenCount) return family === "learned";
    const [, itsDay, kind] = formula.clauses[index];
    return itsDay === day && (family === "all" || family === view.words.calendar.families[kind]);
  };
  const wanted = [...solver.clauses.keys()]
    .filter(isWanted)
    .map((index) => ({ index, state: solver.state(index) }));
  if (family === "learned") wanted.reverse();
  const counts = Object.keys(MARKS).map(
    (state) => `${wanted.filter((it) => it.state === state).length} ${state}`,
  );
  const scope =
    family === "learned" ? "learned so far, newest first" : "about this day and no later day";
  const shown = wanted.filter(({ state }) => !hidesSatisfied || state !== "satisfied");
  fill(
    "clauses",
    make(
      "p",
      { class: "quiet" },
      `${counted(wanted.length, "clause")} ${scope}: ${counts.join(", ")}.`,
    ),
    list("ul", "plain", shown, ({ index, state }) => [
      make("b", {}, `${MARKS[state]} `),
      ...clauseText(view, index),
    ]),
  );
}
