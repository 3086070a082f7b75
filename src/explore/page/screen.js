// Draws the whole page from the game, and from what the reader is looking at.

import { clauseFilter, drawClauses } from "./clauses.js";
import { drawConflict } from "./conflict.js";
import { fill, find, make } from "./dom.js";
import { drawReplay } from "./replay.js";
import { drawPlan, drawScores } from "./results.js";
import { standing, working } from "./status.js";
import { drawTrail, drawWhy } from "./why.js";
/** @import { View } from "./dom.js" */
/** @import { Game } from "./game.js" */
/** @import { Maps } from "./maps.js" */
/** @import { Session } from "./session.js" */
/** @import { Place } from "./viewport.js" */

/**
 * What the reader is looking at. It is no part of the game.
 * @typedef {object} Focus
 * @property {string[]} news What the latest action did, in sentences.
 * @property {number} [asked] The conclusion whose reason is shown.
 * @property {number[]} marked Literals to frame on the maps.
 * @property {boolean} [isAQuestion] Whether the news answers a click that made no move.
 * @property {Session | null} past The game as it stood at a conflict that is open again.
 * @property {{focus: Focus, step: string, place: Place}} [from] Where a link was followed from.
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

  const status = find("status", HTMLElement);
  status.textContent = message(scene, replayed !== null).join(" ");
  fill("whole", status.scrollHeight > status.clientHeight ? status.textContent : "");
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
  if (progress) return [...working(view, progress), ...focus.news];
  if (isReplaying) return [...focus.news, "The maps show windgod's own answer.", wayBack];
  if (focus.past)
    return [`This is conflict ${view.session.conflicts} as it stood.`, wayBack, ...focus.news];
  return focus.isAQuestion ? focus.news : standing(view, focus.news);
}

/** The positions of a clause in view are framed, and so are the positions that it leaves out. @param {View} view @param {Focus} focus */
function framed({ session, words }, { asked, marked }) {
  const { solver } = session;
  if (!asked && solver.conflict !== null)
    return [...solver.clauses[solver.conflict], ...words.mentioned(solver.conflict)];
  const reason = solver.conclusionOn(asked ?? 0)?.reason;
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
    back: focus.from !== undefined,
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
  find("why", HTMLElement).hidden = isPaused || !drawWhy(view, focus.asked ?? 0);
  find("conflict", HTMLElement).hidden = isPaused || session.solver.conflict === null;
  if (isPaused) {
    const why = progress ? "the solver works" : "the maps show the replay";
    for (const id of ["trail", "clauses"]) fill(id, make("p", {}, `Paused while ${why}.`));
    return drawnFrom.clear();
  }
  const state = [session, game.changes];
  drawIfChanged("conflict", state, () => drawConflict(view));
  if (isOpen("trail-panel")) drawIfChanged("trail", state, () => drawTrail(view));
  const filter = clauseFilter();
  if (isOpen("clauses-panel"))
    drawIfChanged("clauses", [...state, ...Object.values(filter)], () => drawClauses(view, filter));
}

/** A panel that is left alone keeps its rows. A list keeps its place. @param {string} id @param {unknown[]} inputs @param {() => void} draw */
function drawIfChanged(id, inputs, draw) {
  const before = drawnFrom.get(id);
  const listOf = () => find(id, HTMLElement).querySelector(".scroll");
  const top = listOf()?.scrollTop ?? 0;
  if (!before || inputs.some((input, index) => input !== before[index])) draw();
  listOf()?.scrollTo(0, top);
  drawnFrom.set(id, inputs);
}

/** @param {string} id */
function isOpen(id) {
  return find(id, HTMLDetailsElement).open;
}
