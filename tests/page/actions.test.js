// Tests the controls of the page that `windgod explore` writes. Each control must do what the page
// says that it does, and the player must be able to stop a long run of the solver.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SAMPLE, emptyDays, pigeons, play } from "./browsing.js";

const SECOND_SET = [SAMPLE, "--set", "2", "--encoding", "direct"];

test("a switch of encoding after a finished game keeps the choices", () =>
  play(SECOND_SET, "wide", async ({ page, square, message }) => {
    await square(7, 10).click();
    assert.match(await message(), /^A legal plan/);
    await page.selectOption("#encoding", "tight");
    assert.match(await square(7, 10).getAttribute("aria-label"), /the cloud, decided/);
    assert.match(await message(), /^A legal plan.*Switched to tight, with the same decisions/);
  }));

test("a finished row of the counts stays, through other games and a reload", () =>
  play(
    [],
    "wide",
    async ({ page, press }) => {
      const rows = () => page.locator("#scores tr").allInnerTexts();
      await press("Run to the end");
      const [, finished] = await rows();
      assert.match(finished, /^tight.*plan$/);
      for (const choice of ["direct", "tight"]) await page.selectOption("#encoding", choice);
      await press("Start again");
      await press("Decide for me");
      await press("Start again");
      await page.reload();
      assert.ok((await rows()).includes(finished));
    },
    emptyDays(),
  ));

test("stepping says what a click skips, is no move, and starts again with the first maps", () =>
  play(
    [],
    "wide",
    async ({ page, press, square, text }) => {
      const maps = () =>
        page.locator("#maps button").evaluateAll((all) => all.map((it) => it.ariaLabel));
      const first = await maps();
      await square(4, 1).click();
      const afterTheClick = await maps();
      await press("Undo");
      await page.getByLabel("Step by step").check();
      assert.equal(await page.locator("#undo").getAttribute("aria-disabled"), "true");
      await press("Redo");
      assert.deepEqual(await maps(), afterTheClick);

      await press("Start again");
      assert.deepEqual(await maps(), first);
      await square(4, 1).click();
      await square(8, 6).click();
      assert.match(await text("status"), /^Propagation first made \d+ conclusions\. Decided/);
    },
    emptyDays(),
  ));

test("after a win no button is blue, and the key N leaves the plan", () =>
  play(SECOND_SET, "wide", async ({ page, text }) => {
    for (let press = 0; press < 30; press += 1) await page.keyboard.press("n");
    assert.match(await text("status"), /^A legal plan/);
    assert.equal(await page.locator("button.main").count(), 0);
  }));

test("a long run is replayed in slices that can be stopped, and Start again drops it", () => {
  const { options, input } = pigeons("5x5", 24);
  const moves = async ({ page, press, text, message, shown }) => {
    const status = (pattern) =>
      page.locator("#status").getByText(pattern).waitFor({ timeout: 120000 });
    const idle = () => page.locator('#stop[aria-disabled="true"]').waitFor({ timeout: 120000 });
    await press("Run to the end");
    await status(/^Running: (19|[2-9]\d)\d\d conflicts/);
    await press("Stop");
    const stopped = await shown();

    await page.reload();
    await status(/^Loading the game: \d+ conflicts/);
    await press("Stop");
    assert.match(await message(), /Stopped/);
    assert.notDeepEqual(await shown(), stopped);
    await press("Redo");
    await status(/^Redoing: \d+ conflicts/);
    await idle();
    assert.deepEqual(await shown(), stopped);

    await page.getByText("Browse the clauses").click();
    await page.selectOption("#clauses-family", "learned");
    await page.locator("#clauses button").first().click();
    assert.match(await text("status"), /^Replaying up to conflict \d{4}/);
    await press("Stop");
    assert.deepEqual(await shown(), stopped);

    await press("Start again");
    assert.match(page.url(), /&moves=&undone=&/);
    await press("Undo");
    assert.deepEqual(await shown(), stopped);
  };
  return play(options, "wide", moves, input);
});

test("Undo takes back a change of Learning that is the only move", () =>
  play(SECOND_SET, "wide", async ({ page, press, message }) => {
    await page.getByLabel("Learning").uncheck();
    await press("Undo");
    assert.match(await message(), /^Undone/);
    assert.ok(await page.getByLabel("Learning").isChecked());
  }));
