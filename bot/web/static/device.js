// Settings that belong to this browser and not to the player: a phone and a desk may differ.

const KEPT_AS = "device";
const DEFAULTS = {
  oneTap: false,
  sound: true,
  leftHanded: false,
  clock: true,
  offeredOneTap: false,
};

export const device = { ...DEFAULTS, ...kept() };

addEventListener("storage", () => Object.assign(device, kept()));

/**
 * @param {keyof typeof DEFAULTS} name
 * @param {boolean} on
 */
export function setDevice(name, on) {
  device[name] = on;
  try {
    localStorage.setItem(KEPT_AS, JSON.stringify(device));
  } catch {
    // A browser that stores nothing has the setting until the page closes.
  }
}

/** @returns {Partial<typeof DEFAULTS>} */
function kept() {
  try {
    return JSON.parse(localStorage.getItem(KEPT_AS) ?? "{}");
  } catch {
    return {};
  }
}
