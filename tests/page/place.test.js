// After an action its result is in view, and a link has a way back.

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
        await page.evaluate(() => scrollTo(0, 0));
        await press("One step");
        assert.ok((await inView(day(27))) && (await inView("#why code")), "a step");
        await look("step");
        assert.equal(await page.locator("#note-panel").evaluate((it) => it.open), false);

        await page.getByText("Browse the clauses").click();
        await page.locator("#clauses-day").fill("80");
        await page.locator("#clauses-day").press("Enter");
        assert.ok((await inView(day(80))) && (await inView("#clauses p")), "the clauses");
        await press("One step");
        assert.ok((await inView(day(27))) && (await inView("#clauses p")), "a move");
        await press("Undo");
        await press("Undo");
        await page.evaluate(() => scrollTo(0, 0));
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
