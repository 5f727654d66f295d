// Shows one step of the page at a time. All text goes in by textContent, never as markup.
"use strict";

const $ = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const data = JSON.parse($("data").textContent);
const steps = all("#steps section");
const rulings = new Map(all("[data-cited]").map((ruling) => [ruling.dataset.cited, ruling]));
const linkText = $("link").textContent;
let current = 0;

const roundOf = (index) => steps[index].dataset.round;
const nameOf = (index) => `round-${roundOf(index)}-${steps[index].dataset.name}`;
const startOf = (round) => steps.findIndex((step) => step.dataset.round === round);
const endOf = (round) => steps.map((step) => step.dataset.round).lastIndexOf(round);

function drawn(tag, attributes, ...children) {
  const element = document.createElementNS($("board").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function prop([, drawing, transform, question, description]) {
  const picture = drawn("use", { href: `#d${drawing}`, "aria-hidden": true });
  if (!question) return drawn("g", { transform }, picture);
  const reach = drawn("rect", { class: "reach", x: -20, y: -20, width: 40, height: 40, rx: 6 });
  const button = { transform, role: "button", tabindex: 0, "data-question": question };
  return drawn("g", button, drawn("title", {}, description), picture, reach);
}

// Each step lists the props that come or go since the one before.
function propsAt(index) {
  const shown = new Set();
  for (const change of data.changes.slice(0, index + 1)) {
    for (const number of change) if (!shown.delete(number)) shown.add(number);
  }
  const byLayer = (a, b) => data.props[a][0] - data.props[b][0] || a - b;
  return [...shown].sort(byLayer).map((number) => prop(data.props[number]));
}

function mark(elements, isCurrent) {
  for (const element of elements) element.classList.toggle("current", isCurrent(element));
}

function show(index) {
  current = Math.max(0, Math.min(index, steps.length - 1));
  const step = steps[current];
  const cited = step.dataset.cites.split(" ").flatMap((name) => rulings.get(name) ?? []);
  $("props").replaceChildren(...propsAt(current));
  mark(steps, (each) => each === step);
  $("rulings").replaceChildren(...new Set(cited));
  mark(all("figure rect"), (band) => band.dataset.round === step.dataset.round);
  $("rounds").value = step.dataset.round;
  $("slider").value = current;
  $("slider").setAttribute("aria-valuetext", step.querySelector("h2").textContent);
  for (const id of ["back", "round-back"]) $(id).setAttribute("aria-disabled", current === 0);
  for (const id of ["next", "round-on"]) $(id).setAttribute("aria-disabled", !steps[current + 1]);
  $("link").href = `#${nameOf(current)}`;
  $("link").textContent = linkText;
}

function remember(question) {
  const hash = `#${nameOf(current)}${question ? `/${encodeURI(question)}` : ""}`;
  try {
    history.replaceState(null, "", hash);
  } catch {
    // Sandboxed previews forbid it, and Safari rations it. The step still shows.
  }
}

function go(index) {
  show(index);
  remember();
}

// Whole rounds go from one result to the next.
const roundOn = () => go(endOf(roundOf(Math.min(current + 1, steps.length - 1))));
const roundBack = () => go(startOf(roundOf(current)) - 1);

// Explanations are set in 72 columns. Where those do not fit, prose is reflowed and maps shrink.
function paragraph(number) {
  const text = data.paragraphs[number].map((line) => data.lines[line]).join("\n");
  const isMap = /(\S {2,}.*){3}/.test(text);
  const keepsColumns = isMap || matchMedia("(min-width: 38rem)").matches;
  const element = document.createElement(keepsColumns ? "pre" : "p");
  element.textContent = keepsColumns ? text : text.split("\n").reduce(reflowed, "").trim();
  return element;
}

function reflowed(before, line) {
  const words = line.trim();
  const isNewItem = /^#| {2}/.test(words) || /[.=]$/.test(before);
  return before + (isNewItem ? "\n" : " ") + words.replace(/ {2,}/, " – ").replace(/^=+$/, "");
}

function explain(piece) {
  const { question } = piece.dataset;
  const answer = data.answers[roundOf(current)][question];
  $("why-title").textContent = piece.querySelector("title").textContent;
  $("answer").replaceChildren(...answer.map(paragraph));
  for (const each of all("#props [role]")) each.classList.toggle("asked", each === piece);
  if (!$("why").open) $("why").showModal();
  $("answer").scrollTop = 0;
  remember(question);
}

// `#round-6`, `#round-6-beat-2`, or with a piece: `#round-6-beat-2/(5,9)`.
function follow() {
  const [name, question] = location.hash.slice(1).split("/");
  const named = steps.findIndex((_, index) => nameOf(index) === name);
  show(named >= 0 ? named : startOf(name.split("-")[1]));
  const isAsked = (piece) => encodeURI(piece.dataset.question) === question;
  const piece = all("#props [role]").find(isAsked);
  if (piece) explain(piece);
  else $("why").close();
}

function onKey(event) {
  const hasOwnKeys = event.target.closest("select, input, pre, .wide");
  if ($("why").open || hasOwnKeys || event.altKey || event.ctrlKey || event.metaKey) return;
  const piece = event.target.closest("[data-question]");
  const action = {
    ArrowRight: event.shiftKey ? roundOn : () => go(current + 1),
    ArrowLeft: event.shiftKey ? roundBack : () => go(current - 1),
    Home: () => go(0),
    End: () => go(steps.length - 1),
    Enter: piece && (() => explain(piece)),
    " ": piece && (() => explain(piece)),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

$("next").onclick = () => go(current + 1);
$("back").onclick = () => go(current - 1);
$("round-on").onclick = roundOn;
$("round-back").onclick = roundBack;
$("slider").oninput = () => go(Number($("slider").value));
$("rounds").onchange = () => go(startOf($("rounds").value));
$("props").onclick = (event) => {
  const piece = event.target.closest("[data-question]");
  if (piece) explain(piece);
};
$("why").onclick = (event) => {
  if (event.target === $("why")) $("why").close(); // that is, on its backdrop
};
$("why").onclose = () => {
  if ($("why").open) return; // a link has opened it again meanwhile
  for (const piece of all(".asked")) piece.classList.remove("asked");
  remember();
};
$("link").onclick = () => {
  const confirm = () => ($("link").textContent = $("link").dataset.copied);
  navigator.clipboard?.writeText($("link").href).then(confirm, () => {}); // else, the address bar
};
for (const band of all("figure rect")) {
  band.onclick = () => {
    go(endOf(band.dataset.round));
    $("board").scrollIntoView({ block: "nearest" });
  };
}
document.addEventListener("keydown", onKey);
window.addEventListener("hashchange", follow);
document.body.classList.add("running");
follow();
