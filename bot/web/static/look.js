// The theme and the words that the server last sent, kept for remembered.js and the next load.

/** @import { Words } from "./shapes.js" */

const root = document.documentElement;

/** @returns {{edition?: string, words?: Words}} */
function kept() {
  try {
    return JSON.parse(localStorage.getItem("look") ?? "{}");
  } catch {
    return {};
  }
}

/** @param {object} more */
function keep(more) {
  try {
    localStorage.setItem("look", JSON.stringify({ ...kept(), ...more }));
  } catch {
    // The browser is set to store nothing.
  }
}

/** Another edition of the page may have other phrases. */
export function keptWords() {
  const { edition, words } = kept();
  return edition === root.dataset.edition ? words : undefined;
}

/** @param {Words} words */
export function keepWords(words) {
  keep({ words, edition: root.dataset.edition });
}

/** @param {{theme: string, colours: number}} look */
export function showLook({ theme, colours }) {
  if (root.dataset.theme === theme && root.dataset.colours === String(colours)) return;
  Object.assign(root.dataset, { theme, colours });
  keep({ theme, colours });
  tintBrowser();
}

function tintBrowser() {
  const rail = getComputedStyle(root).getPropertyValue("--rail");
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", rail);
}

tintBrowser();
