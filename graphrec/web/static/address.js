// The visitor's choices. They live in the address after #, so that a list can be
// bookmarked, shared and gone back to. They have the names of /recommend's parameters,
// but for `similar`, which is the game of "More like this", and `shelf` (shelves.js).

export const OPINIONS = ["liked", "disliked"];
// The choices whose values are games.
export const GAME_CHOICES = [...OPINIONS, "similar"];
// What only /recommend takes. "More like this" sets these aside.
export const TASTE = [...OPINIONS, "user", "keyword", "about"];

export function choices() {
  return new URLSearchParams(location.hash.slice(1));
}

// `edit` changes the URLSearchParams that it is given. The page then redraws.
export function changeChoices(edit) {
  const next = choices();
  edit(next);
  location.hash = next;
}

// As changeChoices, but with no redraw and no step for the Back button.
export function correctChoices(edit) {
  const next = choices();
  edit(next);
  history.replaceState(null, "", `#${next}`);
}

export function setOpinion(next, opinion, game) {
  for (const earlier of OPINIONS) next.delete(earlier, game);
  next.append(opinion, game);
}

// The keywords of a filter such as "PC|Wii". A backslash makes a bar part of a name.
export function alternatives(filter) {
  const names = filter.match(/(?:\\\||[^|])+/g) ?? [];
  return names.map((name) => name.replaceAll("\\|", "|"));
}

export function eitherOf(keywords) {
  return keywords.map((name) => name.replaceAll("|", "\\|")).join("|");
}
