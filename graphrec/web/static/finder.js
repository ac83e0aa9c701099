// A text box that suggests as you type.

import { element } from "./element.js";

// How many options to offer.
export const SUGGESTIONS = 8;
// How long typing must pause before the server is asked.
const PAUSE_MS = 120;
const ARROW_STEPS = { ArrowDown: 1, ArrowUp: -1 };

// `find(text)` resolves to the options, each a { value, label, note }.
// `choose(value)` is called with the one that the visitor takes.
export function finder(input, find, choose) {
  const listbox = element("ul", {
    id: `${input.id}-options`,
    role: "listbox",
    ariaLabel: "Matches",
    tabIndex: -1,
  });
  const status = element("p", { role: "status" });
  const popup = element("div", { className: "popup", hidden: true }, listbox, status);
  let options = [];
  let highlighted = 0;
  // Searches are numbered, so that the late answer to an earlier one is ignored.
  let latestSearch = 0;
  let isSearching = false;
  // Enter during a search takes its first option as soon as that arrives.
  let takeFirst = false;

  Object.assign(input, {
    role: "combobox",
    ariaAutoComplete: "list",
    autocomplete: "off",
    spellcheck: false,
  });
  input.setAttribute("aria-controls", listbox.id);
  input.after(popup);
  close();

  function show(found, message) {
    options = found;
    listbox.replaceChildren(...found.map(row));
    status.textContent = message;
    popup.hidden = !(found.length || message);
    input.ariaExpanded = !popup.hidden;
    highlight(0);
  }

  function row(option, index) {
    return element(
      "li",
      { id: `${listbox.id}-${index}`, role: "option", onclick: () => take(option) },
      element("bdi", {}, option.label),
      element("small", {}, option.note),
    );
  }

  function highlight(index) {
    highlighted = index;
    const chosen = listbox.children[index];
    for (const child of listbox.children) child.ariaSelected = child === chosen;
    input.setAttribute("aria-activedescendant", chosen?.id ?? "");
    chosen?.scrollIntoView({ block: "nearest" });
  }

  function moveHighlight(step) {
    highlight((highlighted + step + options.length) % options.length);
  }

  function close() {
    latestSearch++;
    isSearching = false;
    takeFirst = false;
    show([], "");
  }

  function take(option) {
    input.value = "";
    close();
    choose(option.value);
  }

  async function search(text) {
    try {
      const found = await find(text);
      return { found, message: found.length ? "" : `Nothing matches “${text}”.` };
    } catch (error) {
      return { found: [], message: error.message };
    }
  }

  async function suggest() {
    const text = input.value.trim();
    if (!text) return close();
    const thisSearch = ++latestSearch;
    isSearching = true;
    takeFirst = false;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (thisSearch !== latestSearch) return;
    const { found, message } = await search(text);
    if (thisSearch !== latestSearch) return;
    isSearching = false;
    if (takeFirst && found.length) take(found[0]);
    else show(found, message);
  }

  input.oninput = suggest;
  input.onfocus = suggest;
  input.onblur = close;
  // A press would take the focus, and so close the popup before the click arrived.
  popup.onmousedown = (event) => event.preventDefault();
  input.onkeydown = (event) => {
    if (event.isComposing) return;
    const step = ARROW_STEPS[event.key];
    if (step && options.length) moveHighlight(step);
    else if (step) suggest();
    else if (event.key === "Enter" && isSearching) takeFirst = true;
    else if (event.key === "Enter" && options.length) take(options[highlighted]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  };
}
