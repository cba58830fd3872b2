//! A garment's vertices: its cloth and trims laid out in their textures, weighted, and mirrored into a whole.

use glam::{Vec2, Vec3A};

use super::cover::Covers;
use super::half_mesh::HalfMesh;
use super::pattern_uvs::PatternUvs;
use super::{FittedGarment, relief, shoe, trim, weights};
use crate::body::{Field, Polar, Resolution, Weights};

use crate::mesher::Shell;
use crate::model::{Mesh, atlas};

/// The last vertex made from a point: the chain, u and pattern origin that it was made for, then its index,
/// weights and openness.
type LatestVertex = ((usize, f32, f32), u32, Weights, f32);

/// Both halves of a garment, weighted by the `body` that moves it, and the chain of each vertex in the left one. Points of its
/// trims are added to `obstacles`.
pub(super) fn mesh(
    fitted: &FittedGarment,
    shell: &Shell,
    covers: &Covers,
    body: &Field,
    theta: f32,
    obstacles: &mut Vec<Vec3A>,
) -> (Mesh, Vec<u8>) {
    let mut half = HalfMesh::default();
    add_cloth(
        &mut half,
        fitted,
        shell,
        covers,
        body,
        Resolution::for_theta(theta),
    );
    trim::add_all(&mut half, fitted, covers, body, theta, obstacles);
    shoe::raise_underside(&mut half, fitted);
    shoe::add_heel(&mut half, fitted, Resolution::for_theta(theta));
    let chains = std::mem::take(&mut half.chains);
    (half.whole(), chains)
}

fn add_cloth(
    half: &mut HalfMesh,
    fitted: &FittedGarment,
    shell: &Shell,
    covers: &Covers,
    body: &Field,
    resolution: Resolution,
) {
    let field = &fitted.field;
    let template = &fitted.template;
    let phase = relief::wearer_phase(body);
    let in_the_open = shell.openness(field);
    let is_measured = resolution == Resolution::Near || fitted.worn.pattern.is_some();
    let mut pattern_uvs: Vec<Option<PatternUvs>> = field.chains.iter().map(|_| None).collect();
    // For each point: its place on the last chain that used it, and the last vertex that was made from it.
    let mut places = vec![(usize::MAX, Polar::default()); shell.points.len()];
    let mut latest: Vec<Option<LatestVertex>> = vec![None; shell.points.len()];
    for (corners, &owner) in shell.triangles.iter().zip(&shell.owners) {
        let index = fitted.painted_chain(owner.into());
        let corners = corners.map(|corner| corner as usize);
        let chain = &field.chains[index];
        let panel = fitted.panels[index];
        let on_chain = corners.map(|corner| {
            if places[corner].0 != index {
                places[corner] = (index, chain.polar(shell.points[corner].position));
            }
            places[corner].1
        });
        let turns = atlas::unwrap(&chain.layout, on_chain);
        let is_back = fitted.worn.pattern.is_some() && turns.iter().sum::<f32>() > 0.75;
        let origin = if chain.layout.symmetric {
            0.5 * f32::from(is_back)
        } else {
            0.25
        };
        let triangle = [0, 1, 2].map(|side| {
            let point = shell.points[corners[side]];
            let polar = Polar {
                u: turns[side],
                ..on_chain[side]
            };
            let own = Vec2::new(polar.u, chain.layout.grid.v_at(polar.row));
            let (weights, openness) = match latest[corners[side]] {
                Some((key, vertex, ..))
                    if key.0 == index && (key.1 - polar.u).abs() < 1e-4 && key.2 == origin =>
                {
                    return vertex;
                }
                Some((.., weights, openness)) => (weights, openness),
                None => {
                    let mut openness = 0.25 + 0.75 * in_the_open[corners[side]];
                    if resolution != Resolution::Far {
                        openness *= covers.openness(point.position, owner.into());
                        openness *= relief::openness(
                            &template.panels[panel],
                            own,
                            phase,
                            fitted.will_hang[panel],
                        );
                    }
                    (
                        weights::of_cloth(fitted, index, point.position, body),
                        openness,
                    )
                }
            };
            let uv = template.atlas.uv(
                &template.atlas.panels[panel],
                fitted.warp.to_standard(&chain.layout, own),
            );
            let measured = is_measured.then(|| {
                pattern_uvs[index]
                    .get_or_insert_with(|| PatternUvs::new(chain, fitted.worn.pattern.is_some()))
                    .at(polar, origin)
            });
            let nominal = own * Vec2::new(0.0072 * chain.layout.grid.radius, 0.001);
            let vertex = half.add(
                point,
                chain.layout.frame.axes.y_axis,
                [uv, measured.unwrap_or(nominal)],
                weights,
                openness,
            );
            latest[corners[side]] = Some(((index, polar.u, origin), vertex, weights, openness));
            vertex
        });
        half.triangles.push((triangle, [true; 2]));
        half.assign_to(index);
    }
}
