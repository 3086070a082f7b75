// Runs windgod, and reads the pages that it writes. WINDGOD names the binary.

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

/** The data in a page. */
export function dataOf(page, attribute) {
  return JSON.parse(page.split(`${attribute}>`)[1].split("</script>")[0]);
}

/** Seeded whole numbers below a count. */
export function seeded(seed) {
  let state = seed + 1;
  return (count) => (state = (state * 48271) % 2147483647) % count;
}
