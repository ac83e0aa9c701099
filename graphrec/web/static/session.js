// Values that last until the tab is closed.

// The browser may refuse to store a value, or to store anything. It then lasts until
// the page is reloaded.
const inMemory = new Map();

// A proxy can put several servers on one host, and each must get only its own token.
function keyOf(name) {
  return `${location.pathname} ${name}`;
}

export function recall(name) {
  if (inMemory.has(name)) return inMemory.get(name);
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name)));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  inMemory.set(name, value);
  try {
    sessionStorage.removeItem(keyOf(name));
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // It is still in memory.
  }
}
