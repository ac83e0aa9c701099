// Asking the server, and asking the visitor for a token when the server wants one.

const dialog = document.querySelector("#unlock");
let unlocking = null;

export async function get(route, parameters) {
  const query = new URLSearchParams(parameters);
  for (;;) {
    const token = sessionStorage.getItem("token");
    const headers = token ? { Authorization: `Bearer ${token}` } : {};
    const response = await fetch(`${route}?${query}`, { headers }).catch(() => {
      throw new Error("The server cannot be reached.");
    });
    if (response.status === 401) {
      // A late refusal can be of a token that has since been replaced.
      if (token === sessionStorage.getItem("token")) await (unlocking ??= askForToken(token !== null));
      continue;
    }
    const body = await response.json().catch(() => null);
    if (response.ok && body) return body;
    const message = body?.error ?? `The server answered with status ${response.status}.`;
    throw Object.assign(new Error(message), { status: response.status });
  }
}

function askForToken(refused) {
  const input = dialog.querySelector("input");
  input.value = dialog.returnValue = "";
  dialog.querySelector(".wrong").hidden = !refused;
  dialog.showModal();
  return new Promise((resolve, reject) => {
    dialog.onclose = () => {
      unlocking = null;
      if (!dialog.returnValue) return reject(new Error("This server needs a token."));
      sessionStorage.setItem("token", input.value.trim());
      resolve();
    };
  });
}
