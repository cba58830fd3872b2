//! Puts a very distant person together in a fifth of the time that growing them takes.
//!
//! The skin, and each item that is worn, are grown once on the standard figure. Every corner of those is anchored to the skin
//! beneath it. A person's speck is then their own pieces, carried on to their own heightmaps and dyed, less what is covered.
//! Layers are not fitted over each other, which at 20 pixels tall is under a pixel.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec3A};

use super::TINTED_SPACING;
use super::colour::{Source, blurred};
use super::merge::CornerMesh;
use super::vertex::{Corner, Stuff};
use crate::body::{Body, Field, Polar, Resolution, Skeleton};
use crate::cache::Cache;
use crate::catalog::{Bone, Catalog, ContentError, Shapes};
use crate::character::{Look, WornShape};
use crate::model::garment::{self, Coverage};
use crate::model::{Cloth, Dressed, Hair, Material, ModelError, Skin, Surface, headgear, props};
use crate::paint::{FacePaint, SurfacePoint};

static STANDARD: Cache<(), (Body, Field)> = Cache::new(1);
/// By an item's shape and its optional parts. The skin has neither.
static PIECES: Cache<(String, Vec<String>), Result<Piece, ModelError>> = Cache::new(1024);

/// Metres within which a piece's corners are made one.
const WELD: f32 = 0.02;
/// The share of its area that a covered corner keeps, for the sake of the triangles that run out from under the cover.
const COVERED: f32 = 1e-3;

/// The skin or one item, on the standard figure.
struct Piece {
    /// A corner's colour is what no dye changes.
    mesh: CornerMesh,
    anchors: Vec<Anchor>,
    coverage: Coverage,
    /// The head that it was grown with, whose scalp a hair style paints.
    face: Option<FacePaint>,
    warnings: Vec<ContentError>,
}

struct Anchor {
    /// The nearest chain, the place on it, and the way from the skin there to the corner's image in the left half. `None`
    /// for what goes with the head.
    on: Option<(usize, Polar, Vec3A)>,
    /// The share of each dye in its colour.
    dyes: Vec3,
}

/// One person, as pieces are carried on to them.
struct Wearer<'a> {
    catalog: &'a Catalog,
    look: &'a Look,
    field: Field,
    /// From the standard figure's head to theirs, and to millimetres of head space.
    to_head: Affine3A,
    to_millimetres: Affine3A,
}

/// Someone's skeleton and mesh, and why items were left off.
pub(super) fn assemble(
    catalog: &Catalog,
    look: &Look,
) -> Result<(Skeleton, CornerMesh, Vec<ContentError>), ModelError> {
    let shapes = &catalog.shapes;
    let standard = standard(shapes);
    let body = Body::new(shapes, &look.weights);
    let wearer = Wearer {
        catalog,
        look,
        field: body.headless_field(shapes, Resolution::Far),
        to_head: body.head_frame() * standard.0.head_frame().inverse(),
        to_millimetres: standard.0.millimetre_frame().inverse(),
    };
    let skin = WornShape::default();
    let is_seen = |item: &&WornShape| {
        item.prop(shapes).is_none() && !shapes.accessories.contains_key(&item.file().0)
    };
    let items: Vec<&WornShape> = [&skin]
        .into_iter()
        .chain(look.worn.iter().filter(is_seen))
        .collect();
    let shared: Vec<_> = items
        .iter()
        .map(|item| Piece::shared(catalog, item))
        .collect();
    let pieces = shared
        .iter()
        .map(|piece| (**piece).as_ref().map_err(Clone::clone));
    let pieces: Vec<&Piece> = pieces.collect::<Result<_, _>>()?;
    let hair = items
        .iter()
        .position(|item| shapes.hair.contains_key(&item.file().0));
    let scalp = hair.and_then(|hair| pieces[hair].face.as_ref());
    let hat = items.iter().find_map(|item| item.hat(shapes));
    let hidden_above = hat.map_or(f32::INFINITY, |hat| {
        if hat.cowl.is_some() {
            f32::NEG_INFINITY
        } else {
            hat.band_height
        }
    });

    let mut mesh = CornerMesh::default();
    for (layer, (item, piece)) in items.iter().zip(&pieces).enumerate() {
        let is_covered = |(corner, anchor): (&Corner, &Anchor)| match anchor.on {
            Some((chain, ..)) => {
                let left = corner.position.with_x(corner.position.x.abs());
                pieces[layer + 1..]
                    .iter()
                    .any(|outer| outer.coverage.covers(chain, left))
            }
            None => {
                let height = wearer.to_millimetres.transform_point3a(corner.position).y;
                (Some(layer) == hair && height > hidden_above)
                    || (layer == 0 && height > hidden_above.max(0.0))
            }
        };
        let is_covered: Vec<bool> = piece
            .mesh
            .corners
            .iter()
            .zip(&piece.anchors)
            .map(is_covered)
            .collect();
        wearer.add(item, piece, &is_covered, scalp, &mut mesh);
    }
    for part in props::grow(shapes, body.skeleton(), look, FRAC_PI_2) {
        for source in part
            .surfaces
            .iter()
            .map(|surface| Source::new(surface, TINTED_SPACING))
        {
            mesh.append(source.corners(), &source.triangles);
        }
    }
    let warnings = pieces
        .iter()
        .flat_map(|piece| piece.warnings.clone())
        .collect();
    Ok((body.skeleton().clone(), mesh, warnings))
}

fn standard(shapes: &Shapes) -> Arc<(Body, Field)> {
    STANDARD.get(&shapes.id, (), || {
        let body = Body::new(shapes, &Default::default());
        let field = body.headless_field(shapes, Resolution::Far);
        (body, field)
    })
}

impl Piece {
    fn shared(catalog: &Catalog, item: &WornShape) -> Arc<Result<Self, ModelError>> {
        PIECES.get(
            &catalog.shapes.id,
            (item.mesh.clone(), item.vids.clone()),
            || Self::grow(catalog, item),
        )
    }

    fn grow(catalog: &Catalog, item: &WornShape) -> Result<Self, ModelError> {
        let is_skin = item.mesh.is_empty();
        // With a dye for each channel, a colour is the share of each dye.
        let probe = WornShape {
            dyes: Vec3::AXES,
            pattern: None,
            ..item.clone()
        };
        let look = Look {
            worn: Vec::from_iter((!is_skin).then_some(probe)),
            is_stranger: true,
            ..Look::default()
        };
        let model = Dressed::distant(catalog, &look, FRAC_PI_2)?.finish(catalog, &look);
        let [dyed, undyed] = [1.0, 0.0].map(|strength| {
            let parts = model.parts.iter().filter(|part| {
                if is_skin {
                    part.name == "body"
                } else {
                    part.slot.is_some()
                }
            });
            let mut mesh = CornerMesh::default();
            for Surface {
                mesh: own,
                material,
                ..
            } in parts.flat_map(|part| &part.surfaces)
            {
                let material = match material {
                    Material::Cloth(cloth) => Material::Cloth(Cloth {
                        dyes: cloth.dyes.map(|dye| dye * strength),
                        ..cloth.clone()
                    }),
                    Material::Hair(_) => material.clone(),
                    _ => Material::Skin(Skin::plain(Vec3::ZERO)),
                };
                let surface = Surface::new(own.clone(), material);
                let source = Source::new(&surface, TINTED_SPACING);
                mesh.append(source.corners(), &source.triangles);
            }
            mesh.merged(WELD, true)
        });
        let (_, field) = &*standard(&catalog.shapes);
        let is_on_head = headgear::is_on_head(&catalog.shapes, item);
        let anchor = |(dyed, corner): (&Corner, &Corner)| {
            let left = corner.position.with_x(corner.position.x.abs());
            let distances = field
                .chains
                .iter()
                .map(|chain| chain.distance(left))
                .enumerate();
            let (nearest, _) = distances
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .unwrap_or_default();
            let place = field.chains[nearest].polar(left);
            let goes_with_head = is_on_head || is_skin && corner.joints[0] == Bone::Head as u8;
            Anchor {
                on: (!goes_with_head)
                    .then(|| (nearest, place, left - field.chains[nearest].surface(place))),
                dyes: dyed.colour - corner.colour,
            }
        };
        Ok(Self {
            anchors: dyed
                .corners
                .iter()
                .zip(&undyed.corners)
                .map(anchor)
                .collect(),
            mesh: undyed,
            coverage: Coverage::new(&catalog.shapes, item, field),
            face: model
                .surfaces()
                .find_map(|surface| surface.material.face().cloned()),
            warnings: model.warnings.clone(),
        })
    }
}

impl Wearer<'_> {
    /// Appends the triangles of a piece that have a corner in the open. `scalp` is the head that their hair was grown with.
    fn add(
        &self,
        item: &WornShape,
        piece: &Piece,
        is_covered: &[bool],
        scalp: Option<&FacePaint>,
        mesh: &mut CornerMesh,
    ) {
        let shows =
            |triangle: &&[u32; 3]| triangle.iter().any(|&corner| !is_covered[corner as usize]);
        let triangles: Vec<[u32; 3]> = piece.mesh.triangles.iter().filter(shows).copied().collect();
        let mut shares = vec![0.0; is_covered.len()];
        for &corner in triangles.as_flattened() {
            shares[corner as usize] = if is_covered[corner as usize] {
                COVERED
            } else {
                1.0
            };
        }
        let hair = self.look.hair.rgb(Hair::USUAL);
        let [_, second, third] = item.dyes;
        let patterned = garment::patterned(self.catalog, item);
        let first = blurred(&patterned, f32::INFINITY).albedo(SurfacePoint::default());
        let corners = piece.mesh.corners.iter().zip(&piece.anchors).zip(shares);
        let corners = corners.map(|((corner, anchor), share)| {
            let (stuff, colour) = match corner.stuff {
                Stuff::Cloth { .. } => {
                    let Vec3 { x, y, z } = anchor.dyes;
                    (
                        corner.stuff,
                        corner.colour + x * first + y * second + z * third,
                    )
                }
                Stuff::Hair { .. } => (corner.stuff, hair),
                Stuff::Skin(_) => {
                    let point = self.to_millimetres.transform_point3(corner.position.into());
                    let cover = scalp
                        .filter(|_| anchor.on.is_none())
                        .map_or(0.0, |face| face.scalp.cover(point, 20.0));
                    (
                        Stuff::Skin(self.look.skin.y),
                        self.look.skin.lerp(hair, cover),
                    )
                }
            };
            Corner {
                position: if share > 0.0 {
                    self.place(corner.position, anchor)
                } else {
                    corner.position
                },
                area: share * corner.area,
                stuff,
                colour,
                ..*corner
            }
        });
        mesh.append(corners, &triangles);
    }

    fn place(&self, standard: Vec3A, anchor: &Anchor) -> Vec3A {
        let Some((chain, place, offset)) = anchor.on else {
            return self.to_head.transform_point3a(standard);
        };
        let left = self.field.chains[chain].surface(place) + offset;
        left.with_x(if standard.x == 0.0 {
            0.0
        } else {
            left.x.abs().copysign(standard.x)
        })
    }
}
