// Tests that every message can be read in full, and that the result of an action is in view.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { SAMPLE, SCREENS, folder, pigeons, play } from "./browsing.js";
import { windgod } from "./support.js";

/**
 * Returns a list of the faults in the layout. There are four kinds: the page is wider than the
 * window; the status is cut off and does not point to its full text in the panel "Details"; a
 * button is too narrow for its label; a word of a label is split across two lines. This function
 * runs in the browser.
 */
function faultsOfLayout() {
  const faults = [];
  const status = document.getElementById("status");
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is too wide");
  const isWhole = status.scrollHeight <= status.clientHeight;
  const whole = document.getElementById("whole").textContent;
  const hasASign = getComputedStyle(status, "::after").content.includes("More in Details");
  if (!isWhole && (whole !== status.textContent || !hasASign))
    faults.push(`clipped: ${status.textContent}`);
  for (const button of document.querySelectorAll("#controls button, .row button")) {
    if (button.scrollWidth > button.clientWidth) faults.push(`too narrow: ${button.id}`);
    for (const { 0: word, index } of button.textContent.matchAll(/\S+/g)) {
      const range = new Range();
      range.setStart(button.firstChild, index);
      range.setEnd(button.firstChild, index + word.length);
      if (range.getClientRects().length > 1) faults.push(`broken: ${word}`);
    }
  }
  return faults;
}

for (const width of [320, 360, 390]) {
  test(`no status is clipped in a whole stepped game, at ${width} pixels`, () => {
    const { options, input } = pigeons("2x3", 5, 2);
    const moves = async ({ page, text, look }) => {
      await page.getByLabel("Step by step").check();
      let presses = 0;
      for (; (await page.locator("button.main").count()) > 0; presses += 1) {
        assert.deepEqual(await page.evaluate(faultsOfLayout), []);
        await page.keyboard.press("n");
      }
      assert.ok(presses > 100);
      assert.match(await text("status"), /^Refuted/);
      assert.deepEqual(await page.evaluate(faultsOfLayout), []);
      await look("stepped");
    };
    return play([...options, "--encoding", "direct"], width, moves, input);
  });
}

test("no label overflows at 320 pixels with text half as large again", () =>
  play([SAMPLE, "--set", "2"], 320, async ({ page, press, look }) => {
    await page.addStyleTag({ content: "html { font-size: 150% }" });
    await press("Decide for me");
    assert.deepEqual(await page.evaluate(faultsOfLayout), []);
    await look("large-text");
  }));

test("a long path, and a variable with no name, fit 320 pixels", () => {
  const long = join(folder, "a_folder_with_a_very_long_name".repeat(3));
  mkdirSync(long);
  const path = join(long, "formula.cnf");
  writeFileSync(path, windgod(`encode ${SAMPLE} --set 2 --amo sequential`));
  return play(
    [SAMPLE, "--set", "2", "--cnf", path],
    320,
    async ({ page, square, press, text, message }) => {
      await square(7, 10).click();
      await page.getByText("All conclusions").click();
      await page.locator("#trail li").first().waitFor();
      assert.match(await text("trail"), /aux\(\d+\)/);
      assert.doesNotMatch(await text("trail"), /variable \d/);
      await page.selectOption("#encoding", "tight");
      await page.selectOption("#encoding", path);
      assert.ok((await message()).includes(`Switched to ${path}`));
      assert.deepEqual(await page.evaluate(faultsOfLayout), []);
      await press("Start again");
      await press("Run to the end");
      assert.deepEqual(await page.evaluate(faultsOfLayout), []);
    },
  );
});

for (const screen of Object.keys(SCREENS)) {
  test(`the replay's buttons, and the plan after a win, are in view, ${screen}`, () =>
    play([SAMPLE, "--set", "2"], screen, async ({ page, press, inView, look }) => {
      await press("Run to the end");
      assert.ok(await inView("#plan-text"));
      await page.getByText("Replay the answer").click();
      await page.getByText("Day 1 of 7").waitFor();
      assert.ok((await inView("#replay-next")) && (await inView("#replay")));
      await look("replay-open");
    }));

  test(`each jump to a day shows that day, ${screen}`, () =>
    play(
      [],
      screen,
      async ({ page, press, inView }) => {
        const field = page.getByLabel("Go to day");
        const jumpTo = async (day) => {
          await field.fill(String(day));
          await field.press("Enter");
          assert.ok(await inView(`[aria-label^="day ${day};"]`), String(day));
        };
        for (const day of [360, 360, 1, 200]) await jumpTo(day);
        await press("Decide for me");
        assert.equal(await field.inputValue(), "2");
        await jumpTo(200);
      },
      windgod("generate --days 365 --density 0"),
    ));
}

test("a click in a long list leaves its rows and its place", () =>
  play(
    [],
    "wide",
    async ({ page, press, inView }) => {
      await press("Run to the end");
      await page.getByText("A legal plan:").waitFor();
      await page.getByText("All conclusions").click();
      await page.getByRole("button", { name: /^Show more/ }).click();
      const row = page.locator("#trail li").nth(600);
      await row.scrollIntoViewIfNeeded();
      const state = () =>
        page.locator("#trail ul").evaluate((it) => [it.children.length, it.scrollTop]);
      const before = await state();
      await row.getByRole("button").click();
      assert.ok(before[0] > 800 && before[1] > 0 && (await inView("#why h2")));
      assert.deepEqual(await state(), before);
    },
    windgod("generate --days 100 --density 0"),
  ));

test("a wide graph can be read, opens at its conflict, and keeps its place; each decision has a link", () => {
  const { options, input } = pigeons("4x4", 15, 3);
  const moves = async ({ page, square, text, inView, look }) => {
    const graph = page.locator(".graph");
    await page.evaluate(() => {
      const isWide = (it) => it?.checkVisibility() && it.scrollWidth > 2 * it.clientWidth;
      while (!isWide(document.querySelector(".graph")))
        document.querySelector("button.main").click();
    });
    await graph.scrollIntoViewIfNeeded();
    assert.ok(await inView(".graph .end"));
    assert.ok((await page.locator(".graph .end text").boundingBox()).height >= 10);
    await look("wide-graph");

    await graph.evaluate((it) => it.scrollTo(7, 0));
    await square(1, 1).click();
    assert.equal(await graph.evaluate((it) => it.scrollLeft), 7);
    await page
      .locator("#conflict p")
      .getByRole("button", { name: "decision 7", exact: true })
      .first()
      .click();
    assert.match(await text("why"), /that is decision 7/);
  };
  return play([...options, "--encoding", "direct"], 360, moves, input);
});

test("the first screen says what to do, and the page explains its words", () =>
  play([SAMPLE, "--set", "2", "--amo", "product"], "wide", async ({ text }) => {
    assert.match(await text("status"), /^Click a circle/);
    const note = await text("note-panel");
    for (const word of [
      "Literal",
      "∨",
      "Propagation",
      "Dry spell",
      "In reach",
      "@0",
      "row(d,i)",
      "Lemma",
      "Refuted",
      "DPLL",
      "Model",
      "The empty clause",
    ])
      assert.ok(note.includes(word), word);
  }));
