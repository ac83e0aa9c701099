// The lists for a visitor who has named no taste: popular, trending and new.

import { TASTE, changeChoices, choices } from "./address.js";
import { chip, showChips } from "./chips.js";
import { $ } from "./element.js";
import { library } from "./library.js";

// By the value of `shelf` in the address. All but the first come from /trending.
const SHELVES = new Map([
  ["popular", { label: "Popular", heading: "Popular now" }],
  ["trending", { label: "Trending", heading: "Trending", isNew: false }],
  ["new", { label: "New", heading: "New releases", isNew: true }],
]);

// The shelf to show, or null if the list goes by a taste.
export function shelfOf(chosen, hasLibrary) {
  if (hasLibrary || [...TASTE, "similar"].some((name) => chosen.has(name))) return null;
  return SHELVES.get(chosen.get("shelf")) ?? SHELVES.get("popular");
}

export function showShelves() {
  const shown = shelfOf(choices(), library());
  const chips = [...SHELVES].map(([name, shelf]) =>
    chip(shelf.label, {
      ariaPressed: shelf === shown,
      onclick: () => changeChoices((next) => next.set("shelf", name)),
    }),
  );
  showChips($("#shelves"), shown ? chips : []);
}
