// Opens pages from disk in Debian's Chromium and Firefox. If the environment variable SCREENSHOTS
// names a folder, each call of `look` saves a screenshot there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

import { windgod } from "./support.js";

export const SAMPLE = "examples/sample.in";
export const SCREENS = { wide: { width: 1280, height: 800 }, narrow: { width: 390, height: 664 } };
/** A small phone, a tall phone, and a short laptop window. */
export const SMALL_SCREENS = {
  "375x553": { width: 375, height: 553 },
  "390x844": { width: 390, height: 844 },
  "1280x593": { width: 1280, height: 593 },
};
/** A short laptop window, a small laptop window, and a phone. */
export const SIZES = [
  { width: 1280, height: 593 },
  { width: 1024, height: 700 },
  { width: 390, height: 844 },
];
export const folder = mkdtempSync(join(tmpdir(), "windgod-page-"));
let browser;

function pathOf(program) {
  return execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();
}

// Playwright works only with its own patched Firefox, so Debian's Firefox is controlled by
// Puppeteer.
export const firefox = () =>
  puppeteer.launch({ browser: "firefox", executablePath: pathOf("firefox-esr") });

export const chromiumByPuppeteer = () =>
  puppeteer.launch({
    executablePath: pathOf("chromium"),
    args: ["--disable-background-networking", ...(process.getuid() === 0 ? ["--no-sandbox"] : [])],
  });

before(async () => {
  const executablePath = pathOf("chromium");
  browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Runs `windgod explore`, and returns the URL of the page. */
export function writePage(options, input = "", name = "page.html") {
  const path = join(folder, name);
  try {
    windgod(["explore", ...options, "-o", path], input);
  } catch (error) {
    // For a wrong formula, windgod exits with code 1 but still writes the page.
    if (!error.stderr.includes("the page says so")) throw error;
  }
  return pathToFileURL(path).href;
}

/**
 * Writes a page, opens it in Chromium, and calls `moves` with the helpers from `pageHelpers`. The
 * test fails if the page throws, logs a message or requests any resource. `screen` is a key of
 * `SCREENS` or `SMALL_SCREENS`, or a width in pixels.
 */
export async function play(options, screen, moves, input = "") {
  const context = await browser.newContext({
    viewport: SCREENS[screen] ?? SMALL_SCREENS[screen] ?? { width: screen, height: 640 },
  });
  context.setDefaultTimeout(15000);
  const trouble = [];
  const openTab = async (address) => {
    const page = await context.newPage();
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("console", (message) => trouble.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || trouble.push(request.url()));
    await page.goto(address);
    return { ...pageHelpers(page, screen), openTab };
  };
  try {
    await moves(await openTab(writePage(options, input)));
    assert.deepEqual(trouble, []);
  } finally {
    await context.close();
  }
}

/**
 * Returns the state of the maps, the controls and the scores. A map is the page's picture of one
 * day's grid. This function runs in the browser.
 */
export function whatIsShown() {
  return [
    ...[...document.querySelectorAll("#maps button")].map((it) => it.ariaLabel),
    ...[...document.querySelectorAll("#actions :not(#redo, #undo)")].map((it) => it.ariaDisabled),
    ...["slow", "learning", "rule-out"].map((id) => document.getElementById(id).checked),
    document.getElementById("encoding").value,
    document.getElementById("scores").textContent,
  ];
}

/** Returns the helpers with which a test operates and inspects a page. */
function pageHelpers(page, screen) {
  return {
    page,
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    square: (day, village) => page.locator(`[aria-label^="day ${day}, position ${village}:"]`),
    text: (id) => page.locator(`#${id}`).innerText(),
    shown: () => page.evaluate(whatIsShown),
    /**
     * Returns the status message in full, from the panel "Details" if the status line cuts it off.
     */
    async message() {
      const details = page.locator("#details p");
      return (await details.isVisible())
        ? details.innerText()
        : page.locator("#status").innerText();
    },
    /** Returns whether the top and the bottom of the element can both be seen without scrolling. */
    inView: (selector) =>
      page
        .locator(selector)
        .first()
        .evaluate((it) => {
          const { left, right, top, bottom } = it.getBoundingClientRect();
          const hits = (y) => it.contains(document.elementFromPoint((left + right) / 2, y));
          return hits(top + 3) && hits(bottom - 3);
        }),
    /**
     * Asserts that the page does not scroll sideways, and saves a screenshot if SCREENSHOTS is set.
     */
    async look(state) {
      assert.ok(
        await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
        state,
      );
      const pictures = process.env.SCREENSHOTS;
      if (pictures) await page.screenshot({ path: join(pictures, `${screen}-${state}.png`) });
    },
  };
}

/**
 * Returns the options and the calendar of a pigeonhole puzzle. The cloud covers one village, and
 * every village needs rain within `days` days, so there is no plan if there are more villages than
 * days.
 */
export function pigeons(grid, days, step = 4) {
  const rules = `--grid ${grid} --cloud 1x1 --max-step ${step} --max-dry ${days - 1}`;
  const input = windgod(`generate --days ${days} --density 0 ${rules}`);
  return { options: rules.split(" "), input };
}

export const emptyDays = () => windgod("generate --days 8 --density 0");
