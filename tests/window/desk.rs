//! Running the game in a folder of its own.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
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

    /// The files in a folder, but for hidden ones.
    pub fn files(&self, folder: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.0.path().join(folder))
            .into_iter()
            .flatten()
            .flatten();
        entries
            .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
            .map(|it| it.path())
            .collect()
    }

    /// Nothing if the file is not there.
    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    pub fn flaneur(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_flaneur"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path());
        command
            .env("HOME", self.0.path())
            .env("XDG_DATA_HOME", self.0.path().join("data"));
        if let (None, Some(home)) = (std::env::var_os("XAUTHORITY"), std::env::home_dir()) {
            command.env("XAUTHORITY", home.join(".Xauthority"));
        }
        command
    }

    /// Plays to the end in a small window, and gives the statistics.
    pub fn play(&self, arguments: &str) -> Value {
        let output = self
            .flaneur(&format!(
                "play --size 640x360 --quality low --stats end.json {arguments}"
            ))
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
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
    pub fn until_it_quits(&mut self) {
        self.until("it quit", |child| {
            child
                .try_wait()
                .unwrap()
                .is_some_and(|status| status.success())
        });
    }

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

/// Where [`Screen::launch`] has the game record itself.
pub const RECORDING: &str = "live.replay";

/// A display of a test's own, 800 by 600, so that its keys can reach nothing else.
pub struct Screen {
    _server: Running,
    display: String,
}

impl Screen {
    pub fn new(keyboard_layout: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -nolisten tcp -noreset -screen 0 800x600x24".split(' '));
        let mut server = Running(
            server
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let screen = Self {
            _server: server,
            display: format!(":{number}"),
        };
        assert!(
            screen
                .command("setxkbmap")
                .arg(keyboard_layout)
                .status()
                .expect("setxkbmap")
                .success()
        );
        screen
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display);
        command
    }

    /// Starts a recorded game, and waits until it is taking input.
    pub fn launch(&self, desk: &Desk, arguments: &str) -> Running {
        fs::remove_file(desk.0.path().join(RECORDING)).ok();
        let mut command = desk.flaneur(&format!("play --record {RECORDING} {arguments}"));
        let mut game = Running(
            command
                .env("DISPLAY", &self.display)
                .env("LANG", "C.UTF-8")
                .spawn()
                .unwrap(),
        );
        game.until("the first step", |_| desk.text(RECORDING).contains("held:"));
        game
    }

    /// Gives what it printed.
    pub fn xdotool(&self, commands: &str) -> String {
        let output = self
            .command("xdotool")
            .args(commands.split_whitespace())
            .output()
            .expect("xdotool");
        assert!(
            output.status.success(),
            "{commands}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }
}
