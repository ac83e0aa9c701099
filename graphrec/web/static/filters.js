// The controls that keep games out of the list, and the row of those that are on.

import {
  GAME_CHOICES,
  TASTE,
  alternatives,
  changeChoices,
  choices,
  eitherOf,
} from "./address.js";
import { get } from "./api.js";
import { commonKeywords } from "./catalogue.js";
import { chip, removableChip, showChips } from "./chips.js";
import { $ } from "./element.js";
import { SUGGESTIONS, finder } from "./finder.js";
import { capitalised, counted } from "./wording.js";

const TAGS_OFFERED = 10;
const PLATFORMS_OFFERED = 8;
// Any other choice in the address gets a chip above the list, so that none acts unseen.
const SHOWN_ELSEWHERE = [...GAME_CHOICES, "popularity", "top", "shelf"];
// Where the controls have a column of their own, as in page.css.
const WIDE_SCREEN = "(min-width: 54rem)";

let offersAllPlatforms = false;

export function setUpFilters() {
  // On a phone they stay folded, to leave room for the list.
  const wideScreen = matchMedia(WIDE_SCREEN);
  wideScreen.onchange = () => ($("#filters").open = wideScreen.matches);
  wideScreen.onchange();
  new ResizeObserver(makeRoomForActiveFilters).observe($("#active"));
  finder($("#with input"), suggestKeywords, (keyword) => {
    if (isPlatform(keyword)) setPlatform(keyword, true);
    else setFilter("with", keyword);
  });
  finder($("#without input"), suggestKeywords, (keyword) => {
    setFilter("without", keyword);
  });
}

function makeRoomForActiveFilters() {
  const height = `${$("#active").offsetHeight}px`;
  document.documentElement.style.setProperty("--active-height", height);
}

async function suggestKeywords(text) {
  const found = await get("keywords", { text, top: SUGGESTIONS });
  return found.map(({ keyword, games }) => ({
    value: keyword,
    label: keyword,
    note: counted(games, "game"),
  }));
}

// The server ignores the case of keywords.
function isAmong(keywords, keyword) {
  return keywords.some((each) => each.toLowerCase() === keyword.toLowerCase());
}

function isPlatform(keyword) {
  return isAmong(commonKeywords("platforms"), keyword);
}

// The platforms are one filter of alternatives, as in with=PC|Wii.
function platformFilter(chosen) {
  return chosen.getAll("with").find((each) => alternatives(each).every(isPlatform));
}

function chosenPlatforms(chosen) {
  return alternatives(platformFilter(chosen) ?? "");
}

// A keyword cannot be both wanted and left out, so the newer choice replaces the other.
function removeKeyword(next, keyword) {
  for (const name of ["with", "without"]) {
    const filters = next.getAll(name);
    next.delete(name);
    for (const filter of filters) {
      const rest = alternatives(filter).filter((each) => !isAmong([keyword], each));
      if (rest.length) next.append(name, eitherOf(rest));
    }
  }
}

// `name` is "with", "without", or null for neither.
function setFilter(name, keyword) {
  changeChoices((next) => {
    removeKeyword(next, keyword);
    if (name) next.append(name, eitherOf([keyword]));
  });
}

function setPlatform(platform, isOn) {
  changeChoices((next) => {
    removeKeyword(next, platform);
    if (!isOn) return;
    const platforms = [...chosenPlatforms(next), platform];
    next.delete("with", platformFilter(next) ?? "");
    next.append("with", eitherOf(platforms));
  });
}

export function activeFilters() {
  const setAside = choices().has("similar") ? TASTE : [];
  const others = [...SHOWN_ELSEWHERE, ...setAside];
  return [...choices()].filter(([name]) => !others.includes(name));
}

export function clearFilters() {
  changeChoices((next) => activeFilters().forEach(([name]) => next.delete(name)));
}

export function showFilters() {
  const chosen = choices();
  showChips($("#platforms"), platformChips(chosenPlatforms(chosen)));
  showChips($("#tags"), tagChips(chosen.getAll("with")));
  showChips($("#active"), activeFilters().map(activeChip));
}

function platformChips(chosen) {
  const all = commonKeywords("platforms");
  const isOn = (platform) => isAmong(chosen, platform);
  const offered = all.filter((platform, index) => {
    return offersAllPlatforms || index < PLATFORMS_OFFERED || isOn(platform);
  });
  const chips = offered.map((platform) =>
    chip(capitalised(platform), {
      ariaPressed: isOn(platform),
      onclick: () => setPlatform(platform, !isOn(platform)),
    }),
  );
  if (offered.length < all.length) {
    const label = `${all.length - offered.length} more…`;
    chips.push(chip(label, { className: "chip plain", onclick: offerAllPlatforms }));
  }
  return chips;
}

function offerAllPlatforms() {
  offersAllPlatforms = true;
  showFilters();
}

function tagChips(required) {
  const offered = commonKeywords("tags").slice(0, TAGS_OFFERED);
  return offered.map((tag) => {
    const isOn = isAmong(required, eitherOf([tag]));
    const onclick = () => setFilter(isOn ? null : "with", tag);
    return chip(tag, { ariaPressed: isOn, onclick });
  });
}

function activeChip([name, value]) {
  const keywords = alternatives(value).map(capitalised).join(" or ");
  const labels = new Map([
    ["with", keywords],
    ["without", `No ${keywords}`],
    ["about", `“${value}”`],
    ["keyword", `Rather ${value}`],
    ["max_price", `Price up to ${value}`],
    ["since", `From ${value}`],
    ["until", `Up to ${value}`],
    ["own_platforms", "My platforms"],
    ["fresh", "With new releases"],
  ]);
  const label = labels.get(name) ?? `${capitalised(name)}: ${value}`;
  return removableChip(label, name === "without" ? "unwanted" : "wanted", () => {
    changeChoices((next) => next.delete(name, value));
  });
}
