// Lays out a graph in rows, with its arrows pointing down, by Sugiyama's method.
//
// An arrow that has to pass a row gets a narrow *lane* of its own in it, between the boxes. It
// slants only in the gaps between rows, where there are no boxes. So none passes behind a box.

/** @typedef {{x: number, y: number}} Point */
/** A box or a lane, and the slots in the next row that it leads to. @typedef {{width: number, x: number, below: Slot[]}} Slot */

/** In pixels: between two rows, between two slots of a row, and a lane's width. */
const [ROW_GAP, SLOT_GAP, LANE] = [30, 8, 2];

/**
 * @param {number[]} widths By box. @param {number} boxHeight
 * @param {number[][]} sources By box: the earlier boxes that have an arrow to it.
 */
export function layOut(widths, boxHeight, sources) {
  // Rows are counted up from the last box. Each box is above all that it leads to.
  const rowOf = widths.map(() => 0);
  for (let box = widths.length - 1; box >= 0; box -= 1)
    for (const source of sources[box]) rowOf[source] = Math.max(rowOf[source], rowOf[box] + 1);
  const top = Math.max(...rowOf);
  /** @type {Slot[][]} */
  const rows = Array.from({ length: top + 1 }, () => []);

  /** By box, and then by row: itself, and below it the lanes that all its arrows share. @type {Slot[][]} */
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
    // It leaves the bottom of the first box, and meets the top of the last on the side it comes from.
    const line = points.slice(1, -1);
    const [before, end] = line.slice(-2);
    const room = route[route.length - 1].width / 3;
    end.x += Math.max(-room, Math.min(room, (before.x - end.x) / 5));
    return line;
  });
  const centres = boxes.map(({ x }, box) => ({ x, y: topOf(rowOf[box]) + boxHeight / 2 }));
  return { centres, arrows, width, height: topOf(0) + boxHeight };
}

/** Puts each slot as near as it can to those that it leads to, and returns the row's width. @param {Slot[]} row */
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
