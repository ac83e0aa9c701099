// The choices live in the address after #, so a list can be bookmarked, shared and gone back to.

import { get } from "./api.js";
import { element } from "./element.js";
import { finder } from "./finder.js";

const PAGE = 10;
const LONGEST = 100;
const KEYWORDS_OFFERED = 10;
// Where the server sets the popularity dial unless it is told.
const DIAL_FOR_NAMED = 0.35;
const DIAL_FOR_NOBODY = 0.9;

const $ = (selector, within = document) => within.querySelector(selector);
const choices = () => new URLSearchParams(location.hash.slice(1));
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

const titles = new Map();
let offered = null;
let turn = 0;

function change(edit) {
  const next = choices();
  edit(next);
  location.hash = next;
}

function pick(kind, game, title) {
  titles.set(game, title);
  change((next) => {
    next.delete("liked", game);
    next.delete("disliked", game);
    next.append(kind, game);
  });
}

function filterBy(keyword, on) {
  change((next) => {
    next.delete("with", keyword);
    if (on) next.append("with", keyword);
  });
}

function chip(label, properties) {
  return element("button", { type: "button", className: "chip", title: label, ...properties }, element("bdi", {}, label));
}

function pickedChip(kind, game) {
  const title = titles.get(game) ?? game;
  const onclick = () => change((next) => next.delete(kind, game));
  return chip(title, { className: `chip ${kind}`, value: game, ariaLabel: `Remove ${title}`, onclick });
}

function keywordChip(keyword, on) {
  return chip(keyword, { value: keyword, ariaPressed: on, onclick: () => filterBy(keyword, !on) });
}

function showChips(group, chips) {
  const focused = $(".chip:focus", group);
  $(".chips", group).replaceChildren(...chips);
  group.hidden = !chips.length;
  if (focused) (chips.find((each) => each.value === focused.value) ?? chips[0] ?? $("#heading")).focus();
}

function showChoices() {
  for (const kind of ["liked", "disliked"]) {
    showChips($(`#${kind}`), choices().getAll(kind).map((game) => pickedChip(kind, game)));
  }
  $("#popularity").value = choices().get("popularity") ?? (choices().has("liked") ? DIAL_FOR_NAMED : DIAL_FOR_NOBODY);
  const chosen = choices().getAll("with");
  const extra = chosen.filter((keyword) => !offered?.includes(keyword));
  showChips($("#filters"), [...extra, ...(offered ?? [])].map((each) => keywordChip(each, chosen.includes(each))));
}

function card(entry) {
  const made = $("#card").content.cloneNode(true);
  const title = entry.title || entry.game;
  $(".rank", made).textContent = entry.rank;
  $("a", made).textContent = title;
  if (/^https?:\/\//i.test(entry.url ?? "")) $("a", made).href = entry.url;
  $(".facts", made).textContent = [entry.year, entry.price?.toFixed(2)].filter(Boolean).join(" · ");
  $(".because", made).textContent = entry.because;
  Object.assign($(".like", made), { ariaLabel: `Like ${title}`, onclick: () => pick("liked", entry.game, title) });
  Object.assign($(".dislike", made), {
    ariaLabel: `Not for me: ${title}`,
    onclick: () => pick("disliked", entry.game, title),
  });
  return made;
}

function showGames(games, top) {
  const list = $("#games");
  // The keyboard keeps its place in the list, or moves on to the first new game.
  const cards = [...list.children];
  const place = $("#more:focus") ? cards.length : cards.findIndex((each) => each.contains(document.activeElement));
  list.replaceChildren(...games.map(card));
  list.ariaBusy = false;
  if (place >= 0) (list.children[place]?.querySelector(".like") ?? $("#heading")).focus({ preventScroll: true });
  $("#heading").textContent = choices().has("liked") || choices().has("disliked") ? "For you" : "Popular now";
  $("#status").textContent = `${counted(games.length, "game")} listed.`;
  $("#notice").hidden = true;
  Object.assign($("#more"), { hidden: games.length < top || top >= LONGEST, onclick: () => refresh(top + PAGE) });
}

function showNotice(text, label, onclick) {
  showGames([], PAGE);
  $("#notice").hidden = false;
  $("#notice p").textContent = text;
  Object.assign($("#notice button"), { textContent: label, onclick });
}

function showOutcome({ games, error }, top) {
  const startOver = ["Start over", () => (location.hash = "")];
  if (games?.length) showGames(games, top);
  else if ([400, 404, 414, 422].includes(error?.status)) showNotice(error.message, ...startOver);
  else if (error) showNotice(error.message, "Try again", () => refresh(top));
  else if (!choices().has("with")) showNotice("There are no more games to suggest.", ...startOver);
  else showNotice("No other game has all of those keywords.", "Clear keywords", () => change((c) => c.delete("with")));
}

async function fetchLabels(games) {
  const unnamed = games.filter((game) => !titles.has(game));
  await Promise.allSettled([
    offered ?? get("keywords", { top: KEYWORDS_OFFERED }).then((found) => (offered = found.map((k) => k.keyword))),
    ...unnamed.map(async (game) => {
      const [found] = await get("search", { text: game, top: 1 });
      titles.set(game, (found?.game === game && found.title) || game);
    }),
  ]);
}

async function refresh(top = PAGE) {
  const mine = ++turn;
  const asked = [...choices()].filter(([name]) => ["liked", "disliked", "with", "popularity"].includes(name));
  const named = asked.filter(([name]) => name.endsWith("liked")).map(([, game]) => game);
  $("#games").ariaBusy = true;
  showChoices();
  const ranking = get("recommend", [...asked, ["top", top]]).catch((error) => ({ error }));
  const [outcome] = await Promise.all([ranking, fetchLabels(named.slice(0, LONGEST))]);
  if (mine !== turn) return;
  showChoices();
  showOutcome(outcome, top);
}

const suggestions = (route, describe) => async (text) => (await get(route, { text, top: 8 })).map(describe);

finder(
  $("#game"),
  suggestions("search", (g) => ({ value: g.game, label: g.title || g.game, note: counted(g.reviews, "review") })),
  (option) => pick("liked", option.value, option.label),
);
finder(
  $("#keyword"),
  suggestions("keywords", (k) => ({ value: k.keyword, label: k.keyword, note: counted(k.games, "game") })),
  (option) => filterBy(option.value, true),
);
$("#popularity").onchange = (event) => change((next) => next.set("popularity", event.target.value));
addEventListener("hashchange", () => refresh());
refresh();
