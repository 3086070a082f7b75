// Making and finding elements. Text always goes in as text.

import { capital } from "./words.js";
/** @import { Session } from "./session.js" */
/** @import { Words } from "./words.js" */

/** What a panel is drawn from. @typedef {{session: Session, words: Words, ask: (literal: number) => void}} View */

/** A longer list shows its start, and says how much is left out. */
const LONGEST_LIST = 400;

/** @param {string} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children);
  return element;
}

/** @template {HTMLElement} T @param {string} id @param {new () => T} kind */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id @param {(Node | string)[]} children */
export function fill(id, ...children) {
  find(id, HTMLElement).replaceChildren(...children);
}

/** @template T @param {string} tag @param {string} style @param {T[]} items @param {(item: T) => (Node | string)[]} show */
export function list(tag, style, items, show) {
  const rows = items.slice(0, LONGEST_LIST).map((item) => make("li", {}, ...show(item)));
  if (items.length > LONGEST_LIST)
    rows.push(make("li", {}, `… and ${items.length - LONGEST_LIST} more`));
  return make(tag, { class: `scroll ${style}`, tabindex: "0" }, ...rows);
}

/** A conclusion that can be asked about. @param {View} view @param {number} literal */
export function link({ words, ask }, literal) {
  const button = make("button", { class: "link" }, capital(words.fact(literal)));
  button.addEventListener("click", () => ask(literal));
  return button;
}

/** A clause in words, with its reason and its literals. @param {View} view @param {number} index */
export function clauseText({ session, words }, index) {
  const clause = session.solver.clauses[index];
  const number = index < session.solver.given ? `Clause ${index + 1}: ` : "";
  return [
    `${capital(words.sentence(clause))}.`,
    make("div", { class: "quiet" }, `${capital(number + words.reason(index))}.`),
    make("code", {}, words.symbols(clause)),
  ];
}
