//! Follows the README and the manual as a new user would, so that they cannot rot.

use std::path::{Path, PathBuf};

use crate::support::{Sandbox, in_parallel};
use crate::tuning::Server;

pub fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|kind| kind == "md")).chain([root.join("README.md")]);
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap().replace('\r', ""))).collect()
}

/// Blocks marked `text` need other programs, or files of the reader's own.
pub fn blocks<'p>(page: &'p str, language: &'p str) -> impl Iterator<Item = &'p str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
}

#[test]
fn every_command_works_in_an_empty_folder() {
    let follow = |(_, page): &(PathBuf, String)| {
        let (sandbox, mut count) = (Sandbox::new(), 0);
        let in_gallery = page
            .lines()
            .filter_map(|line| line.strip_prefix("| `")?.split('`').next())
            .filter(|cell| cell.starts_with("hexsynth "));
        for line in blocks(page, "sh\n").flat_map(str::lines).chain(in_gallery) {
            let Some(arguments) = line.strip_prefix("hexsynth ").or(line.strip_prefix("cargo run --release -- "))
            else {
                assert!(["cargo test", "cargo install --path ."].iter().any(|known| line.starts_with(known)), "{line}");
                continue;
            };
            match arguments.strip_prefix("tune ") {
                Some(rest) => drop(Server::start(&sandbox, rest.split('#').next().unwrap())),
                None => drop(sandbox.run(arguments)),
            }
            count += 1;
        }
        count
    };
    assert!(in_parallel(&pages(), follow).iter().sum::<usize>() > 30);
}

#[test]
fn every_preset_works() {
    let (sandbox, pages) = (Sandbox::new(), pages());
    let presets: Vec<_> = pages.iter().flat_map(|(_, page)| blocks(page, "toml\n")).collect();
    presets.iter().for_each(|preset| drop(sandbox.write("example.toml", preset).run("check example.toml")));
    assert!(presets.len() > 4);
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |heading: &str| {
        heading
            .to_lowercase()
            .replace(|c: char| !c.is_alphanumeric() && !"-_ ".contains(c), "")
            .trim()
            .replace(' ', "-")
    };
    for (path, page) in pages() {
        for link in
            page.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|link| !link.starts_with("http"))
        {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = std::fs::read(if file.is_empty() { path.clone() } else { path.with_file_name(file) });
            let target =
                String::from_utf8_lossy(&target.unwrap_or_else(|_| panic!("{path:?} links to {link}"))).into_owned();
            let has_section = target.lines().any(|line| line.starts_with('#') && anchor(line) == section);
            assert!(section.is_empty() || has_section, "{path:?} links to {link}");
        }
    }
}
