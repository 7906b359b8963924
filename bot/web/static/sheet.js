// The dialog for menus, questions, statistics and reviews. The server says what is in it.

/** @import { Ask, Block, Choice, Sheet, Span } from "./shapes.js" */

import { byId, drawing, make } from "./dom.js";
import { deviceSwitches } from "./switches.js";
import { phrase } from "./words.js";

// So many buttons at the end of a sheet stay in view while the rest scrolls.
const MOST_ANSWERS = 4;

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
const body = byId("sheet-body");

byId("sheet-close").addEventListener("click", closeSheet);
// It closes on the click, not the press, or the click would go to what lies under the backdrop.
let pressedOutside = false;
dialog.addEventListener("pointerdown", (event) => {
  pressedOutside = isOutside(event);
});
dialog.addEventListener("click", (event) => {
  if (pressedOutside && isOutside(event)) closeSheet();
});
// The button that opened it may be gone.
dialog.addEventListener("close", () => {
  const lost = document.activeElement === document.body || dialog.contains(document.activeElement);
  if (lost && !dialog.open) byId("bubble").focus({ preventScroll: true });
});

/** @param {MouseEvent} event */
function isOutside({ target, clientX, clientY }) {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const beyond = clientX < left || clientX > right || clientY < top || clientY > bottom;
  return target === dialog && beyond;
}

/**
 * @param {Sheet & {device?: boolean, question?: boolean}} sheet
 * @param {(ask: Ask) => void} send
 */
export function openSheet({ title: own, blocks, device, question }, send) {
  const title = own || phrase("title");
  const was = dialog.open ? document.activeElement : null;
  const sameTitle = byId("sheet-title").textContent === title;
  const { scrollTop } = dialog;
  /** @param {Ask} ask */
  const choose = (ask) => {
    const fields = [...body.querySelectorAll("input"), ...body.querySelectorAll("select")];
    const named = fields.filter((one) => one.name);
    send({ ...ask, fields: Object.fromEntries(named.map((one) => [one.name, one.value])) });
  };
  byId("sheet-title").textContent = title;
  byId("sheet-alert").replaceChildren();
  body.replaceChildren(...blocks.map((block) => laidOut(block, choose)));
  if (device) body.prepend(group(phrase("thisDevice"), deviceSwitches()));
  const last = body.lastElementChild;
  if (last?.matches(".choices")) {
    const before = last.previousElementSibling;
    if (before?.matches(".choices") && fitTogether(before, last)) {
      last.prepend(...before.children);
      before.remove();
    }
    const alone = !last.previousElementSibling?.matches(".choices, .group");
    last.classList.toggle("answers", alone && fitTogether(last));
  }
  const opening = body.querySelector("p:not(.note)");
  if (opening) opening.id = "sheet-opening";
  dialog.setAttribute("aria-describedby", opening?.id ?? "sheet-title");
  if (!dialog.open) dialog.showModal();
  // The focus stays on the choice that was made. It starts only on what can do no harm.
  const mild = [...body.querySelectorAll("button")].filter(
    (one) => !one.matches(":disabled, .grave"),
  );
  const again =
    was &&
    mild.find(
      (one) => askOf(one) === askOf(was) || (sameTitle && one.textContent === was.textContent),
    );
  const harmless = question ? mild[0] : null;
  (again ?? harmless ?? byId("sheet-title")).focus({
    preventScroll: true,
  });
  dialog.scrollTop = again && (!sameTitle || askOf(again) === askOf(was)) ? scrollTop : 0;
}

/** @param {Element[]} rows  Of buttons. */
function fitTogether(...rows) {
  return rows.flatMap((row) => [...row.children]).length <= MOST_ANSWERS;
}

/**
 * What a button asks for, which is the same in every language and at every revision.
 * @param {Element} button
 */
export function askOf(button) {
  return button.getAttribute("data-ask");
}

export function closeSheet() {
  dialog.close();
}

/**
 * Say it in the sheet, which stays as it is filled in.
 * @param {string} refusal
 * @returns {boolean} False if no sheet is open.
 */
export function refuseInSheet(refusal) {
  if (dialog.open) {
    byId("sheet-alert").replaceChildren(refusal);
    dialog.scrollTop = 0;
  }
  return dialog.open;
}

/**
 * @param {Choice & {swatch?: string, href?: string, download?: string}} choice
 * @param {(ask: Ask) => void} choose
 */
export function choiceButton({ label, detail, ask, emphasis, on, swatch, href, download }, choose) {
  if (href) {
    const opens = download ? { download } : { target: "_blank", rel: "noopener" };
    return Object.assign(make("a", `choice ${emphasis}`, label), { href, ...opens });
  }
  const button = make("button", `choice ${emphasis}`, label);
  if (detail) button.append(make("small", "", detail));
  if (emphasis === "chosen") button.setAttribute("aria-current", "true");
  if (swatch) button.prepend(sample(swatch));
  button.dataset.ask = `${ask.do} ${ask.args ?? ""}`;
  button.type = "button";
  button.disabled = !on;
  button.addEventListener("click", () => choose(ask));
  return button;
}

/** @param {string} look  A theme and a number of colours, as "dark 4". */
function sample(look) {
  const [theme, colours] = look.split(" ");
  const signs = [..."SHCD"].map((suit) => drawing("-55 -55 110 110", `sign-${suit}`));
  const back = drawing("3 0 94 137", "top-back", "rest-back");
  const swatch = make("span", "swatch", back, make("span", "", ...signs));
  Object.assign(swatch.dataset, { theme, colours });
  return swatch;
}

/**
 * @param {string} heading
 * @param {HTMLElement} content
 */
function group(heading, content) {
  const made = make("div", "group", make("h3", "", heading), content);
  made.setAttribute("role", "group");
  made.setAttribute("aria-label", heading);
  return made;
}

/**
 * @param {(Block & {heading?: string}) | {kind: "copy", text: string, label: string, done: string}} block
 * @param {(ask: Ask) => void} choose
 * @returns {HTMLElement}
 */
export function laidOut(block, choose) {
  switch (block.kind) {
    case "choices": {
      const all = make("div", "choices", ...block.choices.map((one) => choiceButton(one, choose)));
      return block.heading ? group(block.heading, all) : all;
    }
    case "entry": {
      const about = make("div", "", block.text, make("small", "", ...block.detail.map(written)));
      const entry = make("div", "entry", about, laidOut({ ...block, kind: "choices" }, choose));
      entry.setAttribute("role", "group");
      entry.setAttribute("aria-label", block.text);
      return entry;
    }
    case "items":
      return make("ul", "", ...block.items.map((item) => make("li", "", ...item.map(written))));
    case "grid": {
      const heads = make("tr", "", make("td", ""), ...block.heads.map((one) => head(one, "col")));
      const rows = block.rows.map(([first, ...cells]) =>
        make("tr", "", head(first, "row"), ...cells.map((cell) => make("td", "", cell))),
      );
      return make("table", "", make("thead", "", heads), make("tbody", "", ...rows));
    }
    case "copy":
      return toShare(block);
    case "image":
      return Object.assign(make("img", ""), { src: block.source, alt: block.text });
    case "field":
      return make("label", "", block.text, field(block.name, block.options));
    default:
      return make("p", block.kind, ...block.spans.map(written));
  }
}

/** @param {{text: string, label: string, done: string}} block */
function toShare({ text, label, done }) {
  const [box, outcome] = [make("p", "copy", text), make("p", "note")];
  const button = Object.assign(make("button", "choice main", label), { type: "button" });
  outcome.setAttribute("role", "status");
  button.addEventListener("click", async () => {
    try {
      if (navigator.share) return await navigator.share({ text });
      await navigator.clipboard.writeText(text);
      outcome.textContent = done;
    } catch {
      getSelection()?.selectAllChildren(box); // for the player to copy
    }
  });
  return make("div", "group", box, button, outcome);
}

/** @param {Span} span */
function written(span) {
  if ("text" in span) return span.tag ? make(span.tag, "", span.text) : span.text;
  const language = document.documentElement.lang;
  const date = new Date(span.seconds * 1000);
  if (span.form === "d") return date.toLocaleDateString(language);
  if (span.form === "f") {
    return date.toLocaleString(language, { dateStyle: "long", timeStyle: "short" });
  }
  const minutes = Math.round((date.getTime() - Date.now()) / 60000);
  const fromNow = new Intl.RelativeTimeFormat(language);
  if (Math.abs(minutes) < 90) return fromNow.format(minutes, "minute");
  return fromNow.format(Math.round(minutes / 60), "hour");
}

/**
 * @param {string} text
 * @param {string} scope
 */
function head(text, scope) {
  return Object.assign(make("th", "", text), { scope });
}

/**
 * @param {string} name
 * @param {[string, string][] | null} options
 */
function field(name, options) {
  if (options) {
    const listed = options.map(([value, label]) => new Option(label, value));
    return Object.assign(make("select", "", ...listed), { name });
  }
  const input = make("input", "");
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    body.querySelector("button.main")?.dispatchEvent(new MouseEvent("click"));
  });
  return Object.assign(input, { name, inputMode: "numeric", autocomplete: "off", maxLength: 200 });
}
