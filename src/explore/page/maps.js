// Draws each day as a small map of the villages. A position of the cloud is a button on the
// position's top-left village.

import { positionVariableCount, locate, variableAt } from "./data.js";
import { find, isOnScreen, make } from "./dom.js";
/** @import { Calendar } from "./data.js" */

/**
 * What the maps show: the values of the variables, and which positions and days are highlighted.
 * @typedef {object} Picture
 * @property {(variable: number) => boolean | undefined} value Returns a variable's value, or
 *   undefined if the variable is unassigned.
 * @property {Set<number>} decided The variables to draw as decisions.
 * @property {Set<number>} marked The variables to draw with a dashed frame.
 * @property {Set<number>} [markedDays] The days whose whole map gets a dashed frame.
 */

/** The page shows at most this many days at a time. Buttons lead to the earlier and later days. */
const MOST_DAYS_SHOWN = 28;

/**
 * Returns the CSS class of a position, and its state in words for screen readers.
 * @param {boolean | undefined} isThere
 */
function lookOf(isThere) {
  if (isThere === undefined) return { style: "open", state: "possible" };
  return isThere ? { style: "here", state: "the cloud" } : { style: "out", state: "ruled out" };
}

export class Maps {
  /** @param {Calendar} calendar @param {(variable: number, rulesOut: boolean) => void} pick */
  constructor(calendar, pick) {
    this.calendar = calendar;
    this.root = find("maps");
    /** The button of each position, indexed by its variable. @type {HTMLElement[]} */
    this.buttons = [];
    /** @type {Picture} */
    this.picture = { value: () => undefined, decided: new Set(), marked: new Set() };
    /** The element of each village on each day, indexed by day - 1 and then by village - 1. */
    this.squares = calendar.festivals.map((_, index) => this.addDay(index + 1));
    this.current = this.buttons[1];
    this.daysShown = Math.min(MOST_DAYS_SHOWN, calendar.festivals.length);
    /** The first day that is shown. */
    this.first = 1;
    /** The day in the field "Go to day". The maps may start some days earlier. */
    this.chosenDay = 1;
    /** The day that the player last went to, or that the latest action was about. */
    this.latestDay = 1;
    this.showFrom(1);

    /** @param {Event} event */
    const variableOf = ({ target }) => this.buttons.indexOf(/** @type {HTMLElement} */ (target));
    this.root.addEventListener("click", (event) => {
      const variable = variableOf(event);
      if (variable < 1) return;
      this.focus(variable);
      pick(variable, event.shiftKey);
    });
    this.root.addEventListener("keydown", (event) => {
      const variable = variableOf(event);
      if (variable < 1 || event.ctrlKey || event.metaKey || event.altKey) return;
      const next = this.neighbour(variable, event.key);
      if (event.key.toLowerCase() === "x") pick(variable, true);
      else if (next !== undefined) this.focus(next);
      else return;
      event.preventDefault();
    });
  }

  /** Adds one day's map to the page, and returns its squares. @param {number} day */
  addDay(day) {
    const { rows, columns, positions } = this.calendar;
    const squares = Array.from({ length: rows * columns }, (_, index) =>
      make("span", {}, String(index + 1)),
    );
    positions.forEach(([village], rank) => {
      squares[village - 1] = make("button", { tabindex: "-1" }, String(village));
      this.buttons[variableAt(this.calendar, day, rank)] = squares[village - 1];
    });
    const grid = make("div", { class: "grid" }, ...squares);
    const about = { class: "day", role: "group", style: `--columns: ${columns}` };
    this.root.append(make("div", about, make("b", {}), grid));
    return squares;
  }

  /**
   * Returns the variable to which a key moves the focus, or undefined if the key is not used for
   * moving. At the edge of a map, the arrow keys continue on the neighbouring day. If the move
   * would leave the calendar, the result is `variable` itself.
   * @param {number} variable
   * @param {string} key
   */
  neighbour(variable, key) {
    const { positions, columns } = this.calendar;
    const count = positions.length;
    const across = positions.filter(([village]) => village <= columns).length;
    const column = (variable - 1) % across;
    /** @type {Record<string, number | undefined>} */
    const steps = {
      ArrowLeft: column > 0 ? -1 : across - 1 - count,
      ArrowRight: column < across - 1 ? 1 : count + 1 - across,
      ArrowUp: -across,
      ArrowDown: across,
      PageUp: -7 * count,
      PageDown: 7 * count,
      Home: 1 - variable,
      End: positionVariableCount(this.calendar) - variable,
    };
    const step = steps[key];
    if (step === undefined) return undefined;
    const isOnTheMaps = variable + step in this.buttons;
    return isOnTheMaps ? variable + step : variable;
  }

  /** @param {number} variable */
  focus(variable) {
    this.reveal(locate(this.calendar, variable)?.day ?? 1);
    this.makeCurrent(variable);
    this.current.focus();
  }

  /**
   * Makes this variable's button the only square that the Tab key reaches, so that one press of Tab
   * moves the focus past all the maps.
   * @param {number} variable
   */
  makeCurrent(variable) {
    this.current.tabIndex = -1;
    this.current = this.buttons[variable];
    this.current.tabIndex = 0;
  }

  /** The last day that is shown. */
  get last() {
    return this.first + this.daysShown - 1;
  }

  /**
   * Makes sure that `day` is among the days shown. If the days shown must change, they then start
   * as near to the day `earliest` as possible.
   * @param {number} day
   */
  reveal(day, earliest = day) {
    if (day < this.first || day > this.last) this.showFrom(earliest, day);
  }

  /**
   * Shows the days from `earliest` on, and makes `day` the current day. The maps start later if
   * `day` would not be among them. Near the end of the calendar they start earlier, so that the
   * number of maps never changes.
   * @param {number} earliest
   */
  showFrom(earliest, day = earliest) {
    const first = Math.max(1, earliest, day - this.daysShown + 1);
    this.first = Math.min(first, this.squares.length - this.daysShown + 1);
    this.chosenDay = day;
    this.latestDay = day;
    [...this.root.children].forEach((map, index) => {
      const offset = index + 1 - this.first;
      map.toggleAttribute("hidden", offset < 0 || offset >= this.daysShown);
    });
    this.makeCurrent(variableAt(this.calendar, day, 0));
    find("day", HTMLInputElement).valueAsNumber = day;
    this.draw(this.picture);
  }

  /**
   * Scrolls so that the first of `days` is in view, with as many of the other days as fit.
   * @param {number[]} days
   */
  bringIntoView(days) {
    if (!(days[0] - 1 in this.squares)) return;
    this.reveal(days[0], Math.min(...days));
    this.latestDay = days[0];
    for (const day of [...new Set(days)].reverse())
      this.root.children[day - 1].scrollIntoView({ block: "nearest" });
  }

  /** Returns whether the map of `day` is on the screen. @param {number} day */
  isInView(day) {
    return isOnScreen(this.root.children[day - 1]);
  }

  /**
   * Returns `latestDay`, or the first day on the screen if the player has scrolled to other days.
   */
  dayInView() {
    const onScreen = [];
    for (let day = this.first; day <= this.last; day += 1)
      if (this.isInView(day)) onScreen.push(day);
    return onScreen.includes(this.latestDay) ? this.latestDay : (onScreen[0] ?? this.latestDay);
  }

  /** @param {Picture} picture */
  draw(picture) {
    this.picture = picture;
    for (let offset = 0; offset < this.daysShown; offset += 1) this.drawDay(this.first + offset);
  }

  /** @param {number} day */
  drawDay(day) {
    const { value, decided, marked, markedDays } = this.picture;
    const squares = this.squares[day - 1];
    const { positions, festivals, barred } = this.calendar;
    const variables = positions.map((_, rank) => variableAt(this.calendar, day, rank));
    squares.forEach((square) => (square.className = "square"));
    festivals[day - 1].forEach((village) => squares[village - 1].classList.add("festival"));
    variables.forEach((variable, rank) => {
      const button = this.buttons[variable];
      const isThere = value(variable);
      const { style, state } = lookOf(isThere);
      button.classList.add(style);
      const isBarred = isThere === false && barred[day - 1].includes(positions[rank][0]);
      button.classList.toggle("barred", isBarred);
      button.classList.toggle("decided", decided.has(variable));
      button.classList.toggle("marked", marked.has(variable));
      button.ariaLabel = `day ${day}, position ${positions[rank][0]}: ${state}${isBarred ? ", would rain on a festival" : ""}${decided.has(variable) ? ", decided" : ""}`;
      if (isThere) positions[rank].forEach((village) => squares[village - 1].classList.add("wet"));
    });
    const map = this.root.children[day - 1];
    map.classList.toggle("marked", markedDays?.has(day) ?? false);
    const left = variables.filter((variable) => value(variable) !== false).length;
    map.children[0].textContent = `day ${day}${variables.some(value) ? "" : ` · ${left} left`}`;
    map.ariaLabel = `day ${day}; festivals: ${festivals[day - 1].join(", ") || "none"}`;
  }
}
