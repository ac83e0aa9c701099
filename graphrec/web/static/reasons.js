// What an entry opens into: the parts of its score, and more about the game.

import { choices } from "./address.js";
import { summaryOf, shortTitleOf } from "./catalogue.js";
import { element } from "./element.js";
import { capitalised } from "./wording.js";

// The parts of graphrec/core/score_parts.py, in a player's words.
const PART_NAMES = {
  next: "What players took up next",
  together: "Has the same players",
  text: "Similar title or description",
  vector: "Close in taste",
  keywords: "Fitting tags",
  quality: "How well its players like it",
  popular: "How well known it is",
  // Those of a trending list.
  recent: "Players of late",
  rising: "More than before",
};
// A smaller part would be shown as 0.0.
const SMALLEST_PART = 0.05;
const GAMES_COMPARED = 3;
const SHARED_TAGS_SHOWN = 6;

export function reasonsOf(entry) {
  const summary = summaryOf(entry.game);
  return [partsTable(entry.parts), sharedTags(summary), ...aboutTheGame(summary)];
}

function partsTable(parts) {
  const shown = Object.entries(parts)
    .filter(([, amount]) => Math.abs(amount) >= SMALLEST_PART)
    .sort(([, one], [, other]) => other - one);
  const largest = Math.max(...shown.map(([, amount]) => Math.abs(amount)));
  const rows = shown.map(([part, amount]) => partRow(part, amount, largest));
  const caption = element("caption", {}, "What counts for and against it");
  return element("table", { hidden: !rows.length }, caption, ...rows);
}

function partRow(part, amount, largest) {
  const bar = element("div", { className: amount < 0 ? "bar against" : "bar" });
  bar.style.width = `${(100 * Math.abs(amount)) / largest}%`;
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, PART_NAMES[part] ?? part),
    element("td", {}, bar),
    element("td", {}, `${amount < 0 ? "−" : "+"}${Math.abs(amount).toFixed(1)}`),
  );
}

// For the games that the list goes by, those that share the most tags first.
function sharedTags({ tags }) {
  const chosen = choices();
  const games = chosen.getAll(chosen.has("similar") ? "similar" : "liked");
  const lines = games
    .map((game) => {
      const shared = tags.filter((tag) => summaryOf(game).tags.includes(tag));
      return { title: shortTitleOf(game), shared };
    })
    .filter(({ shared }) => shared.length)
    .sort((one, other) => other.shared.length - one.shared.length)
    .slice(0, GAMES_COMPARED)
    .map(({ title, shared }) => {
      return line(`In common with ${title}`, shared.slice(0, SHARED_TAGS_SHOWN));
    });
  return element("div", { hidden: !lines.length }, ...lines);
}

function aboutTheGame({ description, makers, platforms, tags }) {
  const lines = [
    line("Made by", makers),
    line("Platforms", platforms.map(capitalised)),
    line("Tags", tags),
  ];
  return [
    element("p", { dir: "auto", hidden: !description }, description ?? ""),
    element("div", { hidden: lines.every((each) => each.hidden) }, ...lines),
  ];
}

function line(label, names) {
  const heading = element("strong", {}, `${label}: `);
  return element("p", { hidden: !names.length }, heading, names.join(", "));
}
