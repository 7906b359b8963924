// Run before the first paint, so that a reload has the player's theme and language at once.

try {
  const { theme, colours, words } = JSON.parse(localStorage.getItem("look") ?? "{}");
  const root = document.documentElement;
  if (theme) Object.assign(root.dataset, { theme, colours });
  if (words) [root.lang, document.title] = [words.language, words.phrases.title];
} catch {
  // The browser is set to store nothing.
}
