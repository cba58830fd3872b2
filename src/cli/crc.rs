//! `flaneur crc`

use std::io::Write;

use super::Outcome;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Letter case does not matter
    name: String,
}

pub(super) fn run(args: &Args, out: &mut impl Write) -> Outcome {
    Ok(writeln!(out, "{:#010X}", flaneur_format::crc(&args.name))?)
}
