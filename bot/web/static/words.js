// The server's words, in the player's language.

/** @import { Message, Words } from "./shapes.js" */

import { byId } from "./dom.js";
import { keepWords, keptWords } from "./look.js";

/** @type {Words} */
export let words = keptWords() ?? JSON.parse(byId("words").textContent ?? "");
/** @type {Words | undefined} */
let unread;

/**
 * A greeting is in the browser's language, which the first answer may replace with the player's.
 * @param {Message} message
 */
export function hear(message) {
  unread = message.words ?? unread;
  if (!unread || message.edition) return;
  learn(unread);
  keepWords(unread);
  unread = undefined;
}

/** @param {Words} sent */
export function learn(sent) {
  words = sent;
  document.documentElement.lang = words.language;
  document.title = phrase("title");
  for (const element of document.querySelectorAll("[data-word]")) {
    element.textContent = phrase(element.getAttribute("data-word") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", phrase(element.getAttribute("data-label") ?? ""));
  }
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} facts
 */
export function phrase(name, facts = {}) {
  return fill(words.phrases[name], facts);
}

/**
 * @param {string} text
 * @param {Record<string, string | number>} facts
 */
export function fill(text, facts) {
  return text.replace(/\{(\w+)\}/g, (_, name) => String(facts[name]));
}
