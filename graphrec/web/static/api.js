// Calling the server's routes. Each call resolves to the route's JSON. If the server
// refuses, the error has its `status`.
//
// Routes are relative to the page, so that a proxy can serve both under a prefix.

import { token, tokenWasRefused } from "./token.js";

export const UNAUTHORIZED = 401;
// The statuses that blame what was asked, so that asking again would not help.
const BAD_REQUEST_STATUSES = [400, 404, 413, 414, 422];

export function isBadRequest(error) {
  return BAD_REQUEST_STATUSES.includes(error.status);
}

export function get(route, parameters) {
  return call(`${route}?${new URLSearchParams(parameters)}`, {});
}

export function post(route, body) {
  return call(route, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
}

async function call(url, request) {
  const sentToken = token();
  const response = await send(url, request, sentToken);
  if (response.status === UNAUTHORIZED) {
    // The visitor may have entered another token meanwhile.
    if (sentToken !== token()) return call(url, request);
    tokenWasRefused();
    throw refusal("This server needs a token.", response);
  }
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  const fallback = `The server answered with status ${response.status}.`;
  throw refusal(body?.error ?? fallback, response);
}

async function send(url, request, bearer) {
  const headers = { ...request.headers };
  if (bearer) headers.Authorization = `Bearer ${bearer}`;
  try {
    return await fetch(url, { ...request, headers });
  } catch {
    throw new Error("The server cannot be reached.");
  }
}

function refusal(message, response) {
  return Object.assign(new Error(message), { status: response.status });
}
