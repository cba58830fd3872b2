//! `flaneur unpack`. Nothing is written until the whole packfile has been read and every name is free.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use flaneur_format::packfile::{self, Entry};
use flaneur_format::{disk, names};
use flaneur_people::catalog::ContentError;

use crate::content::GameCatalog;

use super::{Outcome, count, write_output};
use crate::output::Output;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The packfile; without one, the built-in content
    #[arg(value_name = "F")]
    file: Option<PathBuf>,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let source = args
        .file
        .as_ref()
        .map_or("built-in content".into(), |path| path.to_string_lossy());
    let entries = match &args.file {
        Some(path) => unique_entries(
            &disk::read(path, packfile::MAX_BYTES).map_err(|error| format!("{source}: {error}"))?,
        ),
        None => Ok(built_in_entries()?),
    }
    .map_err(|cause| format!("{source}: {cause}"))?;

    let outputs = entries
        .iter()
        .map(|entry| Output::fresh(&args.output.join(&entry.name), args.force));
    let outputs = outputs.collect::<Result<Vec<_>, _>>()?;
    fs::create_dir_all(&args.output)
        .map_err(|error| format!("{}: {error}", args.output.display()))?;
    for (output, entry) in outputs.iter().zip(&entries) {
        write_output(output, &entry.bytes)?;
    }
    Ok(writeln!(
        out,
        "{}: {}",
        args.output.display(),
        count(entries.len(), "file")
    )?)
}

/// The files that a packfile unpacks to, or why it is refused.
pub(super) fn unique_entries(packed: &[u8]) -> Result<Vec<Entry>, String> {
    if packed.len() > packfile::MAX_BYTES {
        return Err(packfile::PackfileError::TooLarge.to_string());
    }
    let mut unique = BTreeMap::<String, Entry>::new();
    for entry in packfile::read(packed).map_err(|error| error.to_string())? {
        if unique
            .get(&names::key(&entry.name))
            .is_some_and(|earlier| earlier.bytes != entry.bytes)
        {
            return Err(format!("two different entries are called {:?}", entry.name));
        }
        unique.insert(names::key(&entry.name), entry);
    }
    Ok(unique.into_values().collect())
}

fn built_in_entries() -> Result<Vec<Entry>, ContentError> {
    let files = GameCatalog::built_in_files()?;
    files
        .names_ending("")
        .map(|name| {
            Ok(Entry {
                name: name.into(),
                bytes: files.bytes(name)?.into(),
            })
        })
        .collect()
}
