//! The order of one picture's passes: pose everyone; draw their shadows, the mirror's view and the occlusion; then the
//! picture itself.

use glam::{Mat4, UVec2, Vec4};

use super::filters::Lens;
use super::frame::{Frame, to_texture};
use super::frustum::Frustum;
use super::mirror::{self, Reflection};
use super::picture::Picture;
use super::posing::Posed;
use super::shadows::{PERSON_RADIUS, ShadowView};
use super::surfaces::View;
use super::{ModelHandle, Renderer};
use crate::gl::Clear;
use crate::scene::{PersonId, Scene, Stage};

/// Occlusion is worked out to this many metres beyond the subject.
const OCCLUSION_REACH: f32 = 12.0;
/// The sides of the mirror's picture, as shares of the height of the whole one.
const MIRROR_SHARES: [f32; 2] = [0.5, 0.9];

fn within<'a, 'b>(
    people: &'a [Posed<'b>],
    view_projection: Mat4,
) -> impl Iterator<Item = &'a Posed<'b>> {
    let view = Frustum::new(view_projection);
    people
        .iter()
        .filter(move |person| view.may_see(person.middle, PERSON_RADIUS))
}

impl Renderer {
    /// Draws a scene into a picture, and gives the lens to develop it with.
    pub(super) fn render(
        &self,
        picture: &Picture,
        scene: &Scene,
        model_of: &dyn Fn(PersonId) -> Option<ModelHandle>,
    ) -> Lens {
        let size = picture.size();
        let indoors = Default::default();
        let is_street = scene.stage == Stage::Street;
        let street = if is_street { &self.street } else { &indoors };
        let frame = Frame::new(scene, size.x as f32 / size.y as f32, self.quality, street);
        let lens = Lens::new(scene, size, self.quality, street.sun.light.lamps);
        let mut view = View {
            stage: scene.stage,
            uniforms: frame.uniforms,
            pixel_angle: scene.camera.pixel_angle(size.y),
            occlusion: &self.no_detail,
            mirror: &self.no_detail,
        };
        let mut frustums = vec![Frustum::new(view.uniforms.view_projection)];
        let scenery = self.scenery.as_ref().filter(|_| is_street);
        let reflection = scenery.and_then(|scenery| {
            mirror::reflection(
                &scenery.mirrors,
                scene.camera.eye,
                self.quality.mirror_reach(),
                &frustums[0],
            )
        });
        frustums.extend(
            reflection
                .iter()
                .map(|seen| Frustum::new(seen.view_projection)),
        );
        let sun = frame.uniforms.sun.truncate();
        let (people, mut blobs) = self.pose(scene, &frustums, sun, view.pixel_angle, model_of);
        if is_street {
            blobs.extend_from_slice(&self.crowd.blobs);
        }

        self.lap(None);
        self.draw_shadows(&view, &frame, &people);
        let reflected = reflection.map(|reflection| {
            let reflected = self.draw_reflection(&view, &reflection, size.y, &people);
            view.uniforms.to_mirror = to_texture(reflection.view_projection);
            view.uniforms.effects.z = reflection.share;
            reflected
        });
        if let Some(reflected) = &reflected {
            view.mirror = &reflected.colour;
            self.lap("mirror");
        }
        if let Some(layers) = picture.occlusion().filter(|_| !scene.wireframe) {
            let reach = scene.camera.eye.distance(scene.focus.point) + OCCLUSION_REACH;
            let near = within(&people, view.uniforms.view_projection).take_while(|person| {
                person.middle.distance(scene.camera.eye) < reach + PERSON_RADIUS
            });
            layers.depth_target.begin(Clear::Depth);
            self.draw_fine_depth(view.uniforms.view_projection, near);
            self.draw_miniature_depth(
                view.stage,
                view.uniforms.view_projection,
                scene.camera.eye,
                reach,
            );
            self.draw_near_scenery_depth(
                &view,
                view.uniforms.view_projection,
                scene.camera.eye,
                reach,
            );
            self.occlude(layers, lens);
            view.occlusion = &layers.smooth.texture;
            view.uniforms.effects.x = layers.depth.size().y as f32 / size.y as f32;
            view.uniforms.effects.y = reach;
            self.lap("occlusion");
        }

        picture.target.begin(Clear::Depth);
        let in_view = || within(&people, view.uniforms.view_projection);
        if scene.wireframe {
            self.draw_wireframes(&view, in_view());
        } else {
            self.draw_people(&view, in_view());
            self.draw_miniatures(&view);
        }
        self.lap("people");
        self.draw_surroundings(&view, &blobs);
        self.lap("surroundings");
        picture.target.resolve();
        self.lap("resolving");
        if reflected.is_some() {
            self.reflection.set(reflected);
        }
        lens
    }

    fn draw_shadows(&self, view: &View, frame: &Frame, people: &[Posed]) {
        let in_sphere = |sphere: Vec4| {
            move |person: &&Posed| {
                person.middle.distance(sphere.truncate()) < sphere.w + PERSON_RADIUS
            }
        };
        let draw_miniatures = |ShadowView {
                                   view_projection,
                                   sphere,
                                   ..
                               }| {
            self.draw_miniature_depth(view.stage, view_projection, sphere.truncate(), sphere.w);
        };
        if let Some(close) = frame.close_shadow {
            self.shadows.close.target.begin(Clear::Depth);
            let casters = within(people, close.view_projection).filter(in_sphere(close.sphere));
            self.draw_fine_depth(close.view_projection, casters);
            draw_miniatures(close);
            self.lap("close_shadows");
        }
        if let Some(wide) = frame.wide_shadow {
            self.shadows.wide.target.begin(Clear::Depth);
            self.draw_depth(
                wide.view_projection,
                people.iter().filter(in_sphere(wide.sphere)),
            );
            draw_miniatures(wide);
            self.lap("wide_shadows");
        }
        if view.stage == Stage::Street && !self.street.lamps.is_empty() {
            let target = &self.shadows.lamps.target;
            let side = target.size().y;
            target.begin(Clear::Depth);
            for (lamp, index) in self.street.lamps.iter().zip(0..) {
                self.gpu
                    .set_viewport(UVec2::new(index * side, 0), UVec2::splat(side));
                self.draw_depth(lamp.view_projection, within(people, lamp.view_projection));
                let reach = crate::scenery::Lamp::THROW * lamp.position.y;
                self.draw_miniature_depth(
                    view.stage,
                    lamp.view_projection,
                    lamp.position,
                    reach + lamp.position.y,
                );
                self.draw_near_scenery_depth(view, lamp.view_projection, lamp.position, reach);
            }
            self.lap("lamp_shadows");
        }
    }

    /// Draws the mirror's view, in the light of the main one, which is `lines` pixels high.
    fn draw_reflection(
        &self,
        main: &View,
        reflection: &Reflection,
        lines: u32,
        people: &[Posed],
    ) -> Picture {
        // In steps of a factor of two, so that its targets are seldom made again.
        let shrink = (lines as f32 * main.pixel_angle / reflection.angle)
            .log2()
            .floor()
            .clamp(0.0, 3.0);
        let size = glam::Vec2::from(MIRROR_SHARES) * lines as f32 / shrink.exp2();
        let picture = Picture::reuse(
            self.reflection.take(),
            &self.gpu,
            size.as_uvec2(),
            self.quality,
        );
        let view = View {
            uniforms: main
                .uniforms
                .seen_from(reflection.eye, reflection.view_projection),
            pixel_angle: reflection.angle / picture.size().y as f32,
            ..*main
        };
        picture.target.begin(Clear::Depth);
        self.draw_people(&view, within(people, reflection.view_projection));
        self.draw_miniatures(&view);
        self.draw_surroundings(&view, &[]);
        picture.target.resolve();
        picture
    }
}
