//! `flaneur export`, run as a user runs it, with each file read back as an engine would read it.

mod clips;
mod commands;
mod crowds;
mod files;
mod glb;
mod rigs;

use std::fs;
use std::path::Path;
use std::process::Command;

/// Arguments are separated by spaces. Returns the exit status and standard error.
fn export(folder: &Path, arguments: &str) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flaneur"));
    command
        .current_dir(folder)
        .env_remove("DISPLAY")
        .arg("export")
        .args(arguments.split(' '));
    let output = command.output().unwrap();
    (
        output.status.code(),
        String::from_utf8_lossy(&output.stderr).into(),
    )
}

fn exported(arguments: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let (status, errors) = export(folder.path(), &format!("{arguments} -o out.glb"));
    assert_eq!(status, Some(0), "{errors}");
    fs::read(folder.path().join("out.glb")).unwrap()
}
