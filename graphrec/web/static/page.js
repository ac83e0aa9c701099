// The page for players. The visitor's choices live in the address after #, so a list
// can be bookmarked, shared and gone back to. Each change of the address redraws it.

import { get } from "./api.js";
import { element } from "./element.js";
import { finder } from "./finder.js";

const PAGE_SIZE = 10;
const MOST_GAMES = 100;
const KEYWORDS_OFFERED = 10;
const SUGGESTIONS = 8;
// The server's defaults for `popularity`, with and without liked games.
const POPULARITY_WITH_LIKED = 0.35;
const POPULARITY_WITHOUT_LIKED = 0.9;
// The choices have the names of /recommend's parameters.
const OPINIONS = ["liked", "disliked"];
const CHOICES = [...OPINIONS, "with", "popularity"];
// The statuses that blame the choices, so that trying again would not help.
const BAD_CHOICE_STATUSES = [400, 404, 414, 422];

// The address holds games' ids. These are their titles, as far as they are known.
const titles = new Map();
// The keywords offered as filters, once they have been fetched.
let commonKeywords = null;
// Refreshes are numbered, so that the late answer to an earlier one is ignored.
let latestRefresh = 0;

function $(selector, within = document) {
  return within.querySelector(selector);
}

function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

// Reading and changing the choices.

function choices() {
  return new URLSearchParams(location.hash.slice(1));
}

function changeChoices(edit) {
  const next = choices();
  edit(next);
  location.hash = next;
}

function setOpinion(opinion, game, title) {
  titles.set(game, title);
  changeChoices((next) => {
    for (const earlier of OPINIONS) next.delete(earlier, game);
    next.append(opinion, game);
  });
}

function setFilter(keyword, isOn) {
  changeChoices((next) => {
    next.delete("with", keyword);
    if (isOn) next.append("with", keyword);
  });
}

function clearFilters() {
  changeChoices((next) => next.delete("with"));
}

function startOver() {
  location.hash = "";
}

// Showing the choices, as small buttons called chips.

function chip(label, properties) {
  return element(
    "button",
    { type: "button", className: "chip", title: label, ...properties },
    element("bdi", {}, label),
  );
}

function gameChip(opinion, game) {
  const title = titles.get(game) ?? game;
  return chip(title, {
    className: `chip ${opinion}`,
    value: game,
    ariaLabel: `Remove ${title}`,
    onclick: () => changeChoices((next) => next.delete(opinion, game)),
  });
}

function keywordChip(keyword, isOn) {
  return chip(keyword, {
    value: keyword,
    ariaPressed: isOn,
    onclick: () => setFilter(keyword, !isOn),
  });
}

function showChips(group, chips) {
  const focused = $(".chip:focus", group);
  $(".chips", group).replaceChildren(...chips);
  group.hidden = !chips.length;
  if (focused) {
    const sameChip = chips.find((each) => each.value === focused.value);
    (sameChip ?? chips[0] ?? $("#heading")).focus();
  }
}

function showChoices() {
  const chosen = choices();
  for (const opinion of OPINIONS) {
    const chips = chosen.getAll(opinion).map((game) => gameChip(opinion, game));
    showChips($(`#${opinion}`), chips);
  }

  const usual = chosen.has("liked") ? POPULARITY_WITH_LIKED : POPULARITY_WITHOUT_LIKED;
  $("#popularity").value = chosen.get("popularity") ?? usual;

  const filters = chosen.getAll("with");
  const common = commonKeywords ?? [];
  const keywords = [...filters.filter((each) => !common.includes(each)), ...common];
  const chips = keywords.map((each) => keywordChip(each, filters.includes(each)));
  showChips($("#filters"), chips);
}

// Showing the list.

function cardOf(entry) {
  const card = $("#card").content.cloneNode(true);
  const title = entry.title || entry.game;
  const facts = [entry.year, entry.price?.toFixed(2)].filter(Boolean);
  $(".rank", card).textContent = entry.rank;
  $("a", card).textContent = title;
  // A stored URL could be javascript:, which a click would run.
  if (/^https?:\/\//i.test(entry.url ?? "")) $("a", card).href = entry.url;
  $(".facts", card).textContent = facts.join(" · ");
  $(".because", card).textContent = entry.because;
  Object.assign($(".like", card), {
    ariaLabel: `Like ${title}`,
    onclick: () => setOpinion("liked", entry.game, title),
  });
  Object.assign($(".dislike", card), {
    ariaLabel: `Not for me: ${title}`,
    onclick: () => setOpinion("disliked", entry.game, title),
  });
  return card;
}

// The index of the card that should have the focus after a redraw, or -1 for none.
// The keyboard keeps its place, or after "Show more" moves to the first new game.
function indexToFocus(list) {
  const cards = [...list.children];
  if ($("#more:focus")) return cards.length;
  return cards.findIndex((card) => card.contains(document.activeElement));
}

function showGames(games, top) {
  const list = $("#games");
  const focusIndex = indexToFocus(list);
  list.replaceChildren(...games.map(cardOf));
  list.ariaBusy = false;
  if (focusIndex >= 0) {
    const likeButton = list.children[focusIndex]?.querySelector(".like");
    (likeButton ?? $("#heading")).focus({ preventScroll: true });
  }
  const isPersonal = OPINIONS.some((opinion) => choices().has(opinion));
  $("#heading").textContent = isPersonal ? "For you" : "Popular now";
  $("#status").textContent = `${counted(games.length, "game")} listed.`;
  $("#notice").hidden = true;
  $("#more").hidden = games.length < top || top >= MOST_GAMES;
  $("#more").onclick = () => refresh(top + PAGE_SIZE);
}

// In place of the list, show a message and a button that offers a way on.
function showNotice(message, buttonLabel, onclick) {
  showGames([], PAGE_SIZE);
  $("#notice").hidden = false;
  $("#notice p").textContent = message;
  Object.assign($("#notice button"), { textContent: buttonLabel, onclick });
}

function showOutcome({ games, error }, top) {
  if (games?.length) {
    showGames(games, top);
  } else if (BAD_CHOICE_STATUSES.includes(error?.status)) {
    showNotice(error.message, "Start over", startOver);
  } else if (error) {
    showNotice(error.message, "Try again", () => refresh(top));
  } else if (choices().has("with")) {
    const message = "No other game has all of those keywords.";
    showNotice(message, "Clear keywords", clearFilters);
  } else {
    showNotice("There are no more games to suggest.", "Start over", startOver);
  }
}

// Asking the server.

async function fetchCommonKeywords() {
  if (commonKeywords) return;
  const found = await get("keywords", { top: KEYWORDS_OFFERED });
  commonKeywords = found.map((each) => each.keyword);
}

async function fetchTitle(game) {
  if (titles.has(game)) return;
  const [best] = await get("search", { text: game, top: 1 });
  const title = best?.game === game ? best.title : null;
  titles.set(game, title || game);
}

async function refresh(top = PAGE_SIZE) {
  const thisRefresh = ++latestRefresh;
  const parameters = [...choices()].filter(([name]) => CHOICES.includes(name));
  const games = OPINIONS.flatMap((opinion) => choices().getAll(opinion));
  $("#games").ariaBusy = true;
  showChoices();
  const [outcome] = await Promise.all([
    get("recommend", [...parameters, ["top", top]]).catch((error) => ({ error })),
    // The list is worth showing even if these fail.
    Promise.allSettled([
      fetchCommonKeywords(),
      ...games.slice(0, MOST_GAMES).map(fetchTitle),
    ]),
  ]);
  if (thisRefresh !== latestRefresh) return;
  showChoices();
  showOutcome(outcome, top);
}

async function suggestGames(text) {
  const found = await get("search", { text, top: SUGGESTIONS });
  return found.map(({ game, title, reviews }) => ({
    value: game,
    label: title || game,
    note: counted(reviews, "review"),
  }));
}

async function suggestKeywords(text) {
  const found = await get("keywords", { text, top: SUGGESTIONS });
  return found.map(({ keyword, games }) => ({
    value: keyword,
    label: keyword,
    note: counted(games, "game"),
  }));
}

finder($("#game"), suggestGames, (game) => setOpinion("liked", game.value, game.label));
finder($("#keyword"), suggestKeywords, (keyword) => setFilter(keyword.value, true));
$("#popularity").onchange = (event) => {
  changeChoices((next) => next.set("popularity", event.target.value));
};
addEventListener("hashchange", () => refresh());
refresh();
