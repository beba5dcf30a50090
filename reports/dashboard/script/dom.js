// Building elements. Strings only ever become text nodes and attribute values, never markup.
"use strict";

// `selector` is "tag.class.class". Attributes are optional, and one named "on..." is a listener.
// Children may be nested in arrays; false, null and undefined are left out.
function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.join(" ");
  if (parts[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(parts.shift())) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else if (name === "style") Object.assign(element.style, value);
      else if (present(value)) element.setAttribute(name, value === true ? "" : value);
    }
  }
  for (const child of parts.flat(Infinity)) if (present(child)) element.append(child);
  return element;
}

function present(value) {
  return value !== false && value !== null && value !== undefined;
}

function card(title, aside, ...body) {
  return h("section.card", h("header", h("h2", title), aside && h(".aside", aside)), body);
}

function heading(title, subtitle, ...controls) {
  document.title = `${title} · oprig`;
  return h(".heading", h("div", h("h1", title), subtitle && h("p.muted", subtitle)),
    controls.length > 0 && h(".controls", controls));
}

function empty(...text) {
  return h("p.empty", text);
}

function notice(outcome, ...text) {
  return h(`p.notice.${outcome}`, icon(outcome), h("span", text));
}

// Pairs of a name and a value; a pair with no value is left out.
function facts(pairs) {
  return h("dl.facts", pairs.filter(([, value]) => present(value) && value !== "")
    .map(([name, value]) => [h("dt", name), h("dd", value)]));
}

function tile(label, value, remark) {
  return h(".tile", h(".label", label), h(".value", value), remark && h(".muted", remark));
}

// A box that may scroll has to take the focus, or the keyboard could not scroll it.
function scroller(label, content) {
  return h(".scroller", {tabindex: 0, role: "group", "aria-label": label}, content);
}

// A link from a report is followed only if it leads to the web.
function outsideLink(address) {
  return /^https?:\/\//i.test(address) ? h("a", {href: address, rel: "noreferrer"}, address) : address;
}
