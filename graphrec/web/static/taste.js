// The controls that say what the visitor likes: games, words, a library and the dial.

import {
  OPINIONS,
  changeChoices,
  choices,
  correctChoices,
  setOpinion,
} from "./address.js";
import { get } from "./api.js";
import { isSummarised, titleOf } from "./catalogue.js";
import { removableChip, showChips } from "./chips.js";
import { $ } from "./element.js";
import { SUGGESTIONS, finder } from "./finder.js";
import { library, removeLibrary, setLibrary } from "./library.js";
import { revealList } from "./scrolling.js";
import { counted } from "./wording.js";

// The server's defaults for `popularity`, near enough for the dial's resting place.
const POPULARITY_FOR_HISTORY = 0.7;
const POPULARITY_FOR_GAMES = 0.35;
const POPULARITY_FOR_NOBODY = 0.9;

const words = $("#words input");
// The words that the address had when they were last shown.
let shownWords = "";
// Ask for the list again, with a note if one is given. The address does not change
// with the library, so that would not happen by itself.
let refresh;

export function setUpTaste(refreshPage) {
  refresh = refreshPage;
  finder($("#game"), suggestGames, (game) => {
    changeTaste((next) => setOpinion(next, "liked", game));
  });
  $("#words").onsubmit = (event) => {
    event.preventDefault();
    askInWords(words.value.trim());
    // A phone's keyboard would cover the list.
    if (matchMedia("(pointer: coarse)").matches) words.blur();
    revealList();
  };
  const fileInput = $("#library input");
  $("#library button").onclick = () => fileInput.click();
  fileInput.onchange = async () => {
    await takeLibrary(fileInput.files[0]);
    // Otherwise choosing the same file again would be no change.
    fileInput.value = "";
  };
  $("#popularity").onchange = (event) => {
    changeChoices((next) => next.set("popularity", event.target.value));
  };
}

// "More like this" ignores the visitor's taste, so a new taste ends it.
function changeTaste(edit) {
  changeChoices((next) => {
    next.delete("similar");
    edit(next);
  });
}

function askInWords(text) {
  changeTaste((next) => (text ? next.set("about", text) : next.delete("about")));
}

async function takeLibrary(file) {
  if (!file) return;
  revealList();
  try {
    await setLibrary(file);
  } catch (error) {
    return refresh(error.message);
  }
  correctChoices((next) => next.delete("similar"));
  refresh();
}

async function suggestGames(text) {
  const found = await get("search", { text, top: SUGGESTIONS });
  return found.map(({ game, title, reviews }) => ({
    value: game,
    label: title || game,
    note: reviews ? counted(reviews, "review") : "",
  }));
}

export function showTaste() {
  const chosen = choices();
  for (const opinion of OPINIONS) {
    // A game gets its chip once its title is known.
    const games = [...new Set(chosen.getAll(opinion))].filter(isSummarised);
    const chips = games.map((game) => gameChip(opinion, game));
    if (opinion === "liked" && library()) chips.unshift(libraryChip());
    showChips($(`#${opinion}`), chips);
  }
  $("#popularity").value = chosen.get("popularity") ?? usualPopularity(chosen);
}

// What the visitor is typing stays, unless the address has other words than before.
export function showWords() {
  const about = choices().get("about") ?? "";
  if (about !== shownWords) words.value = about;
  shownWords = about;
}

function gameChip(opinion, game) {
  return removableChip(titleOf(game), opinion, () => {
    changeChoices((next) => next.delete(opinion, game));
  });
}

function libraryChip() {
  return removableChip(library().name, "liked", () => {
    removeLibrary();
    refresh();
  });
}

function usualPopularity(chosen) {
  if (chosen.has("similar")) return POPULARITY_FOR_GAMES;
  if (chosen.has("user") || library()) return POPULARITY_FOR_HISTORY;
  const namesATaste = chosen.has("liked") || chosen.has("about");
  return namesATaste ? POPULARITY_FOR_GAMES : POPULARITY_FOR_NOBODY;
}
