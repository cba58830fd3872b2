//! Draws the crowd's miniatures into whatever target is current.

use glam::{Mat4, Vec3};

use super::Renderer;
use super::crowd::{Present, Run};
use super::frame::Uniforms;
use super::frustum::Frustum;
use super::programs::Program;
use super::shadows::PERSON_RADIUS;
use super::surfaces::View;
use crate::scene::Stage;

/// The draws that miniatures may take in a picture, and in a map of depth. With fewer, more of those who are not wanted are
/// skinned too.
const MOST_DRAWS: usize = 48;
const MOST_DEPTH_DRAWS: usize = 12;

impl Renderer {
    pub(super) fn draw_miniatures(&self, view: &View) {
        let frustum = Frustum::new(view.uniforms.view_projection);
        let is_seen = |present: &Present| {
            view.stage == Stage::Street && frustum.may_see(present.middle, PERSON_RADIUS)
        };
        let program = |is_painted| Program::Miniature { is_painted };
        let steady = self.crowd.runs(MOST_DRAWS, |present| {
            present.handover.is_none() && is_seen(present)
        });
        // Painted miniatures are the nearer, and hide the others.
        for is_painted in [true, false] {
            let runs = steady
                .iter()
                .filter(|run| self.crowd.page(run).atlas.is_some() == is_painted);
            self.draw_runs(program(is_painted), Some(view), view.uniforms, 1.0, runs);
        }
        let fading = self
            .crowd
            .present()
            .iter()
            .filter(|present| present.handover.is_some());
        for Present { run, handover, .. } in fading.filter(|present| is_seen(present)) {
            self.gpu.share_samples(*handover);
            let is_painted = self.crowd.page(run).atlas.is_some();
            self.draw_runs(program(is_painted), Some(view), view.uniforms, -1.0, [run]);
        }
        self.gpu.share_samples(None);
    }

    pub(super) fn draw_miniature_wireframes(&self, view: &View, lines: bool) {
        let is_new = |present: &Present| present.handover.is_none_or(|(_, is_old)| !is_old);
        let runs = self.crowd.runs(MOST_DRAWS, |present| {
            view.stage == Stage::Street && is_new(present)
        });
        self.draw_runs(
            Program::MiniatureWireframe { lines },
            None,
            view.uniforms,
            0.0,
            &runs,
        );
    }

    /// Draws the depth of the miniatures that may be in a view, and are within `radius` metres of a place.
    pub(super) fn draw_miniature_depth(
        &self,
        stage: Stage,
        view_projection: Mat4,
        centre: Vec3,
        radius: f32,
    ) {
        let frustum = Frustum::new(view_projection);
        let runs = self.crowd.runs(MOST_DEPTH_DRAWS, |present| {
            present.middle.distance_squared(centre) < (radius + PERSON_RADIUS).powi(2)
                && stage == Stage::Street
                && frustum.may_see(present.middle, PERSON_RADIUS)
        });
        self.draw_runs(
            Program::MiniatureDepth,
            None,
            Uniforms::seen_by(view_projection),
            0.0,
            &runs,
        );
    }

    /// With a `sign` of 1 those who are fading are left out, with −1 the others, and with 0 nobody.
    fn draw_runs<'a>(
        &self,
        program: Program,
        view: Option<&View>,
        mut uniforms: Uniforms,
        sign: f32,
        runs: impl IntoIterator<Item = &'a Run>,
    ) {
        uniforms.draw[0].x = sign;
        let mut applied = None;
        for run in runs {
            let pipeline =
                *applied.get_or_insert_with(|| self.programs.apply(Stage::Street, program));
            let page = self.crowd.page(run);
            let atlas = page.atlas.as_ref().unwrap_or(&self.no_detail);
            let own = [&self.crowd.places, &self.crowd.motions, atlas];
            self.bind(pipeline, view, (&page.vertices, &page.indices), &own);
            pipeline.draw(
                uniforms.floats(),
                run.triangles.start as usize..run.triangles.end as usize,
            );
        }
    }
}
