//! Puts an expression on a model's face, for engines that do not run the game's shaders.

use glam::Vec3;

use super::{Expression, Face, Material, Model};

impl Model {
    /// The same model making a face, with its eyes shut by a share from 0 to 1. The jaw, cheeks and lips move, and
    /// [`Self::bake_materials`] paints the rest. Start each time from the model as it was grown.
    pub fn with_expression(mut self, expression: Expression, eyes_shut: f32) -> Self {
        let face = self.surfaces().find_map(|surface| match &surface.material {
            Material::Skin(skin) => skin.face.clone(),
            _ => None,
        });
        let Some(face) = face else { return self };
        for surface in self.parts.iter_mut().flat_map(|part| &mut part.surfaces) {
            let Material::Skin(skin) = &mut surface.material else {
                continue;
            };
            for vertex in &mut surface.mesh.vertices {
                vertex.position += face.displacement(expression, vertex.position);
            }
            if let Some(face) = &mut skin.face {
                **face = face.acting(expression, eyes_shut);
            }
        }
        self
    }
}

impl Face {
    /// The metres by which an expression moves a point of the rest pose.
    pub(crate) fn displacement(&self, expression: Expression, position: Vec3) -> Vec3 {
        self.shift(expression, self.to_head.transform_point3(position)) / self.to_head.x_axis.x
    }
}
