// Which panel is in view and has the keyboard's focus. The panels scroll apart from the maps.

import { find, isOnScreen } from "./dom.js";

/** A link by its index, since it may be drawn again. @typedef {{owner: Element | null | undefined, index: number, top: number}} Place */

const panels = find("panels");
const LINKS = "button, [role=button]";

/** How far below the top of the panels it starts. @param {Element} panel */
const offsetOf = (panel) => panel.getBoundingClientRect().top - panels.getBoundingClientRect().top;

/** An open list that the reader is looking at. */
export function openListInView() {
  const lists = [...panels.querySelectorAll("#clauses-panel[open], #trail-panel[open]")];
  return lists.findLast(
    (it) => offsetOf(it) < panels.clientHeight - 80 && offsetOf(it) > -it.clientHeight,
  );
}

/** By default, the one with the answer to the latest action. @param {Element} [panel] */
export function showPanel(panel) {
  const used = document.activeElement;
  const answers = [".replaying", ".graph:has(:focus)", "#why", ".compares", "#panels > *"];
  panel ??= answers.flatMap((it) => panels.querySelector(`${it}:not([hidden])`) ?? [])[0];
  panels.scrollTop += offsetOf(panel);
  // A link that was followed may be gone, or out of view.
  const isLost = used === document.body || (used?.matches(".link") && !panel.contains(used));
  if (isLost && panel instanceof HTMLElement) {
    panel.tabIndex = -1;
    panel.focus({ preventScroll: true });
  }
}

/** Whether the page has been scrolled past the maps to the panels, which happens only on a phone. */
export function isPastTheMaps() {
  return find("board").getBoundingClientRect().bottom <= panels.getBoundingClientRect().top + 1;
}

/**
 * Runs a control's action, and then undoes any scrolling that has moved the control. So a second
 * tap on the same spot reaches the same control.
 * @param {HTMLElement} control @param {() => void} action
 */
export function keepInPlace(control, action) {
  // A key can press a control that is out of view, and then its result should be scrolled to.
  if (!isOnScreen(control)) return action();
  const boxes = panels.contains(control) ? [panels] : [find("board"), find("main")];
  const tops = boxes.map((box) => box.scrollTop);
  action();
  boxes.forEach((box, index) => (box.scrollTop = tops[index]));
}

/**
 * Some taps must scroll the page to show their result. This ignores the second half of a double tap
 * if the first half has moved its target away, because the second would hit something else.
 */
export function ignoreMisplacedDoubleTaps() {
  /** @type {{target: Element, top: number} | null} */
  let previous = null;
  /** @param {MouseEvent} event */
  const filter = (event) => {
    const target = /** @type {Element} */ (event.target);
    const hasMoved = previous?.target.getBoundingClientRect().top !== previous?.top;
    if (event.detail > 1 && hasMoved && target !== previous?.target) {
      event.preventDefault();
      event.stopPropagation();
    } else previous = { target, top: target.getBoundingClientRect().top };
  };
  document.addEventListener("click", filter, { capture: true });
}

/** @returns {Place} */
export function placeInPanels() {
  const owner = document.activeElement?.closest("#panels > *, #maps");
  const links = [...(owner?.querySelectorAll(LINKS) ?? [])];
  return { owner, index: links.findIndex((it) => it.matches(":focus")), top: panels.scrollTop };
}

/** @param {Place} place */
export function returnTo({ owner, index, top }) {
  panels.scrollTop = top;
  /** @type {HTMLElement | undefined} */ (owner?.querySelectorAll(LINKS)[index])?.focus();
}
