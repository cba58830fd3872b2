//! The mod that a bake writes: a figure, its slider, the offsets of its joints, and a picture for each chain.

use std::collections::BTreeMap;
use std::io::Cursor;

use glam::Vec3;
use image::{DynamicImage, ImageBuffer, ImageOutputFormat, Luma};
use quick_xml::escape::escape;

use super::config::BakeConfig;
use super::scan::Scan;
use super::scan_pose::ScanPose;
use crate::body::{Body, Chain, Heightmap, Polar, PolarGrid};
use crate::catalog::Bone::*;
use crate::catalog::painted::{self, LayersFile, PaintedLayer, Tissue};
use crate::catalog::{Bone, Catalog, ContentError, Dialled, Figure, Preset, Shapes, Side};
use crate::maths::MIRROR;

#[derive(Clone)]
pub(super) struct FigureMod {
    name: String,
    /// The one name of the slider, of its morph target, and of the dial that the target sets.
    dial: String,
    sliders: Vec<(String, f32)>,
    terms: LayersFile,
    /// By chain, in its table's millimetres.
    heights: BTreeMap<String, (PolarGrid, Vec<f32>)>,
}

impl FigureMod {
    /// A mod whose figure is, so far, the same as `base` in the preset's sex.
    pub fn new(catalog: &Catalog, name: &str, preset: &Preset, base: &Figure) -> Self {
        let dial = format!("{name} shape");
        let sex = preset
            .grid
            .iter()
            .filter(|(slider, _)| *slider == catalog.population.sex_slider);
        let sliders = sex
            .chain(&base.grid)
            .cloned()
            .chain([(dial.clone(), 1.0)])
            .collect();
        Self {
            name: name.into(),
            dial,
            sliders,
            terms: LayersFile::default(),
            heights: BTreeMap::new(),
        }
    }

    /// Gives `body` the scan's stature.
    pub fn follow_stature(&mut self, body: &Body, scan: &Scan) {
        let millimetres = 1000.0 * (scan.stature - body.skeleton().stature);
        self.terms.stature = Dialled::term(&self.dial, millimetres.round());
    }

    /// Gives `body` the scan's joints, crotch and breadth.
    pub fn follow_joints(
        &mut self,
        config: &BakeConfig,
        shapes: &Shapes,
        body: &Body,
        scan: &Scan,
    ) {
        let skeleton = body.skeleton();
        let anatomy = &shapes.anatomy;
        let to_body = ScanPose::new(skeleton, scan).root.inverse();
        let per_metre = body.landmark_scale().recip();
        let scanned = |bone: Bone| {
            let joint = |side: Side| to_body.transform_point3(scan.joints.at(bone.on(side)));
            (joint(Side::Left) + joint(Side::Right) * MIRROR) / 2.0
        };
        let miss = |bone: Bone| scanned(bone) - skeleton.joint(bone);
        // Limbs keep their directions at rest, and rigs disagree about the heights of the spine's joints.
        let shift = |bone: Bone| match bone {
            LeftHand => {
                let [shoulder, elbow, wrist] = [LeftUpperArm, LeftLowerArm, LeftHand].map(scanned);
                let arm = skeleton.joint(LeftHand) - skeleton.joint(LeftUpperArm);
                miss(LeftUpperArm)
                    + arm.normalize() * (shoulder.distance(elbow) + elbow.distance(wrist))
                    - arm
            }
            LeftFoot => Vec3::new(miss(LeftUpperLeg).x, 0.0, miss(LeftFoot).z),
            _ if bone.side().is_none() => miss(bone) * Vec3::Z,
            _ => miss(bone),
        };
        let rounded = |millimetres: f32| Dialled::term(&self.dial, millimetres.round());
        for (landmark, &bone) in &config.landmarks {
            let term = Dialled::term(&self.dial, (shift(bone) * per_metre).round());
            self.terms.landmarks.insert(landmark.clone(), term);
        }
        let hip = scan.joints.at(LeftUpperLeg);
        let exit = |from: Vec3, along: Vec3| {
            scan.skin
                .exit(from, along)
                .map(|metres| from + along * metres)
        };
        if let Some(crotch) = exit(hip.with_x(0.0), -Vec3::Y) {
            // The change is limited because, where thighs touch, the ray runs on down to the knees.
            let change = (to_body.transform_point3(crotch).y - body.crotch(shapes)) * per_metre;
            self.terms.crotch = rounded(change.clamp(-60.0, 60.0));
        }
        if let Some(side) = exit(hip, Vec3::X) {
            let now = body.dials().read(&anatomy.half_breadth);
            self.terms.half_breadth =
                rounded((to_body.transform_point3(side).x * per_metre - now).min(100.0));
        }
    }

    /// A chain's heights so far, in table millimetres. They start at 0.
    pub fn heights(&mut self, chain: &Chain) -> &mut Vec<f32> {
        let grid = chain.layout.grid;
        &mut self
            .heights
            .entry(chain.layout.name.clone())
            .or_insert_with(|| (grid, vec![0.0; grid.len()]))
            .1
    }

    pub fn load_over(&self, catalog: &Catalog) -> Result<Catalog, ContentError> {
        Catalog::load(catalog.files.with_files(self.files()))
    }

    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let Self { name, dial, .. } = self;
        let mut terms = self.terms.clone();
        let mut files = Vec::new();
        for (chain, (grid, heights)) in &self.heights {
            let file = format!("{name}_{chain}.png");
            let (range, png) = picture(grid, heights);
            let chain = chain.clone();
            let dial = dial.clone();
            terms.layers.push(PaintedLayer {
                chain,
                picture: file.clone(),
                layer: Tissue::Base,
                dial,
                range,
            });
            files.push((file, png));
        }
        let figure = (figure_file(name), self.figure_table());
        let texts = terms
            .with_slider(name, dial, name)
            .into_iter()
            .chain([figure]);
        files.extend(texts.map(|(file, text)| (file, text.into_bytes())));
        files
    }

    fn figure_table(&self) -> String {
        let row = |(slider, value): &(String, f32)| {
            format!(
                "      <MorphTarget><Morph>{}</Morph><Target>{value}</Target></MorphTarget>\n",
                escape(slider)
            )
        };
        let name = &self.name;
        let targets = self.sliders.iter().map(row).collect::<String>();
        format!(
            "<root><Table>
  <RegionalPresets><Name>{name} figure</Name><Presets>
    <Preset><Name>{name}</Name><MorphTargets>
{targets}    </MorphTargets></Preset>
  </Presets></RegionalPresets>
</Table></root>
"
        )
    }
}

/// The name of the table that every bake of this name writes.
pub fn figure_file(name: &str) -> String {
    format!("{name}_player_regional_presets.xtbl")
}

/// A 16-bit PNG of a chain's heights, and the millimetres that its black and white stand for.
fn picture(grid: &PolarGrid, heights: &[f32]) -> ((f32, f32), Vec<u8>) {
    let map = Heightmap::new(grid, heights.to_vec());
    let reach = heights
        .iter()
        .fold(1.0, |most: f32, height| most.max(height.abs()))
        .ceil();
    let reach = reach.min(painted::GREATEST_HEIGHT);
    let width = grid.columns as u32;
    let height = grid.rows() as u32;
    let picture = ImageBuffer::from_fn(width, height, |x, y| {
        let u = (x as f32 + 0.5) / width as f32;
        let progress = (y as f32 + 0.5) / height as f32;
        let millimetres = map.at(
            grid,
            Polar {
                u,
                row: grid.row_at_progress(progress),
            },
        );
        Luma([((0.5 + 0.5 * millimetres / reach) * f32::from(u16::MAX)).round() as u16])
    });
    let mut png = Cursor::new(Vec::new());
    DynamicImage::from(picture)
        .write_to(&mut png, ImageOutputFormat::Png)
        .expect("memory takes any picture");
    ((-reach, reach), png.into_inner())
}
