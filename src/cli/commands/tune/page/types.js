// The shapes of what the page and the server exchange. Only the type checker reads this file.

/**
 * All that decides a world. It is never changed, only replaced.
 * @typedef {Readonly<{text: string, seed: string}>} Doc
 */

/**
 * On the map, in cell widths from its top left.
 * @typedef {[x: number, y: number]} Point
 * @typedef {[left: number, top: number, right: number, bottom: number]} Area
 */

/**
 * @typedef {object} Snapshot The file as it is on disk.
 * @property {string} name
 * @property {string} path
 * @property {string} saved
 * @property {string} text With the settings from the command line.
 * @property {number | null} revision Null while there is no file.
 * @property {string} others Changes when a file that the preset uses does.
 * @property {string} seed
 */

/**
 * @typedef {{message: string, help?: string | null, file?: string, line?: number | null}} Mistake
 * @typedef {{name: string, summary: string, obstacle: string | null}} Choice
 * @typedef {{name: string, color: string, start: Point}} Side
 * @typedef {{is_preset: boolean, mistakes: Mistake[], world: World | null}} Outcome
 */

/**
 * @typedef {object} World
 * @property {string} title
 * @property {Area} bounds
 * @property {number} cells
 * @property {Side[]} sides
 * @property {string[]} warnings
 * @property {Choice[]} styles
 * @property {Choice[]} views
 */

/**
 * @typedef {object} Knob A slider.
 * @property {string} id
 * @property {string} group
 * @property {string} label
 * @property {string} hint
 * @property {number} value
 * @property {number} min
 * @property {number} max
 * @property {number} step
 * @property {number} curve Above 1, small values get more of the track.
 * @property {[number, number] | null} stops It stops a step short of these.
 * @property {string[]} colors
 * @property {string | null} idle Why it would do nothing for now.
 */

/**
 * @typedef {{room: number, worth: number, prizes: number, rival_distance: number}} SideFigures
 * @typedef {{terrain: Record<string, number>, units: Record<string, number>, sides: SideFigures[]}} Breakdown
 * @typedef {Breakdown & Record<string, unknown>} Metrics
 */

/**
 * @typedef {object} Details
 * @property {Knob[]} knobs
 * @property {{name: string, color: string}[]} terrains
 * @property {{name: string, color: string, layer: string}[]} overlays
 * @property {string[]} units
 * @property {Choice[]} formats
 * @property {number} version That of the preset.
 * @property {Metrics | null} metrics
 */

/**
 * @typedef {object} Drawing
 * @property {string} url
 * @property {Area} area
 * @property {boolean} is_map False for a chart or a sheet.
 * @property {{name: string, letters: Area[]}[]} labels
 * @property {string[]} warnings
 */

/**
 * @typedef {{name: string, kind: string}} Named
 * @typedef {{outlines: string, center: Point | null, lines: string[], names: Named[]}} Found
 */

/**
 * What each route answers.
 * @typedef {object} Replies
 * @property {Snapshot} file
 * @property {string} change
 * @property {Outcome} world
 * @property {Details} details
 * @property {Drawing | null} picture
 * @property {Found} pointer
 * @property {string} thumbnail
 * @property {{name: string, base64: string, warnings: string[]}} download
 */

export {};
