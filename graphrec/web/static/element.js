// Finding and making elements.

export function $(selector, within = document) {
  return within.querySelector(selector);
}

// A new element. Strings among `children` become text nodes, so nothing from the store
// is ever read as markup.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
