// The key to this machine's own table. Unlike a cookie, local storage is kept apart by port.

let inMemory = "";

/** @param {string} key */
export function keepKey(key) {
  try {
    localStorage.setItem("key", key);
  } catch {
    inMemory = key; // the browser is set to store nothing
  }
}

export function keptKey() {
  try {
    return inMemory || (localStorage.getItem("key") ?? "");
  } catch {
    return inMemory;
  }
}
