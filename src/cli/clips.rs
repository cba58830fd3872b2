//! `--clip`, as `play`, `sheet` and `export` take it.

use std::error::Error;
use std::path::{Path, PathBuf};

use flaneur_format::names;
use flaneur_people::catalog::{Catalog, Recording};
use flaneur_people::internal::{MOTION_ENDINGS, is_motion_file};
use flaneur_people::motion::Clip;

use super::report;
use crate::content::GameCatalog;

#[derive(clap::Args, Clone, Debug, Default)]
pub(super) struct Clips {
    /// A clip from `list clips`, or a .bvh, .glb, .gltf, .vrma or .fbx, with all its takes or one (repeatable)
    #[arg(long = "clip", value_name = "NAME|FILE[:TAKE]")]
    requests: Vec<String>,
}

/// One clip that was asked for.
pub(super) struct Chosen {
    /// What the catalog calls it.
    pub name: String,
    /// What an export calls it.
    pub label: String,
}

/// The file and the take that a request names, unless it names a clip.
fn file_and_take(request: &str) -> Option<(&Path, Option<&str>)> {
    if is_motion_file(request) {
        return Some((Path::new(request), None));
    }
    // A path and a take may each hold colons of their own.
    let (colon, _) = request
        .match_indices(':')
        .find(|&(colon, _)| is_motion_file(&request[..colon]))?;
    Some((Path::new(&request[..colon]), Some(&request[colon + 1..])))
}

impl Clips {
    #[cfg(feature = "game")]
    pub fn is_empty(&self) -> bool {
        self.requests.is_empty()
    }

    /// `layers`, and then each file that is named, as a mod of its own.
    pub fn over(&self, layers: &[PathBuf]) -> Result<Vec<PathBuf>, String> {
        let mut files: Vec<&Path> = Vec::new();
        for (path, _) in self
            .requests
            .iter()
            .filter_map(|request| file_and_take(request))
        {
            match files
                .iter()
                .find(|known| names::same(&stem(known), &stem(path)))
            {
                None => files.push(path),
                Some(known) if *known == path => {}
                Some(known) => {
                    return Err(format!(
                        "{}: a clip is named by its file's stem, which {} has too",
                        path.display(),
                        known.display()
                    ));
                }
            }
        }
        Ok(layers
            .iter()
            .cloned()
            .chain(files.into_iter().map(PathBuf::from))
            .collect())
    }

    /// The content with the files that are named, and the clips that are chosen from it.
    pub fn load(&self, layers: &[PathBuf]) -> Result<(GameCatalog, Vec<Chosen>), Box<dyn Error>> {
        let catalog = GameCatalog::with_layers(&self.over(layers)?)?;
        let chosen = self.choose(&catalog)?;
        catalog
            .warnings
            .iter()
            .for_each(|warning| report("warning", warning));
        Ok((catalog, chosen))
    }

    /// `catalog` was loaded from [`Self::over`]. A file's clip is labelled with its stem, unless several of its takes
    /// are chosen.
    pub fn choose(&self, catalog: &Catalog) -> Result<Vec<Chosen>, Box<dyn Error>> {
        let mut asked: Vec<(&str, Option<(&Path, &Recording)>)> = Vec::new();
        for request in &self.requests {
            let found = match file_and_take(request) {
                Some((path, take)) => takes(catalog, path, take)?
                    .into_iter()
                    .map(|take| (take.name.as_str(), Some((path, take))))
                    .collect(),
                None => {
                    let name = Clip::names(catalog).find(|name| names::same(name, request));
                    vec![(name.ok_or_else(|| why_unknown(catalog, request))?, None)]
                }
            };
            for (name, file) in found {
                if asked.iter().all(|(known, _)| *known != name) {
                    asked.push((name, file));
                }
            }
        }
        let takes_of = |path: &Path| {
            asked
                .iter()
                .filter(|(_, file)| file.is_some_and(|(other, _)| other == path))
                .count()
        };
        let chosen = |&(name, file): &(&str, Option<(&Path, &Recording)>)| Chosen {
            name: name.into(),
            label: match file {
                Some((path, _)) if takes_of(path) == 1 => stem(path),
                Some((path, take)) => format!("{}:{}", stem(path), take.take),
                None => name.into(),
            },
        };
        Ok(asked.iter().map(chosen).collect())
    }
}

/// The fault of a mod's file that would have had this name, or else the nearest name.
fn why_unknown(catalog: &Catalog, name: &str) -> String {
    let stem = name.split_once(':').map_or(name, |(stem, _)| stem);
    let fault = MOTION_ENDINGS
        .iter()
        .find_map(|ending| catalog.unusable_motion(&format!("{stem}{ending}")));
    fault.map_or_else(
        || names::unknown("clip", name, Clip::names(catalog)),
        ToString::to_string,
    )
}

fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

/// A file's takes, or the one that is wanted.
fn takes<'a>(
    catalog: &'a Catalog,
    path: &Path,
    wanted: Option<&str>,
) -> Result<Vec<&'a Recording>, Box<dyn Error>> {
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    let all: Vec<&Recording> = catalog
        .recordings
        .iter()
        .filter(|take| names::same(&take.file, &file))
        .collect();
    if all.is_empty() {
        let fault = catalog.unusable_motion(&file).cloned();
        return Err(fault
            .unwrap_or_else(|| catalog.files.error(&file, "", "it holds no animation"))
            .into());
    }
    let Some(wanted) = wanted else { return Ok(all) };
    let take = all.iter().find(|take| names::same(&take.take, wanted));
    let unknown = || {
        let known: Vec<&str> = all.iter().map(|take| take.take.as_str()).collect();
        format!(
            "{}: there is no take {wanted:?}; it has {}",
            path.display(),
            known.join(", ")
        )
    };
    Ok(vec![take.ok_or_else(unknown)?])
}
