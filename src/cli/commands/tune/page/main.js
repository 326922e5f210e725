// Keeps the text, the map and the file in step. Text from a preset only ever goes into `textContent`.

import { editor } from "/editor.js";
import { showKnobs } from "/knobs.js";
import { viewer } from "/viewer.js";

const $ = (id) => document.getElementById(id);
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

async function call(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(path, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("hexsynth is not answering. Is `hexsynth tune` still running?");
  });
  if (!response.ok) throw Object.assign(new Error(await response.text()), { isConflict: response.status === 409 });
  return response.json();
}

let file; // As last read or saved.
let isFileMissing = false;
const history = []; // The text before each slider move.
const moved = new Map(); // The settings of sliders that have moved since the last request, by slider.
let drawing = null; // The loop of requests, while it runs.
let isStale = false;

const hasChanges = () => editor.text !== file.saved;

function notify(error) {
  $("notice").hidden = !error;
  $("notice-text").textContent = error?.message ?? "";
  $("reload").hidden = !error?.isConflict;
  $("keep").hidden = !error || !file;
}

function showStatus() {
  const state = hasChanges() ? "unsaved changes" : isFileMissing ? "not saved yet" : "saved";
  $("status").textContent = `${file.name} · ${state}`;
  $("save").disabled = !hasChanges() && !isFileMissing;
  $("undo").disabled = history.length === 0;
}

// One request is under way at a time. All that changes meanwhile goes into the next, so stale ones are never sent.
function redraw() {
  isStale = true;
  drawing ??= (async () => {
    while (isStale) {
      isStale = false;
      await drawOnce().catch(notify);
    }
    drawing = null;
  })();
}

async function drawOnce() {
  const text = editor.text;
  const settings = [...moved.values()].flat();
  moved.clear();
  const [seed, style, view, width] = ["seed", "style", "view", "width"].map((id) => $(id).value);
  const preview = await call("POST", "/api/preview", { text, settings, seed, style, view, width: Number(width) });
  if (editor.text !== text) return; // It was typed in meanwhile, and that has asked for a redraw.
  editor.text = preview.text;
  const warnings = (preview.world?.warnings ?? []).map((message) => ({ message }));
  editor.showMistakes([...preview.mistakes, ...warnings], file.name, () => showPane("editor"));
  showKnobs(preview.knobs, moved, { onStart: remember, onMove: redraw });
  showStatus();
  $("map").classList.toggle("stale", !preview.world);
  if (preview.world) await showWorld(preview.world, seed, style);
}

async function showWorld({ title, picture, terrains, metrics }, seed, style) {
  document.title = `${title} · hexsynth`;
  Object.assign($("download"), { href: picture, download: `${title}-${seed}.png` });
  const percent = (share) => `${Math.round(100 * share)}%`;
  const bar = ({ name, color, share }) => {
    const part = make("div", { title: `${name} ${percent(share)}` }, `${name} ${percent(share)}`);
    const isDark = parseInt(color.slice(3, 5), 16) < 150;
    Object.assign(part.style, { flexGrow: 100 * share, background: color, color: isDark ? "white" : "" });
    return part;
  };
  $("shares").replaceChildren(...terrains.map(bar));
  const units = Object.values(metrics.units).reduce((sum, count) => sum + count, 0);
  const figures = Object.entries({ ...metrics, units }).filter(([name]) => name !== "terrain" && name !== "sides");
  const shown = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : `${Number(value.toFixed(2))}`);
  const figure = ([name, value]) => make("div", {}, make("dt", {}, name.replaceAll("_", " ")), make("dd", {}, shown(value)));
  $("metrics").replaceChildren(...figures.map(figure));
  await viewer.show(picture, style === "flat");
}

function remember() {
  if (history.at(-1) !== editor.text) history.push(editor.text);
}

function adopt(snapshot, text) {
  [file, isFileMissing, editor.text] = [snapshot, snapshot.revision === null, text];
  history.length = 0;
  notify(null);
  redraw();
}

let isSaving = false;
async function save() {
  if (isSaving) return;
  isSaving = true;
  try {
    await drawing;
    const text = editor.text;
    file = { ...file, revision: await call("PUT", "/api/file", { text, revision: file.revision }), saved: text };
    isFileMissing = false;
    notify(null);
  } catch (error) {
    notify(error);
  }
  isSaving = false;
  showStatus();
}

// An edit made in an editor is taken up at once, unless that would lose changes made here.
async function followFile() {
  const known = file;
  const now = await call("GET", "/api/file");
  if (isSaving || file !== known || now.revision === file.revision) return;
  if (now.revision === null) [file, isFileMissing] = [{ ...file, revision: null }, true];
  else if (!hasChanges() && !drawing) adopt(now, now.saved);
  else notify({ message: "The file has changed since this page read it, so it cannot be saved from here.", isConflict: true });
  showStatus();
}

function stepSeed(step) {
  const [, stem, digits] = $("seed").value.trim().match(/^(.*?)(\d*)$/s);
  const number = BigInt(digits || 1) + step;
  $("seed").value = stem + (number < 0n ? 0n : number);
  redraw();
}

function showPane(name) {
  for (const pane of ["knobs", "editor"]) {
    $(pane).hidden = pane !== name;
    $(`show-${pane}`).ariaPressed = pane === name;
  }
}

$("previous").onclick = () => stepSeed(-1n);
$("next").onclick = () => stepSeed(1n);
$("random").onclick = () => {
  $("seed").value = Math.floor(Math.random() * 1e6);
  redraw();
};
$("undo").onclick = () => {
  editor.text = history.pop();
  redraw();
};
$("save").onclick = save;
$("keep").onclick = () => void ($("keep").href = `data:application/toml,${encodeURIComponent(editor.text)}`);
$("reload").onclick = () => call("GET", "/api/file").then((now) => adopt(now, now.saved), notify);
$("show-knobs").onclick = () => showPane("knobs");
$("show-editor").onclick = () => showPane("editor");
for (const id of ["seed", "style", "view", "width", "text"]) $(id).addEventListener("input", redraw);
$("text").addEventListener("input", () => (history.length = 0)); // Undo must not take typing with it.
viewer.describe = (x, y) => call("POST", "/api/cell", [x, y]);
onkeydown = (event) => {
  if (event.key === "s" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    save();
  } else if ("[]".includes(event.key) && !event.target.matches("textarea, #seed")) {
    stepSeed(event.key === "]" ? 1n : -1n);
  }
};
onbeforeunload = (event) => void (hasChanges() && event.preventDefault());

call("GET", "/api/file").then((snapshot) => {
  $("seed").value = snapshot.seed;
  adopt(snapshot, snapshot.text);
  setInterval(() => followFile().catch(notify), 1000);
}, notify);
