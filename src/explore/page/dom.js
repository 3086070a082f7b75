// Making and finding elements. Text always goes in as text.

import { capital } from "./words.js";
/** @import { Session } from "./session.js" */
/** @import { Words } from "./words.js" */

/**
 * What a panel is drawn from, and what its links do.
 * @typedef {object} View
 * @property {Session} session
 * @property {Words} words
 * @property {(literal: number) => void} ask Why it holds.
 * @property {(conflict: number) => void} reopen A conflict by its number.
 * @property {(step: number) => void} cite A step of the replay.
 */

/** A list shows this many rows, and as many more each time that it is asked to. */
const ROWS_AT_A_TIME = 400;

/** @param {string} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children);
  return element;
}

/** @template {HTMLElement} [T=HTMLElement] @param {string} id @param {new () => T} [kind] */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (element);
}

/** Whether the element's centre can be seen: it is neither scrolled away nor covered. @param {Element} element */
export function isOnScreen(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

/** @param {string} id @param {(Node | string)[]} children */
export function fill(id, ...children) {
  find(id).replaceChildren(...children);
}

/** @template T @param {string} tag @param {string} style @param {T[]} items @param {(item: T) => (Node | string)[]} show */
export function list(tag, style, items, show) {
  const element = make(tag, { class: `scroll ${style}`, tabindex: "0" });
  const showFrom = (/** @type {number} */ first) => {
    const end = first + ROWS_AT_A_TIME;
    element.append(...items.slice(first, end).map((item) => make("li", {}, ...show(item))));
    if (end >= items.length) return;
    const more = make(
      "li",
      {},
      linkButton(`Show more: ${items.length - end} are left`, () => {
        more.remove();
        showFrom(end);
      }),
    );
    element.append(more);
  };
  showFrom(0);
  return element;
}

/** @param {string} text @param {() => void} follow */
export function linkButton(text, follow) {
  const button = make("button", { class: "link" }, text);
  // Safari gives a button no focus on a click, and the way back needs it.
  button.addEventListener("click", () => (button.focus(), follow()));
  return button;
}

/** A conclusion that can be asked about. @param {View} view @param {number} literal */
export function link({ words, ask }, literal) {
  return linkButton(capital(words.fact(literal)), () => ask(literal));
}

/** Why a clause holds. A learned one leads to its conflict. @param {View} view @param {number} index */
export function reasonText({ session, words, reopen }, index) {
  const conflict = index - session.solver.givenCount + 1;
  if (conflict < 1) return words.reason(index);
  return linkButton(capital(words.reason(index)), () => reopen(conflict));
}

/** A clause in words, with its reason and its literals. @param {View} view @param {number} index */
export function clauseText(view, index) {
  const { session, words } = view;
  const clause = session.solver.clauses[index];
  const number = index < session.solver.givenCount ? `Clause ${index + 1}: ` : "";
  return [
    `${capital(words.sentence(clause))}.`,
    make("div", { class: "quiet" }, number, reasonText(view, index), "."),
    make("code", {}, words.symbols(clause)),
  ];
}
