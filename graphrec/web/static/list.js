// The list with its heading and notes, or a notice in its place.

import { changeChoices, choices } from "./address.js";
import { cardOf } from "./card.js";
import { shortTitleOf } from "./catalogue.js";
import { $, element } from "./element.js";
import { library } from "./library.js";
import { shelfOf } from "./shelves.js";
import { counted } from "./wording.js";

// As many as the server gives by default.
const PAGE_SIZE = 10;
const MOST_GAMES = 100;
const TITLES_IN_HEADING = 2;

const list = $("#games");

export function setUpList() {
  // The length is in the address, so that it outlasts other changes and a reload.
  $("#more").onclick = () => {
    changeChoices((next) => next.set("top", list.children.length + PAGE_SIZE));
  };
  $("#back").onclick = () => changeChoices((next) => next.delete("similar"));
}

export function showBusy() {
  list.ariaBusy = true;
}

export function showHeading() {
  const heading = headingOf(choices());
  const shelf = shelfOf(choices(), library());
  $("#heading").textContent = heading ?? shelf?.heading ?? "For you";
  document.title = `${heading ?? "What to play next"} · graphrec`;
  $("#back").hidden = !choices().has("similar");
}

function headingOf(chosen) {
  const similar = chosen.get("similar");
  if (similar) return `More like ${shortTitleOf(similar)}`;
  if (library()) return "For your library";
  if (chosen.has("user")) return `For ${chosen.get("user")}`;
  if (chosen.has("about")) return `For “${chosen.get("about")}”`;
  const titles = [...new Set(chosen.getAll("liked").map(shortTitleOf))];
  if (titles.length > TITLES_IN_HEADING) {
    return `For fans of ${titles[0]} and ${titles.length - 1} more`;
  }
  if (titles.length) return `For fans of ${titles.join(" and ")}`;
  return chosen.has("disliked") ? "For you" : null;
}

// `warnings` are sentences about what could not be used.
export function showNotes(warnings, ranking) {
  const remarks = ranking ? remarksOn(ranking) : [];
  $("#notes").replaceChildren(
    ...warnings.map((text) => element("p", { className: "warning" }, text)),
    ...remarks.map((text) => element("p", {}, text)),
  );
}

function remarksOn({ understood, library: match, notes }) {
  const remarks = [];
  if (understood.length) remarks.push(`Understood as ${understood.join(", ")}.`);
  if (match) {
    const known = match.known.toLocaleString("en");
    const games = counted(match.games, "game");
    remarks.push(`Knew ${known} of the ${games} in your library.`);
  }
  return [...remarks, ...notes];
}

export function showGames({ games, understood }) {
  const focusIndex = indexToFocus();
  list.replaceChildren(...games.map((entry) => cardOf(entry, understood)));
  list.ariaBusy = false;
  // The card takes the focus, as a second press of Enter would act on a button.
  if (focusIndex >= 0) {
    (list.children[focusIndex] ?? $("#heading")).focus({ preventScroll: true });
  }
  $("#status").textContent = `${counted(games.length, "game")} listed.`;
  $("#notice").hidden = true;
  const top = Number(choices().get("top") ?? PAGE_SIZE);
  $("#more").hidden = games.length < top || top >= MOST_GAMES;
}

// The index of the card that should have the focus after a redraw, or -1 for none.
// The keyboard keeps its place, or after "Show more" moves to the first new game.
function indexToFocus() {
  const cards = [...list.children];
  if ($("#more:focus")) return cards.length;
  return cards.findIndex((card) => card.contains(document.activeElement));
}

// In place of the list, show a message and a button that offers a way on.
export function showNotice(message, buttonLabel, onclick) {
  showGames({ games: [] });
  $("#notice").hidden = false;
  $("#notice p").textContent = message;
  Object.assign($("#notice button"), { textContent: buttonLabel, onclick });
}
