// Makes the player's moves, and describes each move for the status line.
//
// With "Step by step" on, the steps of unit propagation that have not yet been taken are called
// *waiting steps*.

import { switchMessage } from "./status.js";
import { capital, counted } from "./words.js";
/** @import { Game, Kind, Move } from "./game.js" */
/** @import { Attention } from "./screen.js" */
/** @import { Words } from "./words.js" */

/**
 * What a move needs. `play` makes the move with the current setting of "Step by step".
 * @typedef {{game: Game, words: Words, play: (kind: Kind, value?: number) => void}} MoveContext
 */
/** What the page should say and show after a move. @typedef {Partial<Attention>} Outcome */

/**
 * Decides a literal. Any waiting steps are taken first, and they can make the decision unnecessary
 * or impossible.
 * @param {MoveContext} context
 * @param {number} literal
 * @returns {Outcome}
 */
export function takeDecision({ game, words, play }, literal) {
  const { session } = game;
  const { solver } = session;
  const knownBefore = solver.trail.length;
  const wasWaiting = session.phase === "propagating";
  play("decide", literal);
  if (!game.moves.at(-1)?.concluded) {
    let cause = "led to a conflict";
    if (solver.conflict === null) cause = solver.value(literal) ? "made it true" : "made it false";
    const news = [
      `The decision that ${words.fact(literal)} was not made: propagation first ${cause}.`,
    ];
    return { news, ...highlightOfLatestMove(game) };
  }
  const place = solver.trail.findLastIndex(({ reason }) => reason === null);
  const news = [`Decided: ${words.fact(literal)}.`];
  if (wasWaiting)
    news.unshift(`Propagation first made ${counted(place - knownBefore, "conclusion")}.`);
  if (!session.isStepwise)
    news.push(`${counted(solver.trail.length - place - 1, "conclusion")} followed.`);
  return { news, ...highlightOfLatestMove(game) };
}

/** @param {MoveContext} context @returns {Outcome} */
export function oneStep({ game, words, play }) {
  play("step");
  const literal = game.moves.at(-1)?.concluded;
  const news = literal ? [`${capital(words.fact(literal))}.`] : [];
  return { news, ...highlightOfLatestMove(game) };
}

/** @param {MoveContext} context @returns {Outcome} */
export function propagateAll({ game: { session }, play }) {
  const before = session.solver.trail.length;
  play("propagate");
  return { news: [`${counted(session.solver.trail.length - before, "conclusion")} followed.`] };
}

/**
 * Leaves a conflict, by learning a clause or by backtracking.
 * @param {MoveContext} context
 * @returns {Outcome}
 */
export function leaveConflict({ game, words, play }) {
  const { session } = game;
  const { solver } = session;
  const levelBefore = solver.level;
  play("back");
  if (!session.learns) {
    const opposite = session.decisions[solver.level - 1];
    const news = [`Backtracked: decision ${solver.level} is now that ${words.fact(opposite)}.`];
    return { news, ...highlightOfLatestMove(game) };
  }
  const news = [`Learned a clause, and undid ${counted(levelBefore - solver.level, "decision")}.`];
  return { news, ...highlightOfLatestMove(game) };
}

/**
 * Switches to the encoding with this index, and compares it with the old encoding.
 * @param {MoveContext} context
 * @param {number} index
 * @param {string[]} names
 * @returns {Outcome}
 */
export function switchEncoding({ game, words, play }, index, names) {
  const { session } = game;
  // The comparison uses the old encoding with no learned clauses and with propagation finished. The
  // player may have been looking at a state with learned clauses or with waiting steps. In that
  // case, words such as "without its learned clauses" are added to the old encoding's name.
  let oldName = names[game.setup.encoding];
  const { clauses, givenCount } = session.solver;
  if (clauses.length > givenCount) oldName += " without its learned clauses";
  else if (session.phase === "propagating") oldName += " with its propagation finished";
  const wasFinished = session.phase === "plan";
  const wayBack = `Undo goes back to the ${session.result}.`;
  play("encoding", index);
  if (!session.lastSwitch) return {};
  // `words` belongs to the old encoding. That is safe, because the message names only position
  // variables, which are the same in all encodings.
  const news = switchMessage(words, session.lastSwitch, oldName, names[index]);
  if (wasFinished && session.phase !== "plan") {
    const unfinished = `The decisions so far do not give a whole ${session.result} in ${names[index]}.`;
    news.splice(1, 0, unfinished, wayBack);
  }
  return { news, ...highlightOfLatestMove(game) };
}

/**
 * Returns what the page shows of the move that was just made: the conclusion to explain, or the
 * literals whose positions get a dashed frame on the maps. A move and its Redo both call this
 * function, so they look the same.
 * @param {Game} game @returns {Outcome}
 */
export function highlightOfLatestMove({ session, moves }) {
  const { solver, lastSwitch } = session;
  const { kind, value, concluded } = moves[moves.length - 1];
  // Show no explanation during a conflict or for a finished plan. Each of those has its own panel,
  // and the explanation's panel would move that panel out of view.
  /** @param {number | undefined} literal */
  const explain = (literal) =>
    solver.conflict === null && session.phase !== "plan" ? { asked: literal } : {};
  if (kind === "step") return explain(concluded);
  if (kind === "decide") return concluded ? { marked: [concluded] } : explain(value);
  if (kind === "back" && !session.learns) return { marked: session.decisions.slice(-1) };
  if (kind === "back") {
    const learned = solver.clauses.length - 1;
    return explain(solver.trail.find(({ reason }) => reason === learned)?.literal);
  }
  if (kind === "encoding" && lastSwitch)
    return { marked: [...lastSwitch.gained, ...lastSwitch.lost] };
  return {};
}

/**
 * Says which move was undone or redone. `verb` is "Undone" or "Redone".
 * @param {string} verb
 * @param {Move} move
 * @param {Words} words
 * @param {string[]} names
 * @returns {Outcome}
 */
export function describeMove(verb, { kind, value, concluded }, words, names) {
  if (concluded) {
    const move = kind === "step" ? "step which found" : "decision";
    return { news: [`${verb}: the ${move} that ${words.fact(concluded)}.`], marked: [concluded] };
  }
  const name = {
    decide: "the remaining propagation steps",
    step: "the step which found the conflict",
    propagate: "the propagation",
    back: "the jump back from a conflict",
    run: "the run",
    restart: "starting again",
    encoding: `the switch to ${names[value]}`,
    learning: `turning Learning ${value ? "on" : "off"}`,
  };
  return { news: [`${verb}: ${name[kind]}.`] };
}
