//! Stocking in words.

use super::phrases::{grouped_lines, under};
use crate::preset::schema::{ByName, Line, StockSettings};

pub(super) fn stock(stock: &StockSettings) -> Vec<String> {
    let tables = stock.tables.len();
    let lookups = stock.lookups.len();
    let things = stock.things.len();
    [
        vec![format!("Danger, where `distance` is the cost of travel from the starts: {}", stock.danger.text())],
        stock.pace.iter().map(|pace| format!("A day's travel is {pace}, where a step costs 1.")).collect(),
        under("Units hold:", lines(&stock.units)),
        under("Cells hold:", lines(&stock.cells)),
        under(
            &format!("Wandering monsters, {} for each level of danger:", stock.wandering_rows.0),
            lines(&stock.wandering),
        ),
        vec![format!("Roll tables: {tables}. Lookups: {lookups}. Kinds of thing: {things}.")],
    ]
    .concat()
}

fn lines(table: &ByName<Line>) -> Vec<String> {
    let rows = table.iter().filter(|(_, row)| !row.is_empty());
    grouped_lines(rows.map(|(name, row)| (if name == "*" { "all others" } else { name }, &row.0)))
}
