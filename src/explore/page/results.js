// What the games have come to: the plan to take away, and the counts side by side.

import { fill, find, make } from "./dom.js";
/** @import { Score } from "./scores.js" */

/** In the form that `windgod check` reads. @param {number[] | null} plan @param {string} whose @param {string} noun */
export function drawPlan(plan, whose, noun) {
  find("plan").hidden = plan === null;
  if (plan === null) return;
  const text = `${plan.join(" ")}\n`;
  fill("plan-heading", `${whose} ${noun}`);
  fill("plan-copy", `Copy the ${noun}`);
  fill("plan-save", `Save the ${noun}`);
  fill("plan-copied");
  find("plan-text", HTMLTextAreaElement).value = text;
  find("plan-save", HTMLAnchorElement).href = `data:text/plain,${encodeURIComponent(text)}`;
}

export async function copyPlan() {
  const field = find("plan-text", HTMLTextAreaElement);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    fill("plan-copied", "Copied.");
  } catch {
    fill("plan-copied", "It is selected: press Ctrl+C.");
  }
}

/** @param {Score[]} scores @param {string[]} names Of the encodings. @param {boolean} hasEnded */
export function drawScores(scores, names, hasEnded) {
  find("scores-panel").classList.toggle("compares", hasEnded && scores.length > 1);
  /** @param {string} tag @param {(string | number)[]} cells */
  const row = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, String(cell))));
  const rows = scores.map(({ encoding, learns, decided, conflicts, end }) =>
    row("td", [names[encoding], learns ? "on" : "off", decided, conflicts, end]),
  );
  fill("scores", row("th", ["encoding", "learning", "decisions", "conflicts", "end"]), ...rows);
}
