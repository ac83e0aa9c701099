// The map of games on a canvas: drawing it, moving it, and pointing at a game.

const MOST_ZOOM = 80;
// Moving to one game stops here, so that its neighbours stay in sight.
const CLOSE_ZOOM = 8;
const MOST_LABELS = 40;
// Labels are tried for so many of the games in sight.
const LABELS_TRIED = 400;
const LONGEST_LABEL = 30;
// In pixels: how far a pointer may be from a dot, and how far a tap may slip.
const REACH = { mouse: 10, pen: 14, touch: 24 };
const TAP_SLIP = 8;

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const pageStyle = (name) => getComputedStyle(document.body).getPropertyValue(name);

/** A community's colour, for a canvas or for CSS. `lightness` is in percent. */
function communityColour(community, lightness) {
  if (!community) return "#959cab";
  // The golden angle keeps the hues of any few communities apart.
  const hue = (community * 137.5) % 360;
  return `hsl(${hue} 68% ${lightness + [0, -10, 10][community % 3]}%)`;
}

class GameMap {
  // The middle of the canvas, in the unit square that the games lie in.
  view = { x: 0.5, y: 0.5, zoom: 1 };
  // The games that stand out, the most important first. Null if all are alike.
  lit = null;
  // The game that the tip is about.
  pointed = null;

  /** `games` come the most reviewed first. `describe` gives a game's tip. */
  constructor(canvas, tip, games, describe) {
    Object.assign(this, { canvas, tip, games, describe });
    this.pen = canvas.getContext("2d");
    // With few games there is room for larger dots.
    this.dotScale = clamp(45 / Math.sqrt(games.length), 1, 2.2);
    this.followPointers();
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  light(games) {
    this.lit = games;
    this.pointAt(null);
  }

  pointAt(game) {
    this.pointed = game;
    this.redraw();
  }

  showAll() {
    Object.assign(this.view, { x: 0.5, y: 0.5, zoom: 1 });
    this.redraw();
  }

  /** Put `centre` in the middle, as close as still has all of `games` in sight. */
  moveTo(centre, games = []) {
    const gap = ({ x, y }) => Math.max(Math.abs(x - centre.x), Math.abs(y - centre.y));
    const reach = games.reduce((most, game) => Math.max(most, gap(game)), 0);
    const zoom = clamp(0.42 / reach, 1, CLOSE_ZOOM);
    Object.assign(this.view, { x: centre.x, y: centre.y, zoom });
    this.redraw();
  }

  /** Zoom about a point of the canvas, which stays where it is. */
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const before = this.scale;
    this.view.zoom = clamp(this.view.zoom * factor, 1, MOST_ZOOM);
    const growth = this.scale / before - 1;
    this.panBy((this.width / 2 - x) * growth, (this.height / 2 - y) * growth);
  }

  panBy(right, down) {
    this.view.x = clamp(this.view.x - right / this.scale, 0, 1);
    this.view.y = clamp(this.view.y - down / this.scale, 0, 1);
    this.redraw();
  }

  get width() {
    return this.canvas.clientWidth;
  }

  get height() {
    return this.canvas.clientHeight;
  }

  /** The side of the unit square, in pixels. */
  get scale() {
    return 0.92 * Math.min(this.width, this.height) * this.view.zoom;
  }

  /** Those of the games that are in sight, each with its pixel on the canvas. */
  placed(games) {
    const { scale, width, height, view } = this;
    return games
      .map((game) => ({
        game,
        x: (game.x - view.x) * scale + width / 2,
        y: (game.y - view.y) * scale + height / 2,
      }))
      .filter(({ x, y }) => x > 0 && y > 0 && x < width && y < height);
  }

  /** The game under a pointer. One that is lit wins over a nearer one that is not. */
  gameAt({ offsetX, offsetY, pointerType }) {
    const nearestOf = (games) => {
      let nearest = null;
      let least = REACH[pointerType] ?? REACH.mouse;
      for (const { game, x, y } of this.placed(games)) {
        const distance = Math.hypot(x - offsetX, y - offsetY);
        if (distance < least) [nearest, least] = [game, distance];
      }
      return nearest;
    };
    return nearestOf(this.lit ?? []) ?? nearestOf(this.games);
  }

  // ---- Mouse and touch.

  followPointers() {
    const { canvas } = this;
    // Where each pointer that is down was last seen, by its id.
    const down = new Map();
    const spot = (event) => ({ x: event.offsetX, y: event.offsetY });
    // Where the gesture began, for as long as it can still be a tap.
    let tap = null;

    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      down.set(event.pointerId, spot(event));
      tap = down.size === 1 ? spot(event) : null;
    };
    canvas.onpointermove = (event) => {
      if (!down.has(event.pointerId)) {
        const game = this.gameAt(event);
        if (game !== this.pointed) this.pointAt(game);
        return;
      }
      const now = spot(event);
      if (tap && Math.hypot(now.x - tap.x, now.y - tap.y) < TAP_SLIP) return;
      tap = null;
      const before = grip([...down.values()]);
      down.set(event.pointerId, now);
      const after = grip([...down.values()]);
      this.panBy(after.x - before.x, after.y - before.y);
      if (before.span) this.zoomBy(after.span / before.span, after.x, after.y);
    };
    canvas.onpointerup = (event) => {
      if (down.delete(event.pointerId) && tap) this.pointAt(this.gameAt(event));
    };
    canvas.onpointercancel = (event) => down.delete(event.pointerId);
    canvas.onpointerleave = (event) => {
      // A finger leaves whenever it lifts, and its tip should stay.
      if (event.pointerType === "mouse") this.pointAt(null);
    };
    canvas.ondblclick = (event) => this.zoomBy(2, event.offsetX, event.offsetY);
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoomBy(Math.exp(-event.deltaY / 400), event.offsetX, event.offsetY);
    };
  }

  // ---- Drawing.

  redraw() {
    cancelAnimationFrame(this.nextFrame);
    this.nextFrame = requestAnimationFrame(() => this.draw());
  }

  draw() {
    const { canvas, lit } = this;
    canvas.width = this.width * devicePixelRatio;
    canvas.height = this.height * devicePixelRatio;
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    const all = this.placed(this.games);
    const bright = this.placed(lit ?? []);
    this.drawDots(all, lit ? 0.16 : 0.7, 1);
    this.drawDots(bright, 1, 1.5);
    this.drawLabels(lit ? bright : all);
    this.drawTip();
  }

  radius(game) {
    const size = 0.72 + Math.log1p(game.reviews) / 3.75;
    return size * this.dotScale * this.view.zoom ** 0.35;
  }

  drawDots(dots, opacity, growth) {
    const { pen } = this;
    const lightness = Number(pageStyle("--dots"));
    pen.globalAlpha = opacity;
    for (const { game, x, y } of dots.toReversed()) {
      pen.fillStyle = communityColour(game.community, lightness);
      pen.beginPath();
      pen.arc(x, y, this.radius(game) * growth, 0, 2 * Math.PI);
      pen.fill();
    }
    pen.globalAlpha = 1;
  }

  /** The first dots get their titles, as far as those fit without touching. */
  drawLabels(dots) {
    const { pen, width } = this;
    Object.assign(pen, {
      font: "12px system-ui, sans-serif",
      textAlign: "center",
      lineWidth: 3,
      lineJoin: "round",
      strokeStyle: pageStyle("--card"),
      fillStyle: pageStyle("--ink"),
    });
    const labels = [];
    for (const { game, x, y } of dots.slice(0, LABELS_TRIED)) {
      const text = shortened(game.label);
      const half = pen.measureText(text).width / 2;
      const touches = (other) =>
        Math.abs(other.x - x) < other.half + half + 14 && Math.abs(other.y - y) < 30;
      if (x < half || x > width - half || y < 20 || labels.some(touches)) continue;
      const above = y - this.radius(game) - 5;
      pen.strokeText(text, x, above);
      pen.fillText(text, x, above);
      if (labels.push({ x, y, half }) === MOST_LABELS) break;
    }
  }

  /** Ring the game that is pointed at, and put its tip where all of it shows. */
  drawTip() {
    const { pen, tip } = this;
    const [dot] = this.placed(this.pointed ? [this.pointed] : []);
    tip.hidden = !dot;
    if (!dot) return;
    const radius = 1.5 * this.radius(dot.game) + 3;
    Object.assign(pen, { lineWidth: 2, strokeStyle: pageStyle("--ink") });
    pen.beginPath();
    pen.arc(dot.x, dot.y, radius, 0, 2 * Math.PI);
    pen.stroke();

    tip.textContent = this.describe(dot.game);
    const below = dot.y + radius + 6;
    const above = dot.y - radius - 6 - tip.offsetHeight;
    const left = clamp(dot.x - tip.offsetWidth / 2, 0, this.width - tip.offsetWidth);
    tip.style.left = `${left}px`;
    tip.style.top = `${below + tip.offsetHeight > this.height ? above : below}px`;
  }
}

/** The middle of one or two pointers, and the distance between them. */
function grip([first, second = first]) {
  return {
    x: (first.x + second.x) / 2,
    y: (first.y + second.y) / 2,
    span: Math.hypot(first.x - second.x, first.y - second.y),
  };
}

function shortened(text) {
  const letters = [...text];
  if (letters.length <= LONGEST_LABEL) return text;
  return `${letters.slice(0, LONGEST_LABEL - 1).join("")}…`;
}
