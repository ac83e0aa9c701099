// Finding games by title, as `graphrec search` does. What a word of a title may be
// typed as comes from Python, in report/map_data.py.

// What a typed word earns, by how it stands for words of a title.
const CREDIT = { spelled: 1, plural: 0.93, initials: 0.9, beginning: 0.8, typo: 0.7 };
// What counts towards a game's place among the hits.
const WEIGHT = { credit: 12, omitted: 1, skipped: 1, fame: 0.6, game: 2 };
const DIGITS = /^\d+$/;

/** The words of a text, without case, accents and punctuation. */
function fold(text) {
  return text
    .replace(/['’®™©\ufe00-\ufe0f]/g, "")
    .replaceAll("&", " and ")
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .replaceAll("ς", "σ")
    .match(/[\p{L}\p{N}\p{M}]+\+*/gu) ?? [];
}

/** Whether so many letters added, dropped, changed or swapped make one the other. */
function isWithin(typos, one, other) {
  if (one === other) return true;
  if (typos === 0 || Math.abs(one.length - other.length) > typos) return false;
  let same = 0;
  while (one[same] === other[same]) same++;
  const after = (skipOne, skipOther) =>
    isWithin(typos - 1, one.slice(same + skipOne), other.slice(same + skipOther));
  const isSwap = one[same] === other[same + 1] && one[same + 1] === other[same];
  return after(1, 1) || after(1, 0) || after(0, 1) || (isSwap && after(2, 2));
}

class TitleSearch {
  /** `rules` is the `search` of the page's data. */
  constructor(games, rules) {
    this.rules = rules;
    const spellings = new Map(Object.entries(rules.spellings));
    const initials = new Map(Object.entries(rules.initials));
    this.spellings = (token) => spellings.get(token) ?? [token];
    this.initials = (token) => initials.get(token) ?? [token[0]];
    // The letters that a word for a token can start with. Most words fail this quickly.
    this.openings = (token) =>
      spellings.has(token) || initials.has(token)
        ? [...this.spellings(token), ...this.initials(token)].map((form) => form[0])
        : token.slice(0, 2);
    this.titles = games.map((game) => ({ game, tokens: game.tokens.split(" ") }));
  }

  /**
   * The `games` that have all words of `text`, the best first. Where there are none,
   * they are those that have some, and `isPartial` is true.
   */
  find(text) {
    const typed = fold(text).slice(0, this.rules.most_words);
    const needed = typed.filter((word) => !this.rules.small_words.includes(word));
    const isNeeded = (word) => !needed.length || needed.includes(word);
    const fits = (needsAll) =>
      this.titles.map((it) => this.fit(typed, it, isNeeded, needsAll)).filter(Boolean);
    const complete = fits(true);
    // A list can end in guesses, but on a map they would look like any other hit.
    const sure = complete.filter((fit) => !fit.isGuess);
    const hits = [sure, complete].find((some) => some.length) ?? fits(false);
    const withId = this.titles.find(({ game }) => game.id === text)?.game;
    const games = hits.sort((a, b) => b.relevance - a.relevance).map((fit) => fit.game);
    if (!withId) return { games, isPartial: !complete.length };
    return { games: [withId, ...games.filter((game) => game !== withId)] };
  }

  /** How the typed words line up with one title, or null if they do not. */
  fit(typed, { game, tokens }, isNeeded, needsAll) {
    const fit = { game, telling: 0, missing: 0, isGuess: false };
    const taken = new Set();
    let earned = 0;
    let skipped = 0;
    let next = 0;
    for (let position = 0; position < typed.length; ) {
      const link = this.bestLink(typed.slice(position), tokens, taken, next);
      const words = typed.slice(position, position + (link?.words ?? 1));
      position += words.length;
      if (!link) {
        if (!isNeeded(words[0])) continue;
        if (needsAll) return null;
        fit.missing++;
        continue;
      }
      const isNumber = this.isNumber(tokens[link.start]);
      const jumps = taken.size > 0 && link.start !== next;
      const isOfPlatform = link.start >= game.own;
      if (words.some(isNeeded) && !isNumber) fit.telling++;
      // "street fighter 4" does not mean Street Fighter V for the PlayStation 4.
      fit.isGuess ||= isNumber && jumps && isOfPlatform;
      fit.isGuess ||= link.credit === CREDIT.typo;
      earned += link.credit * words.join("").length;
      if (jumps && !isOfPlatform) skipped++;
      for (next = link.start; next < link.start + link.length; next++) taken.add(next);
    }
    // Of a title that lacks some words, more than a number must fit.
    if (!taken.size || (fit.missing && !fit.telling)) return null;
    const omitted = tokens
      .slice(0, game.own)
      .filter((it, place) => !taken.has(place) && !this.rules.small_words.includes(it));
    fit.relevance =
      (WEIGHT.credit * earned) / typed.join("").length -
      WEIGHT.omitted * (Math.log1p(omitted.length) + Math.sign(omitted.length)) -
      WEIGHT.skipped * skipped +
      WEIGHT.fame * Math.log1p(game.fame) +
      WEIGHT.game * game.is_game;
    return fit;
  }

  isNumber(token) {
    return this.spellings(token).some((form) => DIGITS.test(form));
  }

  /** The free tokens that the first `words` stand for best, if possible from `next`. */
  bestLink(words, tokens, taken, next) {
    let best = null;
    for (let start = 0; start < tokens.length; start++) {
      if (taken.has(start) || !this.openings(tokens[start]).includes(words[0][0])) {
        continue;
      }
      const link = this.link(words, tokens, start);
      if (!link) continue;
      const merit = link.credit * link.words + (start === next ? 0.01 : 0);
      if (!best || merit > best.merit) best = { ...link, start, merit };
    }
    return best;
  }

  /** How many of the `words` stand for how many tokens from `start`, and how well. */
  link(words, tokens, start) {
    const [word] = words;
    const token = tokens[start];
    const isNumber = DIGITS.test(word);

    // Several words can be one token, as "star craft" is StarCraft.
    let joined = word;
    for (let count = 2; !isNumber && token.startsWith(joined); count++) {
      if (count > words.length) break;
      joined += words[count - 1];
      if (joined === token) return { words: count, length: 1, credit: CREDIT.spelled };
    }
    const linked = (length, credit) => ({ words: 1, length, credit });
    const spelled = tokensSpelling(word, tokens, start, this.spellings);
    if (spelled === 1 || (spelled && !isNumber)) return linked(spelled, CREDIT.spelled);
    if (isNumber) return null;
    const abbreviated = tokensSpelling(word, tokens, start, this.initials);
    if (abbreviated > 1) return linked(abbreviated, CREDIT.initials);
    if (this.isNumber(token)) return null;
    if (token.length > 2 && word === `${token}s`) return linked(1, CREDIT.plural);
    if (token.startsWith(word)) return linked(1, CREDIT.beginning);
    const typos = this.rules.typo_lengths.filter((it) => word.length >= it).length;
    // People rarely miss a word's first letter, so `openings` has ruled that out.
    return isWithin(typos, word, token) ? linked(1, CREDIT.typo) : null;
  }
}

/** How many tokens from `start`, each in one of its `forms`, make `word`. Else 0. */
function tokensSpelling(word, tokens, start, forms) {
  if (start === tokens.length) return 0;
  for (const form of forms(tokens[start])) {
    if (word === form) return 1;
    if (!form || !word.startsWith(form)) continue;
    const more = tokensSpelling(word.slice(form.length), tokens, start + 1, forms);
    if (more) return more + 1;
  }
  return 0;
}
