// Draws the results: the finished plan, which can be copied or saved, and the table that compares
// the games played so far.

import { fill, find, make } from "./dom.js";
/** @import { Score } from "./scores.js" */

/** The text box shows this many days of a model at a time, and then scrolls. */
const MOST_LINES = 7;

/**
 * Draws the panel with a finished plan or model. If each day has one position, the text is the list
 * that `windgod check` reads. Otherwise the text has a line for each day.
 * @param {number[][] | null} days Each day's positions, or null to hide the panel.
 * @param {string} whose The first words of the heading, such as "Your".
 * @param {string} noun Either "plan" or "model".
 */
export function drawPlan(days, whose, noun) {
  find("plan").hidden = days === null;
  if (days === null) return;
  const isOneADay = days.every((positions) => positions.length === 1);
  const lines = days.map((at, index) => `day ${index + 1}: ${at.join(", ") || "no position"}`);
  const text = `${isOneADay ? days.flat().join(" ") : lines.join("\n")}\n`;
  find("plan-text", HTMLTextAreaElement).rows = isOneADay ? 2 : Math.min(days.length, MOST_LINES);
  find("plan-save", HTMLAnchorElement).download = `${noun}.txt`;
  fill("plan-heading", `${whose} ${noun}`);
  fill("plan-copy", `Copy the ${noun}`);
  fill("plan-save", `Save the ${noun}`);
  fill("plan-copied");
  find("plan-text", HTMLTextAreaElement).value = text;
  find("plan-save", HTMLAnchorElement).href = `data:text/plain,${encodeURIComponent(text)}`;
}

/** Copies the plan to the clipboard. If the browser refuses, the text is left selected. */
export async function copyPlan() {
  const field = find("plan-text", HTMLTextAreaElement);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    fill("plan-copied", "Copied.");
  } catch {
    fill("plan-copied", "The text is selected: press Ctrl+C to copy it.");
  }
}

/**
 * Draws the table of scores. When a game has ended and there is another to compare it with, the
 * table moves above the other panels.
 * @param {Score[]} scores
 * @param {string[]} names The names of the encodings.
 * @param {boolean} hasEnded
 */
export function drawScores(scores, names, hasEnded) {
  find("scores-panel").classList.toggle("compares", hasEnded && scores.length > 1);
  /** @param {string} tag @param {(string | number)[]} cells */
  const row = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, String(cell))));
  const rows = scores.map(({ encoding, learns, decided, conflicts, end }) =>
    row("td", [names[encoding], learns ? "on" : "off", decided, conflicts, end]),
  );
  fill("scores", row("th", ["encoding", "learning", "decisions", "conflicts", "end"]), ...rows);
}
