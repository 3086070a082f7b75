// Nothing moves under the pointer.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SCREENS, pigeons, play } from "./browsing.js";

/** The place, size and name of every control and of the maps, as they lie in the window. */
function layout(page) {
  return page.locator("#controls button, #board .row *, #maps button").evaluateAll((all) =>
    all.map((it) => {
      const { x, y, width, height } = it.getBoundingClientRect();
      return [it.textContent, x, y, width, height].join();
    }),
  );
}

for (const screen of Object.keys(SCREENS)) {
  test(`a second click at the same spot meets the same button in each state, ${screen}`, () => {
    const { options, input } = pigeons("2x3", 5, 2);
    const moves = async ({ page, text }) => {
      await page.locator("#maps").scrollIntoViewIfNeeded();
      await page.locator("#slow").scrollIntoViewIfNeeded();
      const first = await layout(page);
      const used = new Set();
      const clickTwice = async (selector) => {
        const { x, y, width, height } = await page.locator(selector).first().boundingBox();
        const spot = [x + width / 2, y + height / 2];
        const hit = () => page.evaluateHandle(([x, y]) => document.elementFromPoint(x, y), spot);
        const target = await hit();
        const { id, isEnabled } = await target.evaluate((it) => ({
          id: it.id,
          isEnabled: it.ariaDisabled !== "true",
        }));
        if (isEnabled) used.add(id);
        for (let click = 0; click < 2; click += 1) {
          await page.mouse.click(...spot);
          assert.ok(await target.evaluate((a, b) => a === b, await hit()), selector);
          assert.deepEqual(await layout(page), first, selector);
        }
      };
      const toAConflict = async () => {
        while (await page.locator("#conflict").isHidden()) await clickTwice("#actions .main");
      };

      await clickTwice("#maps .open");
      await toAConflict();
      await clickTwice("#learn");
      assert.doesNotMatch(await text("status"), /Refuted/);
      for (const id of ["run", "undo", "redo", "restart"]) await clickTwice(`#${id}`);
      await page.locator("#learning").click();
      await toAConflict();
      await clickTwice("#backtrack");
      await clickTwice("#restart");
      await page.locator("#slow").click();
      for (const id of ["decide", "step", "propagate", "stop"]) await clickTwice(`#${id}`);
      await page.selectOption("#encoding", "slack");
      await page.evaluate(() =>
        document.querySelectorAll("details:not(#replay-panel)").forEach((it) => (it.open = true)),
      );
      await page.locator("#trail ul").waitFor({ state: "attached" });
      assert.deepEqual(await layout(page), first);
      const buttons = [
        "decide",
        "step",
        "propagate",
        "learn",
        "backtrack",
        "run",
        "undo",
        "redo",
        "restart",
      ];
      assert.deepEqual(
        buttons.filter((id) => !used.has(id)),
        [],
      );
    };
    return play(options, screen, moves, input);
  });
}
