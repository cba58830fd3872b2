//! What makes a glTF file a VRM 1.0 avatar: its terms, its humanoid, its gaze and its expressions.

mod springs;
mod thumbnail;

use gltf_json::{Index, Node};
use serde_json::{Map, Value, json};

use self::springs::Springs;
use super::armature::Armature;
use super::builder::GltfBuilder;
use super::error::ExportError;
use super::material::{Coding, Picture};
use super::mesh_node::{Drive, Level, MeshNode};
use crate::catalog::{Bone, BoneSet, Catalog, Expression, FaceShape, Side, VISEMES};
use crate::model::Model;
use crate::motion::EyeAim;

/// VRM's presets, by the names of the content's expressions.
const NAMED_PRESETS: [(&str, &str); 12] = [
    ("happy", "smile"),
    ("angry", "anger"),
    ("sad", "sadness"),
    ("relaxed", "content"),
    ("surprised", "surprise"),
    ("aa", "viseme_aa"),
    ("ih", "viseme_I"),
    ("ou", "viseme_U"),
    ("ee", "viseme_E"),
    ("oh", "viseme_O"),
    ("blink", "blink"),
    ("neutral", "neutral"),
];

/// The rest of them, by their shapes.
const SHAPED_PRESETS: [(&str, &[FaceShape]); 6] = [
    ("blinkLeft", &[FaceShape::EyeBlinkLeft]),
    ("blinkRight", &[FaceShape::EyeBlinkRight]),
    (
        "lookUp",
        &[FaceShape::EyeLookUpLeft, FaceShape::EyeLookUpRight],
    ),
    (
        "lookDown",
        &[FaceShape::EyeLookDownLeft, FaceShape::EyeLookDownRight],
    ),
    (
        "lookLeft",
        &[FaceShape::EyeLookOutLeft, FaceShape::EyeLookInRight],
    ),
    (
        "lookRight",
        &[FaceShape::EyeLookInLeft, FaceShape::EyeLookOutRight],
    ),
];

type Named = (&'static str, Expression);

pub(super) struct Avatar {
    name: String,
    presets: Vec<Named>,
    /// The 52 shapes and the visemes.
    custom: Vec<Named>,
    thumbnail: Picture,
    springs: Springs,
}

impl Avatar {
    pub fn new(catalog: &Catalog, name: &str) -> Self {
        let named = |name| catalog.expressions.named(name).unwrap_or_default();
        let shaped = |shapes: &[FaceShape]| {
            let mut expression = Expression::NEUTRAL;
            shapes.iter().for_each(|&shape| expression[shape] = 1.0);
            expression
        };
        let presets = NAMED_PRESETS.map(|(preset, name)| (preset, named(name)));
        let shapes = FaceShape::ALL.map(|shape| (shape.name(), shaped(&[shape])));
        Self {
            name: if name.is_empty() { "Flaneur" } else { name }.into(),
            presets: presets
                .into_iter()
                .chain(SHAPED_PRESETS.map(|(preset, shapes)| (preset, shaped(shapes))))
                .collect(),
            custom: shapes
                .into_iter()
                .chain(VISEMES.map(|name| (name, named(name))))
                .collect(),
            thumbnail: Picture::default(),
            springs: Springs::default(),
        }
    }

    /// Draws the thumbnail of `level`, which is still in the pose that it was grown in, and adds the joints that springs need.
    pub fn prepare(
        &mut self,
        model: &Model,
        level: &Level,
        in_use: BoneSet,
        armature: &mut Armature,
    ) {
        self.thumbnail = Picture::new(thumbnail::draw(&model.skeleton, level), Coding::Png);
        self.springs = Springs::rig(model, in_use, armature);
    }

    pub fn add(
        &self,
        document: &mut GltfBuilder,
        armature: &Armature,
        meshes: &[(Index<Node>, &MeshNode)],
    ) -> Result<(), ExportError> {
        let thumbnail = self
            .thumbnail
            .add(document, "thumbnail".into(), &self.thumbnail.encode()?);
        let expressions = |all: &[Named]| {
            Map::from_iter(
                all.iter()
                    .map(|(name, mix)| ((*name).into(), binds(mix, meshes))),
            )
        };
        let eyes = armature.place(Bone::LeftEye).with_x(0.0) - armature.place(Bone::Head);
        let range = |degrees: f32| json!({ "inputMaxValue": degrees, "outputScale": 1.0 });
        let vrm = json!({
            "specVersion": "1.0",
            "meta": {
                "name": self.name,
                "authors": ["Flaneur"],
                "thumbnailImage": thumbnail,
                // Exported people are free for any use, which this licence says by granting every permission.
                "licenseUrl": "https://vrm.dev/licenses/1.0/",
                "avatarPermission": "everyone",
                "commercialUsage": "corporation",
                "creditNotation": "unnecessary",
                "modification": "allowModificationRedistribution",
                "allowRedistribution": true,
                "allowExcessivelyViolentUsage": true,
                "allowExcessivelySexualUsage": true,
                "allowPoliticalOrReligiousUsage": true,
                "allowAntisocialOrHateUsage": true,
            },
            "humanoid": { "humanBones": human_bones(armature) },
            // The shapes move the lids with the eyeballs, as the bones would not.
            "lookAt": {
                "type": "expression",
                "offsetFromHeadBone": eyes,
                "rangeMapHorizontalInner": range(EyeAim::MOST_ACROSS),
                "rangeMapHorizontalOuter": range(EyeAim::MOST_ACROSS),
                "rangeMapVerticalUp": range(EyeAim::MOST_UP),
                "rangeMapVerticalDown": range(EyeAim::MOST_DOWN),
            },
            "expressions": { "preset": expressions(&self.presets), "custom": expressions(&self.custom) },
        });
        document.extend(String::new(), "VRMC_vrm", vrm);
        self.springs.add(document);
        Ok(())
    }
}

/// VRM's names are ours, with a small first letter.
fn human_bones(armature: &Armature) -> Map<String, Value> {
    let is_human = |bone: &Bone| {
        bone.is_of_face()
            || (bone.has_own_flesh() && bone.on(Side::Left) != Bone::LeftLowerArmTwist)
    };
    let entry = |bone: Bone| {
        let (first, rest) = bone.name().split_at(1);
        (
            first.to_lowercase() + rest,
            json!({ "node": armature.index(bone) }),
        )
    };
    Bone::ALL.into_iter().filter(is_human).map(entry).collect()
}

/// A VRM expression. It is empty on a face that has no shapes.
fn binds(expression: &Expression, meshes: &[(Index<Node>, &MeshNode)]) -> Value {
    let mut binds = Vec::new();
    for (node, mesh) in meshes {
        for (index, shape) in mesh.shapes.iter().enumerate() {
            if let Drive::Face(shape) = shape.drive
                && expression[shape] != 0.0
            {
                binds.push(json!({ "node": node, "index": index, "weight": expression[shape] }));
            }
        }
    }
    if binds.is_empty() {
        json!({})
    } else {
        json!({ "morphTargetBinds": binds })
    }
}
