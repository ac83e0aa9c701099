// Calling the server's routes, and asking the visitor for a token if it wants one.

const UNAUTHORIZED = 401;

const dialog = document.querySelector("#unlock");
// Set while the dialog is open, so that requests refused together share one dialog.
let tokenEntered = null;

// Resolves to the route's JSON. If the server refuses, the error has its `status`.
export async function get(route, parameters) {
  const url = `${route}?${new URLSearchParams(parameters)}`;
  while (true) {
    const token = sessionStorage.getItem("token");
    const response = await send(url, token);
    if (response.status !== UNAUTHORIZED) return bodyOf(response);
    // If the visitor has entered another token meanwhile, try that one first.
    if (token === sessionStorage.getItem("token")) {
      tokenEntered ??= askForToken({ wasRefused: token !== null });
      await tokenEntered;
    }
  }
}

async function send(url, token) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  try {
    return await fetch(url, { headers });
  } catch {
    throw new Error("The server cannot be reached.");
  }
}

async function bodyOf(response) {
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  const message = body?.error ?? `The server answered with status ${response.status}.`;
  throw Object.assign(new Error(message), { status: response.status });
}

function askForToken({ wasRefused }) {
  const input = dialog.querySelector("input");
  input.value = "";
  // It stays empty if the visitor closes the dialog with Escape.
  dialog.returnValue = "";
  dialog.querySelector(".wrong").hidden = !wasRefused;
  dialog.showModal();
  return new Promise((resolve, reject) => {
    dialog.onclose = () => {
      tokenEntered = null;
      if (!dialog.returnValue) return reject(new Error("This server needs a token."));
      sessionStorage.setItem("token", input.value.trim());
      resolve();
    };
  });
}
