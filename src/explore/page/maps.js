// The days as small maps. A position is a button on its top-left village.

import { placeCount, placeOf, variableAt } from "./data.js";
import { find, make } from "./dom.js";
/** @import { Calendar } from "./data.js" */

/**
 * @typedef {object} Picture
 * @property {(variable: number) => boolean | undefined} value
 * @property {Set<number>} decided Variables.
 * @property {Set<number>} marked Variables.
 */

export class Maps {
  /** @param {Calendar} calendar @param {(variable: number, rulesOut: boolean) => void} pick */
  constructor(calendar, pick) {
    this.calendar = calendar;
    this.root = find("maps", HTMLElement);
    /** By variable. @type {HTMLElement[]} */
    this.buttons = [];
    /** What each day shows, so that only those that change are drawn again. @type {string[]} */
    this.shown = [];
    /** By day from 0, and by village from 0. */
    this.squares = calendar.festivals.map((_, index) => this.addDay(index + 1));
    this.current = this.buttons[1];
    this.current.tabIndex = 0;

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

  /** @param {number} day */
  addDay(day) {
    const { rows, columns, positions } = this.calendar;
    const squares = Array.from({ length: rows * columns }, () => make("span", {}));
    positions.forEach(([village], rank) => {
      squares[village - 1] = make("button", { tabindex: "-1" }, String(village));
      this.buttons[variableAt(this.calendar, day, rank)] = squares[village - 1];
    });
    const grid = make("div", { class: "grid", style: `--columns: ${columns}` }, ...squares);
    this.root.append(make("div", { class: "day", role: "group" }, make("b", {}), grid));
    return squares;
  }

  /** Where a key leads. Left and right go on into the next day. @param {number} variable @param {string} key */
  neighbour(variable, key) {
    const { positions, columns } = this.calendar;
    const [count, across] = [
      positions.length,
      positions.filter(([village]) => village <= columns).length,
    ];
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
      End: placeCount(this.calendar) - variable,
    };
    const step = steps[key];
    return step === undefined
      ? undefined
      : this.buttons[variable + step]
        ? variable + step
        : variable;
  }

  /** The maps are one stop of the Tab key. @param {number} variable */
  focus(variable) {
    this.current.tabIndex = -1;
    this.current = this.buttons[variable];
    this.current.tabIndex = 0;
    this.current.focus();
  }

  /** Scrolls the maps, and not the page, to a literal's day. @param {number} literal */
  reveal(literal) {
    const place = placeOf(this.calendar, literal);
    if (!place) return;
    const [day, frame] = [this.root.children[place.day - 1], this.root].map((it) =>
      it.getBoundingClientRect(),
    );
    if (day.top < frame.top || day.bottom > frame.bottom)
      this.root.scrollTop += day.top - frame.top - 4;
  }

  /** @param {Picture} picture */
  draw(picture) {
    this.squares.forEach((_, index) => {
      const variables = this.calendar.positions.map((_, rank) =>
        variableAt(this.calendar, index + 1, rank),
      );
      const look = variables
        .map((it) => [picture.value(it), picture.decided.has(it), picture.marked.has(it)])
        .join();
      if (look !== this.shown[index]) this.drawDay(index + 1, variables, picture);
      this.shown[index] = look;
    });
  }

  /** @param {number} day @param {number[]} variables @param {Picture} picture */
  drawDay(day, variables, { value, decided, marked }) {
    const [squares, { positions, festivals }] = [this.squares[day - 1], this.calendar];
    squares.forEach((square) => (square.className = "square"));
    festivals[day - 1].forEach((village) => squares[village - 1].classList.add("festival"));
    variables.forEach((variable, rank) => {
      const [button, isThere] = [this.buttons[variable], value(variable)];
      const [style, state] = isThere
        ? ["here", "the cloud"]
        : isThere === false
          ? ["out", "ruled out"]
          : ["open", "possible"];
      button.classList.add(style);
      button.classList.toggle("decided", decided.has(variable));
      button.classList.toggle("marked", marked.has(variable));
      button.ariaLabel = `day ${day}, position ${positions[rank][0]}: ${state}${decided.has(variable) ? ", decided" : ""}`;
      if (isThere) positions[rank].forEach((village) => squares[village - 1].classList.add("wet"));
    });
    const map = this.root.children[day - 1];
    const left = variables.filter((variable) => value(variable) !== false).length;
    map.children[0].textContent = `day ${day}${variables.some(value) ? "" : ` · ${left} left`}`;
    map.ariaLabel = `day ${day}; festivals: ${festivals[day - 1].join(", ") || "none"}`;
  }
}
