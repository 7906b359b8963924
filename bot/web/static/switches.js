// This device's own settings: their switches in Settings, and what two of them do to the page.

import { device, setDevice } from "./device.js";
import { make } from "./dom.js";
import { phrase } from "./words.js";

const SHOWN = /** @type {const} */ (["oneTap", "sound", "leftHanded", "clock"]);

apply();
addEventListener("storage", apply);

export function deviceSwitches() {
  const switches = SHOWN.map((name) => {
    const box = Object.assign(make("input", ""), { type: "checkbox", checked: device[name] });
    box.addEventListener("change", () => {
      setDevice(name, box.checked);
      apply();
    });
    return make("label", "switch", phrase(`${name}Switch`), box);
  });
  return make("div", "", ...switches);
}

function apply() {
  Object.assign(document.documentElement.dataset, {
    hand: device.leftHanded ? "left" : "right",
    clock: device.clock ? "shown" : "hidden",
  });
  // The stock may have moved, with no change of size, and that is how the cards hear of it.
  dispatchEvent(new Event("scroll"));
}
