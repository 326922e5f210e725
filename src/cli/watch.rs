//! Does a job again whenever a preset's files are saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use hexsynth::Preset;
use notify::{Event, RecursiveMode, Watcher};

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::output::checksum;

/// An editor's save is several steps. This is long enough for all of them.
const SETTLING: Duration = Duration::from_millis(60);

/// Runs `job` now and after each save, until interrupted. Its failures are shown and do not end the watch.
pub fn watch(preset: &Path, mut job: impl FnMut() -> Outcome) -> Outcome {
    let cannot_watch = |error: notify::Error| Failure::Other(format!("cannot watch {}: {error}", preset.display()));
    let (sender, changes) = mpsc::channel();
    let on_event = move |event: notify::Result<Event>| {
        if !event.is_ok_and(|event| event.kind.is_access()) {
            _ = sender.send(());
        }
    };
    let mut watcher = notify::recommended_watcher(on_event).map_err(cannot_watch)?;
    let mut last_seen = None;
    loop {
        let files = Preset::files(preset);
        // Editors often replace a file and do not write to it, so it is the folder that is watched.
        for folder in folders_of(&files) {
            watcher.watch(&folder, RecursiveMode::NonRecursive).map_err(cannot_watch)?;
        }
        let contents = Some(files.iter().map(|file| checksum(file)).collect::<Vec<_>>());
        if contents != last_seen {
            last_seen = contents;
            if let Err(failure) = job() {
                console::fail(&failure);
            }
            console::note(format_args!("watching {}; Ctrl-C stops", preset.display()));
        }
        changes.recv().map_err(|_| Failure::Other("the system stopped reporting changes to files".into()))?;
        std::thread::sleep(SETTLING);
        // The other events of the same save are dropped (debouncing).
        changes.try_iter().for_each(drop);
    }
}

/// Where each file is named, and where it really is.
fn folders_of(files: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
    let paths = files.iter().flat_map(|file| [std::path::absolute(file), file.canonicalize()]).flatten();
    paths.filter_map(|path| path.ancestors().skip(1).find(|folder| folder.is_dir()).map(Path::to_owned))
}
