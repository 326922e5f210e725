//! What the page shows of a document besides its picture.

use clap::ValueEnum;
use hexsynth::{Error, Format, Geometry, MapOptions, Preset, Style, View, World};
use serde_json::{Value, json};

use super::knobs::knobs;
use super::worlds::{Document, Worlds};
use crate::failure::Outcome;

/// The document's mistakes, or else the little that the page needs before it can ask for a picture.
pub fn outcome(worlds: &Worlds, document: &Document) -> Value {
    match worlds.world(document).and_then(|world| summary(&world)) {
        Ok(world) => json!({ "is_preset": true, "mistakes": [], "world": world }),
        Err(error) => {
            json!({ "is_preset": worlds.preset(&document.text).is_ok(), "mistakes": mistakes(&error), "world": null })
        }
    }
}

pub fn mistakes(error: &Error) -> Vec<Value> {
    match error {
        Error::Preset(report) => report.mistakes().map(|mistake| json!(mistake)).collect(),
        other => vec![json!({ "message": other.to_string() })],
    }
}

fn summary(world: &World) -> hexsynth::Result<Value> {
    let geometry = Geometry::of(world.map())?;
    let mut sides = Vec::new();
    for side in world.sides() {
        sides.push(json!({ "name": side.name, "color": side.color, "start": geometry.center(side.center) }));
    }
    Ok(json!({
        "title": world.preset().title(),
        "bounds": geometry.bounds(),
        "cells": world.map().cell_count(),
        "sides": sides,
        "warnings": world.warnings(),
        "styles": Style::value_variants().iter().map(|style| choice(style, None)).collect::<Value>(),
        "views": views(world.preset()),
    }))
}

/// The sliders, the choices of the tools and the downloads; and the figures, if the preset gives a world.
pub fn details(worlds: &Worlds, document: &Document) -> Outcome<Value> {
    let preset = worlds.preset(&document.text)?;
    let world = worlds.world(document).ok();
    let mut overlays = Vec::new();
    for overlay in preset.overlays() {
        overlays.push(json!({ "name": overlay.name, "color": overlay.color, "layer": overlay.layer }));
    }
    let mut terrains = Vec::new();
    for terrain in preset.terrains() {
        terrains.push(json!({ "name": terrain.name, "color": terrain.color }));
    }
    Ok(json!({
        "knobs": knobs(&preset, world.as_deref()),
        "terrains": terrains,
        "overlays": overlays,
        "units": preset.unit_types().iter().map(|kind| kind.name.as_str()).collect::<Value>(),
        "formats": formats(&preset),
        "version": preset.version(),
        "metrics": world.map(|world| world.metrics()),
    }))
}

fn views(preset: &Preset) -> Value {
    let with_obstacle = |&view: &View| {
        let mut options = MapOptions::default();
        options.view = view;
        choice(&view, options.check(preset).err())
    };
    View::value_variants().iter().map(with_obstacle).collect()
}

fn choice(choice: &impl ValueEnum, obstacle: Option<Error>) -> Value {
    let value = choice.to_possible_value().unwrap_or_default();
    let summary = value.get_help().map(ToString::to_string);
    json!({ "name": value.get_name(), "summary": summary, "obstacle": obstacle.map(|error| error.to_string()) })
}

fn formats(preset: &Preset) -> Value {
    let described = |format: &Format| {
        let obstacle = format.check(preset, &MapOptions::default()).err().map(|error| error.to_string());
        json!({ "name": format.name(), "summary": format.summary(), "obstacle": obstacle })
    };
    Format::ALL.iter().map(described).collect()
}
