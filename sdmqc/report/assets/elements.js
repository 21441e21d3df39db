"use strict";
const SVG_TAGS = new Set(["svg", "line", "rect", "path", "circle", "text", "title"]);
const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });
const COLOURS = {};
const colour = (name) => (COLOURS[name] ??= getComputedStyle(document.documentElement).getPropertyValue(`--${name}`));

// Children are nodes or text, never markup.
function element(tag, attributes = {}, ...children) {
  const made = SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.map((child) => child ?? ""));
  return made;
}
