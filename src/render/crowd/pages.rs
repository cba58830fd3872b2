//! The buffers that miniatures share, in pages that sixteen bits can index.
//!
//! A page's indices hold only live triangles and empty ones, from its start to its last miniature. So any stretch of them
//! can be drawn in one call, whoever lies between.

use std::ops::Range;

use flaneur_people::internal::{Miniature, MiniatureVertex};
use glam::UVec2;
use range_alloc::RangeAllocator;

use crate::gl::{Buffer, Gpu, Texture};
use crate::render::crowd_layout::{ATLAS_SIDE, TILES};

pub(in crate::render) struct Page {
    pub vertices: Buffer,
    pub indices: Buffer,
    /// Either all of its miniatures are painted, or none.
    pub atlas: Option<Texture>,
    vertex_room: RangeAllocator<u32>,
    triangle_room: RangeAllocator<u32>,
    free_tiles: Vec<u32>,
}

/// Where one miniature lies.
#[derive(Clone, Debug)]
pub(super) struct Lodging {
    pub page: u16,
    pub triangles: Range<u32>,
    vertices: Range<u32>,
    tile: Option<u32>,
}

/// A page is deleted when it is empty.
#[derive(Default)]
pub(super) struct Pages(Vec<Option<Page>>);

impl Page {
    fn new(gpu: &Gpu, is_painted: bool) -> Self {
        Self {
            vertices: Buffer::for_vertices::<MiniatureVertex>(gpu, Miniature::MOST_VERTICES),
            indices: Buffer::for_indices::<u16>(gpu, 3 * Miniature::MOST_TRIANGLES),
            atlas: is_painted.then(|| Texture::with_half(gpu, UVec2::splat(ATLAS_SIDE))),
            vertex_room: RangeAllocator::new(0..Miniature::MOST_VERTICES as u32),
            triangle_room: RangeAllocator::new(0..Miniature::MOST_TRIANGLES as u32),
            free_tiles: (0..TILES * TILES).filter(|_| is_painted).collect(),
        }
    }

    /// Sets room aside, if there is enough. `page` is its own index.
    fn reserve(&mut self, page: usize, miniature: &Miniature) -> Option<Lodging> {
        let is_painted = miniature.atlas.is_some();
        if self.atlas.is_some() != is_painted || is_painted && self.free_tiles.is_empty() {
            return None;
        }
        let vertices = self
            .vertex_room
            .allocate_range(miniature.vertices.len() as u32)
            .ok()?;
        let Ok(triangles) = self
            .triangle_room
            .allocate_range(miniature.triangles.len() as u32)
        else {
            self.vertex_room.free_range(vertices);
            return None;
        };
        Some(Lodging {
            page: page as u16,
            triangles,
            vertices,
            tile: self.free_tiles.pop(),
        })
    }

    fn write(&self, lodging: &Lodging, owner: u16, miniature: &mut Miniature) {
        let tile = lodging.tile.unwrap_or_default();
        let corner = UVec2::new(tile % TILES, tile / TILES) * Miniature::ATLAS_SIDE;
        let shift = corner
            .to_array()
            .map(|texels| texels as u16 * MiniatureVertex::TEXEL_STEPS);
        for vertex in &mut miniature.vertices {
            let [x, y]: [u16; 2] = bytemuck::cast(vertex.paint);
            vertex.paint = bytemuck::cast([x + shift[0], y + shift[1]]);
            vertex.owner = owner as i16;
        }
        let corners = miniature.triangles.as_flattened().iter();
        let indices: Vec<u16> = corners
            .map(|corner| (lodging.vertices.start + corner) as u16)
            .collect();
        self.vertices
            .patch(lodging.vertices.start as usize, &miniature.vertices);
        self.indices
            .patch(3 * lodging.triangles.start as usize, &indices);
        if let Some((atlas, pictures)) = self.atlas.as_ref().zip(miniature.atlas.as_ref()) {
            atlas.patch_both(corner, pictures);
        }
    }
}

impl Pages {
    /// Copies a miniature to the first page that has room, marking its vertices as those of `owner`.
    pub fn lodge(&mut self, gpu: &Gpu, owner: u16, miniature: &mut Miniature) -> Lodging {
        let mut pages = self.0.iter_mut().enumerate();
        let found = pages.find_map(|(index, page)| page.as_mut()?.reserve(index, miniature));
        let lodging = found.unwrap_or_else(|| {
            let index = self
                .0
                .iter()
                .position(Option::is_none)
                .unwrap_or(self.0.len());
            self.0.resize_with(self.0.len().max(index + 1), || None);
            let page = self.0[index].insert(Page::new(gpu, miniature.atlas.is_some()));
            page.reserve(index, miniature)
                .expect("any miniature fits an empty page")
        });
        self.get(lodging.page).write(&lodging, owner, miniature);
        lodging
    }

    pub fn vacate(&mut self, lodging: Lodging) {
        let entry = &mut self.0[usize::from(lodging.page)];
        let page = entry.as_mut().expect("a page outlives its miniatures");
        let empty = vec![0_u16; 3 * lodging.triangles.len()];
        page.indices
            .patch(3 * lodging.triangles.start as usize, &empty);
        page.vertex_room.free_range(lodging.vertices);
        page.triangle_room.free_range(lodging.triangles);
        page.free_tiles.extend(lodging.tile);
        entry.take_if(|page| page.vertex_room.is_empty());
    }

    pub fn get(&self, page: u16) -> &Page {
        self.0[usize::from(page)]
            .as_ref()
            .expect("a page outlives its miniatures")
    }

    pub fn iter(&self) -> impl Iterator<Item = &Page> {
        self.0.iter().flatten()
    }
}
