// Keeping the right part of the page in view.

import { choices } from "./address.js";
import { $ } from "./element.js";

const results = $("#results");
const list = $("#games");
// The game that the list on show is "More like", or null.
let shownSimilar = choices().get("similar");
let scrollBeforeSimilar = 0;

function topOf(node) {
  return node.getBoundingClientRect().top;
}

function isInView(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

// On a phone the controls are above the list, and can take up the screen.
function areResultsLow() {
  return topOf(results) > innerHeight / 2;
}

// Run `redraw`. A visitor who is looking at the list stays at the same rank, or at its
// heading, though the cards and chips above change in height.
export function keepingPlace(redraw) {
  if (areResultsLow() || !scrollY) return redraw();
  const index = topOf(list) < 0 ? indexInView() : -1;
  const landmark = () => (index < 0 ? results : list.children[index]);
  const before = topOf(landmark());
  redraw();
  if (landmark()) scrollBy(0, topOf(landmark()) - before);
}

// The index of the card in view that has the focus, or else of the first in view.
function indexInView() {
  const cards = [...list.children];
  const inView = cards.filter(isInView);
  const focused = inView.find((card) => card.matches(":focus-within"));
  return cards.indexOf(focused ?? inView[0]);
}

export function revealList() {
  if (topOf(results) < 0 || areResultsLow()) results.scrollIntoView();
}

// "More like this" starts at the top of its list, and going back returns to the entry.
export function scrollForSimilar() {
  const similar = choices().get("similar");
  if (similar === shownSimilar) return;
  if (shownSimilar === null) scrollBeforeSimilar = scrollY;
  if (similar === null) scrollTo(0, scrollBeforeSimilar);
  else revealList();
  shownSimilar = similar;
}
