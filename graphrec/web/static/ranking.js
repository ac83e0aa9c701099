// Asking the server for the list that the choices describe.

import { GAME_CHOICES, OPINIONS, TASTE, alternatives, eitherOf } from "./address.js";
import { get, isBadRequest, post } from "./api.js";
import { fetchSummaries, summaryOf, titleOf } from "./catalogue.js";
import { shelfOf } from "./shelves.js";

const KEYWORD_FILTERS = ["with", "without"];
// In a JSON body, these parameters are arrays.
const REPEATABLE = [...OPINIONS, ...KEYWORD_FILTERS, "keyword", "among", "exclude"];

// A link can be old, mistyped or from another store. So whatever the server refuses is
// left out, and the list is made from the rest. This resolves to a `ranking` or an
// `error`, and to the `faults`. A fault is a choice's `name` and `value`, a `message`,
// and perhaps a `remainder` of the value that is still good.
export async function fetchRanking(chosen, library) {
  const faults = [];
  const ask = () => {
    const isLibraryGood = !faults.some((fault) => fault.name === "library");
    const rest = new URLSearchParams(chosen);
    leaveOut(rest, faults);
    return requestList(rest, isLibraryGood ? library : null);
  };
  try {
    faults.push(...(await faultsOfGames(chosen)));
    const ranking = await ask().catch(async (error) => {
      if (!isBadRequest(error)) throw error;
      faults.push(...(await faultsOfOthers(chosen, library)));
      return ask();
    });
    // The list is worth showing even without its tags.
    await fetchSummaries(ranking.games.map((entry) => entry.game)).catch(() => {});
    return { ranking, faults };
  } catch (error) {
    return { error, faults };
  }
}

export function leaveOut(chosen, faults) {
  for (const { name, value, remainder } of faults) {
    chosen.delete(name, value);
    if (remainder) chosen.append(name, remainder);
  }
}

function requestList(chosen, library) {
  const isNew = shelfOf(chosen, library)?.isNew;
  chosen.delete("shelf");
  if (isNew !== undefined) return get("trending", [...chosen, ["new", isNew]]);
  if (chosen.has("similar")) return requestSimilar(chosen);
  if (!library) return get("recommend", chosen);
  const body = {};
  for (const [name, value] of chosen) {
    body[name] = REPEATABLE.includes(name) ? chosen.getAll(name) : value;
  }
  return post("recommend", { ...body, library: library.text });
}

function requestSimilar(chosen) {
  const setAside = [...TASTE, "similar"];
  const options = [...chosen].filter(([name]) => !setAside.includes(name));
  const judged = OPINIONS.flatMap((opinion) => chosen.getAll(opinion));
  const excluded = judged.map((game) => ["exclude", summaryOf(game).game]);
  return get("similar", [["game", chosen.get("similar")], ...options, ...excluded]);
}

async function faultsOfGames(chosen) {
  const named = [...chosen].filter(([name]) => GAME_CHOICES.includes(name));
  const unknown = await fetchSummaries(named.map(([, game]) => game).filter(Boolean));
  const liked = chosen.getAll("liked").map((game) => summaryOf(game).game);
  const faults = [];
  for (const [name, value] of named) {
    let message = null;
    if (!value || unknown.includes(value)) {
      message = `No game here is called “${value}”. It was left out.`;
    } else if (name === "disliked" && liked.includes(summaryOf(value).game)) {
      message = `${titleOf(value)} was both liked and disliked, and counts as liked.`;
    }
    if (message) faults.push({ name, value, message });
  }
  return faults;
}

// Try each choice by itself, to see which the server refuses.
async function faultsOfOthers(chosen, library) {
  const settled = [...GAME_CHOICES, "shelf"];
  const others = [...chosen].filter(([name]) => !settled.includes(name));
  const faults = others.map(([name, value]) => faultOfChoice(name, value));
  if (library) faults.push(faultOfLibrary(library));
  return (await Promise.all(faults)).filter(Boolean);
}

async function faultOfChoice(name, value) {
  const objectionTo = (part) => objection(get("recommend", { [name]: part }));
  const cause = await objectionTo(value);
  if (!cause) return null;
  const keywords = KEYWORD_FILTERS.includes(name) ? alternatives(value) : [];
  const causes = await Promise.all(keywords.map((one) => objectionTo(eitherOf([one]))));
  const remainder = eitherOf(keywords.filter((_, index) => !causes[index]));
  return { name, value, remainder, message: `${cause} It was left out.` };
}

async function faultOfLibrary({ name, text }) {
  const cause = await objection(post("recommend", { top: 1, library: text }));
  return cause && { name: "library", message: `${name} was left out. ${cause}` };
}

// Why the server refuses a request, or null if it takes it.
async function objection(request) {
  try {
    await request;
    return null;
  } catch (error) {
    if (isBadRequest(error)) return error.message;
    throw error;
  }
}
