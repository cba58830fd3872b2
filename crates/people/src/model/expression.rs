//! Puts an expression on a model's face, for engines that do not blend shapes themselves.

use super::Model;
use crate::catalog::Expression;

impl Model {
    /// The same model making a face. Its morphs are applied, and [`Self::bake_materials`] paints the creases that go
    /// with them, or the whole expression if the face is only paint.
    #[must_use]
    pub fn with_expression(mut self, expression: Expression) -> Self {
        for surface in self.parts.iter_mut().flat_map(|part| &mut part.surfaces) {
            if let Some(face) = surface.material.face_mut() {
                face.add_expression(expression);
            } else if !expression
                .shapes()
                .any(|(shape, _)| surface.morphs.contains_key(shape.name()))
            {
                continue;
            }
            let vertices = &mut surface.mesh.vertices;
            for (shape, weight) in expression.shapes() {
                surface
                    .morphs
                    .get(shape.name())
                    .inspect(|morph| morph.apply(weight, vertices));
            }
            for vertex in vertices {
                vertex.normal = vertex.normal.normalize_or_zero();
            }
        }
        self
    }
}
