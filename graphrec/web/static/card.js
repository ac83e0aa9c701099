// One entry of the list.

import { changeChoices, setOpinion } from "./address.js";
import { summaryOf } from "./catalogue.js";
import { $, element } from "./element.js";
import { reasonsOf } from "./reasons.js";
import { capitalised } from "./wording.js";

const TAGS_SHOWN = 5;
const PLATFORMS_SHOWN = 3;
const SHOWS_COVERS = document.documentElement.dataset.covers === "on";

// The games whose reasons are open. They stay so when the list is redrawn.
const opened = new Set();

// `understood` are the keywords that the visitor's words were taken to mean.
export function cardOf(entry, understood) {
  const card = $("#card").content.firstElementChild.cloneNode(true);
  const title = entry.title || entry.game;
  const summary = summaryOf(entry.game);
  const link = webAddress(entry.url);
  $(".rank", card).textContent = entry.rank;
  if (SHOWS_COVERS) addCover($(".tile", card), title, webAddress(entry.image));
  $("h3 a", card).textContent = title;
  if (link) $("h3 a", card).href = link;
  $(".facts", card).textContent = factsOf(entry, summary, link).join(" · ");
  $(".tags", card).append(...tagsOf(summary, understood));
  $(".because", card).textContent = entry.because;
  $(".reasons", card).append(...reasonsOf(entry));

  const details = $("details", card);
  details.open = opened.has(entry.game);
  details.ontoggle = () => {
    if (details.open) opened.add(entry.game);
    else opened.delete(entry.game);
  };
  addActions(card, entry.game, title);
  return card;
}

// A URL, or null. A stored address could be javascript:, which a click would run.
function webAddress(text) {
  return /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : null;
}

// The title's first letter stands in until the cover arrives, or if none does.
function addCover(tile, title, address) {
  const [initial] = title;
  tile.prepend(element("span", { className: "initial" }, initial));
  if (!address) return;
  const cover = element("img", { alt: "", loading: "lazy" });
  cover.onload = () => $(".initial", tile).remove();
  cover.onerror = () => cover.remove();
  cover.src = address;
  $(".rank", tile).before(cover);
}

function factsOf(entry, { platforms }, link) {
  const named = platforms.slice(0, PLATFORMS_SHOWN).map(capitalised).join(", ");
  const others = platforms.length - PLATFORMS_SHOWN;
  return [
    entry.year,
    priceOf(entry),
    others > 0 ? `${named} +${others}` : named,
    link?.hostname.replace(/^www\./, ""),
  ].filter(Boolean);
}

// A store does not know its currency.
function priceOf({ price }) {
  if (price === null) return null;
  return price === 0 ? "Free" : `Price ${price.toFixed(2)}`;
}

// The game's first tags, and those that the visitor asked for.
function tagsOf({ tags }, understood) {
  const asked = tags.filter((tag) => understood.includes(tag));
  const shown = [...new Set([...asked, ...tags])].slice(0, TAGS_SHOWN);
  return shown.map((tag) => {
    return element("li", { className: asked.includes(tag) ? "asked" : "" }, tag);
  });
}

function addActions(card, game, title) {
  const act = (selector, ariaLabel, edit) => {
    Object.assign($(selector, card), { ariaLabel, onclick: () => changeChoices(edit) });
  };
  act(".like", `Like ${title}`, (next) => setOpinion(next, "liked", game));
  act(".dislike", `Not for me: ${title}`, (next) => setOpinion(next, "disliked", game));
  act(".similar", `More like this: ${title}`, (next) => next.set("similar", game));
}
