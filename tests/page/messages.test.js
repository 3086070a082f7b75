// Tests that each message agrees with what the page shows.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { SAMPLE, emptyDays, folder, pigeons, play } from "./browsing.js";
import { dataOf, windgod } from "./support.js";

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
    assert.match(await message(), /that had no value in direct without its learned clauses/);
  }));

test("a step is told apart from the one that waits, and a choice that came true is said to", () =>
  playEmptyDays(async ({ page, press, square, message }) => {
    await page.getByLabel("Step by step").check();
    await square(4, 1).click();
    await press("One step");
    assert.match(await message(), /^The cloud is not at .* Propagation is not finished/);
    await square(4, 11).click({ modifiers: ["Shift"] });
    assert.match(
      await message(),
      /not at 11 on day 4 was not made: propagation first made it true/,
    );
    await press("Undo");
    await square(4, 11).click();
    assert.match(
      await message(),
      /is at 11 on day 4 was not made: propagation first made it false/,
    );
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
      // The page runs its solver for a short time, and then pauses. This fake clock jumps a second
      // at each reading, so the solver pauses after one turn of its loop.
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
    assert.match(await message(), /Press Stop to go back to your game/);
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
      assert.match(await message(), /^(Undone|Redone): the remaining propagation steps\./);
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

/** Writes a formula for the calendar of `TWO_DAYS`, and returns the options that open it. */
function ownFormula(variables, clauses) {
  const path = join(folder, "own.cnf");
  const lines = clauses.map((clause) => `${clause.join(" ")} 0\n`);
  writeFileSync(path, `p cnf ${variables} ${clauses.length}\n${lines.join("")}`);
  return [...TWO_DAYS, "--cnf", path];
}

/** With these rules, variables 1 to 3 are the positions of day 1, and 4 to 6 are those of day 2. */
const TWO_DAYS = "--days 2 --grid 1x3 --cloud 1x1 --start 1".split(" ");

test("a model is shown day by day, even if a day has several positions or none", () =>
  play(ownFormula(6, [[1], [-2], [3], [-4], [-5], [-6]]), "narrow", async (hands) => {
    const { page, message, inView } = hands;
    assert.match(await message(), /^A model, in which day 1 has 2 positions\./);
    assert.equal(await page.inputValue("#plan-text"), "day 1: 1, 3\nday 2: no position\n");
    assert.ok(await inView("#plan-text"));
    const saving = page.waitForEvent("download");
    await page.getByText("Save the model").click();
    const saved = await saving;
    assert.equal(saved.suggestedFilename(), "model.txt");
    assert.equal(readFileSync(await saved.path(), "utf8"), await page.inputValue("#plan-text"));
  }));

test("the status asks for no click when no circle is left, and a switch says what it drops", () =>
  play(ownFormula(8, [[1], [-2], [-3], [-5], [-6], [7, 8]]), "wide", async (hands) => {
    const { page, press, square, message } = hands;
    await square(2, 1).click();
    assert.match(await message(), /Only auxiliary variables are left/);
    await press("Decide for me");
    assert.match(await message(), /^A model: 1 1\./);
    await page.selectOption("#encoding", "direct");
    assert.match(
      await message(),
      /Switched to direct, with no learned.*auxiliary variables are dropped/,
    );
  }));

test("with no proof to replay, the status says so and the game goes on", () => {
  const options = "--days 15 --cloud 1x1 --max-step 3 --max-dry 14 --encoding direct";
  return play(options.split(" "), "narrow", async (hands) => {
    const { page, square, text, message, shown, inView } = hands;
    await square(2, 6).click();
    await page.getByText("All conclusions").click();
    const game = await shown();
    await page.getByText("Replay the answer").click();
    await page.locator("#replay").getByText("There is no legal plan, but").waitFor();
    assert.match(await message(), /^This encoding has no proof to replay\. Click a circle/);
    assert.deepEqual(await shown(), game);
    assert.doesNotMatch(await text("trail"), /Paused/);
    assert.equal(await page.locator("button.main").innerText(), "Decide for me");
    await square(2, 5).click();
    assert.ok(await inView("#why h2"));
    await square(3, 6).click();
    assert.match(await message(), /^Decided/);
  });
});

test("a second try is not called a guess or the player's decision after a switch", () => {
  const { options, input } = pigeons("2x4", 7);
  const moves = async ({ page, press, square, message }) => {
    await page.getByLabel("Learning").uncheck();
    while (await page.locator("#conflict").isHidden()) await press("Decide for me");
    await press("Backtrack");
    const [, village, day] = (await message()).match(/is now that .* at (\d+) on day (\d+)/);
    // `tight` may skip some of the decisions, but the switch back to `direct` restores them.
    for (const encoding of ["tight", "direct"]) {
      await page.selectOption("#encoding", encoding);
      assert.doesNotMatch(await message(), /your decision/i);
    }
    await square(day, village).click();
    assert.match(await message(), /tried because its opposite failed before the switch/);
    await square(2, 1).click();
    assert.match(await message(), /that is decision 1, a guess/);
  };
  return play([...options, "--encoding", "direct"], "wide", moves, input);
});

test("a switch that leaves a plan unfinished names the decisions, and the way back", () =>
  play([SAMPLE, "--set", "2", "--encoding", "tight"], "wide", async ({ page, press, message }) => {
    await press("Run to the end");
    await page.locator("#plan").waitFor();
    await page.selectOption("#encoding", "direct");
    const wanted =
      /decisions so far do not give a whole plan in direct\. Undo goes back to the plan/;
    assert.match(await message(), wanted);
    await press("Run to the end");
    await page.locator("#plan").waitFor();
    assert.match(await message(), /conflicts? in this encoding\./);
  }));

test("the page advises and explains slack's counting only where slack has it", () => {
  const pageOf = (options) => windgod(`explore -o - ${options}`);
  const noteOf = (options) =>
    dataOf(pageOf(`${options} --amo sequential`), 'data-encoding="slack"').note.join(" ");
  assert.match(noteOf("--days 7 --grid 2x3 --cloud 1x1 --max-dry 6"), /wet3/);
  assert.doesNotMatch(noteOf("--days 5 --grid 2x3 --cloud 1x1 --max-dry 6"), /wet3/);

  const rules = "--grid 4x4 --cloud 1x1 --max-dry 30";
  assert.notEqual(dataOf(pageOf(`--days 31 ${rules}`), 'id="calendar"').countingArgument, null);
  const long = pageOf(`--days 400 ${rules}`);
  assert.equal(dataOf(long, 'data-encoding="slack"'), null);
  assert.equal(dataOf(long, 'id="calendar"').countingArgument, null);
});

/**
 * Returns the explanation that the page shows, and the labels of the squares and days that have a
 * frame (a dashed outline). This function runs in the browser.
 */
function highlights() {
  const why = document.getElementById("why");
  const framed = [...document.querySelectorAll("#maps .marked")].map((it) => it.ariaLabel);
  return { why: why.hidden ? "" : why.textContent, framed };
}

test("Redo shows the clause and the frames that the move itself showed", () => {
  const { options, input } = pigeons("2x3", 5, 2);
  const moves = async ({ page, press }) => {
    const explained = new Set();
    const undoAndRedo = async (move) => {
      const first = await page.evaluate(highlights);
      for (const key of ["Control+z", "Control+y"]) await page.keyboard.press(key);
      assert.deepEqual(await page.evaluate(highlights), first, move);
      if (first.why.includes("Why?")) explained.add(move);
      return first;
    };
    const playUntilExplained = async (wanted) => {
      while (!explained.has(wanted)) {
        const move = await page.locator("button.main").innerText();
        await page.keyboard.press("n");
        await undoAndRedo(move);
      }
    };
    await page.selectOption("#encoding", "direct");
    await playUntilExplained("Keep the clause");
    await press("Start again");
    await page.getByLabel("Step by step").check();
    await playUntilExplained("One step");
  };
  return play(options, "wide", moves, input);
});

test("Redo of a switch of encoding frames the positions that differ", () =>
  playEmptyDays(async ({ page, press, square }) => {
    await square(4, 1).click();
    await page.selectOption("#encoding", "tight");
    const first = await page.evaluate(highlights);
    assert.ok(first.framed.length > 0);
    for (const button of ["Undo", "Redo"]) await press(button);
    assert.deepEqual(await page.evaluate(highlights), first);
  }));

/**
 * Returns the contrast ratio between a square's frame (its dashed outline) and its border, as the
 * Web Content Accessibility Guidelines define that ratio. This function runs in the browser.
 */
function contrastOfFrame(square) {
  const luminance = (colour) => {
    const linear = colour.match(/\d+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05;
  };
  const { outlineColor, borderTopColor } = getComputedStyle(square);
  const ratio = luminance(outlineColor) / luminance(borderTopColor);
  return Math.max(ratio, 1 / ratio);
}

test("a frame stands out on the cloud, on a decision and on a plain square", () =>
  playEmptyDays(async ({ page, square, text }) => {
    await square(4, 1).click();
    for (const [day, darkVillage] of [
      [1, 6],
      [4, 1],
    ]) {
      await square(day, 2).click();
      for (const village of [darkVillage, 2]) {
        assert.match(await square(day, village).getAttribute("class"), /marked/);
        await page.locator("#slow").focus();
        assert.ok(
          (await square(day, village).evaluate(contrastOfFrame)) >= 4.5,
          `${day} ${village}`,
        );
      }
    }
    assert.match(await text("intro"), /“Step by step”.*“Rule out”/s);
  }));
