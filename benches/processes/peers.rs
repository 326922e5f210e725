//! The programs that hexsynth is compared with, each found through an environment variable.

use std::path::PathBuf;
use std::process::Command;

use crate::run::{Cost, Part, run};

/// `XCONQ` is a folder with Xconq's `lib`, and its `build/kernel/skelconq`.
pub struct Xconq(PathBuf);

impl Xconq {
    pub const SYNTHESIS: Part = Part::Between("Making fractal terrain", "Computing current view");

    pub fn find() -> Option<Self> {
        std::env::var_os("XCONQ").map(|folder| Self(folder.into()))
    }

    pub fn quest(&self, width: u32, height: u32, part: Part) -> Cost {
        let mut command = Command::new(self.0.join("build/kernel/skelconq"));
        command.arg("-L").arg(self.0.join("lib")).args(["-f", "world.g"]);
        let module = format!("(world 3600)\n(area {width} {height})\n(include \"quest\")\n");
        run(command, &[("world.g", &module), ("input", "quit\n")], part)
    }
}

/// `FREECIV_SERVER` is the path of `freeciv-server`.
pub struct Freeciv(PathBuf);

impl Freeciv {
    pub const MAP_GENERATION: Part = Part::Between("Creating a map of size", "map settings:");
    pub const START_AND_MAP: Part = Part::Between("", "map settings:");

    pub fn find() -> Option<Self> {
        std::env::var_os("FREECIV_SERVER").map(|path| Self(path.into()))
    }

    pub fn map(&self, width: u32, height: u32, part: Part) -> Cost {
        let port = std::net::TcpListener::bind("127.0.0.1:0").and_then(|free| free.local_addr()).unwrap().port();
        let mut command = Command::new(&self.0);
        command.args(
            format!("--bind 127.0.0.1 --port {port} --Announce none --exit-on-end -d v --read map.serv").split(' '),
        );
        // It refuses to run as root.
        #[cfg(unix)]
        if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
            std::os::unix::process::CommandExt::uid(&mut command, 65_534);
        }
        let settings = format!(
            "mapsize XYSIZE,xsize {width},ysize {height},mapseed 1,gameseed 1,aifill 2,minplayers 0,timeout -1,endturn 1"
        );
        let script: String = settings.split(',').map(|setting| format!("set {setting}\n")).collect();
        run(command, &[("map.serv", &(script + "start\n"))], part)
    }
}
