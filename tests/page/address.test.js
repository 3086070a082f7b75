// Tests that the game in the page's URL survives a reload, the Back button and a second tab.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SAMPLE, emptyDays, firefox, pigeons, play, whatIsShown, writePage } from "./browsing.js";

/**
 * Makes several kinds of move. Returns the page's state before the first move and after each move.
 */
async function playAWhile({ page, press, square, shown }) {
  const moves = [
    () => square(4, 1).click(),
    () => page.selectOption("#encoding", "tight"),
    () => press("Decide for me"),
    () => press("One step"),
    () => press("Run to the end").then(() => page.getByText(/A legal plan:|Refuted:/).waitFor()),
  ];
  await page.locator("#slow").click();
  await page.locator("#learning").click();
  const states = [await shown()];
  for (const move of moves) {
    await move();
    states.push(await shown());
    assert.notDeepEqual(states.at(-1), states.at(-2));
  }
  return states;
}

async function undoAllAndRedo({ page, press, shown }, states) {
  for (const state of states.toReversed()) {
    assert.deepEqual(await shown(), state);
    await page.keyboard.press("Control+z");
  }
  await page.reload();
  for (const state of states.slice(1)) {
    await press("Redo");
    assert.deepEqual(await shown(), state);
  }
}

test("reload, Back and a second tab give the same game, which can still be undone", () =>
  play(
    ["--encoding", "direct"],
    "wide",
    async (first) => {
      const { page, shown, openTab } = first;
      const states = await playAWhile(first);
      const address = page.url();
      await page.reload();
      for (const state of states.slice(1).toReversed()) {
        assert.deepEqual(await shown(), state);
        await page.evaluate(
          () => new Promise((done) => (addEventListener("hashchange", done), history.back())),
        );
      }
      assert.deepEqual(await shown(), states[0]);
      await undoAllAndRedo(await openTab(address), states);
    },
    emptyDays(),
  ));

test("a damaged address, or one of another calendar, starts afresh and says so", () =>
  play(
    [],
    "wide",
    async ({ page, square, shown, openTab }) => {
      const fresh = await shown();
      await square(4, 1).click();
      const damaged = await openTab(page.url().replace("moves=d", "moves=d1"));
      assert.match(await damaged.text("status"), /is damaged, so a new game has begun/);
      assert.deepEqual(await damaged.shown(), fresh);

      const another = writePage([SAMPLE, "--set", "2"], "", "another.html");
      const foreign = await openTab(another + new URL(page.url()).hash);
      assert.match(await foreign.text("status"), /another calendar/);
      assert.equal(await foreign.page.locator("#maps .decided").count(), 0);
    },
    emptyDays(),
  ));

test("the address has a run while it goes on, and however it ends", () => {
  const { options, input } = pigeons("5x5", 24);
  const moves = async ({ page, press, shown }) => {
    const turnsInAddress = () => Number(page.url().match(/moves=[^&]*r(\d*)&/i)[1]);
    const idle = () => page.locator('#stop[aria-disabled="true"]').waitFor({ timeout: 120000 });
    await press("Run to the end");
    const atFirst = turnsInAddress();
    await page.waitForURL(() => turnsInAddress() > atFirst);
    await page.getByText("Replay the answer").click();
    await page.locator("#status").getByText("no proof to replay").waitFor();
    const address = page.url();
    await page.getByText("Replay the answer").click();
    const stopped = await shown();
    assert.equal(page.url(), address);
    await page.reload();
    await idle();
    assert.deepEqual(await shown(), stopped);

    // A new move also stops the solver's run. The browser's Back button must then restore that run
    // up to the point where it was stopped.
    await press("Run to the end");
    const conflicts = await page.evaluate(async () => {
      await new Promise((done) => setTimeout(done, 300));
      const row = document.querySelector("#scores tr:last-child").textContent;
      document.getElementById("learning").click();
      return row;
    });
    await page.goBack();
    await page.locator("#scores tr").getByText("on", { exact: true }).waitFor();
    await page.reload();
    await idle();
    assert.equal(await page.locator("#scores tr").last().textContent(), conflicts);
  };
  return play(options, "wide", moves, input);
});

test("in Firefox, a reload straight after a long run gives the latest game", async () => {
  const { options, input } = pigeons("3x3", 8);
  const browser = await firefox();
  try {
    const page = await browser.newPage();
    await page.goto(writePage([...options, "--encoding", "direct"], input));
    const isIdle = () => document.getElementById("stop").ariaDisabled === "true";
    await page.click("#run");
    await page.waitForFunction(() =>
      /[1-9]\d{2,} conflicts/.test(document.getElementById("status").textContent),
    );
    if (!(await page.evaluate(isIdle))) await page.click("#stop");
    const shown = await page.evaluate(whatIsShown);
    await page.reload();
    await page.waitForFunction(isIdle, { timeout: 120000 });
    assert.deepEqual(await page.evaluate(whatIsShown), shown);
  } finally {
    await browser.close();
  }
});

test("Firefox plays a game and reloads it", async () => {
  const browser = await firefox();
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1280, height: 860 });
    await page.goto(writePage([SAMPLE, "--set", "2", "--encoding", "direct"]));
    const status = () => page.$eval("#status", (it) => it.textContent);
    const states = [await page.evaluate(whatIsShown)];
    while (!(await status()).includes("A legal plan")) {
      const isConflict = (await status()).includes("Conflict");
      await (isConflict ? page.click("#learn") : (await page.$$("#maps .open")).at(-1).click());
      states.push(await page.evaluate(whatIsShown));
      assert.notDeepEqual(states.at(-1), states.at(-2));
    }
    assert.match(await status(), /and [1-9] conflict/);

    await page.reload();
    for (const state of states.toReversed()) {
      assert.deepEqual(await page.evaluate(whatIsShown), state);
      await page.click("#undo");
    }
  } finally {
    await browser.close();
  }
});
