// Tests that the result of each action is in view. Also tests that, after the player follows a link
// within the page, the button "Go back" returns to that link.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SAMPLE, pigeons, play } from "./browsing.js";
import { windgod } from "./support.js";

const FRAMED = ".day:not([hidden]):has(.marked)";
const day = (number) => `[aria-label^="day ${number};"]`;
const hasFocus = (locator) => locator.evaluate((it) => it === document.activeElement);

async function playToAConflict({ page }) {
  while (await page.locator("#conflict").isHidden()) await page.keyboard.press("n");
}

async function aFrameIsInView({ page, inView }) {
  const labels = await page.locator(FRAMED).evaluateAll((all) => all.map((it) => it.ariaLabel));
  for (const label of labels) if (await inView(`[aria-label="${label}"]`)) return true;
  return false;
}

for (const screen of ["wide", 360]) {
  test(`a move, a step, the clauses and the replay each show their day, ${screen}`, () =>
    play(
      ["--encoding", "direct"],
      screen,
      async (hands) => {
        const { page, press, square, inView, look } = hands;
        await page.getByLabel("Step by step").check();
        await square(27, 1).click();
        await page.locator("h1").scrollIntoViewIfNeeded();
        await press("One step");
        assert.ok((await inView(day(27))) && (await inView("#why code")), "a step");
        await look("step");

        await page.getByText("Browse the clauses").click();
        await page.locator("#clauses-day").fill("80");
        await page.locator("#clauses-day").press("Enter");
        assert.ok((await inView(day(80))) && (await inView("#clauses p")), "the clauses");
        await press("One step");
        assert.ok((await inView(day(27))) && (await inView("#clauses p")), "a move");
        await press("Undo");
        await press("Undo");
        await page.locator("h1").scrollIntoViewIfNeeded();
        await press("Undo");
        assert.ok(await inView(day(27)), "Undo");

        await page.getByText("Replay the answer").click();
        await page.locator("#replay-at").fill("55");
        await page.locator("#replay-at").press("Enter");
        assert.ok((await inView(day(55))) && (await inView("#replay-next")), "the replay");
      },
      windgod("generate --days 100 --density 0"),
    ));

  test(`a conflict and its graph stay in view, and its link leads back, ${screen}`, () => {
    const { options, input } = pigeons("2x3", 5, 2);
    const moves = async (hands) => {
      const { page, press, text, inView, look } = hands;
      await playToAConflict(hands);
      assert.ok((await inView("#conflict h2")) && (await aFrameIsInView(hands)));
      await look("conflict-in-view");
      await page.locator(".graph [role=button]").last().click();
      assert.ok(await inView(".graph :focus"));

      await press("Keep the clause");
      await page.getByText("All conclusions").click();
      const link = page.locator("#trail").getByRole("button", { name: "Learned from conflict 1" });
      await link.click();
      assert.match(await text("status"), /^This is conflict 1/);
      assert.ok(await inView("#conflict h2"));
      await press("Go back");
      assert.ok((await hasFocus(link)) && (await inView("#trail :focus")));
      await link.press("Enter");
      await page.keyboard.press("Escape");
      assert.ok((await hasFocus(link)) && (await inView("#trail :focus")));
    };
    return play([...options, "--encoding", "direct"], screen, moves, input);
  });

  test(`a cited step leads back, and another proof starts at its first step, ${screen}`, () =>
    play([SAMPLE, "--set", "3", "--encoding", "direct"], screen, async (hands) => {
      const { page, press } = hands;
      const at = page.locator("#replay-at");
      await page.getByText("Replay the answer").click();
      await page.getByText("Step 1 of").waitFor();
      await at.fill("100000");
      await at.press("Enter");
      const last = await at.inputValue();
      const link = page.locator("#replay .link").last();
      await link.click();
      assert.notEqual(await at.inputValue(), last);
      assert.ok(
        await page.evaluate(() => document.activeElement.closest("#replay-panel") !== null),
      );
      await press("Go back");
      assert.ok((await at.inputValue()) === last && (await hasFocus(link)));

      await page.selectOption("#encoding", "tight");
      await page.getByText("Replay the answer").click();
      await page.getByText("Step 1 of").waitFor();
    }));
}

/**
 * Returns the squares and days that have a frame (a dashed outline), and the squares and days that
 * the clause in the element `code` mentions. This function runs in the browser.
 */
function framesAndClause(code) {
  const named = (pattern) => [...code.textContent.matchAll(pattern)];
  const labels = (selector) => [...document.querySelectorAll(selector)].map((it) => it.ariaLabel);
  const sorted = (items) => [...new Set(items)].sort();
  return {
    framed: {
      squares: sorted(labels("#maps button.marked").map((it) => it.split(":")[0])),
      days: sorted(labels(".day.marked").map((it) => it.split(";")[0])),
    },
    wanted: {
      squares: sorted(named(/\bat\((\d+),(\d+)/g).map(([, d, p]) => `day ${d}, position ${p}`)),
      days: sorted(named(/\bdry\((\d+)/g).map(([, d]) => `day ${d}`)),
    },
  };
}

for (const screen of ["wide", "narrow"]) {
  test(`a step frames just what its clause is about, and shows that day, ${screen}`, () =>
    play(
      ["--encoding", "counter"],
      screen,
      async ({ page, square, press, text, inView }) => {
        await page.getByLabel("Step by step").check();
        await page.locator('[aria-label^="day 24;"] .open').first().click();
        await square(1, 6).scrollIntoViewIfNeeded();
        let [withoutPositions, shortened] = [0, 0];
        while (await page.locator("#step.main").count()) {
          await press("One step");
          const { framed, wanted } = await page.locator("#why code").evaluate(framesAndClause);
          assert.deepEqual(framed, wanted);
          const itsDay = (await text("why")).match(/(?:on day |days \d+–)(\d+)/)[1];
          assert.ok(await inView(day(itsDay)), await text("why"));
          withoutPositions += wanted.squares.length === 0;
          shortened += /Clause \d+: .*left out/.test(await text("why"));
        }
        assert.ok(withoutPositions > 0 && shortened > 0);
      },
      windgod("generate --days 28 --kind planted --density 0.1"),
    ));

  test(`a finished plan is in view, and so are the counts of two games, ${screen}`, () =>
    play([SAMPLE, "--set", "2"], screen, async ({ page, press, inView }) => {
      await page.getByLabel("Step by step").check();
      while (await page.locator("button.main").count()) await page.keyboard.press("n");
      assert.ok((await inView("#plan-text")) && (await inView(day(1))));
      await page.getByText("Browse the clauses").click();
      await page.getByLabel("Learning").uncheck();
      await press("Run to the end");
      assert.equal(await page.locator("#scores tr").count(), 3);
      for (const part of ["#scores", "#plan-text", day(1)]) assert.ok(await inView(part), part);
    }));

  test(`the counts of two refutations are in view, ${screen}`, () => {
    const { options, input } = pigeons("2x3", 5, 2);
    const moves = async ({ page, press, inView }) => {
      await press("Run to the end");
      await page.getByLabel("Learning").uncheck();
      await press("Run to the end");
      assert.ok((await inView("#scores")) && (await page.locator("#scores tr").count()) === 3);
    };
    return play([...options, "--encoding", "direct"], screen, moves, input);
  });
}
