// The button that hands the list's address to a friend.

import { $ } from "./element.js";
import { library } from "./library.js";

export function setUpSharing() {
  $("#share").onclick = share;
  addEventListener("hashchange", () => ($("#shared").hidden = true));
}

async function share() {
  const caveat = library() ? " It has your choices, but not your library." : "";
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    show(`This is the link.${caveat}`);
    const link = { title: document.title, url: location.href };
    // It also fails when the visitor thinks better of it.
    return navigator.share(link).catch(() => {});
  }
  try {
    await navigator.clipboard.writeText(location.href);
    show(`The link is copied.${caveat}`);
  } catch {
    // Only HTTPS and localhost may use the clipboard.
    show(`Copy this link.${caveat}`);
    $("#shared input").select();
  }
}

function show(message) {
  $("#shared").hidden = false;
  $("#shared p").textContent = message;
  $("#shared input").value = location.href;
}
