// The controls for price, years, own platforms and new releases. Each field is named
// for the parameter of /recommend that it sets.

import { changeChoices, choices } from "./address.js";
import { $ } from "./element.js";
import { library } from "./library.js";

// The details that some listed game has had. A catalogue without prices gets no field
// for them.
const knownDetails = new Set();

function fields() {
  return document.querySelectorAll("#limits input");
}

export function setUpLimits() {
  for (const field of fields()) {
    field.onchange = () => {
      if (!field.reportValidity()) return;
      const isOn = field.type === "checkbox" ? field.checked : field.value !== "";
      changeChoices((next) => {
        if (isOn) next.set(field.name, field.value);
        else next.delete(field.name);
      });
    };
  }
}

export function noteDetails(games) {
  for (const detail of ["price", "year"]) {
    if (games.some((game) => game[detail] !== null)) knownDetails.add(detail);
  }
}

export function showLimits() {
  const chosen = choices();
  for (const field of fields()) {
    const value = chosen.get(field.name) ?? "";
    if (field.type === "checkbox") field.checked = isSwitchedOn(value);
    // What the visitor is typing stays, unless the address has changed it.
    else if (value !== field.dataset.shown) field.value = field.dataset.shown = value;
  }
  $("#price").hidden = !knownDetails.has("price") && !chosen.has("max_price");
  const hasYears = chosen.has("since") || chosen.has("until");
  $("#years").hidden = !knownDetails.has("year") && !hasYears;
  const hasHistory = library() || ["user", "liked"].some((name) => chosen.has(name));
  $("#own-platforms").hidden = !hasHistory || $("#platforms").hidden;
}

function isSwitchedOn(value) {
  return !["", "0", "false"].includes(value);
}
