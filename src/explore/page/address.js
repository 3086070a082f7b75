// The game, written after the # of the page's address.

import { ENDS } from "./scores.js";
/** @import { Kind, Move, SavedGame, Setup } from "./game.js" */

/** @typedef {SavedGame & {rulesOut: boolean, isStepwise: boolean}} Saved */

/** A letter for each kind of move. It is a capital for a move that was made step by step. @type {Record<Kind, string>} */
const LETTERS = {
  decide: "d",
  step: "s",
  propagate: "p",
  back: "b",
  run: "r",
  restart: "a",
  encoding: "e",
  learning: "l",
};

/** FNV-1a, in base 36. @param {string} text */
export function fingerprint(text) {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index += 1)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

/**
 * It ends in a checksum, since an address that has lost some moves would still be a game.
 * @param {string} page The fingerprint of the page's data. @param {Saved} saved
 */
export function writeAddress(page, { setup, moves, undone, rulesOut, isStepwise }) {
  const fields = {
    page,
    click: rulesOut ? "out" : "put",
    steps: isStepwise ? "on" : "off",
    setup: writeSetup(setup),
    moves: moves.map(writeMove).join(""),
    undone: undone.map(writeMove).join(""),
  };
  const text = String(new URLSearchParams(fields));
  return `#${text}&check=${fingerprint(text)}`;
}

/** @param {string} page @param {string} address @returns {Saved | "empty" | "damaged" | "foreign"} */
export function readAddress(page, address) {
  if (address.length <= 1) return "empty";
  const fields = new URLSearchParams(address.slice(1));
  const saved = {
    setup: readSetup(fields.get("setup") ?? ""),
    moves: readMoves(fields.get("moves") ?? ""),
    undone: readMoves(fields.get("undone") ?? ""),
    rulesOut: fields.get("click") === "out",
    isStepwise: fields.get("steps") === "on",
  };
  const itsPage = fields.get("page") ?? "";
  if (writeAddress(itsPage, saved) !== address) return "damaged";
  return itsPage === page ? saved : "foreign";
}

/** Rows of numbers: the setup's own, and then one for each score. @param {Setup} setup */
export function writeSetup({ encoding, learns, scores }) {
  const rows = scores.map((it) => [
    it.encoding,
    it.learns,
    it.decided,
    it.conflicts,
    ENDS.indexOf(it.end),
  ]);
  return [[encoding, learns], ...rows].map((row) => row.map(Number).join(".")).join("_");
}

/** @param {string} text @returns {Setup} */
function readSetup(text) {
  const [[encoding, learns], ...rows] = text.split("_").map((row) => row.split(".").map(Number));
  const scores = rows.map(([encoding, learns, decided, conflicts, end]) => ({
    encoding,
    learns: learns === 1,
    decided,
    conflicts,
    end: ENDS[end],
  }));
  return { encoding, learns: learns === 1, scores };
}

/** @param {Move} move */
function writeMove({ kind, value, isStepwise }) {
  return (isStepwise ? LETTERS[kind].toUpperCase() : LETTERS[kind]) + (value || "");
}

/** What is no move is passed over, and then fails the checksum. @param {string} text @returns {Move[]} */
function readMoves(text) {
  const kinds = /** @type {Kind[]} */ (Object.keys(LETTERS));
  return [...text.matchAll(/([a-z])(-?\d{1,9})?/gi)].flatMap(([, letter, value]) => {
    const kind = kinds.find((it) => LETTERS[it] === letter.toLowerCase());
    return kind ? [{ kind, value: Number(value ?? 0), isStepwise: letter !== LETTERS[kind] }] : [];
  });
}
