// Draws the implication graph of a conflict as SVG. A *conclusion* is a literal that a decision or
// propagation has made true. Each conclusion is a box, with an arrow to every conclusion that it
// helped to force.

import { make } from "./dom.js";
import { layOut } from "./layout.js";
import { causes } from "./learning.js";
/** @import { View } from "./dom.js" */
/** @import { Conclusion } from "./solver.js" */

/** The height of a box and the width of a letter, in pixels. */
const [BOX, LETTER] = [24, 6.9];
/**
 * A wide graph shrinks to fit its panel, but not below this scale, so that it stays readable. If it
 * is still too wide, it scrolls.
 */
const SMALLEST_SCALE = 0.85;

/**
 * Creates an SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  element.append(...children);
  return element;
}

/**
 * Returns the graph for the false clause with the index `conflict`. The conclusions that make the
 * literals of `cut` false are drawn bold.
 * @param {View} view
 * @param {number} conflict
 * @param {Conclusion[]} nodes The conclusions to draw, earliest first.
 * @param {Set<number>} cut The literals of the learned clause.
 */
export function drawGraph(view, conflict, nodes, cut) {
  const { solver } = view.session;
  // The conflict is the last box.
  const labels = [
    ...nodes.map((it) => `${view.words.symbol(it.literal)} @${it.level}`),
    "conflict",
  ];
  const indexOf = new Map(nodes.map((node, index) => [node, index]));
  const sources = [...nodes, null].map((node) => {
    const reason = node ? node.reason : conflict;
    const behind = reason === null ? [] : causes(solver, reason, node?.literal);
    return behind.flatMap((cause) => indexOf.get(cause) ?? []);
  });
  const widths = labels.map((label) => label.length * LETTER + 12);
  const { centres, arrows, width, height } = layOut(widths, BOX, sources);

  const lines = arrows.map((points) => {
    const d = `M${points.map(({ x, y }) => `${x},${y}`).join(" L")}`;
    return shape("path", { d, "marker-end": "url(#tip)" });
  });
  const boxes = centres.map(({ x, y }, index) => {
    /** @type {Conclusion | undefined} */
    const node = nodes[index];
    const frame = {
      x: -widths[index] / 2,
      y: -BOX / 2,
      width: widths[index],
      height: BOX,
      rx: node?.reason === null ? BOX / 2 : 0,
    };
    let style = "end";
    if (node) style = cut.has(-node.literal) ? "cut" : "";
    const box = shape(
      "g",
      { class: style, transform: `translate(${x},${y})` },
      shape("rect", frame),
      shape("text", {}, labels[index]),
    );
    if (node) makeAskable(box, view, node.literal);
    return box;
  });
  const tip = shape(
    "marker",
    { id: "tip", markerWidth: 7, markerHeight: 6, refX: 7, refY: 3, orient: "auto" },
    shape("path", { d: "M0,0L7,3L0,6z" }),
  );
  const viewBox = `${-width / 2 - 4} -4 ${width + 8} ${height + 8}`;
  const about = { role: "group", "aria-label": "The implication graph" };
  const svg = shape("svg", { width: width + 8, viewBox, ...about }, tip, ...lines, ...boxes);
  svg.style.minWidth = `${SMALLEST_SCALE * (width + 8)}px`;
  return make("div", { class: "graph", tabindex: "0" }, svg);
}

/**
 * Scrolls the graph in `panel` to its conflict, because the analysis starts from the conflict.
 * @param {HTMLElement} panel
 */
export function scrollToTheConflict(panel) {
  const graph = panel.querySelector(".graph");
  const conflict = graph?.querySelector(".end")?.getBoundingClientRect();
  if (!graph || !conflict) return;
  const frame = graph.getBoundingClientRect();
  graph.scrollBy(conflict.x + conflict.width / 2 - (frame.x + frame.width / 2), graph.scrollHeight);
}

/**
 * Makes a box act as a button that shows why its literal is true.
 * @param {SVGElement} box
 * @param {View} view
 * @param {number} literal
 */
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
