// The report's controls. It needs report-map.js and report-search.js.

const MOST_HITS_LISTED = 50;
const ZOOM_STEP = 1.6;
// The map moves to show this share of the games that are lit. The rest are strays, for
// which it would have to zoom far out.
const SHARE_IN_SIGHT = 0.8;

const byId = (id) => document.getElementById(id);
const counted = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

const data = JSON.parse(byId("games").textContent);
// The page holds a column for each field, as that is much shorter.
const games = data.games.name.map((name, row) => {
  const fields = Object.entries(data.games).map(([key, column]) => [key, column[row]]);
  const game = Object.fromEntries(fields);
  return { ...game, label: game.label ?? name };
});
const map = new GameMap(document.querySelector("canvas"), byId("tip"), games, describe);
const search = new TitleSearch(games, data.search);

function describe(game) {
  const community = data.communities[game.community];
  const lines = [game.name, counted(game.reviews, "review")];
  if (community) lines.push(`Community: ${community}`);
  return lines.join("\n");
}

/** A button for the panel beside the map. */
function choice(text, community, onclick) {
  const button = document.createElement("button");
  const dot = document.createElement("i");
  dot.dataset.community = community;
  button.append(dot, text);
  button.onclick = () => onclick(button);
  return button;
}

function paint() {
  const lightness = Number(pageStyle("--dots"));
  for (const dot of document.querySelectorAll("[data-community]")) {
    dot.style.color = communityColour(Number(dot.dataset.community), lightness);
  }
  map.redraw();
}

function press(chosen) {
  for (const button of document.querySelectorAll(".choices button")) {
    button.setAttribute("aria-pressed", button === chosen);
  }
}

/** Make these games stand out, or with null, none. */
function light(some) {
  map.light(some);
  byId("found").textContent = counted((some ?? games).length, "game");
  if (!some) map.showAll();
}

/** Those of the games that lie nearest to `centre`. */
function withoutStrays(some, centre) {
  const distance = (game) => Math.hypot(game.x - centre.x, game.y - centre.y);
  const nearestFirst = some.toSorted((a, b) => distance(a) - distance(b));
  return nearestFirst.slice(0, Math.ceil(SHARE_IN_SIGHT * some.length));
}

function chooseCommunity(id, button) {
  const wasChosen = button.getAttribute("aria-pressed") === "true";
  press(wasChosen ? null : button);
  if (wasChosen) return light(null);
  const members = games.filter((game) => game.community === id);
  const median = (axis) =>
    members.map((game) => game[axis]).sort((a, b) => a - b)[members.length >> 1];
  const centre = { x: median("x"), y: median("y") };
  light(members);
  map.moveTo(centre, withoutStrays(members, centre));
}

function chooseGame(game, button) {
  press(button);
  map.moveTo(game);
  map.pointAt(game);
}

function showHits() {
  const typed = byId("search").value.trim();
  const { games: hits = null, isPartial } = typed ? search.find(typed) : {};
  const buttons = (hits ?? [])
    .slice(0, MOST_HITS_LISTED)
    .map((game) => choice(game.name, game.community, (it) => chooseGame(game, it)));
  byId("hits").replaceChildren(...buttons);
  byId("hits").scrollTop = 0;
  byId("hits").hidden = !hits;
  byId("communities").hidden = Boolean(hits);
  press(buttons[0]);
  light(hits);
  paint();
  if (!hits?.length) return;
  if (isPartial) byId("found").append(" with some of the words");
  const [best] = hits;
  map.moveTo(best, withoutStrays(hits, best));
  map.pointAt(best);
}

/** A finger cannot hover, so a tap on a mark writes its tooltip under the chart. */
function showReading({ target, currentTarget: chart }) {
  const tooltip = target.querySelector(":scope > title");
  if (!tooltip) return;
  chart.parentNode.querySelector(".reading")?.remove();
  const reading = document.createElement("output");
  reading.className = "reading";
  reading.textContent = tooltip.textContent;
  chart.after(reading);
}

for (const id of new Set(games.map((game) => game.community).sort((a, b) => a - b))) {
  const name = data.communities[id];
  if (!name) continue;
  byId("communities").append(choice(name, id, (it) => chooseCommunity(id, it)));
}
for (const chart of document.querySelectorAll(".chart")) chart.onclick = showReading;
byId("search").oninput = showHits;
byId("search").onkeydown = ({ key, isComposing }) => {
  if (key === "Enter" && !isComposing) byId("hits").firstChild?.click();
};
byId("in").onclick = () => map.zoomBy(ZOOM_STEP);
byId("out").onclick = () => map.zoomBy(1 / ZOOM_STEP);
byId("reset").onclick = () => map.showAll();
matchMedia("(prefers-color-scheme: dark)").onchange = paint;
showHits();
