"use strict";
// Text reaches the page only through `append`, so it can never become markup.

const data = JSON.parse(document.getElementById("data").textContent);
const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => document.querySelectorAll(selector);
const number = (value) => value.toLocaleString("en");
const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat().filter(Boolean));
  return element;
}

// `el("p.muted", "text")`
function el(name, ...children) {
  const [tag, ...classes] = name.split(".");
  return fill(document.createElement(tag), classes.length ? { class: classes.join(" ") } : {}, children);
}

const link = (href, ...children) => fill(el("a"), { href }, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function mathml(tree) {
  if (typeof tree === "string") return tree;
  const [tag, attributes, children] = tree;
  return fill(document.createElementNS("http://www.w3.org/1998/Math/MathML", tag), attributes, children.map(mathml));
}

const withCode = (text) => text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? el("code", part) : part));

// Draws `size` items at first and more on request, so a long list costs no more than a short one.
function paged(holder, items, draw, size, whenEmpty) {
  let shown = 0;
  const more = el("button.more");
  const extend = (count) => {
    const rows = items.slice(shown, shown + count).map(draw);
    shown += rows.length;
    more.before(...rows);
    more.textContent = `Show more (${number(items.length - shown)} left)`;
    more.hidden = shown === items.length;
    return rows[0];
  };
  more.onclick = () => extend(50).querySelector("summary, a")?.focus();
  holder.replaceChildren(...(items.length ? [] : [el("p.empty", whenEmpty)]), more);
  extend(size);
}
