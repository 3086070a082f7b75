// Runs windgod, and reads the pages that it writes. The environment variable WINDGOD can give the
// path of the binary.

import { execFileSync } from "node:child_process";

export const WINDGOD = process.env.WINDGOD ?? "target/debug/windgod";

export function windgod(command, input = "") {
  const options = { input, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" };
  return execFileSync(
    WINDGOD,
    Array.isArray(command) ? command : command.trim().split(/ +/),
    options,
  );
}

/** Returns the JSON data of the page's <script> element whose last attribute is `attribute`. */
export function dataOf(page, attribute) {
  return JSON.parse(page.split(`${attribute}>`)[1].split("</script>")[0]);
}

/** Returns a seeded random generator. Each call returns a whole number from 0 to `count` - 1. */
export function seeded(seed) {
  let state = seed + 1;
  return (count) => (state = (state * 48271) % 2147483647) % count;
}
