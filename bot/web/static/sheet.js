// The dialog for menus, questions, statistics and reviews. The server says what is in it.

/** @import { Ask, Block, Choice, Sheet, Span } from "./shapes.js" */

import { byId, make } from "./dom.js";
import { phrase } from "./words.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
const body = byId("sheet-body");

byId("sheet-close").addEventListener("click", closeSheet);
dialog.addEventListener("pointerdown", ({ clientX, clientY }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (clientX < left || clientX > right || clientY < top || clientY > bottom) closeSheet();
});

/**
 * @param {Sheet} sheet
 * @param {(ask: Ask) => void} send
 */
export function openSheet({ title: own, blocks }, send) {
  const title = own || phrase("title");
  const wasOn = dialog.open ? document.activeElement?.textContent : null;
  const same = dialog.open && byId("sheet-title").textContent === title;
  /** @param {Ask} ask */
  const choose = (ask) => {
    const fields = [...body.querySelectorAll("input"), ...body.querySelectorAll("select")];
    send({ ...ask, fields: Object.fromEntries(fields.map((one) => [one.name, one.value])) });
  };
  byId("sheet-title").textContent = title;
  byId("sheet-alert").replaceChildren();
  body.replaceChildren(...blocks.map((block) => laidOut(block, choose)));
  const opening = body.querySelector("p:not(.note)");
  if (opening) opening.id = "sheet-opening";
  dialog.setAttribute("aria-describedby", opening?.id ?? "sheet-title");
  if (!dialog.open) dialog.showModal();
  const buttons = [...body.querySelectorAll("button")].filter((button) => !button.disabled);
  const again = same && buttons.find((button) => button.textContent === wasOn);
  const usual = buttons.find((button) => button.matches(".main, .chosen")) ?? buttons[0];
  // A long sheet is read from its top.
  const long = dialog.scrollHeight > dialog.clientHeight;
  (again || (!long && usual) || byId("sheet-title")).focus({ preventScroll: true });
  if (!again) dialog.scrollTop = 0;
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
 * @param {Choice} choice
 * @param {(ask: Ask) => void} choose
 */
export function choiceButton({ label, detail, ask, emphasis, on }, choose) {
  const button = make("button", `choice ${emphasis}`, label);
  if (detail) button.append(make("small", "", detail));
  if (emphasis === "chosen") button.setAttribute("aria-current", "true");
  button.type = "button";
  button.disabled = !on;
  button.addEventListener("click", () => choose(ask));
  return button;
}

/**
 * @param {Block} block
 * @param {(ask: Ask) => void} choose
 * @returns {HTMLElement}
 */
function laidOut(block, choose) {
  switch (block.kind) {
    case "choices":
      return make("div", "choices", ...block.choices.map((one) => choiceButton(one, choose)));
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
    case "image":
      return Object.assign(make("img", ""), { src: block.source, alt: block.text });
    case "field":
      return make("label", "", block.text, field(block.name, block.options));
    default:
      return make("p", block.kind, ...block.spans.map(written));
  }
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
