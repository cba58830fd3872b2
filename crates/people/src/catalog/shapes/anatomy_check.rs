//! Checks an [`Anatomy`]'s names, numbers and size, so that growing a body needs no checks.

use super::anatomy::{
    Anatomy, AnatomyForm, ChainShape, CorrectiveShape, FormShape, LoftShape, MOST_CHAINS,
    Placement, Station,
};
use super::validate::{ShapeFault, ascending, check_magnitudes, require};
use crate::catalog::{Bone, Side};

const MOST_TEXELS: f32 = 250_000.0;

pub(super) fn check(anatomy: &Anatomy) -> Result<(), ShapeFault> {
    let at = |place: &str, result: Result<(), String>| {
        result.map_err(|cause| ShapeFault::new(place, cause))
    };
    let statures = [0.0, 1.0].map(|female| anatomy.stature.base(female));
    at(
        "stature",
        require(
            statures.iter().all(|mm| (500.0..3000.0).contains(mm)),
            "must be 500 to 3000 mm",
        ),
    )?;
    for (dial, keys) in &anatomy.key_builds {
        let ordered = ascending(keys.iter().copied()) && !keys.is_empty() && !keys.contains(&0.0);
        let result = check_magnitudes(keys.iter().copied())
            .and(require(ordered, "must ascend, and leave out 0"));
        at(&format!("key_builds \"{dial}\""), result)?;
    }
    at(
        "chains",
        require(
            anatomy.chains.len() <= MOST_CHAINS,
            &format!("there are over {MOST_CHAINS}"),
        ),
    )?;
    let skulls = anatomy
        .chains
        .iter()
        .filter(|chain| matches!(chain.place, Placement::Skull { .. }))
        .count();
    at(
        "chains",
        require(skulls == 1, "exactly one must be placed as the Skull"),
    )?;
    for (index, chain) in anatomy.chains.iter().enumerate() {
        at(
            &format!("chain \"{}\"", chain.name),
            check_chain(anatomy, index, chain),
        )?;
        for form in &chain.forms {
            at(
                &format!("chain \"{}\", form \"{}\"", chain.name, form.name),
                check_form(anatomy, form),
            )?;
        }
    }
    for CorrectiveShape {
        name,
        bone,
        axis,
        degrees,
        power,
        swellings,
    } in &anatomy.correctives
    {
        let result = require(
            bone.side() == Some(Side::Left),
            "its bone must be of the left side",
        )
        .and(require(
            axis.try_normalize().is_some(),
            "its axis needs a direction",
        ))
        .and(require(
            (5.0..=150.0).contains(degrees),
            "degrees must be 5 to 150",
        ))
        .and(require(
            (0.5..=4.0).contains(power),
            "power must be 0.5 to 4",
        )).and(require(
            swellings.iter().all(|swelling| swelling.at.is_finite() && (0.2..=5.0).contains(&swelling.reach) && swelling.push.length() <= 0.5 * swelling.reach),
            "a swelling's reach must be 0.2 to 5, and at least twice its push, or the skin would fold",
        ));
        at(&format!("corrective \"{name}\""), result)?;
    }
    for bone in Bone::ALL
        .into_iter()
        .filter(|bone| bone.side() != Some(Side::Right) && bone.has_own_flesh())
    {
        let placed = anatomy
            .chains
            .iter()
            .flat_map(|chain| &chain.bones)
            .any(|span| span.bone == bone);
        at(
            "chains",
            require(placed, &format!("none has the bone {}", bone.name())),
        )?;
    }
    Ok(())
}

fn check_chain(anatomy: &Anatomy, index: usize, chain: &ChainShape) -> Result<(), String> {
    require(
        anatomy.chain_index(&chain.name) == Some(index),
        "an earlier chain has the same name",
    )?;
    let rooted = anatomy
        .parent_of(chain)
        .map_or(index == 0 && chain.joins.is_none(), |parent| parent < index);
    require(rooted, "every chain but the first must join an earlier one")?;
    if let Some(joins) = &chain.joins {
        let mut widths = joins.blend.into_iter().chain([joins.skin_blend]);
        require(
            widths.all(|mm| (0.1..=200.0).contains(&mm)),
            "blends must be 0.1 to 200 mm",
        )?;
        check_magnitudes([joins.carries])?;
    }
    let landmark = |name: &String| {
        let known = anatomy
            .landmarks
            .get(name)
            .ok_or_else(|| format!("there is no landmark \"{name}\""))?;
        check_magnitudes(
            [0.0, 1.0]
                .into_iter()
                .flat_map(|female| known.at(female, |_| 1.0).to_array()),
        )?;
        Ok::<_, String>(known.base(0.0))
    };
    let square = match &chain.place {
        Placement::Between { from, to, front } => (landmark(to)? - landmark(from)?).cross(*front),
        Placement::OnParent { aim, front, .. } if index > 0 => aim.cross(*front),
        Placement::OnParent { .. } => {
            return Err("the first chain has no parent to be placed on".into());
        }
        Placement::Skull { eyes } => landmark(eyes).map(|_| glam::Vec3::X)?,
    };
    require(
        square.length() > 1e-3,
        "it needs a length, and a front that does not lie along it",
    )?;
    check_grid(chain.core, chain.radius, chain.texel)?;
    require(
        (0.25..=8.0).contains(&chain.fineness),
        "fineness must be 0.25 to 8",
    )?;
    require(
        (0.0..=50.0).contains(&chain.polish),
        "polish must be 0 to 50 mm",
    )?;
    let spans = || chain.bones.iter().map(|span| span.v);
    require(
        !chain.bones.is_empty() && ascending(spans()),
        "it needs bones, in order of v",
    )?;
    check_magnitudes(spans().chain(chain.bones.iter().map(|span| {
        span.softness + span.offset.length() + span.helper.map_or(0.0, |(_, end)| end)
    })))?;
    match (&chain.loft, &chain.place) {
        (None, Placement::Skull { .. }) => Ok(()),
        (Some(_), Placement::Skull { .. }) | (None, _) => {
            Err("every chain but the skull has a loft".into())
        }
        (Some(loft), _) => {
            if let Some(mitten) = &chain.mitten {
                check_grid((chain.core.0, mitten.core_end), chain.radius, chain.texel)?;
                check_stations(&mitten.after(&loft.stations))?;
            }
            check_loft(loft)
        }
    }
}

pub(super) fn check_grid(core: (f32, f32), radius: f32, texel: f32) -> Result<(), String> {
    check_magnitudes([core.0, core.1, radius, texel])?;
    require(core.0 < core.1, "the core must end after it starts")?;
    require(
        radius >= 1.0 && texel >= 0.5,
        "the radius must be at least 1 mm, and a texel 0.5 mm",
    )?;
    let area = std::f32::consts::TAU * radius * (core.1 - core.0 + std::f32::consts::PI * radius);
    require(
        area / (texel * texel) <= MOST_TEXELS,
        &format!("its map would have over {MOST_TEXELS} texels"),
    )
}

pub(super) fn check_loft(loft: &LoftShape) -> Result<(), String> {
    let caps = [loft.caps.0, loft.caps.1];
    require(
        caps.iter().all(|mm| (1.0..=500.0).contains(mm)),
        "caps must be 1 to 500 mm",
    )?;
    require(
        (1.0..=8.0).contains(&loft.cap_power),
        "cap_power must be 1 to 8",
    )?;
    check_stations(&loft.stations)
}

fn check_stations(stations: &[Station]) -> Result<(), String> {
    let ordered = stations.len() >= 2 && ascending(stations.iter().map(|station| station.v));
    require(ordered, "it needs two or more stations, in order of v")?;
    stations.iter().try_for_each(|station| {
        let (front, back) = station.squareness;
        let roomy = [station.male, station.female]
            .iter()
            .all(|r| r[0] + r[1] > 0.0 && r[2] + r[3] > 0.0);
        check_magnitudes(
            station
                .male
                .into_iter()
                .chain(station.female)
                .chain([station.v]),
        )
        .and(require(roomy, "its depth and breadth must be above 0"))
        .and(require(
            [front, back].iter().all(|n| (1.0..=8.0).contains(n)),
            "squareness must be 1 to 8",
        ))
        .and(require(
            (0.05..=0.95).contains(&station.widest),
            "widest must be 0.05 to 0.95",
        ))
        .map_err(|cause| format!("station at v = {}: {cause}", station.v))
    })
}

fn check_form(anatomy: &Anatomy, form: &AnatomyForm) -> Result<(), String> {
    if let Some(dial) = form
        .dials()
        .find(|dial| !anatomy.key_builds.contains_key(*dial))
    {
        return Err(format!("the dial \"{dial}\" has no key_builds"));
    }
    check_magnitudes([0.0, 1.0].map(|female| form.thickness.at(female, |_| 1.0)))?;
    match &form.shape {
        FormShape::Sleeve(rows) => {
            require(
                !rows.is_empty() && ascending(rows.iter().map(|row| row[0])),
                "it needs rows, in order of v",
            )?;
            check_magnitudes(rows.concat())
        }
        FormShape::Stroke(points) => {
            require(
                !points.is_empty() && points.iter().all(|point| point[2] > 0.0),
                "it needs points with a width",
            )?;
            check_magnitudes(points.concat())
        }
        FormShape::Pad(corners) => {
            let feathered = corners.iter().all(|corner| corner[2] > 0.0);
            require(
                corners.len() >= 3 && feathered,
                "it needs three or more feathered corners",
            )?;
            check_magnitudes(corners.concat())
        }
        FormShape::Ball {
            centre,
            radii,
            melt,
            yaw,
            rise,
            lean,
        } => {
            require(melt.0 > 0.0 && melt.1 > 0.0, "melt must be above 0")?;
            let size = centre.at(0.5, |_| 1.0).length() + radii.at(0.5, |_| 1.0).length();
            check_magnitudes([size, melt.0, melt.1, *yaw, *rise, *lean])
        }
    }
}
