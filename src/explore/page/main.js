// Joins the controls to the game, keeps the game in the address, and has the page drawn again.

import { fingerprint, readAddress, writeAddress, writeSetup } from "./address.js";
import { placeCount, placeOf } from "./data.js";
import { fill, find, make } from "./dom.js";
import { Game } from "./game.js";
import { Maps } from "./maps.js";
import { leaveConflict, oneStep, propagateAll, switchEncoding, takeDecision } from "./moves.js";
import { copyPlan } from "./results.js";
import { drawScreen } from "./screen.js";
import { Task } from "./task.js";
import { Words, capital } from "./words.js";
/** @import { Calendar, Formula } from "./data.js" */
/** @import { View } from "./dom.js" */
/** @import { Setup } from "./game.js" */
/** @import { Outcome, Player } from "./moves.js" */
/** @import { Focus } from "./screen.js" */

const calendarText = find("calendar", HTMLScriptElement).text;
/** @type {Calendar} */
const calendar = JSON.parse(calendarText);
const sources = [...document.scripts].filter(({ dataset }) => dataset.encoding);
const encodingNames = sources.map(({ dataset }) => dataset.encoding ?? "");
const pageId = fingerprint([calendarText, ...sources.map(({ text }) => text)].join());
/** By index, those that have been opened. @type {(Formula | null)[]} */
const formulas = [];
/** @type {Setup} */
const firstSetup = { encoding: encodingNames.indexOf(calendar.encoding), learns: true, scores: [] };
const maps = new Maps(calendar, pick);
const task = new Task();
const replayPanel = find("replay-panel", HTMLDetailsElement);
const ruleOut = find("rule-out", HTMLInputElement);
const stepByStep = find("slow", HTMLInputElement);

let game = newGame(firstSetup);
const opensStepwise = game.session.phase === "propagating";
let attention = freshFocus();

/** @param {number} index @returns {Formula | null} */
function formulaAt(index) {
  formulas[index] ??= JSON.parse(sources[index]?.text ?? "null");
  return formulas[index];
}

/** @param {Setup} setup */
function newGame(setup) {
  return new Game(formulaAt, placeCount(calendar), setup);
}

/** @param {string[]} news @returns {Focus} */
function freshFocus(...news) {
  return { news, asked: [], marked: [], past: null };
}

/** @returns {View} */
function currentView() {
  const session = attention.past ?? game.session;
  return { session, words: new Words(calendar, session.formula), ask, askBack, reopen, goToStep };
}

/** With `follows`, the maps turn to the days that are in question. */
function redraw(follows = false) {
  const marked = drawScreen({
    game,
    view: currentView(),
    focus: attention,
    maps,
    progress: task.progress,
    names: encodingNames,
  });
  const place = marked.map((literal) => placeOf(calendar, literal)).find(Boolean);
  if (follows && place) maps.reveal(place.day);
  // A page that got shorter would scroll, and take the controls from under the pointer.
  const main = find("main", HTMLElement);
  main.style.minHeight = `${main.offsetHeight}px`;
}

// ---- Moves

/** Changes the game. @param {(player: Player) => Outcome | void} change */
function act(change, follows = true) {
  task.stop();
  replayPanel.open = false;
  attention = freshFocus();
  const outcome = change({
    game,
    words: currentView().words,
    play: (kind, value = 0) => game.play({ kind, value, isStepwise: stepByStep.checked }),
  });
  attention = { ...attention, ...outcome };
  keepInAddress("pushState");
  redraw(follows);
  find("panels", HTMLElement).scrollTop = 0;
}

function showProgress() {
  keepInAddress("replaceState");
  redraw();
}

/** @param {Player} player */
function startRun({ play }) {
  play("run");
  task.start("Running", game.run(), () => {}, showProgress);
}

function redoAMove() {
  task.start("Redoing", game.redo(1), () => (attention = freshFocus("Redone.")), showProgress);
}

/** Ends whatever has the maps: long work, the replay, or an old conflict. */
function returnToTheGame() {
  attention = freshFocus(task.progress ? "Stopped." : "This is your game again.");
  task.stop();
  replayPanel.open = false;
  showProgress();
}

/** A click on a position. @param {number} variable @param {boolean} rulesOut */
function pick(variable, rulesOut) {
  if (task.progress || replayPanel.open) return returnToTheGame();
  const { session, words } = currentView();
  const known = session.solver.conclusionOn(variable);
  if (!known && session.solver.conflict === null) {
    const literal = rulesOut || ruleOut.checked ? -variable : variable;
    return act((player) => takeDecision(player, literal), false);
  }
  const news = known ? words.because(known, session.solver) : "No decision can follow a conflict.";
  attention = {
    news: [news],
    isAQuestion: true,
    asked: known ? [variable] : [],
    marked: [variable],
    past: attention.past,
  };
  redraw();
  find("panels", HTMLElement).scrollTop = 0;
}

// ---- Looking around, which changes no game

/** @param {number} literal */
function ask(literal) {
  showAsked([...attention.asked, literal]);
}

function askBack() {
  showAsked(attention.asked.slice(0, -1));
}

/** @param {number[]} asked */
function showAsked(asked) {
  attention = { news: [], asked, marked: asked.slice(-1), past: attention.past };
  redraw(true);
  showDetails();
}

/** @param {number} conflict Its number. */
function reopen(conflict) {
  const show = () => {
    redraw(true);
    if (!task.progress) showDetails();
  };
  const work = game.atConflict(conflict);
  task.start(
    `Replaying up to conflict ${conflict}`,
    work,
    (past) => (attention = { ...freshFocus(), past }),
    show,
  );
  show();
}

/** @param {number} step */
function goToStep(step) {
  find("replay-at", HTMLInputElement).valueAsNumber = step;
  redraw(true);
}

function toggleReplay() {
  if (replayPanel.open) {
    task.stop();
    attention = freshFocus();
  }
  redraw();
  if (replayPanel.open) showDetails();
}

/** Goes to the first panel, which is the answer to the latest action. */
function showDetails() {
  const panels = find("panels", HTMLElement);
  const shown = [...panels.children].find((it) => !it.hasAttribute("hidden"));
  const first = replayPanel.open ? replayPanel : shown;
  if (!(first instanceof HTMLElement)) return;
  first.tabIndex = -1;
  first.focus({ preventScroll: true });
  panels.scrollTop = 0;
  const isBelowTheMaps = getComputedStyle(panels).position === "static";
  if (isBelowTheMaps) first.scrollIntoView({ block: "start" });
}

/** The maps and the clauses both follow. @param {number} day */
function goToDay(day) {
  const days = calendar.festivals.length;
  const exists = Number.isInteger(day) && day >= 1 && day <= days;
  const news = exists ? [] : [`There is no such day: the days are 1 to ${days}.`];
  attention = { ...attention, news, isAQuestion: !exists };
  find("clauses-day", HTMLInputElement).valueAsNumber = day;
  if (exists) maps.showFrom(day);
  redraw();
  return exists;
}

/** @param {HTMLInputElement} input */
function jumpToDay({ valueAsNumber: day }) {
  if (goToDay(day)) maps.scrollTo(day);
}

// ---- The address

/** @param {"pushState" | "replaceState"} how */
function keepInAddress(how) {
  const modes = { rulesOut: ruleOut.checked, isStepwise: stepByStep.checked };
  try {
    history[how](null, "", writeAddress(pageId, { ...game.saved, ...modes }));
  } catch {
    // A browser refuses this if it comes too often. The next move writes the whole game again.
  }
}

function loadAddress() {
  task.stop();
  replayPanel.open = false;
  attention = freshFocus();
  const saved = readAddress(pageId, location.hash);
  if (typeof saved === "string") startAfresh(saved);
  else if (formulaAt(saved.setup.encoding) === null) startAfresh("damaged");
  else {
    find(saved.rulesOut ? "rule-out" : "put", HTMLInputElement).checked = true;
    stepByStep.checked = saved.isStepwise;
    if (writeSetup(saved.setup) !== writeSetup(game.saved.setup)) game = newGame(saved.setup);
    task.start(
      "Loading the game",
      game.become(saved),
      (isAllowed) => isAllowed || startAfresh("damaged"),
      redraw,
    );
  }
  redraw();
}

/** @param {"empty" | "damaged" | "foreign"} address */
function startAfresh(address) {
  if (game.changes > 0 || game.firstSetup !== firstSetup) game = newGame(firstSetup);
  find("put", HTMLInputElement).checked = true;
  stepByStep.checked = opensStepwise;
  if (address === "empty") return;
  const fault = address === "foreign" ? "is of another calendar or page" : "is damaged";
  attention = freshFocus(capital(`the game in this address ${fault}, so a new one has begun.`));
  keepInAddress("replaceState");
}

// ---- The controls

/** @param {string} id @param {() => void} handle */
function onClick(id, handle) {
  const button = find(id, HTMLButtonElement);
  button.addEventListener("click", () => {
    if (button.ariaDisabled !== "true") handle();
  });
}

/** @param {string} id @param {(input: HTMLInputElement) => void} handle */
function onChange(id, handle) {
  const input = find(id, HTMLInputElement);
  input.addEventListener("change", () => handle(input));
}

/** @param {(player: Player) => void} change @param {string[]} news */
function actAndSay(change, ...news) {
  act((player) => {
    change(player);
    return { news };
  });
}

onClick("decide", () => act((player) => takeDecision(player, game.session.choice() ?? 0)));
onClick("step", () => act(oneStep));
onClick("propagate", () => act(propagateAll));
onClick("learn", () => act(leaveConflict));
onClick("backtrack", () => act(leaveConflict));
onClick("run", () => act(startRun));
onClick("stop", returnToTheGame);
onClick("undo", () => actAndSay(() => game.undo(), "Undone."));
onClick("redo", () => act(redoAMove));
onClick("restart", () => actAndSay(({ play }) => play("restart"), "Back at the start."));
onClick("show", showDetails);
onClick("plan-copy", copyPlan);
onClick("earlier", () => goToDay(Math.max(1, maps.first - maps.daysShown)));
onClick("later", () => goToDay(Math.min(calendar.festivals.length, maps.first + maps.daysShown)));
onClick("replay-back", () => goToStep(find("replay-at", HTMLInputElement).valueAsNumber - 1));
onClick("replay-next", () => goToStep(find("replay-at", HTMLInputElement).valueAsNumber + 1));

onChange("learning", ({ checked }) =>
  actAndSay(
    ({ play }) => play("learning", Number(checked)),
    `Learning is ${checked ? "on" : "off"}.`,
    "The game starts again, so that the counts compare.",
  ),
);
for (const id of ["put", "rule-out", "slow"]) onChange(id, showProgress);
onChange("day", jumpToDay);
onChange("clauses-day", (input) => goToDay(input.valueAsNumber));
onChange("replay-at", () => redraw(true));
onChange("clauses-hide", () => redraw());
find("clauses-family", HTMLElement).addEventListener("change", () => redraw());
find("encoding", HTMLElement).addEventListener("change", () => {
  const { selectedIndex } = find("encoding", HTMLSelectElement);
  act((player) => switchEncoding(player, selectedIndex, encodingNames), false);
});
for (const panel of document.querySelectorAll("details"))
  panel.addEventListener("toggle", panel === replayPanel ? toggleReplay : () => redraw());

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = event.key.toLowerCase();
  if (target instanceof HTMLInputElement && target.type === "number") {
    // A number that has not changed gives no other event.
    if (key === "enter" && target.id === "day") jumpToDay(target);
    return;
  }
  /** @type {HTMLElement | null} */
  let button = null;
  if (event.ctrlKey || event.metaKey) {
    if (key === "z" || key === "y")
      button = find(key === "y" || event.shiftKey ? "redo" : "undo", HTMLElement);
  } else if (key === "n" && !event.altKey) button = document.querySelector("button.main");
  if (!button) return;
  event.preventDefault();
  button.click();
});
window.addEventListener("hashchange", loadAddress);
window.addEventListener("resize", () => {
  find("main", HTMLElement).style.minHeight = "";
  redraw();
});

sources.forEach(({ text }, index) => {
  const name = encodingNames[index];
  const fits = text !== "null";
  const option = make("option", { value: name }, fits ? name : `${name} (too large)`);
  option.toggleAttribute("disabled", !fits);
  find("encoding", HTMLElement).append(option);
});
fill(
  "clauses-family",
  ...["all", ...calendar.families, "learned"].map((name) => make("option", {}, name)),
);
find("paging", HTMLElement).hidden = calendar.festivals.length <= maps.daysShown;
loadAddress();
