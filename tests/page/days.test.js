// Tests on a calendar of 365 days that controls do not move when they are tapped, and that the maps
// show the days with which the player is working. A map is the page's picture of one day's grid.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SMALL_SCREENS, play } from "./browsing.js";
import { windgod } from "./support.js";

const year = windgod("generate --days 365 --density 0");
const day = (number) => `[aria-label^="day ${number};"]`;

async function shownDays(page) {
  const labels = await page
    .locator(".day:visible")
    .evaluateAll((all) => all.map((it) => it.ariaLabel));
  const days = labels.map((label) => Number(label.match(/\d+/)[0]));
  return [days[0], days.at(-1)];
}

async function goToDay(page, number) {
  await page.getByLabel("Go to day").fill(String(number));
  await page.keyboard.press("Enter");
}

/** Opens or closes a panel, and waits until the page has handled the change. */
async function toggle(page, id) {
  const panel = page.locator(`#${id}-panel`);
  await panel.evaluate((it) => {
    window.toggled = new Promise((done) => it.addEventListener("toggle", done, { once: true }));
  });
  await panel.locator("summary").click();
  await page.evaluate(() => window.toggled);
}

/** Taps the spot where a control is, several times, and checks that the control never moves. */
async function tapInPlace(page, selector, times) {
  const box = await page.locator(selector).boundingBox();
  for (let tap = 0; tap < times; tap += 1) {
    await page.mouse.click(box.x + box.width / 2, box.y + box.height - 4);
    assert.deepEqual(await page.locator(selector).boundingBox(), box, selector);
  }
}

for (const screen of Object.keys(SMALL_SCREENS)) {
  const playAYear = (moves) => play(["--encoding", "direct"], screen, moves, year);

  test(`controls that are tapped repeatedly stay in place, ${screen}`, () =>
    playAYear(async ({ page, inView, look }) => {
      await look("year");
      await tapInPlace(page, "#later", 2);
      assert.deepEqual(await shownDays(page), [57, 84]);
      assert.ok(await inView(`${day(57)} b`));
      await look("later-days");
      await tapInPlace(page, "#later", 12);
      assert.deepEqual(await shownDays(page), [338, 365]);
      await tapInPlace(page, "#earlier", 1);
      await tapInPlace(page, "#learning", 2);
      assert.deepEqual(await shownDays(page), [1, 28]);
      await tapInPlace(page, "#earlier", 1);

      await toggle(page, "replay");
      await page.locator("#panels").evaluate((it) => it.scrollBy(0, 20));
      await tapInPlace(page, "#replay-next", 8);
      assert.ok(await inView(day(9)));
      await tapInPlace(page, "#replay-back", 2);
      await toggle(page, "replay");

      await toggle(page, "note");
      await toggle(page, "clauses");
      await page.locator("#clauses-day").fill("1");
      await page.keyboard.press("Enter");
      await tapInPlace(page, "#clauses-hide", 2);
      assert.equal(await page.locator("#maps .decided").count(), 0);
    }));

  test(`Go to day shows the day's window, and Start again shows day 1, ${screen}`, () =>
    playAYear(async ({ page, press, square, inView, look }) => {
      await goToDay(page, 200);
      assert.deepEqual(await shownDays(page), [194, 221]);
      assert.ok(await inView(day(200)));
      assert.ok(screen === "375x553" || (await inView(day(194))));
      await look("day-200");
      await square(200, 1).click();
      // In the second round, "Start again" has no move to undo, but it must still show day 1.
      for (let time = 0; time < 2; time += 1) {
        await goToDay(page, 200);
        await press("Start again");
        assert.ok(await inView(day(1)));
        assert.equal(await page.inputValue("#day"), "1");
      }
      await press("Undo");
      await goToDay(page, 200);
      await press("Redo");
      assert.ok(await inView(day(1)));
      await goToDay(page, 3);
      assert.deepEqual(await shownDays(page), [1, 28]);
    }));

  test(`a finished plan and an undone start keep the player's day, ${screen}`, () =>
    playAYear(async ({ page, press, square, inView }) => {
      await goToDay(page, 200);
      await square(201, 1).click();
      await press("Start again");
      await press("Undo");
      assert.ok(await inView(day(201)));
      await goToDay(page, 200);
      await press("Run to the end");
      await page.locator("#plan:not([hidden])").waitFor({ timeout: 120000 });
      assert.ok(await inView(day(200)));
    }));

  test(`the clauses open at the day in view, and at the top of their list, ${screen}`, () =>
    playAYear(async ({ page, square, inView, look }) => {
      const list = page.locator("#clauses ul");
      const scrollTheList = () => list.evaluate((it) => it.scrollTo(0, 300));
      const listTop = () => list.evaluate((it) => it.scrollTop);
      await goToDay(page, 200);
      await square(204, 1).click();
      await toggle(page, "clauses");
      assert.equal(await page.inputValue("#clauses-day"), "204");
      assert.ok(await inView(day(204)));
      await look("clauses");

      await scrollTheList();
      await page.keyboard.press("Control+z");
      assert.equal(await listTop(), 300, "a move leaves the list where it is");
      await toggle(page, "clauses");
      await toggle(page, "clauses");
      assert.deepEqual([await page.inputValue("#clauses-day"), await listTop()], ["204", 0]);
      await scrollTheList();
      await goToDay(page, 100);
      assert.equal(await listTop(), 0);
    }));
}

test("the clauses open at a day that the player has scrolled to", () =>
  play(
    [],
    "1280x593",
    async ({ page }) => {
      await page.locator(day(17)).evaluate((it) => it.scrollIntoView());
      await toggle(page, "clauses");
      assert.equal(await page.inputValue("#clauses-day"), "17");
    },
    year,
  ));

test("a double tap on a panel's heading decides nothing on the map that takes its place", () =>
  play(
    [],
    "390x844",
    async ({ page }) => {
      const heading = page.locator("#clauses-panel summary");
      await heading.evaluate((it) => it.scrollIntoView());
      await page.locator("main").evaluate((it) => it.scrollBy(0, -30));
      const { y, height } = await heading.boundingBox();
      const { x, width } = await page
        .locator(`${day(2)} .open`)
        .first()
        .boundingBox();
      await page.mouse.move(x + width / 2, y + height / 2);
      await page.mouse.down();
      await page.mouse.up();
      await page.locator("#clauses li").first().waitFor();
      // A map draws each position that is still possible as a circle. Scroll the maps so that one
      // such circle is exactly under the pointer.
      const circle = await page
        .locator(`${day(2)} .open`)
        .first()
        .boundingBox();
      const offset = circle.y + circle.height / 2 - (y + height / 2);
      await page.locator("main").evaluate((it, by) => it.scrollBy(0, by), offset);
      for (const [clickCount, decided] of [
        [2, 0],
        [1, 1],
      ]) {
        await page.mouse.down({ clickCount });
        await page.mouse.up({ clickCount });
        assert.equal(await page.locator("#maps .decided").count(), decided);
      }
    },
    year,
  ));

test("Start again does not scroll if day 1 is already in view", () =>
  play(["--days", "8"], "375x553", async ({ page, press, square }) => {
    await page.locator(day(1)).evaluate((it) => it.scrollIntoView());
    await square(2, 2).click();
    await page.locator(day(1)).evaluate((it) => it.scrollIntoView({ block: "center" }));
    const before = await page.locator(day(1)).boundingBox();
    await press("Start again");
    assert.deepEqual(await page.locator(day(1)).boundingBox(), before);
  }));

test("the day of the clauses stays in view when Details disappears above it", () =>
  play(["--days", "8", "--encoding", "direct"], "375x553", async ({ page, square, inView }) => {
    await square(4, 1).click();
    await page.locator("#encoding").selectOption("tight");
    await toggle(page, "clauses");
    assert.ok(await page.locator("#details").isVisible());
    await page.locator("#clauses-day").fill("5");
    await page.keyboard.press("Enter");
    assert.ok(await page.locator("#details").isHidden());
    assert.ok(await inView("#clauses-day"));
  }));
