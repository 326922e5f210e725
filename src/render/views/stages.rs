//! The world after each stage. Stages only add, and list what they alter, so the finished world tells it all.

use crate::render::layout::Layout;
use crate::render::page::Heading;
use crate::render::{Layer, MapOptions, Picture, View};
use crate::world::{Change, Origin};
use crate::{Result, World};

const COLUMNS: usize = 3;
/// The width of a panel in pixels, unless a cell size is given.
const PANEL_WIDTH: usize = 1320;

pub(in crate::render) fn stages(world: &World, options: &MapOptions) -> Result<Picture> {
    let layout = Layout::new(world.map(), options)?;
    let cell_size =
        options.cell_size.unwrap_or((PANEL_WIDTH / layout.cols.len().max(layout.rows.len())).clamp(1, 40) as u32);
    let panel = |world: &World, view: View, hidden: &[Layer]| {
        let hidden = [hidden, &options.hidden, &[Layer::Margin]].concat();
        world.draw(&MapOptions { view, cell_size: Some(cell_size), hidden, ..options.clone() })
    };
    let mut before_independents = world.clone();
    before_independents.units.retain(|unit| unit.origin != Origin::Independent);
    let (owned, all) = (before_independents.units.len(), world.units.len());
    let names =
        world.units.iter().filter(|unit| unit.name.is_some()).count() + world.features.len() + world.sides.len();
    let mut panels = vec![
        ("Altitude: dark is low".to_owned(), panel(world, View::Altitude, &[])?),
        ("Wetness: dark is wet".to_owned(), panel(world, View::Wetness, &[])?),
        (
            "1. Terrain".to_owned(),
            panel(&world.without_changes(|_| true), View::Terrain, &[Layer::Rivers, Layer::Marks])?,
        ),
        (
            format!("2. Rivers: {}", world.rivers.len()),
            panel(
                &world.without_changes(|change| change.why != Change::LAKE),
                View::Political,
                &[Layer::Roads, Layer::Labels, Layer::Units, Layer::Borders],
            )?,
        ),
        (
            format!("3. Countries: {}, with {owned} units", world.sides.len()),
            panel(&before_independents, View::Political, &[Layer::Roads, Layer::Labels])?,
        ),
        (format!("4. Independents: {}", all - owned), panel(world, View::Political, &[Layer::Roads, Layer::Labels])?),
        (format!("5 to 7. Materials, and {names} names"), panel(world, View::Political, &[Layer::Roads])?),
        (format!("8. Roads: {} wanted", world.road_report.wanted), panel(world, View::Political, &[Layer::Labels])?),
    ];
    if world.weather.is_some() {
        panels.push(("9. Weather: temperature, from blue to red".to_owned(), panel(world, View::Temperature, &[])?));
    }
    if world.stocking.is_some() {
        panels.push(("10. Stock: danger, from pale to dark".to_owned(), panel(world, View::Danger, &[])?));
    }
    let Heading { title, subtitle } = Heading::of(world);
    Picture::sheet(&title, &subtitle, &panels, COLUMNS, options)
}
