// The map: pan, zoom, and the details of the cell under the pointer.

const [frame, map, tip] = ["viewer", "map", "tip"].map((id) => document.getElementById(id));

// Held relative to the fitted picture, so that a new picture of another size shows the same part.
let view = { zoom: 1, x: 0.5, y: 0.5 };
let pointer = null;
let isAsking = false;

function placement() {
  const { naturalWidth: width, naturalHeight: height } = map;
  const scale = view.zoom * 0.97 * Math.min(frame.clientWidth / width, frame.clientHeight / height);
  const [left, top] = [frame.clientWidth / 2 - view.x * width * scale, frame.clientHeight / 2 - view.y * height * scale];
  return { scale, left, top, width: width * scale, height: height * scale };
}

function place() {
  const { scale, left, top } = placement();
  map.style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
}

function pan(right, down) {
  const { width, height } = placement();
  const within = (share) => Math.min(Math.max(share, 0), 1);
  view = { ...view, x: within(view.x - right / width), y: within(view.y - down / height) };
  place();
}

/** Zooms so that the point `x`, `y` from the middle of the frame stays put. */
function zoom(factor, x = 0, y = 0) {
  const before = view.zoom;
  view.zoom = Math.min(Math.max(before * factor, 1), 24);
  pan(x * (1 - view.zoom / before), y * (1 - view.zoom / before));
}

function fit() {
  view = { zoom: 1, x: 0.5, y: 0.5 };
  place();
}

function inFrame(event) {
  const box = frame.getBoundingClientRect();
  return { x: event.clientX - box.left, y: event.clientY - box.top };
}

async function showTip() {
  if (isAsking) return;
  isAsking = true;
  for (let asked = null; pointer && pointer !== asked; ) {
    asked = pointer;
    const { scale, left, top } = placement();
    const lines = await viewer.describe((asked.x - left) / scale, (asked.y - top) / scale).catch(() => []);
    tip.textContent = lines.join("\n");
    tip.hidden = lines.length === 0 || !pointer;
    const beside = (at, size, room) => `${at + 16 + size < room ? at + 16 : at - 8 - size}px`;
    tip.style.left = beside(asked.x, tip.offsetWidth, frame.clientWidth);
    tip.style.top = beside(asked.y, tip.offsetHeight, frame.clientHeight);
  }
  isAsking = false;
}

function hideTip() {
  [pointer, tip.hidden] = [null, true];
}

frame.onpointerdown = (event) => event.target.closest("#zoom") || frame.setPointerCapture(event.pointerId);
frame.onpointermove = (event) => {
  if (frame.hasPointerCapture(event.pointerId)) pan(event.movementX, event.movementY);
  if (event.buttons || event.target.closest("#zoom") || !map.naturalWidth) return hideTip();
  pointer = inFrame(event);
  showTip();
};
frame.onpointerleave = hideTip;
frame.onwheel = (event) => {
  event.preventDefault();
  const { x, y } = inFrame(event);
  zoom(Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 300, 0.3)), x - frame.clientWidth / 2, y - frame.clientHeight / 2);
};
document.getElementById("zoom-in").onclick = () => zoom(1.5);
document.getElementById("zoom-out").onclick = () => zoom(1 / 1.5);
document.getElementById("fit").onclick = fit;
new ResizeObserver(() => map.naturalWidth && place()).observe(frame);

export const viewer = {
  /** Gives the lines that tell of a point of the picture. */
  describe: async () => [],

  async show(source, isBlocky) {
    map.src = source;
    await map.decode();
    map.classList.toggle("blocky", isBlocky);
    place();
  },
};
