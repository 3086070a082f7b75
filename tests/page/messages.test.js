// Each message is true of the screen.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SAMPLE, emptyDays, pigeons, play } from "./browsing.js";

const playEmptyDays = (moves) => play(["--encoding", "direct"], "wide", moves, emptyDays());

test("the status says what a click does in each mode", () =>
  playEmptyDays(async ({ page, message }) => {
    assert.match(await message(), /^Click a circle to put the cloud there/);
    await page.getByLabel("Rule out", { exact: true }).check();
    assert.match(await message(), /^Click a circle to rule that position out/);
  }));

test("a switch of encoding names what it compares with", () =>
  play([SAMPLE, "--set", "4", "--encoding", "direct"], "wide", async (hands) => {
    const { page, press, message } = hands;
    await page.selectOption("#encoding", "tight");
    assert.doesNotMatch(await message(), /without its learned/);
    await press("Undo");
    await press("Run to the end");
    await page.selectOption("#encoding", "tight");
    assert.match(await message(), /more than direct without its learned clauses/);
  }));

test("a step is told apart from the one that waits, and a choice that came true is said to", () =>
  playEmptyDays(async ({ page, press, square, message }) => {
    await page.getByLabel("Step by step").check();
    await square(4, 1).click();
    await press("One step");
    assert.match(await message(), /^The cloud is not at .* The next step is waiting/);
    await square(4, 11).click({ modifiers: ["Shift"] });
    assert.match(await message(), /not at 11 on day 4: the waiting steps made it true/);
    await press("Undo");
    await square(4, 11).click();
    assert.match(await message(), /is at 11 on day 4: the waiting steps made it false/);
  }));

test("Undo and Redo name the move, and Start again at the start is no move", () =>
  playEmptyDays(async ({ page, press, square, message }) => {
    await square(4, 1).click();
    await press("Undo");
    assert.match(await message(), /^Undone: the decision that the cloud is at 1 on day 4/);
    await press("Start again");
    assert.equal(await page.locator("#undo").getAttribute("aria-disabled"), "true");
    await press("Redo");
    assert.match(await message(), /^Redone: the decision that the cloud is at 1 on day 4/);
    await page.selectOption("#encoding", "tight");
    await press("Undo");
    assert.match(await message(), /^Undone: the switch to tight/);
  }));

test("a bad day number during a run does not hide the run's result", () => {
  const { options, input } = pigeons("2x4", 7);
  const moves = async ({ page, message }) => {
    const during = await page.evaluate(() => {
      // A clock that races ends each slice of work after one turn.
      const now = performance.now;
      let time = 0;
      performance.now = () => (time += 1000);
      document.getElementById("run").click();
      const day = document.getElementById("clauses-day");
      day.value = "99";
      day.dispatchEvent(new Event("change"));
      performance.now = now;
      return document.getElementById("status").textContent;
    });
    assert.match(during, /^Running.*no such day/);
    await page.locator("#stop[aria-disabled=true]").waitFor();
    assert.match(await message(), /^Refuted/);
  };
  return play([...options, "--encoding", "direct"], "wide", moves, input);
});
