// Controls scrolling and the keyboard's focus. The page has a *map* of the villages for each day,
// and *panels* with explanations. The panels scroll separately from the maps.

import { find, isOnScreen } from "./dom.js";

/**
 * A place to return to: the panel or the maps that had the focus, the index of the focused link in
 * it, and the panels' scroll position. An index is stored because redrawing replaces the link.
 * @typedef {{owner: Element | null | undefined, index: number, top: number}} Place
 */

const panels = find("panels");
const LINKS = "button, [role=button]";

/**
 * Returns the distance in pixels from the top of the panels' area down to a panel.
 * @param {Element} panel
 */
const offsetOf = (panel) => panel.getBoundingClientRect().top - panels.getBoundingClientRect().top;

/**
 * Returns the list of clauses or of conclusions if it is open and on the screen. The player is
 * probably reading such a list, so a move should not scroll away from it.
 */
export function openListInView() {
  const lists = [...panels.querySelectorAll("#clauses-panel[open], #trail-panel[open]")];
  return lists.findLast(
    (it) => offsetOf(it) < panels.clientHeight - 80 && offsetOf(it) > -it.clientHeight,
  );
}

/**
 * Scrolls to a panel. The default is the panel that shows the result of the latest action.
 * @param {Element} [panel]
 */
export function showPanel(panel) {
  const used = document.activeElement;
  const answers = [".replaying", ".graph:has(:focus)", "#why", ".compares", "#panels > *"];
  panel ??= answers.flatMap((it) => panels.querySelector(`${it}:not([hidden])`) ?? [])[0];
  panels.scrollTop += offsetOf(panel);
  // The link that had the focus may have been removed or scrolled away. The panel then takes the
  // focus, so that the Tab key continues from a visible place.
  const isLost = used === document.body || (used?.matches(".link") && !panel.contains(used));
  if (isLost && panel instanceof HTMLElement) {
    panel.tabIndex = -1;
    panel.focus({ preventScroll: true });
  }
}

/**
 * Whether the panels start below the end of the maps. This happens only on a phone, when the panels
 * are not pinned over the maps (see `style.css`).
 */
export function panelsAreBelowTheMaps() {
  return find("board").getBoundingClientRect().bottom <= panels.getBoundingClientRect().top + 1;
}

/**
 * Runs a control's action, and then undoes any scrolling that has moved the control. So a second
 * tap on the same spot reaches the same control.
 * @param {HTMLElement} control @param {() => void} action
 */
export function keepInPlace(control, action) {
  // The player can use the keyboard to activate a control that is out of view, and the page should
  // then scroll to the result.
  if (!isOnScreen(control)) return action();
  const boxes = panels.contains(control) ? [panels] : [find("board"), find("main")];
  const tops = boxes.map((box) => box.scrollTop);
  const topOnScreen = control.getBoundingClientRect().top;
  action();
  boxes.forEach((box, index) => (box.scrollTop = tops[index]));
  // The action may also have hidden or shown something above the control, such as "Details".
  boxes[0].scrollTop += control.getBoundingClientRect().top - topOnScreen;
}

/**
 * Makes the page ignore the second tap of a double tap if the first tap has moved its own target.
 * Some taps must scroll the page to show their result, and the second tap would then hit whatever
 * has scrolled under the finger.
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
    } else if (event.type === "click")
      previous = { target, top: target.getBoundingClientRect().top };
  };
  // A field takes the focus on "mousedown", before the click, and a phone then shows its keyboard.
  document.addEventListener("mousedown", filter, { capture: true });
  document.addEventListener("click", filter, { capture: true });
}

/** Returns the current place, which `returnTo` can restore. @returns {Place} */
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
