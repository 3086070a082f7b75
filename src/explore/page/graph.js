// The implication graph: an arrow runs from each conclusion to those that it helped to force.

import { make } from "./dom.js";
import { causes } from "./learning.js";
/** @import { View } from "./dom.js" */
/** @import { Conclusion } from "./solver.js" */

const [ROW, BOX, LETTER, GAP] = [50, 24, 6.8, 8];

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  element.append(...children);
  return element;
}

/**
 * @param {View} view @param {number} conflict
 * @param {Conclusion[]} nodes Earliest first. @param {Set<number>} cut The literals to draw bold.
 */
export function drawGraph(view, conflict, nodes, cut) {
  const { solver } = view.session;
  /** The conflict is null. @type {[Conclusion, Conclusion | null][]} */
  const arrows = [];
  /** @type {Map<Conclusion | null, number>} */
  const height = new Map([[null, 0]]);
  for (const target of [null, ...[...nodes].reverse()]) {
    const reason = target ? target.reason : conflict;
    const sources = reason === null ? [] : causes(solver, reason, target?.literal);
    for (const source of sources.filter((it) => nodes.includes(it))) {
      arrows.push([source, target]);
      height.set(source, Math.max(height.get(source) ?? 0, (height.get(target) ?? 0) + 1));
    }
  }

  /** @param {Conclusion | null} node */
  const label = (node) => (node ? view.words.symbol(node.literal) : "conflict");
  const column =
    Math.max(...[...height.keys()].map((node) => label(node).length)) * LETTER + 10 + GAP;
  const top = Math.max(...height.values());
  /** @type {Map<Conclusion | null, {x: number, y: number}>} */
  const centre = new Map();
  /** Under what it leads to, as near as its row allows. @param {Conclusion | null} node */
  const pull = (node) => {
    const targets = arrows
      .filter(([source]) => source === node)
      .map(([, target]) => centre.get(target)?.x ?? 0);
    return targets.reduce((sum, x) => sum + x, 0) / Math.max(1, targets.length);
  };
  for (let level = 0; level <= top; level += 1) {
    const row = [...height.keys()]
      .filter((node) => height.get(node) === level)
      .sort((a, b) => pull(a) - pull(b));
    row.forEach((node, index) =>
      centre.set(node, { x: (index - (row.length - 1) / 2) * column, y: (top - level) * ROW }),
    );
  }

  const lines = arrows.map((ends) => {
    const [from, to] = ends.map((node) => centre.get(node) ?? { x: 0, y: 0 });
    // An arrow that passes a row bends, so as not to hide behind the boxes there.
    const bend = to.y - from.y > ROW ? column * (from.x < 0 ? -0.7 : 0.7) : 0;
    const lean = Math.max(-column / 3, Math.min(column / 3, (from.x + bend - to.x) / 5));
    const d = `M${from.x},${from.y + BOX / 2} Q${(from.x + to.x) / 2 + bend},${(from.y + to.y) / 2} ${to.x + lean},${to.y - BOX / 2}`;
    return shape("path", { d, "marker-end": "url(#tip)" });
  });
  const boxes = [...centre].map(([node, { x, y }]) => {
    const frame = {
      x: (GAP - column) / 2,
      y: -BOX / 2,
      width: column - GAP,
      height: BOX,
      rx: node?.reason === null ? BOX / 2 : 0,
    };
    const style = node ? (cut.has(-node.literal) ? "cut" : "") : "end";
    const box = shape(
      "g",
      { class: style, transform: `translate(${x},${y})` },
      shape("rect", frame),
      shape("text", {}, label(node)),
    );
    if (node) makeAskable(box, view, node.literal);
    return box;
  });
  const tip = shape(
    "marker",
    { id: "tip", markerWidth: 7, markerHeight: 6, refX: 7, refY: 3, orient: "auto" },
    shape("path", { d: "M0,0L7,3L0,6z" }),
  );
  const [width, tall] = [
    2 * Math.max(...[...centre.values()].map(({ x }) => x)) + column + 8,
    top * ROW + BOX + 8,
  ];
  const viewBox = `${-width / 2} ${-BOX / 2 - 4} ${width} ${tall}`;
  const svg = shape(
    "svg",
    { width, height: tall, viewBox, role: "group", "aria-label": "The implication graph" },
    tip,
    ...lines,
    ...boxes,
  );
  return make("div", { class: "graph scroll" }, svg);
}

/** @param {SVGElement} box @param {View} view @param {number} literal */
function makeAskable(box, { words, ask }, literal) {
  box.setAttribute("role", "button");
  box.setAttribute("tabindex", "0");
  box.prepend(shape("title", {}, words.fact(literal)));
  box.addEventListener("click", () => ask(literal));
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    ask(literal);
  });
}
