// The small buttons that show choices.

import { $, element } from "./element.js";

export function chip(label, properties) {
  return element(
    "button",
    { type: "button", className: "chip", title: label, value: label, ...properties },
    element("bdi", {}, label),
  );
}

// `kind` is a class of controls.css.
export function removableChip(label, kind, remove) {
  return chip(label, {
    className: `chip removable ${kind}`,
    ariaLabel: `Remove ${label}`,
    onclick: remove,
  });
}

// Replace the group's chips. The keyboard keeps its place.
export function showChips(group, chips) {
  const focused = $(".chip:focus", group);
  $(".chips", group).replaceChildren(...chips);
  group.hidden = !chips.length;
  if (focused) {
    const sameChip = chips.find((each) => each.value === focused.value);
    (sameChip ?? chips[0] ?? $("#heading")).focus({ preventScroll: true });
  }
}
