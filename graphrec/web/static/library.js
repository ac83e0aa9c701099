// The visitor's file of the games that they have. It is too large for the address, so
// the tab keeps it and sends it with each request for a list.

import { recall, remember } from "./session.js";

// The server takes 8 MB, and quoting the text as JSON makes it longer.
const MOST_MEGABYTES = 6;

// A { name, text }, or null.
export function library() {
  return recall("library");
}

export function removeLibrary() {
  remember("library", null);
}

export async function setLibrary(file) {
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Error(`${file.name} is over ${MOST_MEGABYTES} MB.`);
  }
  const text = decoded(new Uint8Array(await file.arrayBuffer()));
  if (!text.trim()) throw new Error(`${file.name} is empty.`);
  if (text.includes("\0")) {
    throw new Error(`${file.name} is not text. Save it as CSV or JSON first.`);
  }
  remember("library", { name: file.name, text });
}

// On Windows, PowerShell saves UTF-16 and Excel saves Windows-1252.
function decoded(bytes) {
  const byteOrderMark = (bytes[0] << 8) | bytes[1];
  if (byteOrderMark === 0xfffe) return new TextDecoder("utf-16le").decode(bytes);
  if (byteOrderMark === 0xfeff) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
