// Drives the page in Chromium, from disk. SCREENSHOTS names a folder for a picture of each state.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

import { windgod } from "./support.js";

const SAMPLE = "examples/sample.in";
const SCREENS = { wide: { width: 1280, height: 860 }, narrow: { width: 360, height: 740 } };
const folder = mkdtempSync(join(tmpdir(), "windgod-page-"));
let browser;

before(async () => {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], {
    encoding: "utf8",
  }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Plays on a page, which must raise no error, ask for nothing, and never scroll sideways. */
async function play(options, screen, moves, input = "") {
  const path = join(folder, "page.html");
  windgod(["explore", ...options, "-o", path], input);
  const page = await browser.newPage({ viewport: SCREENS[screen] });
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || trouble.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  await moves({
    page,
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    square: (day, village) => page.locator(`[aria-label^="day ${day}, position ${village}:"]`),
    text: (id) => page.locator(`#${id}`).innerText(),
    async look(state) {
      assert.ok(
        await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
        state,
      );
      const pictures = process.env.SCREENSHOTS;
      if (pictures)
        await page.screenshot({ path: join(pictures, `${screen}-${state}.png`), fullPage: true });
    },
  });
  assert.deepEqual(trouble, []);
  await page.close();
}

/** Clicks the last open square and keeps each lesson, until the game ends. Returns the conflicts. */
async function clickThrough({ page, press, text, look }, name) {
  for (let conflicts = 0; ;) {
    const status = await text("status");
    if (/A legal plan|Refuted/.test(status)) return conflicts;
    if (!status.includes("Conflict")) {
      await page.locator("#maps .open").last().click();
      continue;
    }
    assert.match(
      await text("conflict"),
      /Learned: (If the|The) cloud is .*jumps back to (day \d|the start)/s,
    );
    assert.ok((await page.locator(".graph .cut").count()) > 0);
    await look(`${name}-conflict-${(conflicts += 1)}`);
    await press("Keep the clause");
    assert.match(await text("why"), /Learned from conflict/);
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
        assert.match(await game.text("status"), /^(The cloud is .* on day \d: \w+ \w+|Refuted)/);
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
        assert.match(await game.text("replay"), /There is no legal plan.*That breaks step/s);
      },
      windgod("generate --days 5 --density 0 --grid 2x3 --cloud 1x1"),
    ));
}

const EMPTY = () => windgod("generate --days 8 --density 0");

test("a decision can be stepped through, asked about, undone and carried to another encoding", () =>
  play(
    ["--encoding", "direct"],
    "wide",
    async ({ page, press, square, text, look }) => {
      const settled = () => page.locator("#maps .out").count();
      await square(4, 1).click();
      await square(4, 2).click();
      assert.match(
        await text("why"),
        /not at 2 on day 4\. Why\?.*¬at\(4,1\) ∨ ¬at\(4,2\).*at 1 on day 4 — decision 1/s,
      );
      const inDirect = await settled();

      await page.selectOption("#encoding", "tight");
      const marked = await page.locator("#maps .marked").count();
      assert.ok(marked > 0 && marked === (await settled()) - inDirect);
      assert.match(
        await text("status"),
        new RegExp(`settles ${marked} positions more than direct.*1 decision`),
      );
      await look("switch");
      await press("Undo");
      assert.deepEqual([await page.inputValue("#encoding"), await settled()], ["direct", inDirect]);

      await press("Undo");
      await page.getByLabel("Step by step").check();
      await press("Propagate");
      await square(4, 1).click();
      await press("One step");
      assert.equal(await settled(), 9);
      await page.getByText("Browse the clauses").click();
      await page.locator("#clauses-day").fill("4");
      await page.selectOption("#clauses-family", "one-hot");
      assert.match(await text("clauses"), /^37 clauses .* 9 satisfied, 7 unit, 21 open/);
      await look("steps");
      await press("Start again");
      assert.equal(await settled(), 0);
    },
    EMPTY(),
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
    EMPTY(),
  ));

test("a year runs to its end, and its plan can be replayed", () =>
  play(
    [],
    "wide",
    async ({ page, press, text, look }) => {
      await press("Run to the end");
      await page.getByText("A legal plan:").waitFor();
      assert.equal(await page.locator("#maps .here").count(), 365);
      await look("year");
      await page.getByText("Replay the answer").click();
      await press("Next");
      assert.match(await text("replay"), /^Day 2 of 365/);
      assert.equal(await page.locator("#maps .here").count(), 2);
    },
    windgod("generate --days 365 --kind planted"),
  ));

test("a run that would never end can be stopped", () => {
  const rules = "--grid 5x5 --cloud 1x1 --max-step 4 --max-dry 23";
  return play(
    rules.split(" "),
    "wide",
    async ({ page, press, text }) => {
      await press("Run to the end");
      await press("Stop");
      assert.match(await text("status"), /^Stopped/);
      await page.selectOption("#encoding", "slack");
      assert.match(await text("status"), /Refuted/);
    },
    windgod(`generate --days 24 --density 0 ${rules}`),
  );
});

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
