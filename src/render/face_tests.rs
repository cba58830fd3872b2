//! Checks how faces are drawn, in a real GL context.

use std::f32::consts::PI;

use flaneur_people::catalog::{Bone, Expression, FaceShape};
use flaneur_people::character::Character;
use flaneur_people::motion::Pose;
use glam::{Affine3A, Vec3};

use super::posing::MODELLED_PIXEL;
use super::probe::in_gl;
use super::*;
use crate::content::GameCatalog;
use crate::scene::{Camera, Placed};

/// The front of a face, `metres` tall and wide, with an expression.
fn photograph(
    renderer: &mut Renderer,
    model: &Model,
    expression: Expression,
    metres: f32,
    pixels: u32,
) -> RgbaImage {
    const DISTANCE: f32 = 20.0;
    let target = model.skeleton.joint(Bone::LeftEye).with_x(0.0) - 0.03 * Vec3::Y;
    let camera = Camera {
        eye: target + DISTANCE * Vec3::Z,
        target,
        fov_y: 2.0 * (0.5 * metres / DISTANCE).atan(),
        shift: Vec2::ZERO,
    };
    let person = Placed {
        expression,
        ..Placed::new(PersonId(0), Affine3A::IDENTITY, Pose::REST)
    };
    let handle = renderer.upload(model);
    let picture = renderer.photograph(
        &Scene::new(camera, Stage::Studio, vec![person]),
        UVec2::splat(pixels),
        |_| Some(handle),
    );
    renderer.free(handle);
    picture
}

/// The mean difference of their channels, in steps of 1/255.
fn difference(first: &RgbaImage, second: &RgbaImage) -> f32 {
    let sum: u32 = first
        .iter()
        .zip(second.iter())
        .map(|(a, b)| u32::from(a.abs_diff(*b)))
        .sum();
    sum as f32 / (3 * first.width() * first.height()) as f32
}

#[test]
fn a_face_hands_over_unseen_to_paint_that_acts_too_and_its_shapes_are_those_of_the_cpu() {
    let catalog = GameCatalog::built_in().unwrap().people;
    in_gl(move |gpu| {
        let mut renderer = Renderer::new(gpu, &catalog, Quality::Medium).unwrap();
        let grown = |index| {
            Model::bare(
                &catalog,
                &Character::npc(&catalog, 2, index).look(&catalog),
                PI / 8.0,
            )
            .unwrap()
        };
        for model in (0..4).map(grown) {
            let [modelled, painted] = [0.993, 0.999].map(|share| {
                photograph(
                    &mut renderer,
                    &model,
                    Expression::NEUTRAL,
                    24.0 * share * MODELLED_PIXEL,
                    24,
                )
            });
            let step = difference(&modelled, &painted);
            assert!((0.5..6.0).contains(&step), "{step}");
        }
        let model = grown(4);
        let laugh = catalog.expressions.named("laugh").unwrap();
        let [near, far] = [0.993, 1.1].map(|share| {
            let [rest, laughing] = [Expression::NEUTRAL, laugh].map(|expression| {
                photograph(
                    &mut renderer,
                    &model,
                    expression,
                    24.0 * share * MODELLED_PIXEL,
                    24,
                )
            });
            difference(&rest, &laughing)
        });
        // Paint opens the mouth, and cannot drop the jaw.
        assert!(
            far > 0.2 * near,
            "a painted face laughs by {far}, and a modelled one by {near}"
        );
        let mut expression = Expression::NEUTRAL;
        expression[FaceShape::JawLeft] = 0.5;
        expression[FaceShape::CheekPuff] = 0.8;
        expression[FaceShape::MouthRollLower] = 1.0;
        let [rest, on_gpu, on_cpu] = [
            (model.clone(), Expression::NEUTRAL),
            (model.clone(), expression),
            (model.with_expression(expression), Expression::NEUTRAL),
        ]
        .map(|(model, expression)| photograph(&mut renderer, &model, expression, 0.16, 96));
        assert!(difference(&on_gpu, &on_cpu) < 0.25 * difference(&on_gpu, &rest));
    });
}
