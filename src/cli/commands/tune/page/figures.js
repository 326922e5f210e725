// The figures beside the map: each side's, the shares of terrain, and the world's.

/** @import { Details, Metrics, Side, SideFigures } from "./types.js" */
import { capitalized, find, make, swatch } from "./dom.js";

/** @type {[key: keyof SideFigures, heading: string, hint: string][]} */
const SIDE_COLUMNS = [
  ["room", "Land", "The usable cells that it reaches before any other side"],
  ["worth", "Worth", "What that land is worth"],
  ["prizes", "Prizes", "The worth of the unowned units that it reaches first"],
  ["rival_distance", "Rival", "The distance to the nearest other side"],
];
/** These metrics run from 0 to 1. */
const SHARE = /fairness$|_share$|^largest_landmass$/;
/** These say nothing unless sides compete. */
const OF_RIVALS = /fairness$|^sides_connected$/;
/** Version 1 balances its starts by these. Later versions do not, so there they would only mislead. */
const OF_FIRST_VERSION = /^(land_|independent_)?fairness$/;

/** @param {number} share */
function percent(share) {
  return share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
}

/**
 * @param {Details} details
 * @param {Side[]} sides
 */
export function showFigures({ metrics, terrains, version }, sides) {
  if (!metrics) return;
  showSides(sides, metrics.sides);
  showShares(terrains.map((terrain) => ({ ...terrain, share: metrics.terrain[terrain.name] })));
  showMetrics(metrics, sides.length > 1, version);
}

/**
 * @param {Side[]} sides
 * @param {SideFigures[]} figures
 */
function showSides(sides, figures) {
  const columns = SIDE_COLUMNS.filter(([key]) => sides.length > 1 || key !== "rival_distance");
  const headings = columns.map(([, heading, title]) => make("th", { title, scope: "col" }, heading));
  const rows = sides.map(({ name, color }, side) => {
    const cells = columns.map(([key]) => make("td", {}, figures[side] ? String(Math.round(figures[side][key])) : "–"));
    return make("tr", {}, make("th", { scope: "row", title: name }, swatch(color), name), ...cells);
  });
  const table = find("sides", HTMLTableElement);
  table.replaceChildren(make("tr", {}, make("th", { scope: "col" }, "Side"), ...headings), ...rows);
  table.hidden = sides.length === 0;
}

/** @param {{name: string, color: string, share: number}[]} terrains */
function showShares(terrains) {
  const parts = terrains.map(({ name, color, share }) => {
    const part = make("div", { title: `${name} ${percent(share)}` });
    Object.assign(part.style, { flexGrow: 100 * share, background: color });
    return part;
  });
  find("share-bar", HTMLElement).replaceChildren(...parts);
  const rows = terrains.map(({ name, color, share }) => figure([swatch(color), name], percent(share)));
  find("shares", HTMLElement).replaceChildren(...rows);
}

/**
 * @param {Metrics} metrics
 * @param {boolean} hasRivals
 * @param {number} version
 */
function showMetrics(metrics, hasRivals, version) {
  const units = Object.values(metrics.units).reduce((sum, count) => sum + count, 0);
  const rows = [];
  for (const [name, value] of Object.entries({ ...metrics, units })) {
    if (!hasRivals && OF_RIVALS.test(name)) continue;
    if (version > 1 && OF_FIRST_VERSION.test(name)) continue;
    const label = [capitalized(name.replaceAll("_", " "))];
    if (typeof value === "boolean") rows.push(figure(label, value ? "yes" : "no"));
    if (typeof value === "number") rows.push(figure(label, SHARE.test(name) ? percent(value) : String(value)));
  }
  find("metrics", HTMLElement).replaceChildren(...rows);
}

/**
 * @param {(Node | string)[]} label
 * @param {string} value
 */
function figure(label, value) {
  return make("div", {}, make("dt", {}, ...label), make("dd", {}, value));
}
