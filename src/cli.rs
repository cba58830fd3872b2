//! The command line: parses the arguments and runs the command, with one file for each.
//!
//! Results go to standard output, and warnings and errors to standard error. The exit status is 0 for
//! success, 1 for an error and 2 for wrong usage. A reader that closes the pipe early is not an error.

#[cfg(any(web, all(test, feature = "game")))]
mod address;
mod audit;
mod bake;
mod check;
mod clips;
mod crc;
mod crowd;
mod export;
mod list;
mod pack;
#[cfg(feature = "game")]
mod play;
#[cfg(feature = "game")]
mod sheet;
mod show;
mod unpack;
mod variety;
mod who;

use std::error::Error;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use flaneur_format::names;
use flaneur_people::catalog::{CAST_SUFFIX, ContentError};

use crate::content::GameCatalog;
use crate::output::{Output, OutputError};
use crate::platform::report;
#[cfg(web)]
pub(crate) use address::without_person;

/// How a command ends. Any error can be passed up with `?`, and is shown as it displays.
type Outcome = Result<(), Box<dyn Error>>;

/// Build a character, walk a street of procedural strangers and swap hats with them.
#[derive(Parser)]
#[command(name = "flaneur", version)]
struct Cli {
    /// Lay a mod folder, table or packfile over the built-in content (repeatable; the last wins)
    #[arg(long, global = true, value_name = "PATH", display_order = 100)]
    data: Vec<PathBuf>,
    /// Fill every street with a cast from `list casts`, or from a .cast.ron file
    #[arg(long, global = true, value_name = "NAME|FILE", display_order = 101)]
    cast: Option<String>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the game, as `flaneur` alone does
    #[cfg(feature = "game")]
    Play(Box<play::Args>),
    /// Draw a contact sheet of people, hair styles or hats
    #[cfg(feature = "game")]
    Sheet(sheet::Args),
    /// Write a character, or a whole crowd, as glTF; or save a character file
    Export(export::Args),
    /// Describe a character: sliders, morph weights, outfit and share code
    Show(show::Args),
    /// List names from the loaded content, one a line
    List(list::Args),
    /// Count how many different people the loaded content can make
    Variety(variety::Args),
    /// Rank the worst folds and poke-through in a crowd
    Audit(audit::Args),
    /// Check tables, packfiles, mod folders and character files
    Check(check::Args),
    /// Pack a folder into a version 6 packfile
    Pack(pack::Args),
    /// Unpack a version 6 packfile, or the built-in content, into a folder
    Unpack(unpack::Args),
    /// Print the Volition CRC of a name
    Crc(crc::Args),
    /// Turn a sculpted or scanned body into a mod that adds it as a figure
    Bake(bake::Args),
}

/// Runs the command in this process's arguments, and returns its exit status.
pub fn run() -> ExitCode {
    let Cli { command, cast, .. } = Cli::parse();
    let layers = &mut layers(std::env::args_os());
    let out = &mut io::stdout();
    let command = command.unwrap_or_else(default_command);
    if !layers.is_empty()
        && matches!(
            command,
            Command::Pack(_) | Command::Unpack(_) | Command::Crc(_)
        )
    {
        report(
            "warning",
            "--data has no effect here: this command loads no mods",
        );
    }
    if let Some(cast) = cast {
        if matches!(
            command,
            Command::Pack(_)
                | Command::Unpack(_)
                | Command::Crc(_)
                | Command::Check(_)
                | Command::Bake(_)
                | Command::List(_)
        ) {
            refuse_usage("--cast goes only with a command that draws strangers");
        }
        layers.extend(cast_layers(&cast));
    }
    let outcome = match command {
        #[cfg(feature = "game")]
        Command::Play(args) => play::run(*args, layers),
        #[cfg(feature = "game")]
        Command::Sheet(args) => sheet::run(args, layers),
        Command::Export(args) => export::run(&args, layers, out),
        Command::Show(args) => show::run(&args, layers, out),
        Command::List(args) => list::run(&args, layers, out),
        Command::Variety(args) => variety::run(&args, layers, out),
        Command::Audit(args) => audit::run(&args, layers, out),
        Command::Check(args) => check::run(&args, layers, out),
        Command::Pack(args) => pack::run(&args, out),
        Command::Unpack(args) => unpack::run(&args, out),
        Command::Crc(args) => crc::run(&args, out),
        Command::Bake(args) => bake::run(&args, layers, out),
    };
    match outcome {
        Err(error) if !is_closed_pipe(&*error) => {
            report("error", error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Plays with the options in an address's query.
#[cfg(web)]
pub(crate) fn play_address(query: &str) -> Outcome {
    let (args, cast) = address::parse(query)?;
    play::run(
        args,
        &Vec::from_iter(cast.as_deref().map(GameCatalog::cast_layer)),
    )
}

/// `play`; or, in a build without the game, the usage error for it.
fn default_command() -> Command {
    Cli::parse_from(["flaneur", "play"])
        .command
        .expect("one was given")
}

/// Every `--data`, in order. Where it comes both before and after the command, clap keeps only the later.
fn layers(arguments: impl Iterator<Item = std::ffi::OsString>) -> Vec<PathBuf> {
    let mut arguments = arguments.take_while(|argument| argument != "--");
    let mut layers = Vec::new();
    while let Some(argument) = arguments.next() {
        if argument == "--data" {
            layers.extend(arguments.next().map(PathBuf::from));
        } else if let Some(path) = argument.to_string_lossy().strip_prefix("--data=") {
            layers.push(path.into());
        }
    }
    layers
}

/// A cast's file, if one is named, and then the choice of that cast.
fn cast_layers(cast: &str) -> Vec<PathBuf> {
    let file_name = names::key(
        &Path::new(cast)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy(),
    );
    match file_name.strip_suffix(CAST_SUFFIX) {
        Some(name) => vec![cast.into(), GameCatalog::cast_layer(name)],
        None if file_name.ends_with(".ron") => refuse_usage(format_args!(
            "{cast}: the name of a cast's file must end in {CAST_SUFFIX}"
        )),
        None => vec![GameCatalog::cast_layer(cast)],
    }
}

/// The catalog with `layers` over it. Its warnings go to standard error.
fn load_catalog(layers: &[PathBuf]) -> Result<GameCatalog, ContentError> {
    let catalog = GameCatalog::with_layers(layers)?;
    catalog
        .warnings
        .iter()
        .for_each(|warning| report("warning", warning));
    Ok(catalog)
}

/// Exits as clap does for wrong usage.
fn refuse_usage(message: impl Display) -> ! {
    Cli::command()
        .error(ErrorKind::ArgumentConflict, message)
        .exit()
}

/// Writes `bytes`, and says where any character that they replace is kept.
fn write_output(output: &Output, bytes: &[u8]) -> Result<(), OutputError> {
    if let Some(kept) = output.write(bytes)? {
        report(
            "note",
            format_args!("the character that was there is kept as {}", kept.display()),
        );
    }
    Ok(())
}

fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// `1 file`, `2 files`.
fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
