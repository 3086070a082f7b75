// Shows a message: as much as fits in the status box, and all of it in a panel if that is not all.

import { fill, find, make } from "./dom.js";

/** In letters. Even where more would fit, the status stays short. */
const LONGEST_STATUS = 200;
const SIGN_OF_MORE = "… More in Details.";

/** @param {string[]} sentences */
export function drawMessage(sentences) {
  const status = find("status", HTMLElement);
  const whole = sentences.join(" ");
  /** Shows the text, and says whether it fits. @param {string} text */
  const tryText = (text) => {
    if (text.length > LONGEST_STATUS) return false;
    status.textContent = text;
    return status.scrollHeight <= status.clientHeight;
  };
  const isWhole = tryText(whole);
  find("details", HTMLElement).hidden = isWhole;
  if (isWhole) return;

  fill("details", make("h2", {}, "Details"), make("p", {}, whole));
  for (const start of shorterStarts(sentences)) if (tryText(`${start} ${SIGN_OF_MORE}`)) return;
}

/** Longest first: fewer sentences, and then fewer words of the first. @param {string[]} sentences */
function* shorterStarts(sentences) {
  for (let count = sentences.length - 1; count > 0; count -= 1)
    yield sentences.slice(0, count).join(" ");
  const words = sentences[0].slice(0, LONGEST_STATUS).split(" ");
  for (let count = words.length - 1; count >= 0; count -= 1) yield words.slice(0, count).join(" ");
}
