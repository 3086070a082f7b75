// Creates and finds elements. Strings are always inserted as text and never parsed as HTML, so a
// user's file name or comment cannot become markup.

import { capital } from "./words.js";
/** @import { Session } from "./session.js" */
/** @import { Words } from "./words.js" */

/**
 * The state from which a panel is drawn, and the functions that the panel's links call.
 * @typedef {object} View
 * @property {Session} session
 * @property {Words} words
 * @property {(literal: number) => void} ask Shows why a literal is true.
 * @property {(conflict: number) => void} reopen Shows the earlier conflict with this number.
 * @property {(step: number) => void} cite Shows the step of the replayed proof with this number.
 */

/** A long list starts with this many rows, and each click on "Show more" adds this many. */
const ROWS_AT_A_TIME = 400;

/**
 * Creates an element with the given attributes and children.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children);
  return element;
}

/**
 * Returns the element with this id. Throws if it is missing, or is not of the class `kind`.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (element);
}

/**
 * Whether the element's centre can be seen: it is neither scrolled away nor covered.
 * @param {Element} element
 */
export function isOnScreen(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

/**
 * Replaces the children of the element with this id.
 * @param {string} id
 * @param {(Node | string)[]} children
 */
export function fill(id, ...children) {
  find(id).replaceChildren(...children);
}

/**
 * Creates a list that scrolls. `style` is its CSS class, and `show` returns the contents of an
 * item's row.
 * @template T
 * @param {string} tag
 * @param {string} style
 * @param {T[]} items
 * @param {(item: T) => (Node | string)[]} show
 */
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

/**
 * Creates a button that looks like a link, and calls `follow` when it is clicked.
 * @param {string} text
 * @param {() => void} follow
 */
export function linkButton(text, follow) {
  const button = make("button", { class: "link" }, text);
  // Safari does not focus a button when it is clicked. "Go back" needs the focus to find the link
  // that was followed.
  button.addEventListener("click", () => (button.focus(), follow()));
  return button;
}

/**
 * Creates a link that states a literal in words. A click shows why the literal is true.
 * @param {View} view
 * @param {number} literal
 */
export function link({ words, ask }, literal) {
  return linkButton(capital(words.fact(literal)), () => ask(literal));
}

/**
 * Returns the reason for the clause with this index. For a learned clause, the reason is a link to
 * the conflict from which it was learned.
 * @param {View} view
 * @param {number} index
 */
export function reasonText({ session, words, reopen }, index) {
  const conflict = index - session.solver.givenCount + 1;
  if (conflict < 1) return words.reason(index);
  return linkButton(capital(words.reason(index)), () => reopen(conflict));
}

/**
 * Returns three lines about a clause: its meaning in words, its reason, and its literals.
 * @param {View} view
 * @param {number} index
 */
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
