// The dialog that asks for the server's token.

import { $ } from "./element.js";
import { recall, remember } from "./session.js";

const dialog = $("#unlock");
const input = $("input", dialog);
// Once the visitor has closed the dialog without a token, only they open it again.
let opensByItself = true;

export function token() {
  return recall("token");
}

export function askForToken() {
  if (dialog.open) return;
  opensByItself = false;
  input.value = "";
  $(".wrong", dialog).hidden = token() === null;
  dialog.showModal();
}

export function tokenWasRefused() {
  if (opensByItself) askForToken();
}

export function setUpTokenDialog(onEntered) {
  $(".cancel", dialog).onclick = () => dialog.close();
  $("form", dialog).onsubmit = () => {
    remember("token", input.value.trim());
    opensByItself = true;
    onEntered();
  };
}
