//! Grows one person's file for `worker.ts`. `index.ts` documents the request.

use std::error::Error;
use std::sync::LazyLock;

use flaneur_people::catalog::{Catalog, ContentError};
use flaneur_people::character::Character;
use flaneur_people::export::{Detail, Exporter, Kind, Options, Rig};
use serde::Deserialize;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

static CATALOG: LazyLock<Result<Catalog, ContentError>> = LazyLock::new(Catalog::built_in);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Who {
    seed: Option<u32>,
    index: Option<u32>,
    code: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Choices {
    format: Option<String>,
    rig: Option<String>,
    triangles: Option<usize>,
    #[serde(default)]
    clips: Vec<String>,
}

/// A person, and their file.
#[wasm_bindgen(getter_with_clone)]
pub struct Grown {
    /// Binary glTF.
    pub bytes: Vec<u8>,
    /// Their share code.
    pub code: String,
    /// Empty unless they are a stranger from a street.
    pub name: String,
    /// In years.
    pub age: u32,
    /// What a code names that this version lacks.
    pub warnings: Vec<String>,
}

/// `who` and `choices` are JSON.
#[wasm_bindgen]
pub fn grow(who: &str, choices: &str) -> Result<Grown, JsError> {
    let grow = || -> Result<_, Box<dyn Error>> {
        let catalog = CATALOG.as_ref()?;
        let person = person(catalog, read("who", who)?)?;
        Ok(Grown {
            bytes: Exporter::new(catalog, options(read("options", choices)?)?)?
                .person(&person)?
                .bytes,
            code: person.code(),
            name: person.name().into(),
            age: person.age(catalog),
            warnings: person.missing(catalog),
        })
    };
    grow().map_err(|error| JsError::new(&error.to_string()))
}

/// By way of a value, so that an error has no line and column of text that the caller never saw.
fn read<T: serde::de::DeserializeOwned>(what: &str, json: &str) -> Result<T, String> {
    serde_json::from_str(json)
        .and_then(serde_json::from_value)
        .map_err(|error| format!("{what}: {error}"))
}

fn person(catalog: &Catalog, Who { seed, index, code }: Who) -> Result<Character, Box<dyn Error>> {
    Ok(match (seed, index, code) {
        (None, None, Some(code)) => Character::from_code(catalog, &code)?,
        (Some(seed), None, None) => Character::random(catalog, seed),
        (Some(seed), Some(index), None) => {
            let mut stranger = Character::npc(catalog, seed, index);
            stranger.set_name(&Character::npc_name(catalog, seed, index).join(" "));
            stranger
        }
        _ => return Err("who: expected a seed, a seed and an index, or a code".into()),
    })
}

fn options(choices: Choices) -> Result<Options, String> {
    let mut options = Options::default();
    options.kind = match choices.format.as_deref() {
        None | Some("glb") => Kind::Ordinary,
        Some("vrm") => Kind::Vrm,
        Some("extra") => Kind::Extra,
        Some(other) => {
            return Err(format!(
                "options: the format is glb, vrm or extra, not {other:?}"
            ));
        }
    };
    options.rig = match choices.rig.as_deref() {
        None | Some("humanoid") => Rig::Humanoid,
        Some("mixamo") => Rig::Mixamo,
        Some("mixamorig") => Rig::Mixamorig,
        Some(other) => {
            return Err(format!(
                "options: the rig is humanoid, mixamo or mixamorig, not {other:?}"
            ));
        }
    };
    options.detail = choices.triangles.map(Detail::Triangles);
    options.clips = choices
        .clips
        .into_iter()
        .map(|name| (name.clone(), name))
        .collect();
    Ok(options)
}
