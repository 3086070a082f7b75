// Draws the whole page from the game and from what the player is looking at.

import { clauseFilter, drawClauses } from "./clauses.js";
import { drawConflict } from "./conflict.js";
import { locate } from "./data.js";
import { fill, find, make } from "./dom.js";
import { drawReplay } from "./replay.js";
import { drawPlan, drawScores } from "./results.js";
import { statusMessage, progressMessage } from "./status.js";
import { drawTrail, drawWhy } from "./why.js";
/** @import { View } from "./dom.js" */
/** @import { Game } from "./game.js" */
/** @import { Maps } from "./maps.js" */
/** @import { Session } from "./session.js" */
/** @import { Place } from "./viewport.js" */

/**
 * What the player is looking at. This state is not part of the game, and the URL does not store it.
 * @typedef {object} Attention
 * @property {string[]} news What the latest action did, in sentences.
 * @property {number} [asked] A literal of the variable that the panel "Why?" explains.
 * @property {number[]} [marked] Literals whose positions get a dashed frame on the maps.
 * @property {boolean} [isAQuestion] Whether `news` answers a click that made no move. The status
 *   line then shows only the answer.
 * @property {Session | null} past The game as it was at an earlier conflict, if the player has
 *   reopened that conflict.
 * @property {{attention: Attention, step: string, place: Place}} [from] The view before the latest
 *   link was followed, which "Go back" restores.
 */

/**
 * Everything that is needed to draw the page.
 * @typedef {object} Scene
 * @property {Game} game
 * @property {View} view
 * @property {Attention} attention
 * @property {Maps} maps
 * @property {{doing: string, conflicts: number} | null} progress The state of the long work that is
 *   in progress, or null if there is none.
 * @property {string[]} names The names of the encodings.
 */

/**
 * For each panel's id, the state and the filter with which that panel was last drawn.
 * @type {Map<string, {state: unknown[], filter: string}>}
 */
const drawnFrom = new Map();

/**
 * Draws the page, and returns the days that should be scrolled into view, most important first.
 * @param {Scene} scene
 */
export function drawScreen(scene) {
  const { game, view, attention, maps, progress } = scene;
  const { session, words } = view;
  const replayed = isOpen("replay-panel") && !progress ? drawReplay(view) : null;
  find("replay-panel").classList.toggle("replaying", replayed !== null);
  const holding = new Map(replayed?.holding.map((it) => [Math.abs(it), it > 0]));
  const marked = replayed?.marked ?? framed(view, attention);
  /** @param {number} literal */
  const dayOf = (literal) => locate(words.calendar, literal)?.day ?? session.firstDayOf(literal);
  maps.draw({
    value: (variable) => (replayed ? holding.get(variable) : session.solver.value(variable)),
    decided: new Set(replayed ? [] : session.decisions.map(Math.abs)),
    marked: new Set(marked.map(Math.abs)),
    markedDays: new Set(marked.filter((it) => !locate(words.calendar, it)).map(dayOf)),
  });

  const status = find("status");
  status.textContent = message(scene, replayed !== null).join(" ");
  const isCut = status.scrollHeight > status.clientHeight;
  fill("whole", isCut ? status.textContent : "");
  find("details").hidden = !isCut;
  drawControls(scene, replayed !== null);
  drawPanels(scene, replayed !== null);
  fill("note", ...session.formula.note.map((paragraph) => make("p", {}, paragraph)));
  drawScores(game.scores, scene.names, !session.isInProgress);
  const own = session.phase === "plan" && !progress ? words.positionsByDay(session.solver) : null;
  if (replayed) drawPlan(words.calendar.plan?.map((it) => [it]) ?? null, "windgod's own", "plan");
  else drawPlan(own, "Your", session.result);
  if (own && !replayed && !attention.isAQuestion) return [maps.chosenDay, maps.last];
  return marked.map(dayOf);
}

/** Returns the sentences of the status line. @param {Scene} scene @param {boolean} isReplaying */
function message({ view, attention, progress }, isReplaying) {
  const wayBack = "Press Stop to go back to your game.";
  if (progress) return [...progressMessage(view, progress), ...attention.news];
  if (isReplaying) return [...attention.news, "The maps show windgod's own answer.", wayBack];
  if (attention.past)
    return [
      `This is conflict ${view.session.conflicts}, as it was when it happened.`,
      wayBack,
      ...attention.news,
    ];
  return attention.isAQuestion ? attention.news : statusMessage(view, attention.news);
}

/**
 * Returns the literals whose positions get a dashed frame on the maps. If the player has asked why
 * a literal is true, these are that literal and the literals of the clause that forced it.
 * Otherwise they are the literals of the conflict's clause, or of the latest move if there is no
 * conflict.
 * @param {View} view
 * @param {Attention} attention
 */
function framed({ session: { solver } }, { asked, marked = [] }) {
  if (!asked) return solver.conflict === null ? marked : solver.clauses[solver.conflict];
  return [asked, ...(solver.clauses[solver.conclusionOn(asked)?.reason ?? -1] ?? [])];
}

/**
 * Enables and disables the buttons at the top of the page, and makes the button for the usual next
 * action blue. No button at the top is ever hidden or renamed, so those buttons never move.
 * @param {Scene} scene
 * @param {boolean} isReplaying
 */
function drawControls({ game, attention, progress }, isReplaying) {
  const { phase, isInProgress, learns } = game.session;
  // While the maps do not show the current game, the buttons that make moves are disabled. The
  // button that starts the game again stays enabled.
  const showsTheGame = !progress && !isReplaying && !attention.past;
  const enabled = {
    decide: showsTheGame && phase === "open",
    step: showsTheGame && phase === "propagating",
    propagate: showsTheGame && phase === "propagating",
    learn: showsTheGame && phase === "conflict" && learns,
    backtrack: showsTheGame && phase === "conflict" && !learns,
    run: showsTheGame && isInProgress,
    stop: !showsTheGame,
    undo: showsTheGame && game.moves.length > 0,
    redo: showsTheGame && game.undone.length > 0,
    back: attention.from !== undefined,
  };
  const propagation = find("slow", HTMLInputElement).checked ? "step" : "propagate";
  const goesOn = /** @type {const} */ (["decide", propagation, "learn", "backtrack", "stop"]);
  // A game that has ended has no blue button, so the key N, which clicks the blue button, cannot
  // discard the result.
  const main = isReplaying ? "replay-next" : goesOn.find((id) => enabled[id]);
  for (const [id, isEnabled] of Object.entries(enabled)) find(id).ariaDisabled = String(!isEnabled);
  for (const button of document.querySelectorAll("#actions button, #replay-next"))
    button.classList.toggle("main", button.id === main);
  find("encoding", HTMLSelectElement).selectedIndex = game.setup.encoding;
  find("learning", HTMLInputElement).checked = learns;
}

/**
 * Draws the panels that describe the solver's state. During a replay, or during long work such as a
 * run of the solver (see `task.js`), the panels would not match the maps, so they are hidden or say
 * that they are paused.
 * @param {Scene} scene
 * @param {boolean} isReplaying
 */
function drawPanels({ game, view, attention, progress }, isReplaying) {
  const { session } = view;
  const isPaused = progress !== null || isReplaying;
  find("why").hidden = isPaused || !drawWhy(view, attention.asked ?? 0);
  find("conflict").hidden = isPaused || session.solver.conflict === null;
  if (isPaused) {
    const why = progress ? "the solver is running" : "the maps show the replay";
    for (const id of ["trail", "clauses"]) fill(id, make("p", {}, `Paused while ${why}.`));
    return drawnFrom.clear();
  }
  const state = [session, game.changes];
  drawIfChanged("conflict", state, "", () => drawConflict(view));
  if (isOpen("trail-panel")) drawIfChanged("trail", state, "", () => drawTrail(view));
  else drawnFrom.delete("trail");
  const filter = clauseFilter();
  if (isOpen("clauses-panel"))
    drawIfChanged("clauses", state, JSON.stringify(filter), () => drawClauses(view, filter));
  else drawnFrom.delete("clauses");
}

/**
 * Draws a panel again only if the game's state or the panel's filter has changed, so that a long
 * list keeps the extra rows that the player has asked for. A list keeps its scroll position through
 * a move. It starts at its top when its panel has just been opened, or its filter has changed.
 * @param {string} id @param {unknown[]} state @param {string} filter @param {() => void} draw
 */
function drawIfChanged(id, state, filter, draw) {
  const before = drawnFrom.get(id);
  drawnFrom.set(id, { state, filter });
  if (before?.filter !== filter) return draw();
  if (state.every((part, index) => part === before.state[index])) return;
  const listOf = () => find(id).querySelector(".scroll");
  const top = listOf()?.scrollTop ?? 0;
  draw();
  listOf()?.scrollTo(0, top);
}

/** @param {string} id */
function isOpen(id) {
  return find(id, HTMLDetailsElement).open;
}
