// Makes the reader's moves, and says what each one did.

import { difference } from "./status.js";
import { capital, counted } from "./words.js";
/** @import { Game, Kind, Move } from "./game.js" */
/** @import { Focus } from "./screen.js" */
/** @import { Words } from "./words.js" */

/** @typedef {{game: Game, words: Words, play: (kind: Kind, value?: number) => void}} Player */
/** @typedef {Partial<Focus>} Outcome */

/** @param {Player} player @param {number} literal @returns {Outcome} */
export function takeDecision({ game: { session }, words, play }, literal) {
  const { solver } = session;
  const decidedBefore = session.decided;
  const knownBefore = solver.trail.length;
  const wasWaiting = session.phase === "propagating";
  play("decide", literal);
  if (session.decided === decidedBefore) {
    let cause = "led to a conflict";
    if (solver.conflict === null) cause = solver.value(literal) ? "made it true" : "made it false";
    const news = [`Not decided that ${words.fact(literal)}: the waiting steps ${cause}.`];
    return solver.conflict === null ? { news, asked: literal, marked: [literal] } : { news };
  }
  const place = solver.trail.findLastIndex(({ reason }) => reason === null);
  const news = [`Decided: ${words.fact(literal)}.`];
  if (wasWaiting) news.unshift(`Took ${counted(place - knownBefore, "waiting step")} first.`);
  if (!session.isStepwise)
    news.push(`${counted(solver.trail.length - place - 1, "conclusion")} followed.`);
  return { news, marked: [literal] };
}

/** @param {Player} player @returns {Outcome} */
export function oneStep({ game, words, play }) {
  play("step");
  const { solver } = game.session;
  const last = solver.trail.at(-1);
  if (solver.conflict !== null || !last) return {};
  const { literal } = last;
  return { news: [`${capital(words.fact(literal))}.`], asked: literal, marked: [literal] };
}

/** @param {Player} player @returns {Outcome} */
export function propagateAll({ game: { session }, play }) {
  const before = session.solver.trail.length;
  play("propagate");
  return { news: [`${counted(session.solver.trail.length - before, "conclusion")} followed.`] };
}

/** @param {Player} player @returns {Outcome} */
export function leaveConflict({ game: { session }, words, play }) {
  const { solver } = session;
  const levelBefore = solver.level;
  play("back");
  if (!session.learns) {
    const opposite = session.decisions[solver.level - 1];
    const news = [`Backtracked: decision ${solver.level} is now that ${words.fact(opposite)}.`];
    return { news, marked: [opposite] };
  }
  const learned = solver.clauses.length - 1;
  const forced = solver.trail.filter(({ reason }) => reason === learned).map((it) => it.literal);
  const news = [
    `Learned a clause, and took back ${counted(levelBefore - solver.level, "decision")}.`,
    `It says that ${words.sentence(solver.clauses[learned])}.`,
  ];
  return { news, marked: forced, asked: solver.conflict === null ? forced[0] : undefined };
}

/** @param {Player} player @param {number} index @param {string[]} names @returns {Outcome} */
export function switchEncoding({ game, words, play }, index, names) {
  const { session } = game;
  // The comparison is with the old encoding's own clauses, fully propagated.
  let oldName = names[game.setup.encoding];
  const { clauses, given } = session.solver;
  if (clauses.length > given) oldName += " without its learned clauses";
  else if (session.phase === "propagating") oldName += " after its waiting steps";
  const hadAPlan = session.phase === "plan";
  play("encoding", index);
  if (!session.lastSwitch) return {};
  // Only positions are named, and they are the same in each encoding.
  const { news, differing } = difference(session, words, session.lastSwitch, oldName, names[index]);
  if (hadAPlan && session.phase !== "plan")
    news.splice(1, 0, "Here they do not give your whole plan; Undo brings it back.");
  return { news, marked: differing };
}

/** @param {string} verb @param {Move} move @param {Words} words @param {string[]} names @returns {Outcome} */
export function nameOf(verb, { kind, value }, words, names) {
  if (kind === "decide")
    return { news: [`${verb}: the decision that ${words.fact(value)}.`], marked: [value] };
  const name = {
    step: "one step",
    propagate: "the propagation",
    back: "the jump back from a conflict",
    run: "the run",
    restart: "the new start",
    encoding: `the switch to ${names[value]}`,
    learning: `the switch of learning ${value ? "on" : "off"}`,
  };
  return { news: [`${verb}: ${name[kind]}.`] };
}
