// The entry point of the page. It connects the controls to the game, stores the game in the URL
// (called the address here), and redraws the page after each action.

import { fingerprint, readAddress, writeAddress } from "./address.js";
import { positionVariableCount } from "./data.js";
import { fill, find, make } from "./dom.js";
import { Game } from "./game.js";
import { Maps } from "./maps.js";
import { leaveConflict, describeMove, oneStep, propagateAll } from "./moves.js";
import { highlightOfLatestMove, switchEncoding, takeDecision } from "./moves.js";
import { canReplay } from "./replay.js";
import { copyPlan } from "./results.js";
import { drawScreen } from "./screen.js";
import { Task } from "./task.js";
import { ignoreMisplacedDoubleTaps, panelsAreBelowTheMaps, keepInPlace } from "./viewport.js";
import { placeInPanels, returnTo, showPanel, openListInView } from "./viewport.js";
import { Words } from "./words.js";
/** @import { Calendar, Formula } from "./data.js" */
/** @import { View } from "./dom.js" */
/** @import { Setup } from "./game.js" */
/** @import { Outcome, MoveContext } from "./moves.js" */
/** @import { Attention } from "./screen.js" */

/** @type {Calendar} */
const calendar = JSON.parse(find("calendar", HTMLScriptElement).text);
const sources = [...document.scripts].filter(({ dataset }) => dataset.encoding);
const encodingNames = sources.map(({ dataset }) => dataset.encoding ?? "");
// Stored moves are valid only for the data and the script that produced them, so the address
// includes a hash of both.
const pageId = fingerprint([...document.scripts].map(({ text }) => text).join());
/** The formulas that have been parsed so far, indexed like `encodingNames`. @type {Formula[]} */
const formulas = [];
/** @type {Setup} */
const firstSetup = { encoding: encodingNames.indexOf(calendar.encoding), learns: true, scores: [] };
const maps = new Maps(calendar, pick);
const task = new Task(keepInAddress);
const menu = find("encoding", HTMLSelectElement);
const replayPanel = find("replay-panel", HTMLDetailsElement);
const clausesPanel = find("clauses-panel", HTMLDetailsElement);
const replayAt = find("replay-at", HTMLInputElement);
const clausesDay = find("clauses-day", HTMLInputElement);
const ruleOut = find("rule-out", HTMLInputElement);
const stepByStep = find("slow", HTMLInputElement);

let game = newGame(firstSetup);
/** If propagation alone ends the game, the page opens with "Step by step" on. */
const opensStepwise = game.session.phase === "propagating";
let attention = freshAttention();
/** The timer that writes the address again if the browser has refused to change it. */
let addressRetry = 0;
/** The URL fragment that this script last wrote or loaded. */
let ownAddress = location.hash;

/** Returns a formula, and parses it at its first use. @param {number} index */
function formulaAt(index) {
  formulas[index] ??= JSON.parse(sources[index].text);
  return formulas[index];
}

/** @param {Setup} setup */
function newGame(setup) {
  return new Game(formulaAt, positionVariableCount(calendar), setup);
}

/** @param {string[]} news @returns {Attention} */
function freshAttention(...news) {
  return { news, past: null };
}

/**
 * Returns the view of the current game, or of an earlier conflict if the player has reopened one.
 * @returns {View}
 */
function currentView() {
  const session = attention.past ?? game.session;
  return { session, words: new Words(calendar, session.formula), ask, reopen, cite };
}

/** Draws the page without scrolling it, and returns the days that should be in view. */
function redraw() {
  const scene = { game, view: currentView(), attention, maps, progress: task.progress };
  return drawScreen({ ...scene, names: encodingNames });
}

/**
 * Draws the page, and scrolls to a panel and to some days. By default, these are the panel and the
 * days that show the result of the latest action.
 * @param {Element} [panel]
 * @param {number[]} [days]
 */
function show(panel, days) {
  const daysToShow = redraw();
  showPanel(panel);
  maps.bringIntoView(days ?? daysToShow);
}

/**
 * Shows the map of day 1. The rules and the settings are above that map. If the page has to scroll,
 * it also shows as much of the rules and the settings as fits on the screen.
 */
function showTheStart() {
  if (maps.isInView(1)) return show(openListInView(), [1]);
  clausesDay.valueAsNumber = 1;
  maps.showFrom(1);
  find("board").firstElementChild?.scrollIntoView();
  show(openListInView(), [1]);
}

/**
 * Makes the maps show the current game again: stops any work that runs in the background (see
 * `task.js`), and closes the replay and any reopened conflict.
 * @param {string[]} news
 */
function showTheGame(...news) {
  task.stop();
  replayPanel.open = false;
  attention = freshAttention(...news);
}

// ---- Moves

/**
 * Runs an action that changes the game. Then stores the game in the address, and shows the result.
 * @param {(context: MoveContext) => Outcome | void} change
 */
function act(change) {
  showTheGame();
  const movesBefore = game.moves.length;
  const outcome = change({
    game,
    words: currentView().words,
    play: (kind, value = 0) => game.play({ kind, value, isStepwise: stepByStep.checked }),
  });
  attention = { ...attention, ...outcome };
  keepInAddress("pushState");
  const hasStartedAgain = game.moves.length > movesBefore && game.saved.moves.length === 0;
  if (hasStartedAgain) showTheStart();
  else showProgress();
}

/**
 * Draws the progress of the work that runs in the background (see `task.js`). If there is no such
 * work, shows the result of the latest action.
 */
function showProgress() {
  if (!task.progress) return show(game.session.isInProgress ? openListInView() : undefined);
  // The address is written only about once a second, because browsers limit how often it may
  // change.
  if (task.slices % 10 === 0) keepInAddress();
  redraw();
}

/** @param {MoveContext} context */
function startRun({ play }) {
  play("run");
  task.start("Running", game.run(), () => {}, showProgress);
}

/** @param {MoveContext} context */
function undoAMove({ words }) {
  const wasAtTheStart = game.saved.moves.length === 0;
  game.undo();
  const outcome = describeMove("Undone", game.undone[0], words, encodingNames);
  // Undoing "Start again" brings a whole game back, so the maps go to the latest move of that game.
  const bringsAGameBack = wasAtTheStart && game.saved.moves.length > 0;
  return bringsAGameBack ? { ...outcome, ...highlightOfLatestMove(game) } : outcome;
}

/** @param {MoveContext} context */
function redoAMove({ words }) {
  const finish = () => {
    const { news } = describeMove(
      "Redone",
      game.moves[game.moves.length - 1],
      words,
      encodingNames,
    );
    Object.assign(attention, { news }, highlightOfLatestMove(game));
  };
  task.start("Redoing", game.redo(1), finish, showProgress);
}

function startAgain() {
  if (game.saved.moves.length === 0) {
    showTheGame("The game is already at its start.");
    return showTheStart();
  }
  act(({ play }) => {
    play("restart");
    return { news: ["Back at the start."] };
  });
}

function returnToTheGame(news = task.progress ? "Stopped." : "You are back in your game.") {
  showTheGame(news);
  showProgress();
}

/**
 * Handles a click on a position. If the position's variable is assigned, the page explains its
 * value. Otherwise the click makes a decision, except during a conflict. During background work
 * (see `task.js`) or a replay, the click only returns to the game.
 * @param {number} variable
 * @param {boolean} rulesOut
 */
function pick(variable, rulesOut) {
  if (task.progress || (replayPanel.open && canReplay(currentView()))) return returnToTheGame();
  const { solver } = currentView().session;
  const literal = rulesOut || ruleOut.checked ? -variable : variable;
  if (solver.conclusionOn(variable) || solver.conflict !== null) ask(variable);
  else act((context) => takeDecision(context, literal));
}

// ---- Actions that change the view, but not the game

/**
 * Changes the view for a link that was clicked, and records the old view for "Go back".
 * @param {Partial<Attention>} change
 */
function follow(change, step = replayAt.value) {
  const from = { attention, step: replayAt.value, place: placeInPanels() };
  attention = { ...freshAttention(), past: attention.past, ...change, from };
  replayAt.value = step;
}

function goBack() {
  const { from } = attention;
  if (!from) return;
  task.stop();
  attention = from.attention;
  replayAt.value = from.step;
  show();
  returnTo(from.place);
}

/** Shows why a literal's variable has its value. @param {number} literal */
function ask(literal) {
  const { session, words } = currentView();
  const known = session.solver.conclusionOn(literal);
  const news = known
    ? words.because(known, session.solver)
    : "You cannot decide a position during a conflict.";
  follow({ news: [news], isAQuestion: true, asked: literal });
  show();
}

/**
 * Shows the game as it was at the conflict with this number.
 * @param {number} conflict
 */
function reopen(conflict) {
  follow({});
  const doing = `Replaying up to conflict ${conflict}`;
  task.start(doing, game.atConflict(conflict), (past) => (attention.past = past), show);
  show();
}

/** Shows the step of the replayed proof with this number. @param {number} step */
function cite(step) {
  follow({}, String(step));
  show();
}

/** @param {number} steps */
function moveInTheReplay(steps) {
  replayAt.valueAsNumber += steps;
  show();
}

/** Handles a panel that has just been opened or closed. @param {HTMLDetailsElement} panel */
function toggle(panel) {
  if (!panel.open) return redraw();
  if (panel === replayPanel) {
    task.stop();
    attention = freshAttention();
    if (!canReplay(currentView())) attention.news.push("This encoding has no proof to replay.");
  }
  show(panel, panel === clausesPanel ? [clausesDay.valueAsNumber] : undefined);
}

/**
 * Sets the list of clauses to the day that the player is looking at, just before the list opens.
 */
function chooseTheDayOfTheClauses() {
  if (clausesPanel.open) return;
  // On a phone, the player must scroll past other days to reach this panel. So the day on the
  // screen is probably not the day that the player wants, and `maps.latestDay` is used instead.
  clausesDay.valueAsNumber = panelsAreBelowTheMaps() ? maps.latestDay : maps.dayInView();
}

/** Shows the next maps, or the previous maps. @param {1 | -1} direction */
function showOtherDays(direction) {
  const days = calendar.festivals.length;
  const first = maps.first + direction * maps.daysShown;
  maps.showFrom(Math.max(1, Math.min(first, days - maps.daysShown + 1)));
  clausesDay.valueAsNumber = maps.first;
  attention = { ...attention, news: [], isAQuestion: false };
  show(openListInView(), [maps.first]);
}

/**
 * Shows a day on the maps and in the list of clauses. The maps also show the days just before it,
 * because the day's clauses say that each village gets rain in the last `calendar.window` days.
 * @param {number} day
 */
function goToDay(day) {
  const days = calendar.festivals.length;
  const exists = Number.isInteger(day) && day >= 1 && day <= days;
  const news = exists ? [] : [`There is no such day: the days are 1 to ${days}.`];
  attention = { ...attention, news, isAQuestion: false };
  if (!exists) return redraw();
  clausesDay.valueAsNumber = day;
  maps.showFrom(day - calendar.window + 1, day);
  show(openListInView(), [day, Math.max(maps.first, day - calendar.window + 1)]);
}

// ---- The address

/**
 * Writes the game into the address. "pushState" adds an entry to the browser's history.
 * @param {"pushState" | "replaceState"} how
 */
function keepInAddress(how = "replaceState") {
  // If the address has changed, for example by the Back button, then `loadAddress` is about to run.
  // The new address must not be overwritten before that.
  if (location.hash !== ownAddress) return;
  const modes = { rulesOut: ruleOut.checked, isStepwise: stepByStep.checked };
  const address = writeAddress(pageId, { ...game.saved, ...modes });
  window.clearTimeout(addressRetry);
  addressRetry = window.setTimeout(() => location.hash === address || keepInAddress(how), 1000);
  try {
    history[how](null, "", address);
  } catch {
    // If the address changes too often, a browser throws an error or ignores the call. In both
    // cases, the timer above tries again.
  }
  ownAddress = location.hash;
}

/** Loads the game that is in the address, or starts a new game if there is none. */
function loadAddress() {
  window.clearTimeout(addressRetry);
  showTheGame();
  ownAddress = location.hash;
  const saved = readAddress(pageId, location.hash);
  if (typeof saved === "string") startAfresh(saved);
  else {
    find(saved.rulesOut ? "rule-out" : "put", HTMLInputElement).checked = true;
    stepByStep.checked = saved.isStepwise;
    if (JSON.stringify(saved.setup) !== JSON.stringify(game.saved.setup))
      game = newGame(saved.setup);
    task.start("Loading the game", game.load(saved), () => {}, redraw);
  }
  redraw();
}

/**
 * Starts a new game, and says why if the address could not be used.
 * @param {"empty" | "damaged" | "foreign"} address
 */
function startAfresh(address) {
  if (game.changes > 0 || game.firstSetup !== firstSetup) game = newGame(firstSetup);
  find("put", HTMLInputElement).checked = true;
  stepByStep.checked = opensStepwise;
  if (address === "empty") return;
  const fault = address === "foreign" ? "belongs to another calendar or page" : "is damaged";
  attention = freshAttention(`The game in this address ${fault}, so a new game has begun.`);
  keepInAddress();
}

// ---- The controls

/** @param {string} id @param {() => void} handle */
function onClick(id, handle) {
  const button = find(id, HTMLButtonElement);
  button.addEventListener("click", () => {
    if (button.ariaDisabled !== "true") keepInPlaceIfRepeated(button, handle);
  });
}

/** @param {string} id @param {(input: HTMLInputElement) => void} handle */
function onChange(id, handle) {
  const input = find(id, HTMLInputElement);
  input.addEventListener("change", () => keepInPlaceIfRepeated(input, () => handle(input)));
}

/**
 * This selector matches the controls that must stay in place when they are used. They are inside
 * parts of the page that scroll, and the player often uses them several times in a row.
 */
const REPEATED = "#paging button, #learning, #replay-panel .row *, #clauses-day";

/** @param {HTMLElement} control @param {() => void} action */
function keepInPlaceIfRepeated(control, action) {
  if (control.matches(REPEATED)) keepInPlace(control, action);
  else action();
}

onClick("decide", () => act((context) => takeDecision(context, game.session.choice() ?? 0)));
onClick("step", () => act(oneStep));
onClick("propagate", () => act(propagateAll));
for (const id of ["learn", "backtrack"]) onClick(id, () => act(leaveConflict));
onClick("run", () => act(startRun));
onClick("stop", () => returnToTheGame());
onClick("undo", () => act(undoAMove));
onClick("redo", () => act(redoAMove));
onClick("restart", startAgain);
onClick("back", goBack);
onClick("plan-copy", copyPlan);
onClick("earlier", () => showOtherDays(-1));
onClick("later", () => showOtherDays(1));
onClick("replay-back", () => moveInTheReplay(-1));
onClick("replay-next", () => moveInTheReplay(1));

onChange("learning", ({ checked }) =>
  act(({ play }) => {
    play("learning", Number(checked));
    const learning = `Learning is ${checked ? "on" : "off"}.`;
    return {
      news: [
        learning,
        "The game starts again, so that its counts can be compared with the earlier games.",
      ],
    };
  }),
);
for (const id of ["put", "rule-out", "slow"]) onChange(id, () => (keepInAddress(), redraw()));
for (const id of ["day", "clauses-day"]) onChange(id, (input) => goToDay(input.valueAsNumber));
onChange("replay-at", () => show());
clausesPanel.addEventListener("change", redraw);
clausesPanel.querySelector("summary")?.addEventListener("click", chooseTheDayOfTheClauses);
menu.addEventListener("change", () =>
  act((context) => switchEncoding(context, menu.selectedIndex, encodingNames)),
);
for (const panel of document.querySelectorAll("details"))
  panel.addEventListener("toggle", () => toggle(panel));

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = event.key.toLowerCase();
  if (target instanceof HTMLInputElement && target.type === "number") {
    // Enter causes no "change" event if the number is unchanged, but it should still go to that
    // day.
    if (key === "enter" && target.id === "day") goToDay(target.valueAsNumber);
    return;
  }
  /** @type {HTMLElement | null} */
  let button = null;
  if (event.ctrlKey || event.metaKey) {
    if (key === "z" || key === "y") button = find(key === "y" || event.shiftKey ? "redo" : "undo");
  } else if (key === "n" && !event.altKey) button = document.querySelector("button.main");
  else if (key === "escape") button = find("back");
  if (!button) return;
  event.preventDefault();
  button.click();
});
ignoreMisplacedDoubleTaps();
window.addEventListener("hashchange", loadAddress);
window.addEventListener("resize", redraw);

sources.forEach(({ text }, index) => {
  const name = encodingNames[index];
  const fits = text !== "null";
  const option = make("option", { value: name }, fits ? name : `${name} (too large)`);
  option.toggleAttribute("disabled", !fits);
  menu.append(option);
});
fill(
  "clauses-family",
  ...["all", ...calendar.families, "learned"].map((name) => make("option", {}, name)),
);
find("paging").hidden = calendar.festivals.length <= maps.daysShown;
loadAddress();
