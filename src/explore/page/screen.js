// Draws the whole page from the game, and from what the reader is looking at.

import { drawClauses } from "./clauses.js";
import { drawConflict } from "./conflict.js";
import { fill, find, linkButton, make } from "./dom.js";
import { drawReplay } from "./replay.js";
import { drawPlan, drawScores } from "./results.js";
import { running, standing } from "./status.js";
import { drawTrail, drawWhy } from "./why.js";
/** @import { Formula } from "./data.js" */
/** @import { View } from "./dom.js" */
/** @import { Game } from "./game.js" */
/** @import { Maps } from "./maps.js" */
/** @import { Session } from "./session.js" */

/**
 * What the reader is looking at. It is no part of the game.
 * @typedef {object} Focus
 * @property {string} news What the latest action did.
 * @property {number[]} asked The conclusions asked about in turn. The last is shown.
 * @property {number[]} marked Literals to frame on the maps.
 * @property {Session | null} past The game as it stood at a conflict that is open again.
 */

/** @typedef {{game: Game, view: View, focus: Focus, maps: Maps, isRunning: boolean, nameOf: (formula: Formula) => string}} Scene */

/** Returns the literals that are framed. @param {Scene} scene */
export function drawScreen(scene) {
  const { view, focus, maps, isRunning } = scene;
  const { session, words } = view;
  const { solver } = session;
  const replayed = isOpen("replay-panel") && !isRunning ? drawReplay(view) : null;
  const holding = new Set(replayed?.holding);
  const marked = replayed?.marked ?? framed(view, focus);
  /** @param {number} variable */
  const valueInTheReplay = (variable) => {
    if (holding.has(variable)) return true;
    return holding.has(-variable) ? false : undefined;
  };
  maps.draw({
    value: replayed ? valueInTheReplay : (variable) => solver.value(variable),
    decided: new Set(replayed ? [] : session.decisions.map(Math.abs)),
    marked: new Set(marked.map(Math.abs)),
  });

  let status = `${focus.news} ${standing(view)}`;
  if (isRunning) status = running(view);
  else if (replayed)
    status = `${focus.news} The maps show the replay of windgod's own answer. Close it, or click a map, to go on with your own game.`;
  else if (focus.past)
    status = `${focus.news} The maps and panels show conflict ${session.conflicts} as it stood. Your game is paused.`;
  fill("status", status.trim());

  drawControls(scene);
  drawPanels(scene, replayed !== null);
  fill("note", ...session.formula.note.map((paragraph) => make("p", {}, paragraph)));
  drawScores(scene.game.session, scene.nameOf);
  const own = session.phase === "plan" && !isRunning ? words.plan(solver) : null;
  if (replayed) drawPlan(words.calendar.plan, "windgod's own plan");
  else drawPlan(own, session.formula.caveat ? "Your model" : "Your plan");
  return marked;
}

/** The positions of a clause in view are framed, and so are the positions that it leaves out. @param {View} view @param {Focus} focus */
function framed({ session, words }, { asked, marked }) {
  const { solver } = session;
  if (asked.length === 0 && solver.conflict !== null)
    return [...solver.clauses[solver.conflict], ...words.mentioned(solver.conflict)];
  const reason = asked.length > 0 ? solver.conclusionOn(asked[asked.length - 1])?.reason : null;
  return typeof reason === "number" ? [...marked, ...words.mentioned(reason)] : marked;
}

/** No button is ever hidden or renamed, so none moves. @param {Scene} scene */
function drawControls({ game, isRunning }) {
  const { phase, isOn, learns, isStepwise } = game.session;
  const enabled = {
    decide: phase === "open" && !isRunning,
    step: phase === "propagating" && !isRunning,
    propagate: phase === "propagating" && !isRunning,
    learn: phase === "conflict" && learns && !isRunning,
    backtrack: phase === "conflict" && !learns && !isRunning,
    run: isOn && !isRunning,
    stop: isRunning,
    undo: game.moves.length > 0,
    redo: game.undone.length > 0,
    restart: true,
  };
  const goesOn = /** @type {const} */ (["decide", "step", "learn", "backtrack", "stop", "restart"]);
  const main = goesOn.find((id) => enabled[id]);
  for (const [id, isEnabled] of Object.entries(enabled)) {
    find(id, HTMLElement).ariaDisabled = String(!isEnabled);
    find(id, HTMLElement).classList.toggle("main", id === main);
  }
  find("encoding", HTMLSelectElement).selectedIndex = game.encoding;
  find("slow", HTMLInputElement).checked = isStepwise;
  find("learning", HTMLInputElement).checked = learns;
}

/** A panel agrees with the maps, or else says that it is paused. @param {Scene} scene @param {boolean} isReplaying */
function drawPanels({ view, focus, isRunning }, isReplaying) {
  const paused = find("paused", HTMLElement);
  paused.hidden = !isRunning && !isReplaying && !focus.past;
  if (isRunning || isReplaying) {
    const why = isRunning ? "the run goes on" : "the maps show the replay";
    for (const id of ["paused", "trail", "clauses"])
      fill(id, make("p", {}, `Paused while ${why}.`));
    for (const id of ["why", "conflict"]) find(id, HTMLElement).hidden = true;
    return;
  }
  if (focus.past) {
    const back = linkButton("Back to your game", () => view.reopen(null));
    fill("paused", make("p", {}, `This is conflict ${view.session.conflicts} as it stood. `, back));
  }
  drawConflict(view);
  drawWhy(view, focus.asked);
  // A conflict is what there is to read, until something else is asked.
  find("why", HTMLElement).hidden =
    focus.asked.length === 0 && view.session.solver.conflict !== null;
  if (isOpen("trail-panel")) drawTrail(view);
  if (isOpen("clauses-panel")) drawClauses(view);
}

/** @param {string} id */
function isOpen(id) {
  return find(id, HTMLDetailsElement).open;
}
