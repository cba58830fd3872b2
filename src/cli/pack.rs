//! `flaneur pack`

use std::io::Write;
use std::path::PathBuf;

use clap::ValueEnum;
use flaneur_format::packfile::{self, Entry, Layout, PackfileError};
use flaneur_format::{disk, folder};

use super::unpack::unique_entries;
use super::{Outcome, count, write_output};
use crate::output::Output;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Its files, and those of its subfolders, are packed under their bare names
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The packfile to write
    #[arg(short, long, value_name = "F.vpp_pc")]
    output: PathBuf,
    /// How to store the data
    #[arg(long, ignore_case = true, default_value = "compressed")]
    layout: LayoutName,
    /// Replace the packfile if it exists
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum LayoutName {
    Raw,
    Compressed,
    Condensed,
    CompressedCondensed,
}

pub(super) fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let output = Output::fresh(&args.output, args.force)?;
    // An earlier packfile that lies in the folder must not be packed into its successor.
    let old_output = args.output.canonicalize().ok();
    let mut entries = Vec::new();
    let mut total = 0;
    for (name, path) in folder::flatten(&[&args.folder], |_| true)? {
        if old_output.is_some() && path.canonicalize().ok() == old_output {
            continue;
        }
        let bytes = disk::read(&path, packfile::MAX_BYTES)
            .map_err(|error| format!("{}: {error}", path.display()))?;
        total += bytes.len();
        if total > packfile::MAX_BYTES {
            return Err(format!("{}: {}", args.folder.display(), PackfileError::TooLarge).into());
        }
        entries.push(Entry { name, bytes });
    }
    let layout = match args.layout {
        LayoutName::Raw => Layout::Raw,
        LayoutName::Compressed => Layout::Compressed,
        LayoutName::Condensed => Layout::Condensed,
        LayoutName::CompressedCondensed => Layout::CompressedCondensed,
    };
    let packed = packfile::write(&entries, layout)
        .map_err(|error| format!("{}: {error}", args.folder.display()))?;
    let files = count(entries.len(), "file");
    drop(entries);
    if let Err(cause) = unique_entries(&packed) {
        let is_bomb = matches!(packfile::sizes(&packed), Err(PackfileError::Bomb { .. }));
        let advice = if is_bomb {
            "; pack it with --layout condensed, which does not compress"
        } else {
            ""
        };
        return Err(format!(
            "{}: its packfile could not be unpacked: {cause}{advice}",
            args.folder.display()
        )
        .into());
    }
    write_output(&output, &packed)?;
    Ok(writeln!(out, "{}: {files}", args.output.display())?)
}
