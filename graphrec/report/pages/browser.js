// What graphrec changes in the private server's Browser, where no setting reaches. It
// runs before Browser's own scripts, and relies on the release that jars.txt pins.
// report/browser.py puts GIVEN and browser-captions.js before it.

// Not a stored property: it is added to nodes on their way to the screen.
const CAPTION = "(caption)";
// The key by which Browser's worker says what a value is.
const CLASS = "transport-class";
const RECOMMENDED = "Recommended";
// What each kind of node is called, by its label.
const NAMES = {
  Game: shortTitle,
  User: ({ id }) => id,
  Keyword: ({ name }) => name,
  Community: ({ name }) => name,
};
const SETTINGS = {
  initCmd: GIVEN.firstPicture,
  // More than this bury a picture, as does drawing every link between its nodes.
  maxNeighbours: 12,
  autoComplete: false,
};
// Browser's query for a double-click: the node, the neighbours drawn, and a limit.
const EXPANSION =
  /^MATCH \(a\) WHERE id\(a\) = (\d+)\n.*NOT id\(o\) IN (\[[\d,]*\]).*LIMIT (\d+)$/s;

// ---- Settings and style.

const stored = (key) => JSON.parse(localStorage.getItem(key));
const store = (key, value) => localStorage.setItem(key, JSON.stringify(value));

/** Set them once for each release of graphrec, so that the user's own changes last. */
function setUp() {
  const style = structuredClone(GIVEN.style);
  for (const label of [...Object.keys(NAMES), RECOMMENDED]) {
    style[`node.${label}`].caption = `{${CAPTION}}`;
  }
  const release = JSON.stringify([SETTINGS, style]);
  if (stored("graphrec") === release && stored("neo4j.grass")) return;
  store("neo4j.settings", { ...stored("neo4j.settings"), ...SETTINGS });
  store("neo4j.grass", style);
  store("graphrec", release);
}

/** A node's style now. As in Browser, later rules win. */
function styleOf(labels) {
  const rules = Object.entries(stored("neo4j.grass") ?? GIVEN.style);
  const applies = ([kind, ...needed]) =>
    kind === "node" && needed.every((label) => labels.includes(label));
  const own = rules.filter(([selector]) => applies(selector.split(".")));
  return Object.assign({}, GIVEN.style.node, ...own.map(([, rule]) => rule));
}

// ---- Queries and results. Browser runs every query in a worker.

function adjustedRequest(request) {
  const expansion = EXPANSION.exec(request.input);
  if (expansion) {
    const [, node, drawn, limit] = expansion;
    const values = { node, drawn, limit };
    const input = GIVEN.expandQuery.replace(/\$(\w+)/g, (_, name) => values[name]);
    return { ...request, input };
  }
  if (!request.input.includes(" AS picture")) return request;
  // Setting these with :param would put a frame above the first picture.
  const unset = { user: null, game: null, keyword: null };
  return { ...request, parameters: { ...unset, ...request.parameters } };
}

/** Every map, node and list in a result, however deep. */
function* partsOf(value) {
  if (value === null || typeof value !== "object") return;
  yield value;
  for (const inner of Object.values(value)) yield* partsOf(inner);
}

const isNode = (value) => value?.[CLASS] === "Node";

/** An arrow that the graph does not hold. Real ones have no ids below 0. */
function suggestion({ because, game, rank }) {
  return {
    [CLASS]: "Relationship",
    type: "SUGGESTS",
    identity: { [CLASS]: "Integer", low: -rank.low, high: -1 },
    elementId: `suggests ${rank.low}`,
    start: because.identity,
    startNodeElementId: because.elementId,
    end: game.identity,
    endNodeElementId: game.elementId,
    properties: {},
  };
}

/**
 * Caption the nodes. In a picture, the `game` of each map with a `rank` also becomes
 * Recommended, and its `link` an arrow from the game that the map gives as `because`.
 */
function decorate(records) {
  const ranks = new Map();
  const pictures = records.map(({ keys, _fields }) => _fields[keys.indexOf("picture")]);
  for (const entry of [...partsOf(pictures)]) {
    if (!entry.rank?.low || !isNode(entry.game)) continue;
    ranks.set(entry.game.elementId, entry.rank.low);
    if (isNode(entry.because)) entry.link = suggestion(entry);
  }
  // A node comes once for each path that it is on.
  const captions = new Map();
  for (const node of partsOf(records)) {
    if (!isNode(node)) continue;
    const kind = node.labels.find((label) => Object.hasOwn(NAMES, label));
    if (!kind) continue;
    const rank = ranks.get(node.elementId);
    if (rank) node.labels = [...node.labels, RECOMMENDED];
    if (!captions.has(node.elementId)) {
      const name = NAMES[kind](node.properties) ?? "";
      const text = rank ? `#${rank} ${name}` : String(name);
      captions.set(node.elementId, fitted(text, styleOf(node.labels)));
    }
    node.properties[CAPTION] = captions.get(node.elementId);
  }
}

window.Worker = class extends Worker {
  constructor(...options) {
    super(...options);
    // This listener is the first, so Browser's own see the result decorated.
    this.addEventListener("message", ({ data }) => {
      if (data?.type === "CYPHER_RESPONSE_MESSAGE") decorate(data.result.records);
    });
  }

  postMessage(message, ...rest) {
    const isQuery = message?.type === "RUN_CYPHER_MESSAGE";
    super.postMessage(isQuery ? adjustedRequest(message) : message, ...rest);
  }
};

// ---- The page.

/** The panel of properties would cover a third of each picture. Browser remembers. */
function collapseFirstPanel() {
  const observer = new MutationObserver(() => {
    const button = document.querySelector('[title^="Collapse the node properties"]');
    if (!button) return;
    observer.disconnect();
    button.click();
  });
  observer.observe(document.documentElement, { childList: true, subtree: true });
}

const sheet = document.createElement("style");
sheet.textContent = GIVEN.css;
document.head.append(sheet);
setUp();
collapseFirstPanel();
