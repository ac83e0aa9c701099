// A text box that suggests as you type. `find` gives [{ value, label, note }] for some text.

import { element } from "./element.js";

const PAUSE_MS = 120;

export function finder(input, find, choose) {
  const list = element("ul", { id: `${input.id}-options`, role: "listbox", ariaLabel: "Matches", tabIndex: -1 });
  const message = element("p", { role: "status" });
  const popup = element("div", { className: "popup", hidden: true }, list, message);
  let options = [], active = 0, turn = 0, waiting = false, takeFirst = false;

  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", autocomplete: "off", spellcheck: false });
  input.setAttribute("aria-controls", list.id);
  input.after(popup);
  close();

  function show(found, note) {
    options = found;
    list.replaceChildren(...found.map(row));
    message.textContent = note;
    popup.hidden = !(found.length || note);
    input.ariaExpanded = !popup.hidden;
    highlight(0);
  }

  function row(option, place) {
    const properties = { id: `${list.id}-${place}`, role: "option", onclick: () => take(option) };
    return element("li", properties, element("bdi", {}, option.label), element("small", {}, option.note));
  }

  function highlight(place) {
    active = place;
    [...list.children].forEach((child, n) => (child.ariaSelected = n === place));
    input.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
    list.children[place]?.scrollIntoView({ block: "nearest" });
  }

  function close() {
    turn++;
    waiting = takeFirst = false;
    show([], "");
  }

  function take(option) {
    input.value = "";
    close();
    choose(option);
  }

  async function suggest() {
    const text = input.value.trim();
    if (!text) return close();
    const mine = ++turn;
    [waiting, takeFirst] = [true, false];
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (mine !== turn) return;
    const [found, note] = await find(text).then(
      (found) => [found, found.length ? "" : `Nothing matches “${text}”.`],
      (error) => [[], error.message],
    );
    if (mine !== turn) return;
    waiting = false;
    if (takeFirst && found.length) take(found[0]);
    else show(found, note);
  }

  input.oninput = input.onfocus = suggest;
  input.onblur = close;
  // A press would take the focus, and so close the list before the click arrived.
  popup.onmousedown = (event) => event.preventDefault();
  input.onkeydown = (event) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && options.length) highlight((active + step + options.length) % options.length);
    else if (step) suggest();
    else if (event.key === "Enter" && waiting) takeFirst = true;
    else if (event.key === "Enter" && options.length) take(options[active]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  };
}
