//! Running the game in a folder of its own.

use std::fs;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use image::RgbImage;
use serde_json::Value;
use tempfile::TempDir;

/// A folder that is the game's working directory, and its user's home.
pub struct Desk(pub TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, name: &str, text: &str) {
        let file = self.0.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }

    pub fn flaneur(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_flaneur"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("HOME", self.0.path()).env("XDG_DATA_HOME", self.0.path().join("data"));
        if let (None, Some(home)) = (std::env::var_os("XAUTHORITY"), std::env::home_dir()) {
            command.env("XAUTHORITY", home.join(".Xauthority"));
        }
        command
    }

    /// Plays to the end in a small window, and gives the statistics.
    pub fn play(&self, arguments: &str) -> Value {
        let output = self
            .flaneur(&format!("play --size 640x360 --quality low --stats end.json {arguments}"))
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        self.stats("end.json")
    }

    pub fn stats(&self, name: &str) -> Value {
        serde_json::from_slice(&fs::read(self.0.path().join(name)).unwrap()).unwrap()
    }

    pub fn picture(&self, name: &str) -> RgbImage {
        image::open(self.0.path().join(name)).unwrap().into_rgb8()
    }
}

/// A process that ends with the test, however that ends.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

impl Running {
    /// Waits for something that the process is to bring about. The limit only keeps a failure from hanging.
    pub fn until(&mut self, what: &str, mut happened: impl FnMut(&mut Child) -> bool) {
        let started = Instant::now();
        loop {
            let ended = self.0.try_wait().unwrap();
            if happened(&mut self.0) {
                return;
            }
            assert!(
                ended.is_none() && started.elapsed().as_secs() < 120,
                "never saw {what}; exit: {ended:?}"
            );
            std::thread::sleep(Duration::from_millis(100));
        }
    }
}
