//! A glTF document with the one buffer that its arrays are packed into.

use std::collections::HashMap;

use bytemuck::Pod;
use gltf::binary::{Glb, Header};
use gltf_json::accessor::{ComponentType, GenericComponentType, Type};
use gltf_json::buffer::{Target, View};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Buffer, Index, Root};
use serde_json::Value;

pub(super) struct GltfBuilder {
    pub root: Root,
    binary: Vec<u8>,
    /// The arrays of keys, by their width and their bytes.
    keys: HashMap<(usize, Vec<u8>), Index<Accessor>>,
    /// Extensions that `gltf_json` has no type for: a JSON pointer to the owner, the name and the value.
    extensions: Vec<(String, &'static str, Value)>,
}

impl GltfBuilder {
    pub fn new() -> Self {
        let mut root = Root::default();
        root.asset.generator = Some(concat!("Flaneur ", env!("CARGO_PKG_VERSION")).into());
        Self {
            root,
            binary: Vec::new(),
            keys: HashMap::new(),
            extensions: Vec::new(),
        }
    }

    /// Appends `bytes` to the buffer. glTF is little-endian, as is every target that Flaneur builds for.
    pub fn view(&mut self, bytes: &[u8], target: Option<Target>) -> Index<View> {
        let view = View {
            buffer: Index::new(0),
            byte_length: bytes.len().into(),
            byte_offset: Some(self.binary.len().into()),
            byte_stride: None,
            name: None,
            target: target.map(Valid),
            extensions: None,
            extras: None,
        };
        self.binary.extend_from_slice(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.root.push(view)
    }

    /// Appends an array, each of whose `items` is a `shape` of `component`s.
    pub fn array<T: Pod>(
        &mut self,
        items: &[T],
        (shape, component): (Type, ComponentType),
        target: Option<Target>,
    ) -> Index<Accessor> {
        assert_eq!(size_of::<T>(), shape.multiplicity() * component.size());
        let accessor = Accessor {
            buffer_view: Some(self.view(bytemuck::cast_slice(items), target)),
            byte_offset: None,
            count: items.len().into(),
            component_type: Valid(GenericComponentType(component)),
            type_: Valid(shape),
            min: None,
            max: None,
            name: None,
            normalized: false,
            sparse: None,
            extensions: None,
            extras: None,
        };
        self.root.push(accessor)
    }

    /// An animation's array of floats. Equal ones are stored once.
    pub fn keys<T: Pod>(&mut self, items: &[T], shape: Type) -> Index<Accessor> {
        let key = (shape.multiplicity(), bytemuck::cast_slice(items).to_vec());
        if let Some(&known) = self.keys.get(&key) {
            return known;
        }
        let array = self.array(items, (shape, ComponentType::F32), None);
        self.keys.insert(key, array);
        array
    }

    /// States an array's least and greatest values, as glTF demands for positions and times.
    pub fn set_bounds(&mut self, array: Index<Accessor>, least: &[f32], greatest: &[f32]) {
        let accessor = &mut self.root.accessors[array.value()];
        accessor.min = Some(least.into());
        accessor.max = Some(greatest.into());
    }

    /// Lists an extension that a reader may ignore.
    pub fn uses(&mut self, extension: &str) {
        if !self
            .root
            .extensions_used
            .iter()
            .any(|used| used == extension)
        {
            self.root.extensions_used.push(extension.into());
        }
    }

    /// Gives an extension to the object at a JSON `pointer`, such as `/nodes/3`.
    pub fn extend(&mut self, pointer: String, extension: &'static str, value: Value) {
        self.uses(extension);
        self.extensions.push((pointer, extension, value));
    }

    /// The whole `.glb` file.
    pub fn into_glb(mut self) -> serde_json::Result<Vec<u8>> {
        let byte_length = self.binary.len().into();
        self.root.push(Buffer {
            byte_length,
            name: None,
            uri: None,
            extensions: None,
            extras: None,
        });
        let mut json = self.root.to_vec()?;
        if !self.extensions.is_empty() {
            let mut root: Value = serde_json::from_slice(&json)?;
            for (pointer, extension, value) in self.extensions {
                root.pointer_mut(&pointer).expect("its owner was added")["extensions"][extension] =
                    value;
            }
            json = serde_json::to_vec(&root)?;
        }
        let glb = Glb {
            // The writer works out the length.
            header: Header {
                magic: *b"glTF",
                version: 2,
                length: 0,
            },
            json: json.into(),
            bin: Some(self.binary.into()),
        };
        Ok(glb.to_vec().expect("writing to memory cannot fail"))
    }
}
