//! Checks that the numbers in a garment's details are within their ranges.

use super::detail::TrimOptions;
use super::{Chart, Detail, Drape, Finish, Outline, Removed, TrimShape};
use crate::catalog::shapes::anatomy_check::check_loft;
use crate::catalog::shapes::validate::{ascending, check_magnitudes, require};

pub(super) type Checked = Result<(), String>;

pub(super) fn numbers(details: &[Detail]) -> Checked {
    details
        .iter()
        .try_for_each(|each| detail(each).and_then(|()| numbers(children(each))))
}

fn detail(detail: &Detail) -> Checked {
    let sized = |size: f32, rest: &[f32]| {
        check_magnitudes([&[size], rest].concat()).and(require(
            size >= 1.0,
            "a width, period or radius is under 1 mm",
        ))
    };
    match *detail {
        Detail::Repeat(_, step, _) | Detail::Heights { range: step, .. } => {
            check_magnitudes([step.0, step.1])
        }
        Detail::From(length) | Detail::Overlap(_, length) => check_magnitudes([length]),
        Detail::Drape(ref each) => drape(each),
        Detail::Hang(hang) => require(
            [
                hang.ease,
                hang.length,
                hang.leash,
                100.0 * hang.canvas,
                100.0 * hang.hoop,
            ]
            .iter()
            .all(|size| (0.0..=100.0).contains(size)),
            "a hang's ease, length and leash must be 0 to 100, and its canvas and hoop 0 to 1",
        ),
        Detail::Stay(angle, width, ridge) => sized(width, &[angle, ridge]),
        Detail::Band(from, to, ease, gather) => sized(gather, &[from, to, ease]),
        Detail::Last(ref last) => check_loft(last),
        Detail::Swell(at, radii, height) => sized(
            radii.0.min(radii.1),
            &[at.0, at.1, radii.0, radii.1, height],
        ),
        Detail::Flutes {
            depth, v, wander, ..
        } => sized((v.0 - v.1).abs(), &[depth, wander]),
        Detail::Quilt { period, depth, v } => sized(period, &[depth, v.0, v.1]),
        Detail::Cut(ref edge, ref strips) => removed(edge).and(hems(strips)),
        Detail::Fan {
            first,
            last,
            width,
            height,
            bow,
            ..
        } => sized(width, &[&first[..], &last, &[height, bow]].concat()),
        Detail::Stack {
            v,
            angles,
            width,
            height,
            span,
            tilt,
            ..
        } => sized(width, &[v.0, v.1, angles.0, angles.1, height, span, tilt]),
        Detail::Mark(_, ref shape, ref each) => outline(shape).and(finish(each)),
        Detail::Trim(ref shape, ref make) => {
            sized(
                make.beads.unwrap_or(1.0),
                &[
                    make.bulge,
                    make.ripple,
                    make.snug,
                    make.thickness.unwrap_or(0.0),
                ],
            )?;
            trim(shape).and(finish(&make.finish)).and(hems(&make.hems))
        }
        _ => Ok(()),
    }
}

fn drape(drape: &Drape) -> Checked {
    let ordered = drape.fit.len() >= 2 && ascending(drape.fit.iter().map(|row| row[0]));
    require(ordered, "its fit needs two or more rows, in order of v")?;
    require(drape.bridge >= 1.0, "bridge must be at least 1 mm")?;
    let (share, from, to) = drape.cling;
    check_magnitudes(
        drape
            .fit
            .iter()
            .flatten()
            .copied()
            .chain([drape.bridge, share, from, to])
            .chain(drape.crotch_drop),
    )
}

fn points(points: &[(f32, f32)], least: usize) -> Checked {
    require(
        points.len() >= least,
        &format!("a curve or outline has under {least} points"),
    )?;
    check_magnitudes(points.iter().flat_map(|&(x, y)| [x, y]))
}

fn removed(removed: &Removed) -> Checked {
    match *removed {
        Removed::Before(ref curve)
        | Removed::After(ref curve)
        | Removed::Above(ref curve)
        | Removed::Opening(ref curve) => require(
            ascending(curve.iter().map(|point| point.0)),
            "a cut's points must be in order",
        )
        .and(points(curve, 2)),
        Removed::Neckline {
            half_width,
            top,
            depth,
            power,
        } => {
            let is_open = half_width.min(depth.0).min(depth.1).min(power) >= 1.0;
            check_magnitudes([half_width, top, depth.0, depth.1, power])
                .and(require(is_open, "a neckline's sizes must be 1 or more"))
        }
        Removed::Armhole { corner, radii } => points(&[corner, radii], 2).and(require(
            radii.0.min(radii.1) >= 1.0,
            "an armhole's radii must be 1 or more",
        )),
        Removed::Hole(_, ref shape) => outline(shape),
    }
}

fn outline(outline: &Outline) -> Checked {
    match *outline {
        Outline::Line(ref line, width) => points(line, 2).and(check_magnitudes([width])),
        Outline::Polygon(ref corners) => points(corners, 3),
        Outline::Spot(centre, radii) => points(&[centre, radii], 2),
        Outline::Disc(centre, size) => check_magnitudes([centre.0, centre.1, size]),
        Outline::Text(ref text, centre, size) => {
            require(text.chars().count() <= 40, "a text has over 40 letters")
                .and(check_magnitudes([centre.0, centre.1, size]))
        }
        Outline::All => Ok(()),
    }
}

fn trim(shape: &TrimShape) -> Checked {
    let (chart, count, values): (_, _, Vec<f32>) = match shape {
        TrimShape::Strip(chart, rungs) => (*chart, rungs.len(), rungs.concat()),
        TrimShape::Cord(chart, path, width) => {
            (*chart, path.len(), [path.concat(), vec![*width]].concat())
        }
        TrimShape::Button(chart, at, radius) => (*chart, 2, vec![at.0, at.1, *radius]),
        TrimShape::Sole {
            height,
            welt,
            underside,
        } => {
            let is_curve = underside.len() != 1 && ascending(underside.iter().map(|point| point.0));
            require(is_curve, "an underside needs two or more points, in order")
                .and(points(underside, 0))?;
            (Chart::Round, 2, vec![height.0, height.1, *welt])
        }
        TrimShape::Collar(profiles) => {
            let alike = profiles
                .iter()
                .all(|(_, profile)| profile.len() == profiles[0].1.len() && profile.len() >= 2);
            require(
                alike,
                "a collar's profiles must have the same number of points, two or more",
            )?;
            let angles = [-1.0]
                .into_iter()
                .chain(profiles.iter().map(|profile| profile.0))
                .chain([181.0]);
            require(
                ascending(angles),
                "a collar's angles must rise, from 0 to 180",
            )?;
            (
                Chart::Round,
                profiles.len(),
                profiles
                    .iter()
                    .flat_map(|(_, profile)| profile.concat())
                    .collect(),
            )
        }
    };
    require(
        chart != Chart::Side,
        "a trim cannot be drawn in the Side chart",
    )?;
    require(
        (2..=64).contains(&count),
        "a trim needs 2 to 64 rungs, points or profiles",
    )
    .and(check_magnitudes(values))
}

fn hems(hems: &[(f32, Finish)]) -> Checked {
    hems.iter()
        .try_for_each(|(width, each)| check_magnitudes([*width]).and(finish(each)))
}

fn finish(finish: &Finish) -> Checked {
    check_magnitudes(
        [
            finish.tone,
            finish.raise,
            finish.rib,
            finish.seam,
            finish.wear,
        ]
        .into_iter()
        .chain(finish.stitches.clone()),
    )
}

pub(super) fn children(detail: &Detail) -> &[Detail] {
    match detail {
        Detail::If(_, details) | Detail::Unless(_, details) | Detail::Repeat(_, _, details) => {
            details
        }
        Detail::Left(details)
        | Detail::Right(details)
        | Detail::Trim(_, TrimOptions { marks: details, .. }) => details,
        _ => &[],
    }
}
