// A click that changes the list moves something else under the pointer. This keeps the
// second half of a double click, however slow, from acting on that.

// Systems count two clicks as a double click if they are up to 900 ms apart.
const AFTER_CLICK_MS = 1200;
// On a slow server the list changes later, and nobody can react to it sooner than this.
const AFTER_REDRAW_MS = 500;
// How far apart two taps of a finger can land.
const SAME_PLACE_PIXELS = 24;

// The latest click that counted: its `x`, `y` and the `name` of what it hit.
let previous = null;
let guardedUntil = 0;

// Redrawing replaces elements, so a control is known by its name.
function nameOf(target) {
  const control = target?.closest("button, a, summary, input, [role=option]");
  return control ? (control.ariaLabel ?? control.textContent) : null;
}

function isStray(click) {
  if (!previous?.name || Date.now() > guardedUntil) return false;
  const { x, y, name } = previous;
  const isNear = Math.hypot(click.x - x, click.y - y) <= SAME_PLACE_PIXELS;
  const hasMovedAway = nameOf(document.elementFromPoint(x, y)) !== name;
  return isNear && hasMovedAway && nameOf(click.target) !== name;
}

function checkClick(click) {
  // The keyboard and scripts click at no place, and with no count of clicks.
  if (!click.detail) return;
  if (isStray(click)) {
    click.preventDefault();
    click.stopPropagation();
  } else {
    previous = { x: click.x, y: click.y, name: nameOf(click.target) };
    guardedUntil = Date.now() + AFTER_CLICK_MS;
  }
}

export function ignoreStrayClicks() {
  addEventListener("click", checkClick, { capture: true });
  // After scrolling or typing, the visitor means what is now under the pointer.
  for (const activity of ["wheel", "touchmove", "keydown", "input"]) {
    addEventListener(activity, () => (previous = null), { passive: true });
  }
}

export function noteRedraw() {
  guardedUntil = Math.max(guardedUntil, Date.now() + AFTER_REDRAW_MS);
}
