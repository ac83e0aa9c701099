// Captions that fit their circles. Browser cuts one that does not by dropping words
// from its middle, so "The Evil Within - PlayStation 4" reads "The Evil Within 4…".

// Where a title's platform or edition can begin.
const BEFORE_PLATFORM = /\s?[-–—]\s|\s-|[([,/]|\sfor\s/gi;
// These scripts have no spaces, and a line of them may end anywhere.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]$/u;
// No circle holds more characters.
const LONGEST_CAPTION = 120;
// In radii: the widths that a long word is tried at, in pieces.
const PIECE_WIDTHS = [1.7, 1.3];

const shown = (caption) => caption.replace(/[-\s…]/g, "").length;
const ruler = document.createElement("canvas").getContext("2d");

/** A game's title up to where its stored plain title ends, so without its platform. */
function shortTitle({ id, title, plain_title: plainTitle }) {
  if (typeof title !== "string") return id;
  const letters = (text) =>
    text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const written = title.replace(/[®™©]/g, "");
  const wanted = letters(String(plainTitle ?? written));
  for (const { index } of written.matchAll(BEFORE_PLATFORM)) {
    const start = written.slice(0, index);
    if (index && letters(start.replaceAll("&", "and")).includes(wanted)) return start;
  }
  return written;
}

/** As much of the start of `text` as Browser can draw whole in a node of this style. */
function fitted(text, style) {
  const radius = parseFloat(style.diameter) / 2;
  const size = parseFloat(style["font-size"]);
  ruler.font = `normal normal normal ${size}px/normal sans-serif`;
  const words = text.slice(0, LONGEST_CAPTION).split(/\s+/).filter(Boolean);
  const unbroken = longestStart(words, radius, size);
  const brokenAt = (widest) =>
    longestStart(words.flatMap((word) => pieces(word, widest)), radius, size);
  const [broken] = PIECE_WIDTHS.map((width) => brokenAt(width * radius)).sort(
    (one, other) => shown(other) - shown(one),
  );
  // Broken words are hard to read, so they must show all, or else much more.
  const whole = [unbroken, broken].find((caption) => !caption.endsWith("…"));
  return whole ?? (2 * shown(unbroken) > shown(broken) ? unbroken : broken);
}

function longestStart(words, radius, size) {
  for (let kept = words.length; kept > 0; kept--) {
    const start = words.slice(0, kept).join(" ");
    const caption = kept < words.length ? start.replace(/[\s:,–-]*$/, "…") : start;
    if (fits(caption, radius, size)) return caption;
  }
  return "…";
}

/** A word, in pieces of about `widest` pixels at most. */
function pieces(word, widest) {
  const letters = [...word];
  const count = Math.ceil(ruler.measureText(word).width / widest);
  if (count < 2 || letters.length < 2) return [word];
  // After a hyphen or a slash if there is one, and else evenly.
  const joined = word.split(/(?<=[-/])/);
  if (joined.length > 1) return joined.flatMap((part) => pieces(part, widest));
  const head = letters.slice(0, Math.max(1, letters.length / count)).join("");
  const hyphen = UNSPACED.test(head) ? "" : "-";
  return [head + hyphen, ...pieces(word.slice(head.length), widest)];
}

/** Whether Browser's way of wrapping finds room for every word. */
function fits(caption, radius, size) {
  if (caption.length > (Math.PI * radius ** 2) / size ** 2) return false;
  const space = ruler.measureText(" ").width;
  for (let lines = 1; lines <= (2 * radius) / size; lines++) {
    const widths = caption.split(" ").map((word) => ruler.measureText(word).width);
    let hasEmptyLine = false;
    for (let line = 0; line < lines; line++) {
      const baseline = (1 + line - lines / 2) * size;
      const fromMiddle = baseline + (line < lines / 2 ? -size : size) / 2;
      let room = 2 * Math.sqrt(radius ** 2 - fromMiddle ** 2);
      hasEmptyLine ||= !(widths[0] < room - space);
      while (widths[0] < room - space) room -= widths.shift() + space;
    }
    if (!widths.length && !hasEmptyLine) return true;
  }
  return false;
}
