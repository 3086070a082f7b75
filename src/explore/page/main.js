// Joins the controls to the session, and draws the page again after each action.

import { drawClauses } from "./clauses.js";
import { drawConflict } from "./conflict.js";
import { placeCount } from "./data.js";
import { fill, find, make } from "./dom.js";
import { Maps } from "./maps.js";
import { drawReplay } from "./replay.js";
import { Session } from "./session.js";
import { difference, standing } from "./status.js";
import { drawTrail, drawWhy } from "./why.js";
import { Words, capital, counted } from "./words.js";
/** @import { Calendar, Formula } from "./data.js" */
/** @import { View } from "./dom.js" */

/** A run gives way after so many milliseconds, so that the page can be drawn and the run stopped. */
const SLICE = 150;

/** @type {Calendar} */
const calendar = JSON.parse(find("calendar", HTMLScriptElement).text);
const sources = new Map(
  [...document.scripts].flatMap((it) =>
    it.dataset.encoding ? [[it.dataset.encoding, it.text]] : [],
  ),
);
/** Those that have been opened. @type {Map<string, Formula>} */
const formulas = new Map();
const session = new Session(formulaNamed(calendar.encoding), placeCount(calendar));
const maps = new Maps(calendar, pick);
const [encodingMenu, replayPanel] = [
  find("encoding", HTMLSelectElement),
  find("replay-panel", HTMLDetailsElement),
];

/** What the latest action did, the conclusion in question, and the literals to mark. */
let latest = {
  news: "",
  asked: /** @type {number | null} */ (null),
  marked: /** @type {number[]} */ ([]),
};
/** The timer of a run that is going on. @type {number | null} */
let running = null;

/** @param {string} name @returns {Formula} */
function formulaNamed(name) {
  const formula = formulas.get(name) ?? JSON.parse(sources.get(name) ?? "null");
  formulas.set(name, formula);
  return formula;
}

function encodingName() {
  return [...formulas].find(([, formula]) => formula === session.formula)?.[0] ?? "";
}

/** @returns {View} */
function currentView() {
  return { session, words: new Words(calendar, session.formula), ask: askWhy };
}

/** @param {number} literal */
function askWhy(literal) {
  latest = { ...latest, asked: literal, marked: [literal] };
  replayPanel.open = false;
  redraw();
  find("why-heading", HTMLElement).focus();
}

/** An action that can be undone. It says what it did, and may set more of `latest`. @param {() => string} action */
function act(action) {
  stopRun();
  session.remember();
  latest = { news: "", asked: null, marked: [] };
  latest.news = action();
  replayPanel.open = false;
  redraw();
}

/** @param {number} literal */
function takeDecision(literal) {
  const { words } = currentView();
  session.solver.propagate();
  const before = session.solver.trail.length;
  if (!session.decide(literal)) {
    latest.asked = literal;
    return "Propagation had to finish first, and left no room for that decision.";
  }
  latest.marked = [literal];
  const drawn = session.solver.trail.length - before - 1;
  return `Decided: ${words.fact(literal)}.${session.isStepwise ? "" : ` ${counted(drawn, "conclusion")} followed.`}`;
}

/** A click on a position. @param {number} variable @param {boolean} rulesOut */
function pick(variable, rulesOut) {
  const known = session.solver.conclusionOn(variable);
  if (replayPanel.open || known || session.solver.conflict !== null) {
    const { words } = currentView();
    const why =
      known &&
      `${capital(words.fact(known.literal))}: ${known.reason === null ? "a decision" : words.reason(known.reason)}.`;
    latest = {
      news: replayPanel.open
        ? "The replay is closed."
        : (why ?? "No decision can follow a conflict."),
      asked: variable,
      marked: [variable],
    };
    replayPanel.open = false;
    redraw();
  } else {
    act(() =>
      takeDecision(rulesOut || find("rule-out", HTMLInputElement).checked ? -variable : variable),
    );
  }
}

function oneStep() {
  session.solver.step();
  const last = session.solver.trail.at(-1);
  if (session.solver.conflict !== null || !last || last.reason === null) return "";
  [latest.asked, latest.marked] = [last.literal, [last.literal]];
  const { words } = currentView();
  return `${capital(words.fact(last.literal))}: ${words.reason(last.reason)}.`;
}

function keepLesson() {
  session.learn();
  const { solver } = session;
  const forced = solver.trail.find(({ reason }) => reason === solver.clauses.length - 1);
  if (forced) [latest.asked, latest.marked] = [forced.literal, [forced.literal]];
  return `Learned: ${currentView().words.sentence(solver.clauses.at(-1) ?? [])}.`;
}

function runOn() {
  const end = performance.now() + SLICE;
  let goesOn = true;
  while (goesOn && performance.now() < end) goesOn = session.advance();
  running = goesOn ? window.setTimeout(() => redraw(runOn()), 0) : null;
  return "";
}

function stopRun() {
  window.clearTimeout(running ?? undefined);
  running = null;
}

function switchEncoding() {
  const oldName = encodingName();
  const before = session.switchTo(formulaNamed(encodingMenu.value));
  const { text, differing } = difference(currentView(), before, oldName, encodingMenu.value);
  latest.marked = differing;
  return text;
}

function redraw(news = latest.news) {
  latest.news = news;
  const [view, { solver, phase }, focused] = [currentView(), session, document.activeElement];
  const isIdle = running === null;
  const replayed = replayPanel.open ? drawReplay(view) : null;
  const holding = new Set(replayed?.holding);
  const broken = solver.conflict === null ? [] : solver.clauses[solver.conflict];
  const marked =
    replayed?.marked ?? (latest.asked === null && broken.length > 0 ? broken : latest.marked);
  maps.draw({
    value: (it) =>
      !replayed ? solver.value(it) : holding.has(it) || (holding.has(-it) ? false : undefined),
    decided: new Set(replayed ? [] : session.decisions.map(Math.abs)),
    marked: new Set(marked.map(Math.abs)),
  });
  if (marked.length > 0) maps.reveal(marked[0]);

  const status = isIdle
    ? `${news} ${standing(view)}`
    : `Running: ${counted(solver.clauses.length - solver.given, "conflict")} so far.`;
  fill(
    "status",
    replayed
      ? "The maps show the replay. Close it, or click a map, to go on with your own game."
      : status.trim(),
  );
  encodingMenu.value = encodingName();
  find("learn", HTMLElement).hidden = phase !== "conflict" || !isIdle;
  for (const id of ["step", "propagate"])
    find(id, HTMLElement).hidden = phase !== "propagating" || !isIdle;
  find("decide", HTMLElement).hidden = isIdle && (phase === "conflict" || phase === "propagating");
  find("decide", HTMLElement).ariaDisabled = String(phase !== "open" || !isIdle);
  find("run", HTMLElement).ariaDisabled = String(
    isIdle && (phase === "plan" || phase === "refuted"),
  );
  find("undo", HTMLElement).ariaDisabled = String(session.history.length === 0);
  fill("run", isIdle ? "Run to the end" : "Stop");
  if (!isIdle) return;

  drawConflict(view);
  drawWhy(view, latest.asked);
  // The replay takes their place beside the maps.
  find("why", HTMLElement).hidden = replayPanel.open;
  find("conflict", HTMLElement).hidden ||= replayPanel.open;
  if (find("trail-panel", HTMLDetailsElement).open) drawTrail(view);
  if (find("clauses-panel", HTMLDetailsElement).open) drawClauses(view);
  // A button that has gone hands the keyboard on to the one that is due.
  if (focused instanceof HTMLElement && focused.hidden) {
    find(
      phase === "conflict" ? "learn" : phase === "propagating" ? "step" : "decide",
      HTMLElement,
    ).focus();
  }
}

/** @param {string} id @param {() => void} handle */
function onClick(id, handle) {
  const button = find(id, HTMLButtonElement);
  button.addEventListener("click", () => button.ariaDisabled === "true" || handle());
}

onClick("learn", () => act(keepLesson));
onClick("step", () => act(oneStep));
onClick("decide", () => act(() => takeDecision(session.choice() ?? 0)));
onClick("propagate", () =>
  act(() => {
    const before = session.solver.trail.length;
    session.solver.propagate();
    return `${counted(session.solver.trail.length - before, "conclusion")} followed.`;
  }),
);
onClick("run", () => {
  if (running === null) return act(runOn);
  stopRun();
  redraw("Stopped.");
});
onClick("restart", () =>
  act(() => {
    session.restart();
    return "Back at the start.";
  }),
);
onClick("undo", () => {
  stopRun();
  session.undo();
  latest = { news: "Undone.", asked: null, marked: [] };
  replayPanel.open = false;
  redraw();
});
for (const [id, step] of Object.entries({ "replay-back": -1, "replay-next": 1 })) {
  onClick(id, () => {
    find("replay-at", HTMLInputElement).valueAsNumber += step;
    redraw();
  });
}

encodingMenu.addEventListener("change", () => act(switchEncoding));
find("slow", HTMLInputElement).addEventListener("change", () => {
  session.isStepwise = find("slow", HTMLInputElement).checked;
  // Before any move, the first propagation can be watched too.
  if (session.history.length === 0) session.restart();
  session.settle();
  redraw("");
});
for (const id of ["replay-at", "clauses-day", "clauses-family", "clauses-hide"]) {
  find(id, HTMLElement).addEventListener("change", () => redraw());
}
document
  .querySelectorAll("details")
  .forEach((panel) => panel.addEventListener("toggle", () => redraw()));

for (const [name, text] of sources) {
  const fits = text !== "null";
  encodingMenu.append(
    make("option", fits ? { value: name } : { disabled: "" }, fits ? name : `${name} (too large)`),
  );
}
fill(
  "clauses-family",
  ...["all", ...calendar.families, "learned"].map((name) => make("option", {}, name)),
);
find("clauses-day", HTMLInputElement).max = String(calendar.festivals.length);
find("slow", HTMLInputElement).checked = session.isStepwise;
redraw(session.isStepwise ? "Propagation alone will settle this calendar." : "");
