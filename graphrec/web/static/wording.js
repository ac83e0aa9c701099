// Numbers and names as the page writes them.

export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

// Steam's catalogue has "windows" and "mac". A name such as "iOS" stays as it is.
export function capitalised(name) {
  if (name !== name.toLowerCase()) return name;
  return name.charAt(0).toUpperCase() + name.slice(1);
}
