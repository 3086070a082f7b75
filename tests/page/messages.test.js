// Each message is true of the screen.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { SAMPLE, emptyDays, folder, pigeons, play } from "./browsing.js";
import { windgod } from "./support.js";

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

test("Stop goes back to the game from a question about an old conflict", () => {
  const { options, input } = pigeons("2x3", 5, 2);
  const moves = async ({ page, press, message, shown }) => {
    while (await page.locator("#conflict").isHidden()) await press("Decide for me");
    await press("Keep the clause");
    const game = await shown();
    await page
      .locator("#why")
      .getByRole("button", { name: /conflict 1/ })
      .first()
      .click();
    await page.locator("#maps .out").first().click();
    assert.match(await message(), /Stop goes back to your game/);
    await press("Stop");
    assert.deepEqual(await shown(), game);
  };
  return play(options, "wide", moves, input);
});

test("Undo and Redo name a step by what it found, and name no decision that was refused", () =>
  playEmptyDays(async ({ page, press, square, message }) => {
    await page.getByLabel("Step by step").check();
    await square(4, 1).click();
    await press("One step");
    const [, found] = (await message()).match(/^The (cloud is .*?\.)/);
    for (const [button, verb] of Object.entries({ Undo: "Undone", Redo: "Redone" })) {
      await press(button);
      assert.ok((await message()).startsWith(`${verb}: the step which found that the ${found}`));
    }
    await square(4, 11).click();
    for (const button of ["Undo", "Redo"]) {
      await press(button);
      assert.match(await message(), /^(Undone|Redone): the waiting steps\./);
    }
  }));

test("a supposition has no “at” after a “not at”", () => {
  const { options, input } = pigeons("2x3", 5, 2);
  const moves = async ({ page, press, text }) => {
    await page.getByText("Replay the answer").click();
    await page.getByText("Step 1 of").waitFor();
    let mixed = 0;
    while (await page.locator("#replay-next[aria-disabled=false]").count()) {
      await press("Next");
      const supposition = (await text("replay")).match(/Suppose that .*/)?.[0] ?? "";
      assert.doesNotMatch(supposition, /not at .*(,|and) at /);
      mixed += /is at .* not at /.test(supposition);
    }
    assert.ok(mixed > 0);
  };
  return play([...options, "--encoding", "direct"], "wide", moves, input);
});

test("a clause is said once, as “if … then”, and its reason claims no move", () =>
  play(
    ["--encoding", "tight"],
    "wide",
    async ({ page, square }) => {
      await square(2, 5).click();
      await square(3, 3).click();
      const screen = await page.locator("body").innerText();
      assert.equal(screen.match(/If the cloud is at 3 on day 3, then it is at /g).length, 1);
      assert.equal(screen.match(/a move to 3 on day 3 must be legal/g).length, 1);
    },
    emptyDays(),
  ));

test("a wrong formula has a model, and no plan", () => {
  const path = join(folder, "wrong.cnf");
  writeFileSync(path, windgod(`encode ${SAMPLE} --set 2 --max-dry 9`));
  return play([SAMPLE, "--set", "2", "--cnf", path], "wide", async ({ press, text }) => {
    await press("Run to the end");
    assert.match(await text("plan"), /Your model.*Copy the model.*Save the model/s);
    assert.doesNotMatch((await text("plan")) + (await text("scores")), /plan/);
    assert.match(await text("scores"), /model$/);
  });
});
