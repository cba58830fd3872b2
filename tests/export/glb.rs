//! Reads a `.glb` back, and poses it.

use glam::{Mat4, Quat, Vec3};
use serde_json::Value;

pub fn index(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub struct Glb {
    pub json: Value,
    binary: Vec<u8>,
}

impl Glb {
    pub fn read(bytes: &[u8]) -> Self {
        let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!(
            (&bytes[..4], word(4), word(8)),
            (&b"glTF"[..], 2, bytes.len())
        );
        let (json, rest) = bytes[20..].split_at(word(12));
        assert_eq!((&bytes[16..20], &rest[4..8]), (&b"JSON"[..], &b"BIN\0"[..]));
        Self {
            json: serde_json::from_slice(json).unwrap(),
            binary: rest[8..].to_vec(),
        }
    }

    pub fn view(&self, view: &Value) -> &[u8] {
        let view = &self.json["bufferViews"][index(view)];
        &self.binary[index(&view["byteOffset"])..][..index(&view["byteLength"])]
    }

    pub fn numbers(&self, accessor: &Value) -> Vec<f32> {
        let accessor = &self.json["accessors"][index(accessor)];
        let bytes = self.view(&accessor["bufferView"]);
        match index(&accessor["componentType"]) {
            5121 if accessor["normalized"] == true => {
                bytes.iter().map(|&byte| f32::from(byte) / 255.0).collect()
            }
            5121 => bytes.iter().map(|&byte| byte.into()).collect(),
            5123 => bytes
                .as_chunks()
                .0
                .iter()
                .map(|&pair| u16::from_le_bytes(pair).into())
                .collect(),
            5126 => bytes
                .as_chunks()
                .0
                .iter()
                .map(|&four| f32::from_le_bytes(four))
                .collect(),
            other => panic!("unexpected component type {other}"),
        }
    }

    pub fn mesh_nodes(&self) -> impl Iterator<Item = &Value> {
        list(&self.json["nodes"])
            .iter()
            .filter(|node| node["mesh"].is_number())
    }

    pub fn primitives(&self) -> impl Iterator<Item = &Value> {
        list(&self.json["meshes"])
            .iter()
            .flat_map(|mesh| list(&mesh["primitives"]))
    }

    pub fn triangles(&self) -> usize {
        self.primitives()
            .map(|primitive| self.numbers(&primitive["indices"]).len() / 3)
            .sum()
    }

    pub fn node(&self, name: &str) -> usize {
        let mut nodes = list(&self.json["nodes"]).iter();
        nodes
            .position(|node| node["name"] == name)
            .unwrap_or_else(|| panic!("no {name}"))
    }

    pub fn clip(&self, name: &str) -> &Value {
        let mut clips = list(&self.json["animations"]).iter();
        clips
            .find(|clip| clip["name"] == name)
            .unwrap_or_else(|| panic!("no {name}"))
    }

    /// The same clip with only the channels of some nodes.
    pub fn keeping(&self, clip: &str, is_kept: impl Fn(&str) -> bool) -> Value {
        let mut clip = self.clip(clip).clone();
        let name = |channel: &Value| {
            self.json["nodes"][index(&channel["target"]["node"])]["name"]
                .as_str()
                .unwrap()
        };
        clip["channels"]
            .as_array_mut()
            .unwrap()
            .retain(|channel| is_kept(name(channel)));
        clip
    }

    /// Every node's transform at one key of a clip, or at rest if the clip is null.
    pub fn world(&self, clip: &Value, key: usize) -> Vec<Mat4> {
        let nodes = list(&self.json["nodes"]);
        let rest = |node: &Value| {
            (
                serde_json::from_value(node["rotation"].clone()).unwrap_or(Quat::IDENTITY),
                serde_json::from_value(node["translation"].clone()).unwrap_or(Vec3::ZERO),
                serde_json::from_value(node["scale"].clone()).unwrap_or(Vec3::ONE),
            )
        };
        let mut local: Vec<_> = nodes.iter().map(rest).collect();
        for channel in list(&clip["channels"]) {
            let keys = self.numbers(&clip["samplers"][index(&channel["sampler"])]["output"]);
            let at = |width: usize| &keys[(key * width).min(keys.len() - width)..];
            let node = &mut local[index(&channel["target"]["node"])];
            match channel["target"]["path"].as_str() {
                Some("rotation") => node.0 = Quat::from_slice(at(4)),
                Some("translation") => node.1 = Vec3::from_slice(at(3)),
                _ => {}
            }
        }
        // Parents come before their children.
        let mut world = vec![Mat4::IDENTITY; nodes.len()];
        for (at, node) in nodes.iter().enumerate() {
            world[at] *=
                Mat4::from_scale_rotation_translation(local[at].2, local[at].0, local[at].1);
            list(&node["children"])
                .iter()
                .for_each(|child| world[index(child)] = world[at]);
        }
        world
    }

    /// Every vertex, skinned likewise.
    pub fn posed(&self, clip: &Value, key: usize) -> Vec<Vec3> {
        self.skinned(self.primitives(), clip, key)
    }

    /// Those of one part.
    pub fn part(&self, name: &str, clip: &Value, key: usize) -> Vec<Vec3> {
        let mesh = &self.json["meshes"][index(&self.json["nodes"][self.node(name)]["mesh"])];
        self.skinned(list(&mesh["primitives"]).iter(), clip, key)
    }

    fn skinned<'a>(
        &self,
        primitives: impl Iterator<Item = &'a Value>,
        clip: &Value,
        key: usize,
    ) -> Vec<Vec3> {
        let world = self.world(clip, key);
        let skin = &self.json["skins"][0];
        let unbind = self.numbers(&skin["inverseBindMatrices"]);
        let bone = |(joint, unbind)| world[index(joint)] * Mat4::from_cols_slice(unbind);
        let bones: Vec<Mat4> = list(&skin["joints"])
            .iter()
            .zip(unbind.chunks(16))
            .map(bone)
            .collect();

        let mut posed = Vec::new();
        for primitive in primitives {
            let [places, joints, weights] = ["POSITION", "JOINTS_0", "WEIGHTS_0"]
                .map(|name| self.numbers(&primitive["attributes"][name]));
            for (vertex, place) in places.chunks(3).map(Vec3::from_slice).enumerate() {
                let pull =
                    |at: usize| weights[at] * bones[joints[at] as usize].transform_point3(place);
                posed.push((4 * vertex..4 * vertex + 4).map(pull).sum());
            }
        }
        posed
    }
}
