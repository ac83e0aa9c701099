// What the page has learnt of games and keywords. It asks for each only once.

import { get } from "./api.js";

// The most that /games takes at once.
const MOST_GAMES = 100;
const MOST_KEYWORDS = 60;

// By id, or by whatever name the address has for the game.
const summaries = new Map();
let keywordGroups = null;

export function summaryOf(game) {
  const blank = { game, tags: [], platforms: [], makers: [] };
  return summaries.get(game) ?? blank;
}

export function isSummarised(game) {
  return summaries.has(game);
}

// An id means one listing. A title means every edition, and so is shown with none.
export function titleOf(name) {
  const { game, title } = summaryOf(name);
  return game === name ? title || name : shortTitleOf(name);
}

export function shortTitleOf(name) {
  return summaryOf(name).short_title || name;
}

// Resolves to those of the names that mean no game.
export async function fetchSummaries(names) {
  const missing = [...new Set(names)].filter((name) => !summaries.has(name));
  const unknown = [];
  while (missing.length) {
    const batch = missing.splice(0, MOST_GAMES).map((name) => ["game", name]);
    const found = await get("games", batch);
    for (const entry of Object.entries(found.games)) summaries.set(...entry);
    unknown.push(...found.unknown);
  }
  return unknown;
}

// `group` is "tags" or "platforms". The commonest come first.
export function commonKeywords(group) {
  return keywordGroups?.[group].map((each) => each.keyword) ?? [];
}

export async function fetchCommonKeywords() {
  keywordGroups ??= await get("keyword-groups", { top: MOST_KEYWORDS });
}
