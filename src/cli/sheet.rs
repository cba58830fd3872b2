//! `flaneur sheet`

use std::f32::consts::PI;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use image::ImageFormat;

use super::clips::Clips;
use super::who::Who;
use super::{Outcome, refuse_usage, write_output};
use crate::game::{ContactSheet, SheetKind};
use crate::output::{Kind, Output};
use crate::scene::Quality;

const USUAL_CELL: u32 = 300;

#[derive(clap::Args)]
pub(super) struct Args {
    /// What to show
    subject: SheetKind,
    /// The picture to write
    #[arg(short, long, value_name = "F.png")]
    output: PathBuf,
    /// Replace the file even if it is read-only, or not a picture
    #[arg(long)]
    force: bool,
    /// The street whose strangers are shown, in people, faces, portraits, hair and hats where nobody is named [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Show only these, in hair, hats and items
    #[arg(long, value_name = "ITEM,...", value_delimiter = ',')]
    only: Vec<String>,
    /// The level of detail, from 0.05 (fine) to 1.57 (coarse) [default: π/16]
    #[arg(long, value_name = "RADIANS", value_parser = |text: &str| within(text, 0.05, 1.571))]
    theta: Option<f32>,
    /// Turn everyone further round
    #[arg(
        long,
        value_name = "DEGREES",
        default_value_t = 0.0,
        allow_negative_numbers = true
    )]
    #[arg(value_parser = |text: &str| within(text, -360.0, 360.0))]
    turn: f32,
    /// The width of each picture
    #[arg(long, value_name = "PIXELS", default_value_t = USUAL_CELL, value_parser = clap::value_parser!(u32).range(16..=1200))]
    cell: u32,
    /// Draw the triangles, coloured by θ, and count them
    #[arg(long)]
    wireframe: bool,
    /// Take the pictures in the street at this time of day, from 0 to 24 [default: in the studio]
    #[arg(long, value_name = "HOUR", value_parser = |text: &str| within(text, 0.0, 24.0))]
    hour: Option<f32>,
    /// The renderer's setting
    #[arg(long, default_value = "high", ignore_case = true)]
    quality: Quality,
    #[command(flatten)]
    clips: Clips,
    #[command(flatten)]
    who: Who,
}

fn within(text: &str, least: f32, most: f32) -> Result<f32, String> {
    let number = text
        .parse()
        .ok()
        .filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("expected a number from {least} to {most}"))
}

pub(super) fn run(args: Args, layers: &[PathBuf]) -> Outcome {
    let Args {
        subject,
        output,
        force,
        seed,
        only,
        theta,
        turn,
        cell,
        wireframe,
        hour,
        quality,
        clips,
        who,
    } = args;
    if ImageFormat::from_path(&output).ok() != Some(ImageFormat::Png) {
        return Err(format!("{}: a sheet's name must end in .png", output.display()).into());
    }
    if seed.is_some() && (!subject.shows_strangers() || who != Who::default()) {
        refuse_usage(
            "--seed picks the strangers of people, faces, hair and hats, where no character is given",
        );
    }
    if !only.is_empty() && !subject.shows_items() {
        refuse_usage("--only goes only with hair, hats and items");
    }
    if !clips.is_empty() && subject != SheetKind::Motion {
        refuse_usage("--clip goes only with motion");
    }
    if subject == SheetKind::Card
        && (theta.is_some() || turn != 0.0 || cell != USUAL_CELL || wireframe || hour.is_some())
    {
        refuse_usage(
            "a card has one layout: --theta, --turn, --cell, --wireframe and --hour do not go with it",
        );
    }
    let seed = seed.unwrap_or(0);
    let file = Output::new(&output, Kind::Png, force)?;
    let (catalog, clips) = clips.load(layers)?;
    subject.check_only(&catalog, &only)?;
    let only: Vec<String> = only
        .into_iter()
        .chain(clips.into_iter().map(|clip| clip.name))
        .collect();
    who.warn_of_unseen_changes(&catalog, |character| {
        subject.shot_contents(&catalog, character, &only)
    })?;
    let who = (who != Who::default())
        .then(|| who.resolve_alone(&catalog))
        .transpose()?;
    let sheet = ContactSheet {
        subject,
        who,
        seed,
        only,
        theta: theta.unwrap_or(PI / 16.0),
        turn,
        cell,
        wireframe,
        hour,
        quality,
    };
    crate::window::with_hidden(|window| {
        let picture = sheet.draw(window.gpu(), &catalog)?;
        let mut bytes = Vec::new();
        picture.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png)?;
        write_output(&file, &bytes)?;
        Ok(writeln!(
            std::io::stdout(),
            "{}: {} × {}",
            output.display(),
            picture.width(),
            picture.height()
        )?)
    })
}
