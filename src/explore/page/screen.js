// Draws the whole page from the game, and from what the reader is looking at.

import { drawClauses } from "./clauses.js";
import { drawConflict } from "./conflict.js";
import { fill, find, make } from "./dom.js";
import { drawMessage } from "./message.js";
import { drawReplay } from "./replay.js";
import { drawPlan, drawScores } from "./results.js";
import { standing, working } from "./status.js";
import { drawTrail, drawWhy } from "./why.js";
/** @import { View } from "./dom.js" */
/** @import { Game } from "./game.js" */
/** @import { Maps } from "./maps.js" */
/** @import { Session } from "./session.js" */

/**
 * What the reader is looking at. It is no part of the game.
 * @typedef {object} Focus
 * @property {string[]} news What the latest action did, in sentences.
 * @property {number[]} asked The conclusions asked about in turn. The last is shown.
 * @property {number[]} marked Literals to frame on the maps.
 * @property {boolean} [isAQuestion] Whether the news answers a click that made no move.
 * @property {Session | null} past The game as it stood at a conflict that is open again.
 */

/**
 * @typedef {object} Scene
 * @property {Game} game
 * @property {View} view
 * @property {Focus} focus
 * @property {Maps} maps
 * @property {{doing: string, conflicts: number} | null} progress Of long work that is going on.
 * @property {string[]} names Of the encodings.
 */

/** By a panel's id: what it was last drawn from. @type {Map<string, unknown[]>} */
const drawnFrom = new Map();

/** Returns the literals that are framed. @param {Scene} scene */
export function drawScreen(scene) {
  const { game, view, focus, maps, progress } = scene;
  const { session, words } = view;
  const { solver } = session;
  const replayed = isOpen("replay-panel") && !progress ? drawReplay(view) : null;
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

  drawMessage(message(scene, replayed !== null));
  drawControls(scene, replayed !== null);
  drawPanels(scene, replayed !== null);
  drawIfChanged("note", [session.formula], () =>
    fill("note", ...session.formula.note.map((paragraph) => make("p", {}, paragraph))),
  );
  drawScores(game.scores, scene.names);
  const own = session.phase === "plan" && !progress ? words.plan(solver) : null;
  if (replayed) drawPlan(words.calendar.plan, "windgod's own plan");
  else drawPlan(own, session.formula.caveat ? "Your model" : "Your plan");
  return marked;
}

/** @param {Scene} scene @param {boolean} isReplaying */
function message({ view, focus, progress }, isReplaying) {
  const wayBack = "Stop goes back to your game.";
  if (progress) return working(view, progress);
  if (isReplaying) return [...focus.news, "The maps show windgod's own answer.", wayBack];
  if (focus.past)
    return [`This is conflict ${view.session.conflicts} as it stood.`, wayBack, ...focus.news];
  return focus.isAQuestion ? focus.news : standing(view, focus.news);
}

/** The positions of a clause in view are framed, and so are the positions that it leaves out. @param {View} view @param {Focus} focus */
function framed({ session, words }, { asked, marked }) {
  const { solver } = session;
  if (asked.length === 0 && solver.conflict !== null)
    return [...solver.clauses[solver.conflict], ...words.mentioned(solver.conflict)];
  const reason = asked.length > 0 ? solver.conclusionOn(asked[asked.length - 1])?.reason : null;
  return typeof reason === "number" ? [...marked, ...words.mentioned(reason)] : marked;
}

/** No button is ever hidden or renamed, so none moves. @param {Scene} scene @param {boolean} isReplaying */
function drawControls({ game, focus, progress }, isReplaying) {
  const { phase, isOn, learns } = game.session;
  // A move is made only on the game that the maps show.
  const showsTheGame = !progress && !isReplaying && !focus.past;
  const enabled = {
    decide: showsTheGame && phase === "open",
    step: showsTheGame && phase === "propagating",
    propagate: showsTheGame && phase === "propagating",
    learn: showsTheGame && phase === "conflict" && learns,
    backtrack: showsTheGame && phase === "conflict" && !learns,
    run: showsTheGame && isOn,
    stop: !showsTheGame,
    undo: showsTheGame && game.moves.length > 0,
    redo: showsTheGame && game.undone.length > 0,
    restart: true,
  };
  const propagation = find("slow", HTMLInputElement).checked ? "step" : "propagate";
  const goesOn = /** @type {const} */ (["decide", propagation, "learn", "backtrack", "stop"]);
  // A game that has ended has no blue button, so one click too many loses nothing.
  const main = isReplaying ? "replay-next" : goesOn.find((id) => enabled[id]);
  for (const [id, isEnabled] of Object.entries(enabled))
    find(id, HTMLElement).ariaDisabled = String(!isEnabled);
  for (const button of document.querySelectorAll("#actions button, #replay-next"))
    button.classList.toggle("main", button.id === main);
  find("encoding", HTMLSelectElement).selectedIndex = game.setup.encoding;
  find("learning", HTMLInputElement).checked = learns;
}

/** A panel agrees with the maps, or else says that it is paused. @param {Scene} scene @param {boolean} isReplaying */
function drawPanels({ game, view, focus, progress }, isReplaying) {
  const { session } = view;
  const isPaused = progress !== null || isReplaying;
  find("why", HTMLElement).hidden = isPaused || !drawWhy(view, focus.asked);
  find("conflict", HTMLElement).hidden = isPaused || session.solver.conflict === null;
  if (isPaused) {
    const why = progress ? "the solver works" : "the maps show the replay";
    for (const id of ["trail", "clauses"]) fill(id, make("p", {}, `Paused while ${why}.`));
    return drawnFrom.clear();
  }
  const state = [session, game.changes];
  const filters = [...find("clauses-panel", HTMLElement).querySelectorAll("input")].flatMap(
    (it) => [it.value, it.checked],
  );
  const family = find("clauses-family", HTMLSelectElement).value;
  drawIfChanged("conflict", state, () => drawConflict(view));
  if (isOpen("trail-panel")) drawIfChanged("trail", state, () => drawTrail(view));
  if (isOpen("clauses-panel"))
    drawIfChanged("clauses", [...state, ...filters, family], () => drawClauses(view));
}

/** A panel that is left alone keeps its rows and its place. @param {string} id @param {unknown[]} inputs @param {() => void} draw */
function drawIfChanged(id, inputs, draw) {
  const before = drawnFrom.get(id);
  if (!before || inputs.some((input, index) => input !== before[index])) draw();
  drawnFrom.set(id, inputs);
}

/** @param {string} id */
function isOpen(id) {
  return find(id, HTMLDetailsElement).open;
}
