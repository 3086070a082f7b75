// Plays whole games in Chromium, and checks what the panels show.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { SAMPLE, SCREENS, emptyDays, folder, pigeons, play } from "./browsing.js";
import { windgod } from "./support.js";

/**
 * Plays until the game ends: decides the last unassigned position, and learns from each conflict.
 * Returns the number of conflicts.
 */
async function clickThrough({ page, press, text, message, look }, name) {
  for (let conflicts = 0; ;) {
    const status = await text("status");
    if (/A legal plan|Refuted/.test(status)) return conflicts;
    if (!status.includes("Conflict")) {
      await page.locator("#maps .open").last().click();
      continue;
    }
    assert.match(
      await text("conflict"),
      /Learned: (If the|The) cloud is .*jumps back to (just after decision \d|the start)/s,
    );
    assert.ok((await page.locator(".graph .cut").count()) > 0);
    await look(`${name}-conflict-${(conflicts += 1)}`);
    await press("Keep the clause");
    assert.match(await message(), /Learned a clause, and undid \d+ decisions?\./);
  }
}

for (const screen of Object.keys(SCREENS)) {
  test(`clicks alone reach a legal plan, ${screen}`, () =>
    play([SAMPLE, "--set", "2", "--encoding", "direct"], screen, async (game) => {
      await game.look("first-visit");
      await clickThrough(game, "plan");
      const plan = (await game.text("status")).match(/A legal plan: ([\d ]+)/)[1];
      assert.match(windgod(`check ${SAMPLE} - --set 2`, plan), /legal/);
      await game.square(3, 2).click();
      await game.look("plan");
    }));

  test(`clicks alone reach a refutation, and each conclusion has its reason, ${screen}`, () =>
    play([SAMPLE, "--set", "3"], screen, async (game) => {
      await game.look("unpropagated");
      let steps = 0;
      for (; !(await game.text("status")).includes("Refuted"); steps += 1) {
        await game.press("One step");
        assert.match(await game.text("status"), /^(The cloud is .* on day \d\.|Refuted)/);
        if (await game.page.locator("#conflict").isHidden())
          assert.match(await game.text("why"), / on day \d, because /);
      }
      assert.ok(steps > 3);
      assert.match(await game.text("conflict"), /There is no legal plan/);
      await game.page.getByText("All conclusions").click();
      await game.page.locator("#trail li").first().waitFor();
      const lines = await game.page.locator("#trail li").allInnerTexts();
      assert.ok(
        lines.length > 20 && lines.every((line) => /^The cloud is .* — \w+ \w+/.test(line)),
      );
      await game.look("refutation");
    }));

  test(`a longer game has conflicts to learn from, and a proof to replay, ${screen}`, () =>
    play(
      ["--grid", "2x3", "--cloud", "1x1", "--max-dry", "4"],
      screen,
      async (game) => {
        assert.ok((await clickThrough(game, "pigeons")) > 1);
        await game.page.getByText("Replay the answer").click();
        await game.page.getByText("Step 1 of").waitFor();
        while (!(await game.text("replay")).includes("Suppose that")) await game.press("Next");
        await game.look("replay");
        await game.page.locator("#replay-at").fill("9999");
        await game.page.keyboard.press("Enter");
        assert.match(
          await game.text("replay"),
          /There is no legal plan.*These values contradict step/s,
        );
      },
      windgod("generate --days 5 --density 0 --grid 2x3 --cloud 1x1"),
    ));
}

test("a decision can be stepped through, asked about, undone and carried to another encoding", () =>
  play(
    ["--encoding", "direct"],
    "wide",
    async ({ page, press, square, text, look }) => {
      const ruledOut = () => page.locator("#maps .out").count();
      await square(4, 1).click();
      await square(4, 2).click();
      assert.match(
        await text("why"),
        /not at 2 on day 4\. Why\?.*¬at\(4,1\) ∨ ¬at\(4,2\).*at 1 on day 4 — decision 1/s,
      );
      const inDirect = await ruledOut();

      await page.selectOption("#encoding", "tight");
      const marked = await page.locator("#maps .marked").count();
      assert.ok(marked > 0 && marked === (await ruledOut()) - inDirect);
      assert.match(
        await text("status"),
        new RegExp(`gives a value to ${marked} positions that had no value in direct`),
      );
      await look("switch");
      await press("Undo");
      assert.deepEqual(
        [await page.inputValue("#encoding"), await ruledOut()],
        ["direct", inDirect],
      );

      await press("Undo");
      const atTheStart = await ruledOut();
      await page.getByLabel("Step by step").check();
      assert.equal(await ruledOut(), atTheStart);
      await square(4, 1).click();
      await press("One step");
      assert.equal(await ruledOut(), 9);
      await page.getByText("Browse the clauses").click();
      await page.locator("#clauses-day").fill("4");
      await page.selectOption("#clauses-family", "one-hot");
      assert.match(await text("clauses"), /^37 clauses .* 9 satisfied, 7 unit, 21 open/);
      await look("steps");
      await press("Start again");
      assert.equal(await ruledOut(), atTheStart);
    },
    emptyDays(),
  ));

test("the keyboard alone rules out, decides and runs to the end", () =>
  play(
    [],
    "wide",
    async ({ page, square, text }) => {
      const keys = async (...names) => {
        for (const name of names) await page.keyboard.press(name);
      };
      const tabTo = async (selector) => {
        while (!(await page.evaluate((it) => document.activeElement.matches(it), selector)))
          await keys("Tab");
      };
      await tabTo("#maps button");
      await keys("ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "x", "ArrowDown", "Enter");
      assert.match(await square(2, 2).getAttribute("aria-label"), /ruled out, decided/);
      assert.match(await square(2, 6).getAttribute("aria-label"), /the cloud, decided/);
      await tabTo("#run");
      await keys("Enter");
      assert.match(await text("status"), /A legal plan: 6 /);
    },
    emptyDays(),
  ));

const year = windgod("generate --days 365 --kind planted");

test("a year runs to its end, and its plan can be saved, looked through and replayed", () =>
  play(
    [],
    "wide",
    async ({ page, press, square, text, look }) => {
      await press("Run to the end");
      await page.getByText("A legal plan:").waitFor();
      assert.equal(await page.locator("#maps .here:visible").count(), 28);
      await look("year");

      const saving = page.waitForEvent("download");
      await page.getByText("Save the plan").click();
      const saved = await (await saving).path();
      assert.equal(windgod(["check", "-", saved], year), "The plan is legal.\n");
      assert.equal(readFileSync(saved, "utf8"), await page.inputValue("#plan-text"));

      await page.getByText("Browse the clauses").click();
      await page.getByLabel("Go to day").fill("200");
      await page.keyboard.press("Enter");
      assert.ok(await square(200, 1).isVisible());
      assert.match(await text("clauses"), /at\(200,1\)/);
      await page.getByLabel("Go to day").fill("366");
      await page.keyboard.press("Enter");
      assert.match(await text("status"), /1 to 365/);

      await page.getByText("Replay the answer").click();
      await press("Next");
      assert.match(await text("replay"), /^Day 2 of 365/);
      assert.equal(await page.locator("#maps .here:visible").count(), 2);
    },
    year,
  ));

test("during a run the panels are paused, and after it they agree with the maps", () => {
  const { options, input } = pigeons("5x5", 24);
  return play(
    options,
    "wide",
    async ({ page, press, text, message, shown }) => {
      await page.getByText("All conclusions").click();
      await press("Run to the end");
      await page.getByText("This search has many conflicts").first().waitFor({ timeout: 60000 });
      assert.match(await message(), /^Running.*switch to slack.*25 villages.* 24 25\. Each/);
      assert.match(await text("trail"), /^Paused while the solver is running/);
      for (const id of ["why", "conflict"]) assert.ok(await page.locator(`#${id}`).isHidden());

      await press("Stop");
      assert.match(await message(), /Stopped/);
      const latest = (await text("trail")).matchAll(/^The cloud is (not )?at (\d+) on day (\d+)/gm);
      const onMaps = (await shown()).join("\n");
      let compared = 0;
      for (const [, not, village, day] of latest) {
        assert.ok(
          onMaps.includes(`day ${day}, position ${village}: ${not ? "ruled out" : "the cloud"}`),
        );
        compared += 1;
      }
      assert.ok(compared > 20);
      await page.selectOption("#encoding", "slack");
      assert.match(await text("status"), /Refuted/);
    },
    input,
  );
});

test("during a replay the panels are paused, and the game comes back whole", () =>
  play(
    [],
    "wide",
    async ({ page, press, square, text, shown }) => {
      await square(4, 1).click();
      await page.getByText("All conclusions").click();
      const game = await shown();
      await page.getByText("Replay the answer").click();
      await press("Next");
      const [, village] = (await text("replay")).match(/^Day 2 of 8. The cloud is at (\d+)/);
      assert.match(await square(2, village).getAttribute("aria-label"), /the cloud/);
      assert.match(await square(4, 1).getAttribute("aria-label"), /possible/);
      assert.match(await text("replay"), /the plan that windgod found/);
      assert.match(await text("trail"), /^Paused while the maps show the replay/);
      assert.ok(await page.locator("#why").isHidden());
      await square(5, 1).click();
      assert.deepEqual(await shown(), game);
    },
    emptyDays(),
  ));

test("the bold boxes are the learned clause, on graphs past 40 boxes too", () => {
  const { options, input } = pigeons("4x4", 15, 3);
  return play(
    [...options, "--encoding", "direct"],
    "wide",
    async ({ page, look }) => {
      let large = 0;
      for (let conflicts = 0; large < 5; conflicts += 1) {
        assert.ok(conflicts < 150, `${large} large graphs`);
        const { boxes, bold, lesson } = await page.evaluate(() => {
          const all = (selector) => [...document.querySelectorAll(selector)];
          do document.querySelector("#actions .main").click();
          while (document.getElementById("conflict").hidden);
          return {
            boxes: all(".graph rect").length,
            bold: all(".graph .cut text").map((it) => it.textContent.split(" @")[0]),
            lesson: document.getElementById("lesson").textContent.split(" ∨ "),
          };
        });
        const negated = bold.map((it) => (it.startsWith("¬") ? it.slice(1) : `¬${it}`));
        assert.deepEqual(negated.sort(), lesson.sort());
        large += boxes > 41;
      }
      await look("large-graph");
    },
    input,
  );
});

test("a learned clause leads back to its conflict, and from there to the game", () => {
  const { options, input } = pigeons("2x3", 5, 2);
  return play(
    options,
    "wide",
    async ({ page, press, text, shown }) => {
      while (await page.locator("#conflict").isHidden()) await press("Decide for me");
      const [panel, maps] = [await text("conflict"), await page.locator("#maps").innerHTML()];
      assert.match(panel, /Caused by: decision \d \(the cloud is/);
      await press("Keep the clause");
      const game = await shown();
      await page
        .locator("#why")
        .getByRole("button", { name: /conflict 1/ })
        .first()
        .click();
      assert.equal(await text("conflict"), panel);
      assert.equal(await page.locator("#maps").innerHTML(), maps);
      assert.equal(await page.locator("#actions .main").innerText(), "Stop");
      await page.locator("#learn").click({ force: true });
      assert.equal(await text("conflict"), panel);
      await press("Stop");
      assert.deepEqual(await shown(), game);
    },
    input,
  );
});

test("a switch of encoding says what became of a decision", () =>
  play(
    ["--encoding", "direct"],
    "wide",
    async ({ page, square, text }) => {
      await square(2, 1).waitFor();
      await page.selectOption("#encoding", "slack");
      const ruledOut = await page
        .locator("#maps .out")
        .evaluateAll((all) => all.map((it) => it.ariaLabel));
      await page.selectOption("#encoding", "direct");
      const open = await page
        .locator("#maps .open")
        .evaluateAll((all) => all.map((it) => it.ariaLabel));
      const place = (label) => label.split(":")[0];
      const onlyInSlack = ruledOut.map(place).find((it) => open.map(place).includes(it));
      await square(...onlyInSlack.match(/\d+/g)).click();
      await page.selectOption("#encoding", "slack");
      assert.match(
        await text("status"),
        /^Switched to slack, with no learned clauses. Propagation already rules out the decision that the cloud/,
      );
    },
    windgod("generate --days 14 --kind planted --seed 1"),
  ));

test("a file's name stays text", () => {
  const name = "<img src=x onerror=alert(1)>&amp;<!--<script>.in";
  copyFileSync(SAMPLE, join(folder, name));
  return play([join(folder, name), "--set", "2"], "narrow", async ({ page, look }) => {
    const title = `${name}, data set 2: 7 days`;
    assert.deepEqual([await page.title(), await page.locator("h1").innerText()], [title, title]);
    assert.equal(await page.locator("#maps button").count(), 63);
    await look("name");
  });
});
