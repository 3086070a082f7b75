// Joins the controls to the game, keeps the game in the address, and has the page drawn again.

import { fingerprint, readAddress, writeAddress } from "./address.js";
import { placeCount, placeOf } from "./data.js";
import { fill, find, make } from "./dom.js";
import { Game } from "./game.js";
import { Maps } from "./maps.js";
import { copyPlan } from "./results.js";
import { drawScreen } from "./screen.js";
import { difference } from "./status.js";
import { Words, capital, counted } from "./words.js";
/** @import { Calendar, Formula } from "./data.js" */
/** @import { View } from "./dom.js" */
/** @import { Kind } from "./game.js" */
/** @import { Focus } from "./screen.js" */

/** A run gives way after so many milliseconds, so that the page can be drawn and the run stopped. */
const SLICE = 150;

const calendarText = find("calendar", HTMLScriptElement).text;
/** @type {Calendar} */
const calendar = JSON.parse(calendarText);
const sources = [...document.scripts].flatMap(({ dataset, text }) =>
  dataset.encoding ? [{ name: dataset.encoding, text }] : [],
);
const pageId = fingerprint([calendarText, ...sources.map(({ text }) => text)].join());
/** By index, those that have been opened. @type {(Formula | null)[]} */
const formulas = [];
const opening = sources.findIndex(({ name }) => name === calendar.encoding);
const game = new Game(formulaAt, opening, placeCount(calendar));
const maps = new Maps(calendar, pick);
const replayPanel = find("replay-panel", HTMLDetailsElement);
const ruleOut = find("rule-out", HTMLInputElement);

let attention = freshFocus();
/** The timer of a run that is going on. @type {number | null} */
let runTimer = null;

/** @param {number} index @returns {Formula | null} */
function formulaAt(index) {
  formulas[index] ??= JSON.parse(sources[index]?.text ?? "null");
  return formulas[index];
}

/** @returns {Focus} */
function freshFocus(news = "") {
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
    isRunning: runTimer !== null,
    nameOf: (formula) => sources[formulas.indexOf(formula)].name,
  });
  const place = marked.map((literal) => placeOf(calendar, literal)).find(Boolean);
  if (follows && place) maps.reveal(place.day);
  // A page that got shorter would scroll, and take the controls from under the pointer.
  const main = find("main", HTMLElement);
  main.style.minHeight = `${main.offsetHeight}px`;
}

// ---- Moves

/** Changes the game. `change` says what it did, and may set more of the focus. @param {() => string} change */
function act(change, follows = true) {
  stopRun();
  replayPanel.open = false;
  attention = freshFocus();
  attention.news = change();
  keepInAddress("pushState");
  redraw(follows);
  find("panels", HTMLElement).scrollTop = 0;
}

/** @param {Kind} kind */
function play(kind, value = 0) {
  game.play({ kind, value });
}

/** @param {number} literal */
function takeDecision(literal) {
  const { session } = game;
  const { words } = currentView();
  const decidedBefore = session.decided;
  play("decide", literal);
  if (session.decided === decidedBefore) {
    attention.asked = [literal];
    return "Propagation had to finish first, and left no room for that decision.";
  }
  attention.marked = [literal];
  const { trail, level } = session.solver;
  const drawn = trail.filter((conclusion) => conclusion.level === level).length - 1;
  return `Decided: ${words.fact(literal)}.${session.isStepwise ? "" : ` ${counted(drawn, "conclusion")} followed.`}`;
}

/** A click on a position. @param {number} variable @param {boolean} rulesOut */
function pick(variable, rulesOut) {
  if (runTimer !== null) return endRun("Stopped.");
  if (replayPanel.open) {
    replayPanel.open = false;
    attention = freshFocus("The replay is closed.");
    return redraw();
  }
  const { session, words } = currentView();
  const known = session.solver.conclusionOn(variable);
  if (!known && session.solver.conflict === null)
    return act(() => takeDecision(rulesOut || ruleOut.checked ? -variable : variable), false);
  const news = known ? words.because(known, session.solver) : "No decision can follow a conflict.";
  attention = { news, asked: known ? [variable] : [], marked: [variable], past: attention.past };
  redraw();
  find("panels", HTMLElement).scrollTop = 0;
}

function oneStep() {
  play("step");
  const { solver } = game.session;
  const last = solver.trail.at(-1);
  if (solver.conflict !== null || !last) return "";
  attention.asked = [last.literal];
  attention.marked = [last.literal];
  return currentView().words.because(last, solver);
}

function propagateAll() {
  const before = game.session.solver.trail.length;
  play("propagate");
  return `${counted(game.session.solver.trail.length - before, "conclusion")} followed.`;
}

function leaveConflict() {
  const { session } = game;
  const { words } = currentView();
  const { solver } = session;
  const levelBefore = solver.level;
  play("back");
  if (!session.learns) {
    const opposite = session.decisions[solver.level - 1];
    attention.marked = [opposite];
    return `Backtracked: decision ${solver.level} is now that ${words.fact(opposite)}.`;
  }
  const learned = solver.clauses.length - 1;
  const forced = solver.trail.find(({ reason }) => reason === learned);
  if (forced) attention.marked = [forced.literal];
  if (forced && solver.conflict === null) attention.asked = [forced.literal];
  return `Learned: ${words.sentence(solver.clauses[learned])}. That took back ${counted(levelBefore - solver.level, "decision")}.`;
}

function switchEncoding() {
  const oldName = sources[game.encoding].name;
  play("encoding", find("encoding", HTMLSelectElement).selectedIndex);
  const { lastSwitch } = game.session;
  if (!lastSwitch) return "";
  const change = difference(currentView(), lastSwitch, oldName, sources[game.encoding].name);
  attention.marked = change.differing;
  return change.text;
}

function startRun() {
  play("run");
  runSlice();
  return "";
}

function runSlice() {
  const end = performance.now() + SLICE;
  let goesOn = true;
  while (goesOn && performance.now() < end) goesOn = game.runOn();
  const next = () => {
    runSlice();
    keepInAddress("replaceState");
    redraw();
  };
  runTimer = goesOn ? window.setTimeout(next, 0) : null;
}

function stopRun() {
  window.clearTimeout(runTimer ?? undefined);
  runTimer = null;
}

/** @param {string} news */
function endRun(news) {
  stopRun();
  attention = freshFocus(news);
  redraw();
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
  attention = { news: "", asked, marked: asked.slice(-1), past: attention.past };
  redraw(true);
  showDetails();
}

/** @param {number | null} conflict Its number, or null for the game as it is. */
function reopen(conflict) {
  attention = { ...freshFocus(), past: conflict === null ? null : game.atConflict(conflict) };
  redraw(true);
  showDetails();
}

/** @param {number} step */
function goToStep(step) {
  find("replay-at", HTMLInputElement).valueAsNumber = step;
  redraw(true);
}

/** Goes to the first panel, which is the answer to the latest click. */
function showDetails() {
  const panels = [...find("panels", HTMLElement).children];
  const first = replayPanel.open ? replayPanel : panels.find((it) => !it.hasAttribute("hidden"));
  if (!(first instanceof HTMLElement)) return;
  first.tabIndex = -1;
  first.focus({ preventScroll: true });
  first.scrollIntoView({ block: "nearest" });
}

/** The maps and the clauses both follow. @param {number} day */
function goToDay(day) {
  const days = calendar.festivals.length;
  const exists = Number.isInteger(day) && day >= 1 && day <= days;
  attention.news = exists ? "" : `There is no such day: the days are 1 to ${days}.`;
  find("clauses-day", HTMLInputElement).valueAsNumber = day;
  find("day", HTMLInputElement).valueAsNumber = day;
  if (exists) maps.showFrom(day);
  redraw();
}

// ---- The address

/** @param {"pushState" | "replaceState"} how */
function keepInAddress(how) {
  const { moves, undone } = game;
  const address = writeAddress(pageId, { moves, undone, rulesOut: ruleOut.checked });
  try {
    history[how](null, "", address);
  } catch {
    // A browser refuses this if it comes too often. The next move writes the whole game again.
  }
}

function loadAddress() {
  stopRun();
  replayPanel.open = false;
  const saved = readAddress(pageId, location.hash);
  const isLoaded = typeof saved !== "string" && game.become(saved.moves, saved.undone);
  const rulesOut = isLoaded && saved.rulesOut;
  find(rulesOut ? "rule-out" : "put", HTMLInputElement).checked = true;
  attention = freshFocus();
  if (!isLoaded) {
    game.become([], []);
    const fault = saved === "foreign" ? "is of another calendar or page" : "is damaged";
    attention.news = capital(`the game in this address ${fault}, so a new one has begun.`);
    keepInAddress("replaceState");
  } else if (game.moves.length === 0 && game.session.isStepwise) {
    attention.news = "Propagation alone will decide this calendar.";
  }
  redraw();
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

/** @param {() => void} change @param {string} news */
function saying(change, news) {
  return () =>
    act(() => {
      change();
      return news;
    });
}

onClick("decide", () => act(() => takeDecision(game.session.choice() ?? 0)));
onClick("step", () => act(oneStep));
onClick("propagate", () => act(propagateAll));
onClick("learn", () => act(leaveConflict));
onClick("backtrack", () => act(leaveConflict));
onClick("run", () => act(startRun));
onClick("stop", () => endRun("Stopped."));
onClick(
  "undo",
  saying(() => game.undo(), "Undone."),
);
onClick(
  "redo",
  saying(() => game.redo(), "Redone."),
);
onClick(
  "restart",
  saying(() => play("restart"), "Back at the start."),
);
onClick("show", showDetails);
onClick("plan-copy", copyPlan);
onClick("earlier", () => goToDay(Math.max(1, maps.first - maps.daysShown)));
onClick("later", () => goToDay(Math.min(calendar.festivals.length, maps.first + maps.daysShown)));
onClick("replay-back", () => goToStep(find("replay-at", HTMLInputElement).valueAsNumber - 1));
onClick("replay-next", () => goToStep(find("replay-at", HTMLInputElement).valueAsNumber + 1));

onChange("slow", ({ checked }) => saying(() => play("stepwise", Number(checked)), "")());
onChange("learning", ({ checked }) => {
  const news = `Learning is ${checked ? "on" : "off"}. The game starts again, so that the counts compare.`;
  saying(() => play("learning", Number(checked)), news)();
});
for (const id of ["put", "rule-out"]) onChange(id, () => keepInAddress("replaceState"));
for (const id of ["day", "clauses-day"]) onChange(id, (input) => goToDay(input.valueAsNumber));
onChange("replay-at", () => redraw(true));
onChange("clauses-hide", () => redraw());
find("clauses-family", HTMLElement).addEventListener("change", () => redraw());
find("encoding", HTMLElement).addEventListener("change", () => act(switchEncoding, false));
replayPanel.addEventListener("toggle", () => replayPanel.open && endRun(""));
for (const panel of document.querySelectorAll("details"))
  panel.addEventListener("toggle", () => redraw());

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === "number";
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || isTyping || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  find(key === "y" || event.shiftKey ? "redo" : "undo", HTMLElement).click();
});
window.addEventListener("hashchange", loadAddress);
window.addEventListener("resize", () => (find("main", HTMLElement).style.minHeight = ""));

sources.forEach(({ name, text }) => {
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
