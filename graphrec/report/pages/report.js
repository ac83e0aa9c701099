const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("games").textContent);
const plain = (text) => text.normalize("NFKD").toLowerCase().replace(/[\p{M}']/gu, "").replace(/[^\p{L}\p{N}]+/gu, " ").trim();
const games = data.games.map(([name, x, y, community, reviews]) => (
  { name, x, y, community, reviews, words: ` ${plain(name)}`, size: 0.9 + Math.log1p(reviews) / 3 }
));
const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");
const view = { x: 0.5, y: 0.5, zoom: 1 };
// With few games there is room for larger dots.
const dotScale = Math.max(1, Math.min(2.2, 45 / Math.sqrt(games.length)));
let lit = null;

const colour = (community) => community ? `hsl(${(community * 137.5) % 360} 68% ${[46, 36, 56][community % 3]}%)` : "#a5abb8";
const scale = () => 0.92 * Math.min(canvas.clientWidth, canvas.clientHeight) * view.zoom;

function placer() {
  const [size, left, top] = [scale(), canvas.clientWidth / 2, canvas.clientHeight / 2];
  return (game) => [(game.x - view.x) * size + left, (game.y - view.y) * size + top];
}

function draw() {
  const [width, height, place] = [canvas.clientWidth, canvas.clientHeight, placer()];
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  const inSight = (game) => { const [x, y] = place(game); return x > 0 && y > 0 && x < width && y < height; };
  const dots = (some, alpha, growth) => {
    pen.globalAlpha = alpha;
    for (const game of some.filter(inSight).reverse()) {
      pen.fillStyle = colour(game.community);
      pen.beginPath();
      pen.arc(...place(game), 0.8 * game.size * dotScale * growth * view.zoom ** 0.35, 0, 7);
      pen.fill();
    }
  };
  dots(games, lit ? 0.07 : 0.7, 1);
  if (lit) dots(lit, 1, 1.5);
  label((lit ?? games).filter(inSight), place, width);
}

// The most reviewed games get their titles, as far as they fit without touching.
function label(some, place, width) {
  Object.assign(pen, { globalAlpha: 1, font: "11.5px system-ui, sans-serif", textAlign: "center", lineWidth: 3, lineJoin: "round", strokeStyle: "#fff", fillStyle: "#1d2433" });
  const taken = [];
  for (const game of some.slice(0, 400)) {
    const text = game.name.length > 30 ? `${game.name.slice(0, 29)}…` : game.name;
    const [[x, y], half] = [place(game), pen.measureText(text).width / 2];
    if (x < half || x > width - half || y < 20) continue;
    if (taken.some((other) => Math.abs(other.x - x) < other.half + half + 14 && Math.abs(other.y - y) < 30)) continue;
    pen.strokeText(text, x, y - 7);
    pen.fillText(text, x, y - 7);
    if (taken.push({ x, y, half }) > 40) break;
  }
}

let waiting = 0;
function redraw() {
  cancelAnimationFrame(waiting);
  waiting = requestAnimationFrame(draw);
}

function light(test, button) {
  lit = test && games.filter(test);
  byId("found").textContent = `${(lit ?? games).length.toLocaleString("en")} ${(lit ?? games).length === 1 ? "game" : "games"}`;
  for (const each of byId("communities").children) each.setAttribute("aria-pressed", each === button);
  redraw();
}

function zoomBy(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  const before = scale();
  view.zoom = Math.min(80, Math.max(1, view.zoom * factor));
  view.x += (x - canvas.clientWidth / 2) * (1 / before - 1 / scale());
  view.y += (y - canvas.clientHeight / 2) * (1 / before - 1 / scale());
  redraw();
}

function point(event) {
  const [tip, place] = [byId("tip"), placer()];
  let [nearest, distance] = [null, 10];
  for (const game of lit ?? games) {
    const [x, y] = place(game);
    const gap = Math.hypot(x - event.offsetX, y - event.offsetY);
    if (gap < distance) [nearest, distance] = [game, gap];
  }
  tip.hidden = !nearest;
  if (!nearest) return;
  tip.textContent = `${nearest.name}\nReviews: ${nearest.reviews.toLocaleString("en")}\n${data.communities[nearest.community] ?? ""}`;
  tip.style.left = `${event.offsetX + 14}px`;
  tip.style.top = `${canvas.offsetTop + Math.min(event.offsetY + 14, canvas.clientHeight - tip.offsetHeight)}px`;
}

for (const [id, name] of Object.entries(data.communities)) {
  const [button, dot] = ["button", "i"].map((tag) => document.createElement(tag));
  dot.style.color = colour(Number(id));
  button.append(dot, name);
  button.onclick = () => {
    byId("search").value = "";
    if (button.getAttribute("aria-pressed") === "true") light(null);
    else light((game) => game.community === Number(id), button);
  };
  byId("communities").append(button);
}
byId("search").oninput = ({ target }) => {
  const typed = plain(target.value);
  light(typed ? (game) => game.words.includes(` ${typed}`) : null);
};
byId("in").onclick = () => zoomBy(1.6);
byId("out").onclick = () => zoomBy(1 / 1.6);
byId("reset").onclick = () => { Object.assign(view, { x: 0.5, y: 0.5, zoom: 1 }); redraw(); };
canvas.onwheel = (event) => { event.preventDefault(); zoomBy(Math.exp(-event.deltaY / 400), event.offsetX, event.offsetY); };
canvas.onpointerleave = () => { byId("tip").hidden = true; };
canvas.onpointermove = (event) => {
  if (!event.buttons) return point(event);
  view.x -= event.movementX / scale();
  view.y -= event.movementY / scale();
  redraw();
};
new ResizeObserver(redraw).observe(canvas);
light(null);
