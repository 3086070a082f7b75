// Lays out a directed acyclic graph in rows, with its arrows pointing down. This is a simple form
// of Sugiyama's layered method.
//
// An arrow that has to cross a row gets a *lane* in that row: a narrow space between the boxes.
// Arrows slant only in the gaps between rows, where there are no boxes. So no arrow passes behind a
// box.

/** @typedef {{x: number, y: number}} Point */
/**
 * A slot is the place of a box or a lane in a row. `below` holds the slots in the next row to which
 * its arrows lead.
 * @typedef {{width: number, x: number, below: Slot[]}} Slot
 */

/**
 * The gap between two rows, the gap between two slots of a row, and the width of a lane, in pixels.
 */
const [ROW_GAP, SLOT_GAP, LANE] = [30, 8, 2];

/**
 * Returns the centre of each box, the points of each arrow, and the size of the whole graph.
 * @param {number[]} widths The width of each box.
 * @param {number} boxHeight
 * @param {number[][]} sources For each box, the earlier boxes that have an arrow to it.
 */
export function layOut(widths, boxHeight, sources) {
  // Row 0 is the bottom row. Each box is placed above all the boxes to which it has an arrow.
  const rowOf = widths.map(() => 0);
  for (let box = widths.length - 1; box >= 0; box -= 1)
    for (const source of sources[box]) rowOf[source] = Math.max(rowOf[source], rowOf[box] + 1);
  const top = Math.max(...rowOf);
  /** @type {Slot[][]} */
  const rows = Array.from({ length: top + 1 }, () => []);

  /**
   * `slots[box][row]` is the box itself in its own row. In a lower row, it is the lane that all
   * arrows from that box share.
   * @type {Slot[][]}
   */
  const slots = widths.map(() => []);
  /** @param {number} box @param {number} row */
  const slotOf = (box, row) => {
    if (!slots[box][row]) {
      slots[box][row] = { width: row === rowOf[box] ? widths[box] : LANE, x: 0, below: [] };
      rows[row].push(slots[box][row]);
    }
    return slots[box][row];
  };
  const boxes = widths.map((_, box) => slotOf(box, rowOf[box]));
  const routes = sources.flatMap((itsSources, target) =>
    itsSources.map((source) => {
      /** @type {Slot[]} */
      const route = [];
      for (let row = rowOf[source]; row > rowOf[target]; row -= 1) route.push(slotOf(source, row));
      route.push(boxes[target]);
      route.slice(1).forEach((slot, index) => route[index].below.push(slot));
      return { route, firstRow: rowOf[source] };
    }),
  );
  const width = Math.max(...rows.map(arrange));

  /** @param {number} row */
  const topOf = (row) => (top - row) * (boxHeight + ROW_GAP);
  const arrows = routes.map(({ route, firstRow }) => {
    const points = route.flatMap(({ x }, index) => {
      const y = topOf(firstRow - index);
      return [
        { x, y },
        { x, y: y + boxHeight },
      ];
    });
    // An arrow starts at the bottom of its source box. It ends at the top of its target box,
    // shifted towards the side from which it comes.
    const line = points.slice(1, -1);
    const [before, end] = line.slice(-2);
    const room = route[route.length - 1].width / 3;
    end.x += Math.max(-room, Math.min(room, (before.x - end.x) / 5));
    return line;
  });
  const centres = boxes.map(({ x }, box) => ({ x, y: topOf(rowOf[box]) + boxHeight / 2 }));
  return { centres, arrows, width, height: topOf(0) + boxHeight };
}

/**
 * Orders a row's slots by the mean x of the slots to which they lead, which reduces crossings. Sets
 * each slot's x, and returns the row's width.
 * @param {Slot[]} row
 */
function arrange(row) {
  /** @param {Slot} slot */
  const meanXBelow = ({ below }) =>
    below.reduce((sum, { x }) => sum + x, 0) / Math.max(1, below.length);
  const width = row.reduce((sum, slot) => sum + slot.width + SLOT_GAP, -SLOT_GAP);
  let left = -width / 2;
  for (const slot of [...row].sort((a, b) => meanXBelow(a) - meanXBelow(b))) {
    slot.x = left + slot.width / 2;
    left += slot.width + SLOT_GAP;
  }
  return width;
}
