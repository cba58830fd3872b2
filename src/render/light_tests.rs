//! Checks the light on people, in a real GL context.

use std::f32::consts::PI;

use flaneur_people::catalog::Bone;
use flaneur_people::character::Character;
use flaneur_people::internal::from_srgb;
use flaneur_people::motion::Pose;
use glam::{Affine3A, Quat, Vec3, vec3};

use super::probe::in_gl;
use super::*;
use crate::content::GameCatalog;
use crate::scene::{Camera, Focus, Placed};
use crate::street::Street;

const SIDE: u32 = 96;

/// A clean-shaven man with the darkest skin, where the player starts.
struct Sitter {
    renderer: Renderer,
    handle: ModelHandle,
    /// The same man as he is far away.
    coarse: Model,
    /// Between his eyes, in the rest pose.
    eyes: Vec3,
    place: Vec3,
    mirror: Affine3A,
}

impl Sitter {
    fn new(gpu: &Gpu, quality: Quality) -> Self {
        let catalog = GameCatalog::built_in().unwrap();
        let mut man = Character::preset(&catalog, "male_black", None).unwrap();
        man.set_skin(&catalog, "espresso").unwrap();
        man.clear_layer(&catalog, "facial hair");
        let model = Model::bare(&catalog, &man.look(&catalog), PI / 12.0).unwrap();
        let coarse = Model::bare(&catalog, &man.look(&catalog), PI / 4.0).unwrap();
        let street = Street::new(&catalog, 1, 0, man).unwrap();
        let scenery = Scenery::new(&catalog, street.layout());
        let mut renderer = Renderer::new(gpu, &catalog, quality).unwrap();
        renderer.set_scenery(&scenery);
        Self {
            handle: renderer.upload(&model),
            coarse,
            renderer,
            eyes: model.skeleton.joint(Bone::LeftEye).with_x(0.0),
            place: street.player().position(1.0),
            mirror: scenery.mirrors[0],
        }
    }

    /// His face from the front, 160 mm across, with him turned so many radians.
    fn portrait(&self, hour: f32, turn: f32) -> Scene {
        let transform =
            Affine3A::from_rotation_translation(Quat::from_rotation_y(turn), self.place);
        let target = transform.transform_point3(self.eyes - 0.04 * Vec3::Y);
        let camera = Camera {
            eye: target + transform.transform_vector3(1.6 * Vec3::Z),
            target,
            fov_y: 0.1,
            shift: Vec2::ZERO,
        };
        let mut scene = Scene::new(
            camera,
            Stage::Street,
            vec![Placed::new(PersonId(0), transform, Pose::REST)],
        );
        scene.outdoors.hour = hour;
        // Far enough apart in time for the exposure to settle.
        scene.outdoors.seconds = 100.0 * (hour + turn);
        scene
    }

    /// The linear luminance of each pixel, top row first.
    fn photograph(&mut self, scene: &Scene) -> Vec<f32> {
        let picture = self
            .renderer
            .photograph(scene, UVec2::splat(SIDE), |_| Some(self.handle));
        let luminance = |pixel: &image::Rgba<u8>| {
            from_srgb(Vec3::from_slice(&pixel.0.map(f32::from)) / 255.0)
                .dot(vec3(0.2126, 0.7152, 0.0722))
        };
        picture.pixels().map(luminance).collect()
    }

    /// The means of the brightest twentieth and the darkest tenth of his nose, cheeks and lips.
    fn highlights_and_shadows(&mut self, hour: f32, turn: f32) -> (f32, f32) {
        let pixels = self.photograph(&self.portrait(hour, turn));
        let is_wanted = |index: u32| {
            let millimetres = |pixel: u32| 160.0 * ((pixel as f32 + 0.5) / SIDE as f32 - 0.5);
            let (out, under_eyes) = (
                millimetres(index % SIDE).abs(),
                40.0 + millimetres(index / SIDE),
            );
            (14.0..50.0).contains(&under_eyes) && out < 48.0
                || (50.0..80.0).contains(&under_eyes) && out < 24.0
        };
        let mut face: Vec<f32> = (0..)
            .zip(pixels)
            .filter(|&(index, _)| is_wanted(index))
            .map(|pair| pair.1)
            .collect();
        face.sort_by(f32::total_cmp);
        let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len() as f32;
        (
            mean(&face[face.len() - face.len() / 20..]),
            mean(&face[..face.len() / 10]),
        )
    }
}

/// The sum of the steps from each pixel to the next, in some columns of the middle rows.
fn sharpness(pixels: &[f32], columns: std::ops::Range<usize>) -> f32 {
    let rows = pixels.chunks(SIDE as usize).skip(38).take(20);
    rows.flat_map(|row| row[columns.clone()].windows(2))
        .map(|pair| (pair[0] - pair[1]).abs())
        .sum()
}

#[test]
fn the_darkest_face_has_highlights_and_form_by_day_and_by_night_whichever_way_it_turns() {
    in_gl(|gpu| {
        let mut faults = Vec::new();
        for quality in [Quality::Low, Quality::Medium] {
            let mut sitter = Sitter::new(gpu, quality);
            for (hour, least) in [
                (8.0, 0.09),
                (12.5, 0.09),
                (17.17, 0.09),
                (19.0, 0.09),
                (22.0, 0.06),
            ] {
                for turn in [0.0, 0.5 * PI, PI, 1.5 * PI] {
                    let (highlights, shadows) = sitter.highlights_and_shadows(hour, turn);
                    if highlights < least || highlights < 3.0 * shadows {
                        faults.push(format!(
                            "{quality:?} at {hour}, turned {turn}: {highlights} over {shadows}"
                        ));
                    }
                }
            }
        }
        assert!(faults.is_empty(), "{faults:#?}");
    });
}

#[test]
fn a_wide_lens_blurs_the_street_and_not_the_face_and_the_mirror_shows_who_is_behind_the_camera() {
    in_gl(|gpu| {
        let mut sitter = Sitter::new(gpu, Quality::Medium);
        let mut scene = sitter.portrait(12.5, PI);
        scene.camera.fov_y = 0.3;
        let sharp = sitter.photograph(&scene);
        scene.focus = Focus::through(0.06, scene.focus.point);
        let blurred = sitter.photograph(&scene);
        let kept = |columns: std::ops::Range<usize>| {
            sharpness(&blurred, columns.clone()) / sharpness(&sharp, columns)
        };
        assert!(
            kept(0..24) < 0.75 && kept(40..56) > 0.85,
            "{} {}",
            kept(0..24),
            kept(40..56)
        );

        let (_, turn, glass) = sitter.mirror.to_scale_rotation_translation();
        let ahead = (turn * Vec3::Z).with_y(0.0);
        let camera = Camera {
            eye: glass + ahead,
            target: glass,
            fov_y: 0.3,
            shift: Vec2::ZERO,
        };
        let mut seen = |people| {
            let scene = Scene {
                outdoors: scene.outdoors,
                ..Scene::new(camera, Stage::Street, people)
            };
            sitter.photograph(&scene)
        };
        let behind = Affine3A::from_translation((glass + 3.0 * ahead).with_y(0.1));
        let [empty, filled] =
            [vec![], vec![Placed::new(PersonId(0), behind, Pose::REST)]].map(&mut seen);
        let changed = empty
            .iter()
            .zip(filled)
            .filter(|&(a, b)| (a - b).abs() > 0.02)
            .count();
        assert!(changed > empty.len() / 12, "{changed} pixels");
    });
}

#[test]
fn a_change_of_detail_passes_through_pictures_between_the_two_meshes() {
    in_gl(|gpu| {
        let mut sitter = Sitter::new(gpu, Quality::Medium);
        let mut scene = sitter.portrait(12.5, PI);
        scene.camera.fov_y = 0.25;
        let fine = sitter.handle;
        let after = sitter.photograph(&scene);
        let coarse = sitter.renderer.upload(&sitter.coarse);
        sitter.handle = coarse;
        let before = sitter.photograph(&scene);
        sitter.renderer.hand_over(&scene, 0.1, |_| Some(coarse));
        sitter.renderer.free(coarse);
        sitter.handle = fine;
        let apart = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<f32>();
        let left = [0.1, 0.1, 0.1, 0.15].map(|seconds| {
            sitter.renderer.hand_over(&scene, seconds, |_| Some(fine));
            apart(&sitter.photograph(&scene), &after) / apart(&before, &after)
        });
        assert!(
            left.is_sorted_by(|a, b| a > b) && left[0] > 0.4 && left[3] == 0.0,
            "{left:?}"
        );
    });
}
