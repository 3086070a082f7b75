// Tests that the buttons at the top of the page never move. Also tests that the rules and the first
// day's grid can be seen without scrolling.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SIZES, chromiumByPuppeteer, firefox, pigeons, writePage } from "./browsing.js";
import { windgod } from "./support.js";

/**
 * Returns the name, position and size of each button at the top, and of the status line. This
 * function runs in the browser.
 */
function placesOfControls() {
  return [...document.querySelectorAll("#controls button, #status")].map((it) => {
    const { x, y, width, height } = it.getBoundingClientRect();
    return [it.id, it.matches("button") && it.textContent, x, y, width, height].join();
  });
}

/**
 * Returns whether all four corners of the element can be seen. This function runs in the browser.
 */
function isInView(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const hits = (x, y) => element.contains(document.elementFromPoint(x, y));
  return [left + 6, right - 6].every((x) => hits(x, top + 6) && hits(x, bottom - 6));
}

async function playEachKindOfAction(page) {
  const first = await page.evaluate(placesOfControls);
  const centres = await page.$$eval("#controls button", (all) =>
    all.map((it) => {
      const { x, y, width, height } = it.getBoundingClientRect();
      return [it.id, [x + width / 2, y + height / 2]];
    }),
  );
  const used = new Set();
  const stayed = async (what) =>
    assert.deepEqual(await page.evaluate(placesOfControls), first, what);
  /** Clicks the spot where the button was when the page opened. */
  const press = async (id) => {
    if (await page.$(`#${id}:not([aria-disabled=true])`)) used.add(id);
    const spot = new Map(centres).get(id);
    assert.equal(await page.evaluate((x, y) => document.elementFromPoint(x, y).id, ...spot), id);
    await page.mouse.click(...spot);
    await stayed(id);
  };
  const click = async (selector) => {
    await page.$eval(selector, (it) => it.click());
    await stayed(selector);
  };
  const toAConflict = async () => {
    while (await page.$("#conflict[hidden]")) await press(await page.$eval(".main", (it) => it.id));
  };

  await click("#maps .open");
  await click("#maps .out");
  await press("back");
  await toAConflict();
  for (const id of ["learn", "run", "undo", "redo", "restart"]) await press(id);
  await click("#learning");
  await toAConflict();
  for (const id of ["backtrack", "restart"]) await press(id);
  await click("#slow");
  for (const id of ["decide", "step", "step", "step", "propagate"]) await press(id);
  await page.select("#encoding", "slack");
  for (const id of ["trail", "clauses", "replay"]) await click(`#${id}-panel summary`);
  await page.waitForSelector("#stop[aria-disabled=false]");
  await press("stop");
  assert.equal(used.size, centres.length, [...used].join());
}

for (const [name, launch] of Object.entries({ Chromium: chromiumByPuppeteer, Firefox: firefox })) {
  for (const size of SIZES) {
    test(`the buttons stay still, and a map is on the first screen: ${name}, ${size.width}`, async () => {
      const browser = await launch();
      try {
        const page = await browser.newPage();
        await page.setViewport(size);
        await page.goto(writePage([], windgod("generate --days 100"), "long.html"));
        for (const selector of ["#puzzle", ".day"])
          assert.ok(await page.$eval(selector, isInView), selector);
        const shortestSides = await page.$$eval("#controls button", (all) =>
          all.map((it) => Math.min(it.offsetWidth, it.offsetHeight)),
        );
        assert.ok(
          size.width > 400 || Math.min(...shortestSides) >= 44,
          "large enough for a finger",
        );

        const { options, input } = pigeons("2x3", 5, 2);
        await page.goto(writePage([...options, "--encoding", "direct"], input));
        await playEachKindOfAction(page);
      } finally {
        await browser.close();
      }
    });
  }
}
