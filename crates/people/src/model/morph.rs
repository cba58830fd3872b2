//! Vertex morphs, stored and applied as Saints Row does.
//!
//! A position's change is three `i16`s and a normal's three `u8`s, each scaled per axis by A and B:
//!
//! ```text
//! position = f32(f64(q) / 32767 · w · A + position)
//! normal  += ((byte / 255) · 2 − 1) · w · B
//! ```

use glam::Vec3;

use super::Vertex;

const FULL: f64 = 32767.0;

/// One vertex's share of a morph.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Element {
    vertex: u32,
    position: [i16; 3],
    normal: [u8; 3],
}

/// A change to some of a mesh's vertices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct VertexMorph {
    /// A and B: the largest change of a position and of a normal, along each axis.
    scales: (Vec3, Vec3),
    /// In order of vertex.
    elements: Vec<Element>,
}

impl VertexMorph {
    /// Quantises changes, each a vertex's index and the change in its position and in its normal.
    pub fn new(changes: &[(u32, Vec3, Vec3)]) -> Self {
        let scales = (changes.iter())
            .fold((Vec3::ZERO, Vec3::ZERO), |(a, b), (_, position, normal)| {
                (a.max(position.abs()), b.max(normal.abs()))
            });
        let share = |change: Vec3, scale: Vec3| {
            (change / scale.max(Vec3::splat(f32::MIN_POSITIVE))).to_array()
        };
        let element = |&(vertex, position, normal): &(u32, Vec3, Vec3)| Element {
            vertex,
            position: share(position, scales.0).map(|share| (share * FULL as f32).round() as i16),
            normal: share(normal, scales.1).map(|share| ((share + 1.0) * 127.5).round() as u8),
        };
        let mut elements: Vec<Element> = changes.iter().map(element).collect();
        elements.sort_by_key(|element| element.vertex);
        Self { scales, elements }
    }

    /// The vertices that it changes, ascending.
    pub fn vertices(&self) -> impl Iterator<Item = u32> {
        self.elements.iter().map(|element| element.vertex)
    }

    /// The same morph for a mesh whose vertices have been given other indices.
    pub fn renumbered(&self, index_of: impl Fn(u32) -> u32) -> Self {
        let mut morph = self.clone();
        morph
            .elements
            .iter_mut()
            .for_each(|element| element.vertex = index_of(element.vertex));
        morph.elements.sort_by_key(|element| element.vertex);
        morph
    }

    /// Adds the morph at a weight. Normals are left to be normalised once, after all morphs.
    ///
    /// # Panics
    ///
    /// If `vertices` is shorter than the mesh that the morph was made for.
    pub fn apply(&self, weight: f32, vertices: &mut [Vertex]) {
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code)]
        // SAFETY: every x86-64 processor has SSE2.
        unsafe {
            self.apply_sse2(weight, vertices);
        }
        #[cfg(not(target_arch = "x86_64"))]
        self.apply_plain(weight, vertices);
    }

    #[cfg(any(test, not(target_arch = "x86_64")))]
    fn apply_plain(&self, weight: f32, vertices: &mut [Vertex]) {
        for element in &self.elements {
            let Vertex {
                position, normal, ..
            } = &mut vertices[element.vertex as usize];
            for axis in 0..3 {
                let change = f64::from(element.position[axis]) / FULL
                    * f64::from(weight)
                    * f64::from(self.scales.0[axis]);
                position[axis] = (change + f64::from(position[axis])) as f32;
                normal[axis] += (f32::from(element.normal[axis]) / 255.0 * 2.0 - 1.0)
                    * weight
                    * self.scales.1[axis];
            }
        }
    }

    /// The same operations in the same order, so the same bits, on all axes at once.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "sse2")]
    fn apply_sse2(&self, weight: f32, vertices: &mut [Vertex]) {
        use std::arch::x86_64::*;

        let load = |vector: Vec3| _mm_setr_ps(vector.x, vector.y, vector.z, 0.0);
        let store = |lanes: __m128| bytemuck::cast::<_, glam::Vec4>(lanes).truncate();
        let floats = |[x, y, z]: [i32; 3]| _mm_cvtepi32_ps(_mm_setr_epi32(x, y, z, 0));
        let doubles = |lanes: __m128| {
            [
                _mm_cvtps_pd(lanes),
                _mm_cvtps_pd(_mm_movehl_ps(lanes, lanes)),
            ]
        };
        let a = doubles(load(self.scales.0));
        let b = load(self.scales.1);
        for element in &self.elements {
            let Vertex {
                position, normal, ..
            } = &mut vertices[element.vertex as usize];
            let q = doubles(floats(element.position.map(i32::from)));
            let old = doubles(load(*position));
            let moved = |half: usize| {
                let weighted = _mm_mul_pd(
                    _mm_div_pd(q[half], _mm_set1_pd(FULL)),
                    _mm_set1_pd(weight.into()),
                );
                _mm_cvtpd_ps(_mm_add_pd(_mm_mul_pd(weighted, a[half]), old[half]))
            };
            *position = store(_mm_movelh_ps(moved(0), moved(1)));

            let share = _mm_div_ps(floats(element.normal.map(i32::from)), _mm_set1_ps(255.0));
            let signed = _mm_sub_ps(_mm_mul_ps(share, _mm_set1_ps(2.0)), _mm_set1_ps(1.0));
            *normal = store(_mm_add_ps(
                load(*normal),
                _mm_mul_ps(_mm_mul_ps(signed, _mm_set1_ps(weight)), b),
            ));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use flaneur_format::random::Table;

    #[test]
    fn the_formula_gives_the_bits_that_were_worked_out_apart() {
        let element = Element {
            vertex: 1,
            position: [12_345, -32_767, 7],
            normal: [0, 200, 127],
        };
        let morph = VertexMorph {
            scales: (Vec3::new(0.031, 0.02, 0.5), Vec3::new(0.3, 0.7, 1.1)),
            elements: vec![element],
        };
        let rest = Vertex {
            position: Vec3::new(0.1, 1.4, -0.02),
            normal: Vec3::new(0.6, 0.0, 0.8),
            ..Vertex::default()
        };
        let mut vertices = [rest; 2];
        morph.apply(0.73, &mut vertices);
        assert_eq!(vertices[0], rest);
        assert_eq!(
            vertices[1].position.to_array().map(f32::to_bits),
            [0x3DDE_42D1, 0x3FB1_54C9, 0xBCA3_3384]
        );
        assert_eq!(
            vertices[1].normal.to_array().map(f32::to_bits),
            [0x3EC3_126F, 0x3E94_C56A, 0x3F4B_FE6D]
        );
    }

    fn random_changes(random: &mut Table, size: f32) -> Vec<(u32, Vec3, Vec3)> {
        let mut vector = |size: f32| Vec3::from([0; 3].map(|_| random.rand_float(-size, size)));
        (0..400)
            .map(|vertex| (vertex, vector(size), vector(1.0)))
            .collect()
    }

    #[test]
    fn the_vectorised_path_is_bit_equal_to_the_plain_one() {
        let mut random = Table::new(5);
        let mesh = random_changes(&mut random, 2.0).into_iter();
        let mut quick: Vec<_> = mesh
            .map(|(_, position, normal)| Vertex {
                position,
                normal,
                ..Vertex::default()
            })
            .collect();
        let mut plain = quick.clone();
        let morph = VertexMorph::new(&random_changes(&mut random, 0.05));
        for weight in [1.0, -0.37, 0.0, 1e-6, 2.5] {
            morph.apply(weight, &mut quick);
            morph.apply_plain(weight, &mut plain);
            assert!(
                bytemuck::cast_slice::<_, u32>(&quick) == bytemuck::cast_slice::<_, u32>(&plain),
                "{weight}"
            );
        }
    }

    #[test]
    fn quantising_loses_at_most_half_a_step() {
        let changes = random_changes(&mut Table::new(6), 0.05);
        let mut vertices = vec![Vertex::default(); changes.len()];
        VertexMorph::new(&changes).apply(1.0, &mut vertices);
        for (vertex, (_, position, normal)) in vertices.iter().zip(changes) {
            assert!(vertex.position.abs_diff_eq(position, 0.51 * 0.05 / 32767.0));
            assert!(vertex.normal.abs_diff_eq(normal, 0.51 * 2.0 / 255.0));
        }
    }
}
