//! Checks what a crowd costs and how it looks, in a real GL context.

use std::f32::consts::PI;

use flaneur_people::character::{Character, Look};
use flaneur_people::internal::{Miniature, MiniatureKind};
use flaneur_people::model::Model;
use flaneur_people::motion::Pose;
use glam::{Affine3A, UVec2, Vec2, Vec3, vec3};
use image::RgbaImage;

use crate::content::GameCatalog;
use crate::gl::Gpu;
use crate::render::probe::in_gl;
use crate::render::{ModelHandle, Packed, Renderer};
use crate::scene::{Camera, PersonId, Placed, Quality, Scene, Stage};
use crate::scenery::Scenery;
use crate::street::Street;

/// An empty street, seen from 8 m behind where the player starts.
struct Set {
    catalog: GameCatalog,
    renderer: Renderer,
    place: Vec3,
    /// A woman in a red shirt.
    look: Look,
}

impl Set {
    fn new(gpu: &Gpu) -> Self {
        let catalog = GameCatalog::built_in().unwrap();
        let mut woman = Character::preset(&catalog, "female_black", None).unwrap();
        woman.dress(&catalog, "t_shirt=red").unwrap();
        let look = woman.look(&catalog);
        let street = Street::new(&catalog, 1, 0, woman).unwrap();
        let mut renderer = Renderer::new(gpu, &catalog, Quality::Medium).unwrap();
        renderer.set_scenery(&Scenery::new(&catalog, street.layout()));
        Self {
            place: street.player().position(1.0),
            catalog,
            renderer,
            look,
        }
    }

    fn miniature(&self, kind: MiniatureKind) -> Miniature {
        Miniature::grow(&self.catalog, &self.look, PI / 4.0, kind).unwrap()
    }

    /// Draws people in ranks of ten, the first of them in the middle of a picture 2 m high.
    fn photograph(&mut self, people: &[ModelHandle]) -> RgbaImage {
        let target = self.place + 0.9 * Vec3::Y;
        let camera = Camera {
            eye: target + 8.0 * Vec3::Z,
            target,
            fov_y: 0.25,
            shift: Vec2::ZERO,
        };
        let placed = (0..people.len() as u32).map(|index| {
            let offset = vec3(0.3 * (index % 10) as f32, 0.0, -0.1 * (index / 10) as f32);
            let transform = Affine3A::from_translation(self.place + offset);
            Placed::new(PersonId(index), transform, Pose::REST)
        });
        let scene = Scene::new(camera, Stage::Street, placed.collect());
        self.renderer
            .photograph(&scene, UVec2::splat(64), |id| Some(people[id.0 as usize]))
    }
}

/// How many pixels differ visibly.
fn differing(first: &RgbaImage, second: &RgbaImage) -> usize {
    let pairs = first.pixels().zip(second.pixels());
    pairs
        .filter(|(first, second)| (0..3).any(|at| first[at].abs_diff(second[at]) > 24))
        .count()
}

#[test]
fn a_miniature_looks_like_its_whole_person_and_leaves_nothing_when_freed() {
    in_gl(|gpu| {
        let mut set = Set::new(gpu);
        let empty = set.photograph(&[]);
        let whole = set
            .renderer
            .upload(&Model::grow(&set.catalog, &set.look, PI / 4.0).unwrap());
        let whole = set.photograph(&[whole]);
        let person = differing(&whole, &empty);
        assert!(person > 300, "she covers {person} pixels");

        for kind in [MiniatureKind::Painted, MiniatureKind::Tinted] {
            let miniature = set
                .renderer
                .upload_packed(Packed::Miniature(set.miniature(kind)));
            let wrong = differing(&set.photograph(&[miniature]), &whole);
            assert!(
                wrong < person / 4,
                "{kind:?}: {wrong} of {person} pixels differ"
            );
            set.renderer.free(miniature);
            // Whoever takes the slot next is not shown under the old handle.
            let next = set
                .renderer
                .upload_packed(Packed::Miniature(set.miniature(kind)));
            assert_eq!(differing(&set.photograph(&[miniature]), &empty), 0);
            set.renderer.free(next);
        }
        assert_eq!(
            (set.renderer.live_meshes(), set.renderer.live_buffers()),
            (1, 2)
        );
    });
}

#[test]
fn a_cloak_s_inside_shows_from_afar() {
    in_gl(|gpu| {
        let mut set = Set::new(gpu);
        let mut woman = Character::preset(&set.catalog, "female_black", None).unwrap();
        let [plain, cloaked] = ["t_shirt=red", "cloak=red"].map(|item| {
            woman.dress(&set.catalog, item).unwrap();
            set.look = woman.look(&set.catalog);
            let whole = Model::grow(&set.catalog, &set.look, PI / 4.0).unwrap();
            let small = Packed::Miniature(set.miniature(MiniatureKind::Tinted));
            let handles = [
                set.renderer.upload(&whole),
                set.renderer.upload_packed(small),
            ];
            handles.map(|handle| set.photograph(&[handle]))
        });
        for (plain, cloaked) in plain.iter().zip(&cloaked) {
            // Rows 43 to 50 are at her knees, where the cloak's back shows on both sides, at least 3 pixels wide.
            let band = |picture| image::imageops::crop_imm(picture, 0, 43, 64, 8).to_image();
            let filled = differing(&band(plain), &band(cloaked));

            assert!(filled >= 2 * 3 * 8, "it fills {filled} pixels");
        }
    });
}

#[test]
fn two_thousand_specks_take_under_a_hundred_draws_and_400_bytes_each() {
    const PEOPLE: u64 = 2_000;
    in_gl(|gpu| {
        let mut set = Set::new(gpu);
        let speck = set.miniature(MiniatureKind::Speck);
        let upload = |_| set.renderer.upload_packed(Packed::Miniature(speck.clone()));
        let people: Vec<ModelHandle> = (0..PEOPLE).map(upload).collect();
        // The first frame also draws the scenery's shadows.
        let [_, empty, full] = [&people[..0], &people[..0], &people].map(|people| {
            let before = gpu.tally();
            set.photograph(people);
            let after = gpu.tally();
            [
                after.draws - before.draws,
                after.uploaded_bytes - before.uploaded_bytes,
            ]
        });
        let [draws, bytes] = [full[0] - empty[0], full[1] - empty[1]];
        // At most 48 in the picture, and 12 in each of four maps of depth, however many people there are.
        assert!((1..=48 + 4 * 12).contains(&draws), "{draws} draws");
        // The budget is 4 MB a frame for ten thousand: their places, their poses, and blobs under those near by.
        assert!(bytes <= 400 * PEOPLE, "{bytes} bytes");
    });
}
