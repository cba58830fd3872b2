//! A glTF file's typed arrays, as floats, with every range checked.

use std::borrow::Cow;
use std::cell::Cell;

use gltf_json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf_json::buffer::View;
use gltf_json::validation::Checked::Valid;
use gltf_json::validation::USize64;
use gltf_json::{Accessor, Index, Root};

/// How many numbers may be read from one file. It bounds the work where arrays are shared or sparse.
const MOST_NUMBERS: u64 = 100_000_000;

pub(crate) struct Accessors<'a> {
    root: &'a Root,
    buffers: &'a [Cow<'a, [u8]>],
    numbers_left: Cell<u64>,
}

/// How an array lies in its view.
struct ArrayLayout {
    view: Index<View>,
    offset: USize64,
    count: usize,
    component: ComponentType,
    normalized: bool,
}

/// One of a file's `kind`s.
pub(crate) fn find<'a, T>(all: &'a [T], index: Index<T>, kind: &str) -> Result<&'a T, String> {
    all.get(index.value())
        .ok_or_else(|| format!("there is no {kind} {index}"))
}

impl<'a> Accessors<'a> {
    pub fn new(root: &'a Root, buffers: &'a [Cow<'a, [u8]>]) -> Self {
        Self {
            root,
            buffers,
            numbers_left: Cell::new(MOST_NUMBERS),
        }
    }

    /// An array whose elements have `N` numbers each.
    pub fn read<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f32; N]>, String> {
        let accessor = find(&self.root.accessors, index, "accessor")?;
        self.elements(accessor)
            .map_err(|cause| format!("accessor {index}: {cause}"))
    }

    /// The bytes of a buffer view.
    pub fn view(&self, index: Index<View>) -> Result<&[u8], String> {
        let view = find(&self.root.buffer_views, index, "bufferView")?;
        self.bytes(view, USize64(0))
            .ok_or_else(|| format!("bufferView {index} runs past the end of its buffer"))
    }

    fn elements<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f32; N]>, String> {
        let Valid(GenericComponentType(component)) = accessor.component_type else {
            return Err("its componentType is unknown".into());
        };
        if !matches!(accessor.type_, Valid(kind) if kind.multiplicity() == N) {
            return Err(format!("its type should have {N} components"));
        }
        let count = self.allow(accessor.count, N)?;
        let layout = |view, offset, count| ArrayLayout {
            view,
            offset,
            count,
            component,
            normalized: accessor.normalized,
        };
        let mut elements = match accessor.buffer_view {
            Some(view) => self.decode(&layout(
                view,
                accessor.byte_offset.unwrap_or_default(),
                count,
            ))?,
            None => vec![[0.0; N]; count],
        };
        let Some(sparse) = &accessor.sparse else {
            return Ok(elements);
        };
        let Valid(IndexComponentType(index_component)) = sparse.indices.component_type else {
            return Err("the componentType of its sparse indices is unknown".into());
        };
        let count = self.allow(sparse.count, N)?;
        let indices = layout(
            sparse.indices.buffer_view,
            sparse.indices.byte_offset,
            count,
        );
        let indices = self.decode(&ArrayLayout {
            component: index_component,
            normalized: false,
            ..indices
        })?;
        let values = self.decode(&layout(
            sparse.values.buffer_view,
            sparse.values.byte_offset,
            count,
        ))?;
        for ([index], value) in indices.into_iter().zip(values) {
            *elements
                .get_mut(index as usize)
                .ok_or("a sparse index is past its end")? = value;
        }
        Ok(elements)
    }

    /// Takes `count` elements of `width` numbers from what may still be read.
    fn allow(&self, count: USize64, width: usize) -> Result<usize, String> {
        let left = self
            .numbers_left
            .get()
            .checked_sub(count.0.saturating_mul(width as u64));
        self.numbers_left.set(left.ok_or(format!(
            "the file holds over {MOST_NUMBERS} numbers; decimate its meshes or shorten its clips"
        ))?);
        Ok(count.0 as usize)
    }

    fn decode<const N: usize>(&self, layout: &ArrayLayout) -> Result<Vec<[f32; N]>, String> {
        let view = find(&self.root.buffer_views, layout.view, "bufferView")?;
        let size = layout.component.size();
        let stride = view.byte_stride.map_or(0, |stride| stride.0).max(N * size);
        let elements = self.bytes(view, layout.offset).and_then(|bytes| {
            let element = |index: usize| {
                let bytes = bytes.get(index.checked_mul(stride)?..)?.get(..N * size)?;
                Some(std::array::from_fn(|slot| {
                    number(&bytes[slot * size..], layout)
                }))
            };
            (0..layout.count).map(element).collect()
        });
        elements.ok_or("it runs past the end of its buffer".into())
    }

    /// A view's bytes from `offset` on.
    fn bytes(&self, view: &View, offset: USize64) -> Option<&[u8]> {
        let size = |number: USize64| usize::try_from(number.0).ok();
        let buffer = self.buffers.get(view.buffer.value())?;
        let from_view = buffer.get(size(view.byte_offset.unwrap_or_default())?..)?;
        from_view.get(size(offset)?..size(view.byte_length)?)
    }
}

/// The number that `bytes` start with.
fn number(bytes: &[u8], layout: &ArrayLayout) -> f32 {
    let two = || [bytes[0], bytes[1]];
    let four = || [bytes[0], bytes[1], bytes[2], bytes[3]];
    let whole = |value: f32, greatest: f32| {
        if layout.normalized {
            (value / greatest).max(-1.0)
        } else {
            value
        }
    };
    match layout.component {
        ComponentType::I8 => whole(bytes[0].cast_signed().into(), i8::MAX.into()),
        ComponentType::U8 => whole(bytes[0].into(), u8::MAX.into()),
        ComponentType::I16 => whole(i16::from_le_bytes(two()).into(), i16::MAX.into()),
        ComponentType::U16 => whole(u16::from_le_bytes(two()).into(), u16::MAX.into()),
        ComponentType::U32 => u32::from_le_bytes(four()) as f32,
        ComponentType::F32 => f32::from_le_bytes(four()),
    }
}
