//! `rigs.ron`: finds the joints that a bake needs among the names that a rig gives them.

use std::collections::{BTreeMap, HashMap};

use flaneur_format::names;
use glam::Vec3;
use serde::Deserialize;

use super::joints::{ARM, DIGITS, Joints, LEG, NECK};
use crate::catalog::{Bone, Catalog, ContentError, Side};

const FILE: &str = "rigs.ron";

/// Every known way to name a skeleton.
pub(super) struct Rigs(Vec<RigNaming>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RigNaming {
    name: String,
    sides: (String, String),
    neck: [String; 2],
    arm: [String; 3],
    leg: [String; 4],
    digits: [[String; 3]; 5],
    #[serde(default)]
    tips: Option<[String; 5]>,
}

/// A file's joints by each key that matches them, with how many letters of the joint's name that key leaves out.
struct NameIndex(HashMap<String, (usize, Vec3)>);

impl Rigs {
    pub fn load(catalog: &Catalog) -> Result<Self, ContentError> {
        catalog.files.ron(FILE).map(Self)
    }

    /// The name of the rig that matches most of `named`, and its joints.
    pub fn recognise(&self, named: &[(String, Vec3)]) -> Result<(&str, Joints), String> {
        let index = NameIndex::new(named);
        let matches = self
            .0
            .iter()
            .rev()
            .map(|rig| (rig, rig.find(rig.patterns(), &index)));
        let best = matches
            .max_by_key(|(_, starts)| starts.len())
            .filter(|(_, starts)| !starts.is_empty());
        let Some((rig, mut starts)) = best else {
            let known: Vec<&str> = self.0.iter().map(|rig| rig.name.as_str()).collect();
            return Err(format!(
                "no joint has a name from a known rig ({})",
                known.join("; ")
            ));
        };
        // A digit that is wholly absent is the rig's choice. One that is partly there is a mistake.
        let absent: Vec<Bone> = (DIGITS.into_iter())
            .filter(|digit| {
                digit
                    .iter()
                    .flat_map(|&bone| both_sides(bone))
                    .all(|bone| !starts.contains_key(&bone))
            })
            .flatten()
            .collect();
        let missing: Vec<String> = (rig.patterns().filter(|(bone, _)| !absent.contains(bone)))
            .flat_map(|(bone, pattern)| both_sides(bone).map(move |bone| (bone, pattern)))
            .filter(|(bone, _)| !starts.contains_key(bone))
            .map(|(bone, pattern)| rig.spell(pattern, bone).replace('|', " or "))
            .collect();
        if let Some(first) = missing.first() {
            let strays = named
                .iter()
                .filter(|(_, place)| !starts.values().any(|found| found == place));
            let near = names::nearest(first, strays.map(|(name, _)| name.as_str()));
            let hint = near.map_or(String::new(), |name| format!("; is {name:?} misspelt?"));
            return Err(format!("missing {}{hint}", missing.join(", ")));
        }
        if !absent.is_empty() {
            starts.retain(|bone, _| !DIGITS.as_flattened().contains(&bone.on(Side::Left)));
        }
        let distals = DIGITS.map(|[_, _, distal]| distal);
        let tips = rig.find(distals.into_iter().zip(rig.tips.iter().flatten()), &index);
        Ok((&rig.name, Joints { starts, tips }))
    }
}

impl RigNaming {
    /// The joints of the neck and the left side, each with its pattern.
    fn patterns(&self) -> impl Iterator<Item = (Bone, &String)> {
        let bones = NECK
            .into_iter()
            .chain(ARM)
            .chain(LEG)
            .chain(DIGITS.into_iter().flatten());
        bones.zip(
            self.neck
                .iter()
                .chain(&self.arm)
                .chain(&self.leg)
                .chain(self.digits.iter().flatten()),
        )
    }

    fn spell(&self, pattern: &str, bone: Bone) -> String {
        pattern.replace(
            '*',
            if bone.side() == Some(Side::Right) {
                &self.sides.1
            } else {
                &self.sides.0
            },
        )
    }

    fn find<'a>(
        &self,
        patterns: impl Iterator<Item = (Bone, &'a String)>,
        index: &NameIndex,
    ) -> BTreeMap<Bone, Vec3> {
        let place = |bone, pattern| {
            self.spell(pattern, bone)
                .split('|')
                .find_map(|name| index.get(name))
        };
        let sided =
            patterns.flat_map(|(bone, pattern)| both_sides(bone).map(move |bone| (bone, pattern)));
        sided
            .filter_map(|(bone, pattern)| Some((bone, place(bone, pattern)?)))
            .collect()
    }
}

/// A bone, and its mirror image if that is another.
fn both_sides(bone: Bone) -> impl Iterator<Item = Bone> {
    std::iter::once(bone).chain(bone.side().map(|_| bone.mirrored()))
}

impl NameIndex {
    /// A name's keys are its endings from the start of each word, with and without a serial number such as `_012`.
    /// If two names give one key, the one that leaves out fewer letters keeps it, so `hand_l` wins over
    /// `ik_hand_l`; of equals, the first does.
    fn new(named: &[(String, Vec3)]) -> Self {
        /// Bytes. No rig's names come near it, and the keys of a name grow with its square.
        const LONGEST_NAME: usize = 256;
        let mut index = HashMap::<String, (usize, Vec3)>::new();
        for (name, place) in named.iter().filter(|(name, _)| name.len() <= LONGEST_NAME) {
            let whole = key(name).len();
            let unnumbered = name
                .trim_end_matches(|letter: char| letter.is_ascii_digit())
                .strip_suffix('_');
            for stem in std::iter::once(name.as_str()).chain(unnumbered) {
                for key in word_starts(stem).map(|start| key(&stem[start..])) {
                    let found = (whole - key.len(), *place);
                    let best = index.entry(key).or_insert(found);
                    if found.0 < best.0 {
                        *best = found;
                    }
                }
            }
        }
        Self(index)
    }

    fn get(&self, name: &str) -> Option<Vec3> {
        self.0.get(&key(name)).map(|&(_, place)| place)
    }
}

fn key(name: &str) -> String {
    name.chars()
        .filter(|letter| letter.is_alphanumeric())
        .map(|letter| letter.to_ascii_lowercase())
        .collect()
}

/// A word starts after punctuation, and at a capital that follows anything else.
fn word_starts(name: &str) -> impl Iterator<Item = usize> {
    let before = std::iter::once(' ').chain(name.chars());
    name.char_indices()
        .zip(before)
        .filter_map(|((start, letter), before)| {
            (!before.is_alphanumeric() || (letter.is_uppercase() && !before.is_uppercase()))
                .then_some(start)
        })
}
