use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::{Vec3, Vec3A};

use super::*;
use crate::catalog::Catalog;
use crate::catalog::painted::Tissue;
use crate::character::{Character, Look};
use crate::maths::TriangleTree;
use crate::model::{Dressed, Material, ModelError, Part};
use crate::paint::SurfacePoint;

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog::built_in().unwrap());
const RED: [u8; 3] = [255, 0, 0];

/// A painting on the default person, cut to the medium's first start.
struct Fixture {
    painting: Painting,
    surface: PaintSurface,
}

impl Fixture {
    fn new(medium: impl FnOnce(&PainterConfig) -> Medium) -> Self {
        let config = PainterConfig::load(&CATALOG).unwrap();
        let mut painting = Painting::blank(&config, medium(&config));
        let surface = PaintSurface::new(&CATALOG, &Character::new(&CATALOG), &painting).unwrap();
        if let Medium::Garment(blank) = painting.medium.clone() {
            surface.cut(&mut painting, &blank.starts[0].1);
        }
        Self { painting, surface }
    }

    fn top() -> Self {
        Self::new(|config| Medium::Garment(config.garments[0].clone()))
    }

    /// Touches from the front, at an x and a height.
    fn touch(&mut self, tool: Tool, is_mirrored: bool, (x, y): (f32, f32), times: usize) {
        let touch = self.surface.touch(Vec3::new(x, y, 2.0), -Vec3::Z).unwrap();
        let brush = Brush {
            tool,
            tip: Tip::Round,
            radius: 0.05,
            colour: RED,
            is_mirrored,
        };
        (0..times).for_each(|_| brush.apply(&mut self.painting, &self.surface, touch));
    }

    /// The garment, or the body, on someone in their underwear.
    /// As a shell, with no folds.
    fn on(&self, wearer: &Character) -> Part {
        self.grown(wearer, Dressed::unhung)
    }

    fn grown(
        &self,
        wearer: &Character,
        grow: fn(&Catalog, &Look, f32) -> Result<Dressed, ModelError>,
    ) -> Part {
        let (catalog, wearer) = PaintingMod::draft(&self.painting)
            .try_on(&CATALOG, &wearer.undressed(&CATALOG))
            .unwrap();
        let look = wearer.look(&catalog);
        let mut parts = grow(&catalog, &look, PI / 12.0)
            .unwrap()
            .finish(&catalog, &look)
            .parts;
        parts.swap_remove(
            parts
                .iter()
                .position(|part| part.name == PaintingMod::DRAFT)
                .unwrap_or(0),
        )
    }

    fn on_default_person(&self) -> Part {
        self.on(&Character::new(&CATALOG))
    }
}

/// The z of a part's front at an x and a height, and its colour there if it is cloth.
fn front(part: &Part, (x, y): (f32, f32)) -> Option<(f32, Vec3)> {
    let mesh = &part.surfaces[0].mesh;
    let material = &part.surfaces[0].material;
    let corners = |triangle: &[u32; 3]| triangle.map(|corner| mesh.vertices[corner as usize]);
    let tree = TriangleTree::new(
        mesh.triangles
            .iter()
            .map(|each| corners(each).map(|vertex| vertex.position.into())),
    );
    let hit = tree.cast(Vec3A::new(x, y, 1.0), -Vec3A::Z, 1.0)?;
    let uv = corners(&mesh.triangles[hit.triangle])
        .iter()
        .map(|vertex| vertex.uv)
        .sum::<glam::Vec2>()
        / 3.0;
    let Material::Cloth(cloth) = material else {
        return Some((1.0 - hit.distance, Vec3::ZERO));
    };
    Some((
        1.0 - hit.distance,
        cloth.albedo(SurfacePoint {
            uv,
            ..SurfacePoint::default()
        }),
    ))
}

fn is_red(part: &Part, place: (f32, f32)) -> bool {
    front(part, place).is_some_and(|(_, colour)| colour.x > 0.5 && colour.y < 0.1)
}

#[test]
fn colour_cuts_and_puff_appear_where_the_brush_touched() {
    let mut work = Fixture::top();
    let chest = (0.09, 1.3);
    let belly = (0.0, 1.17);
    let waist = (0.08, 1.05);
    let flat = front(&work.on_default_person(), waist).unwrap().0;
    work.touch(Tool::Colour, false, chest, 1);
    work.touch(Tool::Erase, false, belly, 1);
    work.touch(Tool::Raise, false, waist, 25);
    let shirt = work.on_default_person();
    assert!(is_red(&shirt, chest) && !is_red(&shirt, (-0.09, 1.3)) && !is_red(&shirt, waist));
    assert!(front(&shirt, belly).is_none() && front(&shirt, (0.07, 1.17)).is_some());
    for side in [waist, (-0.08, 1.05)] {
        let puff = front(&shirt, side).unwrap().0 - flat;
        // 25 touches of 0.8 mm, less the mesh's sag between vertices.
        assert!((0.012..0.024).contains(&puff), "{puff}");
    }
    let hung = work.grown(&Character::new(&CATALOG), Dressed::grow);
    assert!(
        hung.surfaces[0]
            .morphs
            .keys()
            .any(|name| name.contains("cloth"))
    );
    assert!((front(&hung, waist).unwrap().0 - front(&shirt, waist).unwrap().0).abs() < 0.002);
    work.touch(Tool::Colour, true, chest, 1);
    work.touch(Tool::Cloth, true, belly, 1);
    let shirt = work.on_default_person();
    assert!(is_red(&shirt, (-0.09, 1.3)) && is_red(&shirt, belly));
}

#[test]
fn every_kind_of_garment_fits_a_slight_body_and_a_heavy_one() {
    let people = [("female_asian", "skinny"), ("male_black", "fat")];
    for kind in 0..PainterConfig::load(&CATALOG).unwrap().garments.len() {
        let work = Fixture::new(|config| Medium::Garment(config.garments[kind].clone()));
        let [slight, heavy] = people.map(|(preset, figure)| {
            let part = work.on(&Character::preset(&CATALOG, preset, Some(figure)).unwrap());
            assert_eq!(part.name, PaintingMod::DRAFT);
            front(&part, (0.06, 0.97))
                .or(front(&part, (0.06, 0.85)))
                .unwrap()
                .0
        });
        assert!(heavy > slight + 0.02, "{kind}: {slight}, {heavy}");
    }
}

#[test]
fn flesh_is_raised_smoothed_lowered_and_rubbed_out() {
    let mut work = Fixture::new(|_| Medium::Flesh(Tissue::Fat));
    let place = (0.06, 1.03);
    let peak = |work: &Fixture| {
        work.painting.sheets[0]
            .heights
            .iter()
            .fold(0.0_f32, |most, &height| most.max(height))
    };
    let flat = front(&work.on_default_person(), place).unwrap().0;
    work.touch(Tool::Raise, true, place, 25);
    let risen = front(&work.on_default_person(), place).unwrap().0 - flat;
    let raised = peak(&work);
    assert!(
        (0.012..0.024).contains(&risen) && (19.0..=20.1).contains(&raised),
        "{risen}, {raised}"
    );
    work.touch(Tool::Smooth, true, place, 10);
    assert!((5.0..0.9 * raised).contains(&peak(&work)));
    work.touch(Tool::Erase, true, place, 60);
    assert!(peak(&work) < 0.3 * raised);
    work.touch(Tool::Lower, true, place, 25);
    assert!(front(&work.on_default_person(), place).unwrap().0 < flat - 0.01);
}

#[test]
fn a_saved_painting_opens_again_and_dresses_its_share_of_the_same_strangers() {
    let mut work = Fixture::top();
    work.touch(Tool::Colour, true, (0.0, 1.3), 1);
    let free_name = |catalog| {
        PaintingMod::free_short_names(catalog, &work.painting.medium)
            .next()
            .unwrap()
    };
    let name = free_name(&CATALOG);
    let package = PaintingMod {
        name: name.clone(),
        chance: 40,
        ..PaintingMod::draft(&work.painting)
    };
    let catalog = Catalog::load(CATALOG.files.with_files(package.files())).unwrap();
    assert_eq!(catalog.warnings, CATALOG.warnings);
    assert_eq!(
        [&*name, &free_name(&catalog)],
        ["painted_top_1", "painted_top_2"]
    );
    let opened = SavedPainting::open(&catalog, &name, Fixture::top().painting).unwrap();
    assert!(opened.painting == work.painting && opened.chance == 40);

    let mut wearers = 0;
    for index in 0..200 {
        let mut was = Character::npc(&CATALOG, 1, index);
        let is = Character::npc(&catalog, 1, index);
        if is != was {
            was.wear(&catalog, &name).unwrap();
            assert!(
                is == was && is.item_in(&catalog, "lower body").is_some(),
                "stranger {index}"
            );
            wearers += 1;
        }
    }
    // Two in five, less those in dresses.
    assert!((50..100).contains(&wearers), "{wearers}");
}
