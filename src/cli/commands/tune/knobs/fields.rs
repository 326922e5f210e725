//! The sliders of `[altitude]` and `[wetness]`, each of which is a mix of sources.

use super::knob::{PERCENT, Scale};
use super::panel::Panel;

const WEIGHT: Scale = Scale::curved(0.0, 10_000.0, 10.0, 2.0);
const EXTENT: Scale = Scale::curved(1.0, 100.0, 0.5, 2.0);
const BEND: Scale = Scale::curved(0.0, 100.0, 0.5, 2.0);
const WEIGHT_HINT: &str = "How much it counts against the other sources";
const SIZE_HINT: &str = "The width of the largest features, in percent of the world";
const ROUGHNESS_HINT: &str = "The strength of fine detail";
const BEND_HINT: &str = "How far its shapes are bent";
const WITHOUT_WEIGHT: &str = "It does nothing while its source has no weight";
const ONLY_SOURCE: &str = "It does nothing while no other source has weight";

/// The key of each source besides the blobs, and what to call its weight.
const SOURCES: [(&str, &str); 7] = [
    ("plates", "Plate weight"),
    ("falloff", "Land shape weight"),
    ("image", "Picture weight"),
    ("rain", "Rain weight"),
    ("belts", "Climate belt weight"),
    ("noise", "Noise weight"),
    ("ridges", "Ridge weight"),
];

/// The source, the key, the label, the hint and the scale.
const SOURCE_KEYS: [(&str, &str, &str, &str, Scale); 14] = [
    ("plates", "count", "Number of plates", "Ranges rise where plates meet", Scale::even(2.0, 40.0, 1.0)),
    ("plates", "range_width", "Width of ranges", "In percent of the world", Scale::even(0.2, 8.0, 0.1)),
    ("plates", "warp", "Distortion of plate edges", BEND_HINT, BEND),
    ("falloff", "count", "Number of continents", "How many the land is split into", Scale::even(1.0, 40.0, 1.0)),
    ("falloff", "warp", "Distortion of the land shape", BEND_HINT, BEND),
    ("image", "warp", "Distortion of the picture", BEND_HINT, BEND),
    ("rain", "reach", "Reach of rain", "How far moisture carries inland, in percent of the world", EXTENT),
    ("belts", "warp", "Distortion of belts", "How far they wander, in degrees", Scale { max: 90.0, ..BEND }),
    ("noise", "size", "Noise size", SIZE_HINT, EXTENT),
    ("noise", "roughness", "Noise roughness", ROUGHNESS_HINT, PERCENT),
    ("noise", "warp", "Distortion of noise", BEND_HINT, BEND),
    ("ridges", "size", "Ridge size", SIZE_HINT, EXTENT),
    ("ridges", "roughness", "Ridge roughness", ROUGHNESS_HINT, PERCENT),
    ("ridges", "warp", "Distortion of ridges", BEND_HINT, BEND),
];

pub fn add_field(panel: &mut Panel<'_>, group: &'static str, field: &str) {
    panel.group = group;
    let blob_weight = panel.number(&[field, "blob_height"]).unwrap_or(0.0);
    let weights = SOURCES.map(|(source, _)| panel.number(&[field, source, "weight"]));
    let total_weight = blob_weight + weights.iter().flatten().sum::<f64>();
    let idle_if_alone = |weight: f64| (weight > 0.0 && weight == total_weight).then_some(ONLY_SOURCE);
    let idle_if_zero = |weight: f64| (weight == 0.0).then_some(WITHOUT_WEIGHT);

    for ((source, label), weight) in SOURCES.into_iter().zip(weights) {
        let Some(weight) = weight else { continue };
        panel.idle = idle_if_alone(weight);
        panel.add(label, WEIGHT_HINT, &[field, source, "weight"], WEIGHT);
        panel.idle = idle_if_zero(weight);
        add_source(panel, field, source);
    }
    if blob_weight == 0.0 || weights.iter().any(Option::is_some) {
        panel.idle = idle_if_alone(blob_weight);
        panel.add("Blob weight", WEIGHT_HINT, &[field, "blob_height"], WEIGHT);
    }
    panel.idle = idle_if_zero(blob_weight);
    let hint = "The area of a blob, in 10,000ths of the world";
    panel.add("Blob size", hint, &[field, "blob_size"], Scale::curved(1.0, 3000.0, 1.0, 3.0));
    let hint = "Blobs per 10,000 cells: few give distinct shapes";
    panel.add("Blob density", hint, &[field, "blob_density"], Scale::curved(0.0, 20_000.0, 1.0, 4.0));
    panel.idle = None;
    panel.add("Smoothing", "More passes give rounder shapes", &[field, "smoothing"], Scale::even(0.0, 20.0, 1.0));
    panel.add("Erosion", "How deep valleys are cut", &[field, "erosion", "strength"], PERCENT);
}

fn add_source(panel: &mut Panel<'_>, field: &str, source: &str) {
    let has_one_shape = source == "falloff" && panel.text(&[field, source, "shape"]) != Some("continents");
    for (owner, key, label, hint, scale) in SOURCE_KEYS {
        if owner != source || (key == "count" && has_one_shape) {
            continue;
        }
        let path = [field, source, key];
        // Only a `warp` of 0 is ever left out of the settings.
        panel.push(label, hint, &path, panel.number(&path).unwrap_or(0.0), scale);
    }
}
