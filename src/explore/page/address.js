// Writes a game into the part of the page's URL after the #, and reads the game back. So a reload,
// the browser's Back button and a copied link all restore the game.

/** @import { Kind, Move, SavedGame } from "./game.js" */

/**
 * A game, with the settings of the switches "Rule out" and "Step by step".
 * @typedef {SavedGame & {rulesOut: boolean, isStepwise: boolean}} Saved
 */

/**
 * The letter for each kind of move. A move that was made step by step is written with a capital.
 * @type {Record<Kind, string>}
 */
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

/** Returns the FNV-1a hash of the text, in base 36. @param {string} text */
export function fingerprint(text) {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index += 1)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

/**
 * Returns the URL fragment for a game. The fragment ends in a checksum, because a fragment that has
 * lost some moves could otherwise be read as a different valid game.
 * @param {string} page The hash that identifies this page.
 * @param {Saved} saved
 */
export function writeAddress(page, { setup, moves, undone, rulesOut, isStepwise }) {
  const fields = {
    page,
    click: rulesOut ? "out" : "put",
    steps: isStepwise ? "on" : "off",
    setup: btoa(JSON.stringify(setup)),
    moves: moves.map(writeMove).join(""),
    undone: undone.map(writeMove).join(""),
  };
  const text = String(new URLSearchParams(fields));
  return `#${text}&check=${fingerprint(text)}`;
}

/**
 * Returns the game in a URL fragment, or the reason why there is no game. A fragment is "foreign"
 * if it was written by a page whose fingerprint is not `page`.
 * @param {string} page
 * @param {string} address
 * @returns {Saved | "empty" | "damaged" | "foreign"}
 */
export function readAddress(page, address) {
  if (address.length <= 1) return "empty";
  const [text, checksum] = address.slice(1).split("&check=");
  if (fingerprint(text) !== checksum) return "damaged";
  const fields = Object.fromEntries(new URLSearchParams(text));
  if (fields.page !== page) return "foreign";
  return {
    setup: JSON.parse(atob(fields.setup)),
    moves: readMoves(fields.moves),
    undone: readMoves(fields.undone),
    rulesOut: fields.click === "out",
    isStepwise: fields.steps === "on",
  };
}

/** @param {Move} move */
function writeMove({ kind, value, isStepwise }) {
  return (isStepwise ? LETTERS[kind].toUpperCase() : LETTERS[kind]) + (value || "");
}

/** @param {string} text @returns {Move[]} */
function readMoves(text) {
  const kinds = /** @type {Kind[]} */ (Object.keys(LETTERS));
  return [...text.matchAll(/([a-z])(-?\d{1,9})?/gi)].flatMap(([, letter, value]) => {
    const kind = kinds.find((it) => LETTERS[it] === letter.toLowerCase());
    return kind ? [{ kind, value: Number(value ?? 0), isStepwise: letter !== LETTERS[kind] }] : [];
  });
}
