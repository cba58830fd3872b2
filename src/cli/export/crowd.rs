//! `flaneur export --npcs`: a folder of strangers, with a manifest of who is who.
//!
//! The manifest and the shared clips depend on the whole crowd and not on `--range`, so every machine writes the same ones.

use std::collections::BTreeSet;
use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use flaneur_format::{disk, text};
use flaneur_people::catalog::Catalog;
use flaneur_people::character::Character;
use flaneur_people::export::{Exporter, SharedClip};
use serde_json::{Map, Value, json};

use crate::cli::crowd::for_each;
use crate::cli::{count, write_output};
use crate::output::{Kind, MANIFEST_FORMAT, Output};

const MANIFEST: &str = "manifest.json";
const CLIPS: &str = "clips.glb";
const MOST_MANIFEST_BYTES: usize = 256 << 20;
/// No person's file has a longer chunk of JSON.
const MOST_JSON_BYTES: u32 = 64 << 20;

pub(super) struct Job<'a> {
    pub folder: &'a Path,
    pub seed: u32,
    pub npcs: u32,
    pub range: Range<u32>,
    pub is_forced: bool,
    pub resumes: bool,
}

pub(super) fn parse_range(text: &str) -> Result<Range<u32>, &'static str> {
    let ends = text
        .split_once("..")
        .and_then(|(from, to)| Some(from.trim().parse().ok()?..to.trim().parse().ok()?));
    ends.filter(|range| range.start <= range.end)
        .ok_or("expected two indices, the lower first, as in 500..1000")
}

impl Job<'_> {
    /// `write` writes one person. Returns what to say was done.
    pub fn run(
        &self,
        catalog: &Catalog,
        exporter: &Exporter,
        write: impl Fn(&Character, &Output) -> Result<usize, String> + Sync,
    ) -> Result<String, Box<dyn Error>> {
        let folder = self.folder;
        std::fs::create_dir_all(folder)
            .map_err(|error| format!("{}: {error}", folder.display()))?;
        let output = |name: &str, kind| Output::new(&folder.join(name), kind, self.is_forced);
        let people = self
            .range
            .clone()
            .map(|index| output(&self.file_name(index), Kind::Glb));
        let people: Vec<Output> = people.collect::<Result<_, _>>()?;
        let manifest = output(MANIFEST, Kind::Manifest)?;
        if let Some(clips) = exporter.crowd_clips()? {
            write_output(&output(CLIPS, Kind::Glb)?, &clips.bytes)?;
        }
        let were_kept = for_each(people.len() as u32, |offset| {
            let character = Character::npc(catalog, self.seed, self.range.start + offset);
            let output = &people[offset as usize];
            if self.resumes && recipe_of(output.path()) == Some(exporter.recipe(&character)) {
                return Ok(true);
            }
            write(&character, output).map(|_| false)
        })?;
        write_output(
            &manifest,
            &serde_json::to_vec_pretty(&self.manifest(catalog, exporter)?)?,
        )?;
        let kept = were_kept.iter().filter(|&&is_kept| is_kept).count();
        let written = count(people.len() - kept, "file");
        Ok(if kept > 0 {
            format!("{written}, and {kept} kept")
        } else {
            written
        })
    }

    fn file_name(&self, index: u32) -> String {
        format!("npc_{}_{index:04}.glb", self.seed)
    }

    /// The whole crowd, and anyone else whom the folder's manifest lists and whose file is still there.
    fn manifest(&self, catalog: &Catalog, exporter: &Exporter) -> Result<Value, String> {
        let mut people = for_each(self.npcs, |index| Ok(self.entry(catalog, exporter, index)))?;
        let old = disk::read(&self.folder.join(MANIFEST), MOST_MANIFEST_BYTES).unwrap_or_default();
        let mut old: Value = serde_json::from_str(&text::decode(&old)).unwrap_or_default();
        let own: BTreeSet<String> = (0..self.npcs).map(|index| self.file_name(index)).collect();
        let is_other = |entry: &Value| {
            entry["file"]
                .as_str()
                .is_some_and(|file| !own.contains(file) && self.folder.join(file).is_file())
        };
        if let Some(Value::Array(listed)) = old.get_mut("people").map(Value::take) {
            people.extend(listed.into_iter().filter(is_other));
        }
        people.sort_by(|a, b| a["file"].as_str().cmp(&b["file"].as_str()));
        Ok(json!({ "format": MANIFEST_FORMAT, "people": people }))
    }

    fn entry(&self, catalog: &Catalog, exporter: &Exporter, index: u32) -> Value {
        let character = Character::npc(catalog, self.seed, index);
        let worn = character
            .look(catalog)
            .worn
            .into_iter()
            .map(|worn| (worn.slot, worn.item.into()));
        let mut entry = json!({
            "file": self.file_name(index),
            "npc": format!("{}:{index}", self.seed),
            "name": Character::npc_name(catalog, self.seed, index).join(" "),
            "age": character.age(catalog),
            "kind": Character::npc_kind(catalog, self.seed, index).map(|kind| &kind.name),
            "code": character.code(),
            "worn": Map::from_iter(worn),
        });
        if let Some(role) = exporter.crowd_role(&character) {
            let clip = |clip: SharedClip| {
                let millimetres = (1000.0 * f64::from(clip.speed)).round();
                (
                    clip.action,
                    json!({ "file": CLIPS, "name": clip.name, "speed": millimetres / 1000.0 }),
                )
            };
            entry["clips"] = Map::from_iter(role.clips.into_iter().map(clip)).into();
        }
        entry
    }
}

/// The recipe that a whole `.glb` states. One that a copy cut short has none.
fn recipe_of(path: &Path) -> Option<String> {
    let mut file = File::open(path).ok()?;
    let mut header = [[0; 4]; 5];
    file.read_exact(header.as_flattened_mut()).ok()?;
    let [_, _, length, json_length, _] = header.map(u32::from_le_bytes);
    if file.metadata().ok()?.len() != u64::from(length) || json_length > MOST_JSON_BYTES {
        return None;
    }
    let mut json = vec![0; json_length as usize];
    file.read_exact(&mut json).ok()?;
    let root: Value = serde_json::from_slice(&json).ok()?;
    Some(root["asset"]["extras"]["recipe"].as_str()?.into())
}
