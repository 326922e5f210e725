// The sliders. They are updated in place, so that one being dragged is never taken from under the pointer.

const panel = document.getElementById("knobs");
const rows = new Map();
const TRACK = 1000;
const OPEN_AT_FIRST = ["World", "Altitude", "Wetness", "Altitude ranges"];

const isLinear = (knob) => knob.curve === 1;
const toTrack = (knob, value) => (isLinear(knob) ? value : TRACK * ((value - knob.min) / (knob.max - knob.min)) ** (1 / knob.curve));

/** On a curved track, two digits are as fine as a hand can aim. */
function fromTrack(knob, position) {
  if (isLinear(knob)) return position;
  const value = Number((knob.min + (knob.max - knob.min) * (position / TRACK) ** knob.curve).toPrecision(2));
  return Number((Math.round(value / knob.step) * knob.step).toFixed(2));
}

function makeRow(id, moved, { onStart, onMove }) {
  const row = { isHeld: false };
  const input = (type) => Object.assign(document.createElement("input"), { type });
  [row.element, row.label, row.number, row.slider] = [document.createElement("div"), document.createElement("label"), input("number"), input("range")];
  row.element.className = "knob";
  row.element.append(row.label, row.number, row.slider);
  row.label.htmlFor = row.slider.id = id;
  row.number.step = "any";
  const set = (wanted) => {
    const { stops, step, settings } = row.knob;
    const value = stops ? Math.min(Math.max(wanted, stops[0] + step), stops[1] - step) : wanted;
    if (value !== wanted) row.slider.value = toTrack(row.knob, value);
    row.number.value = value;
    moved.set(id, settings.map(([before, after]) => before + value + after));
    onMove();
  };
  row.slider.oninput = () => {
    if (!row.isHeld) onStart();
    row.isHeld = true;
    set(fromTrack(row.knob, row.slider.valueAsNumber));
  };
  row.slider.onchange = () => (row.isHeld = false);
  row.number.onchange = () => {
    onStart();
    if (row.number.value !== "") set(row.number.valueAsNumber);
  };
  return row;
}

function rebuild(knobs, moved, handlers) {
  const wasOpen = new Map([...panel.children].map((group) => [group.firstChild.textContent, group.open]));
  const groups = new Map();
  rows.clear();
  for (const { id, group: name } of knobs) {
    if (!groups.has(name)) {
      groups.set(name, Object.assign(document.createElement("details"), { open: wasOpen.get(name) ?? OPEN_AT_FIRST.includes(name) }));
      groups.get(name).append(Object.assign(document.createElement("summary"), { textContent: name }));
    }
    rows.set(id, makeRow(id, moved, handlers));
    groups.get(name).append(rows.get(id).element);
  }
  panel.replaceChildren(...groups.values());
}

/** Shows `knobs`. A move puts its settings in `moved`. Without knobs the old ones stay, so that a bad move can be taken back. */
export function showKnobs(knobs, moved, handlers) {
  if (!knobs) return;
  if (knobs.length !== rows.size || knobs.some(({ id }) => !rows.has(id))) rebuild(knobs, moved, handlers);
  for (const knob of knobs) {
    const row = rows.get(knob.id);
    if (row.isHeld || moved.has(knob.id)) continue;
    const swatch = (color) => {
      const square = document.createElement("i");
      square.style.background = color;
      return square;
    };
    row.knob = knob;
    row.element.title = knob.hint;
    row.number.ariaLabel = knob.label;
    row.label.replaceChildren(...knob.colors.map(swatch), knob.label);
    Object.assign(row.slider, isLinear(knob) ? { min: knob.min, max: knob.max, step: knob.step } : { min: 0, max: TRACK, step: 5 });
    if (fromTrack(knob, row.slider.valueAsNumber) !== knob.value) row.slider.value = toTrack(knob, knob.value);
    row.number.value = knob.value;
  }
}
