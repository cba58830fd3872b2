//! Brings another saves folder into this one, as from a download or another machine. Nothing that is here is replaced.

use std::path::{Path, PathBuf};

use flaneur_format::folder::is_clutter;
use flaneur_people::catalog::ContentError;

use super::folder::{MOST_BYTES, Saves};
use super::paintings::BENEATH;
use super::shelf::{Entry, Shelf};
use crate::platform::storage;

/// Folders within a mod, at the most.
const DEEPEST: usize = 16;
/// Starts the name of a mod that was dropped on a page, and so has an original elsewhere.
const DROPPED: &str = "dropped-";

impl Saves {
    /// Whether the game has saved something in `folder`.
    pub fn is_saves_folder(folder: &Path) -> bool {
        let marks = [
            "last.ron",
            "settings.ron",
            "progress.ron",
            "people/.count",
            "drafts/.count",
        ];
        marks
            .iter()
            .any(|mark| storage::is_file(&folder.join(mark)))
            || storage::is_folder(&folder.join("mods"))
    }

    /// Copies in all that play reads from `folder`, and gives how many files were new. Of two versions of a person or a
    /// painting, the other goes under Earlier; of two mods with one name, the one that is here wins. Collections are merged.
    pub fn bring_back(&self, folder: &Path) -> Result<usize, ContentError> {
        let other = Self::at(folder.into());

        let mut count = 0;
        for shelf in Shelf::ALL {
            for entry in other.entries(shelf)?.iter().rev() {
                count += usize::from(
                    self.take_entry(entry, &other.peek(&entry.path())?.unwrap_or_default())?,
                );
            }
        }
        if let Some(last) = other.peek("last.ron")? {
            let is_saved = self.shelf_holds(Shelf::Gallery, &last)?;
            count += usize::from(!is_saved && self.take_version(None, &last)?);
        }
        for path in other.mods() {
            count += self.take_mod(&other, &path)?;
        }
        if let (None, Some(settings)) = (self.peek("settings.ron")?, other.peek("settings.ron")?) {
            self.write("settings.ron", &settings)?;
            count += 1;
        }
        let before = self.peek("progress.ron")?;
        if other.peek("progress.ron")?.is_some() {
            let mut progress = other.progress().map_err(|mut error| {
                error.cause += "; all else was brought back";
                error
            })?;
            self.merge_progress(&mut progress)?;
        }
        Ok(count + usize::from(self.peek("progress.ron")? != before))
    }

    /// Where a browser keeps a mod that was dropped on it. Another of the same name takes its place.
    pub fn place_for_dropped(&self, path: &Path) -> PathBuf {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        self.path("mods").join(format!("{DROPPED}{name}"))
    }

    /// The names of the mods that were dropped on a page.
    pub fn dropped_names(&self) -> Vec<String> {
        let name = |path: PathBuf| {
            Some(
                path.file_name()?
                    .to_str()?
                    .strip_prefix(DROPPED)?
                    .to_owned(),
            )
        };
        self.mods().into_iter().filter_map(name).collect()
    }

    /// Gives whether it was new.
    fn take_entry(&self, entry: &Entry, bytes: &[u8]) -> Result<bool, ContentError> {
        match self.peek(&entry.path())? {
            Some(present) if present == bytes => Ok(false),
            Some(_) if entry.shelf == Shelf::Gallery => self.take_version(Some(entry), bytes),
            Some(_) if self.shelf_holds(entry.shelf, bytes)? => Ok(false),
            Some(_) => self
                .write(&self.new_entry(entry.shelf, entry.stem())?.path(), bytes)
                .map(|()| true),
            None => {
                self.write(&entry.path(), bytes)?;
                self.count_at_least(entry).map(|()| true)
            }
        }
    }

    /// Puts a person under Earlier, unless they are there.
    fn take_version(&self, of: Option<&Entry>, bytes: &[u8]) -> Result<bool, ContentError> {
        if self.shelf_holds(Shelf::Earlier, bytes)? {
            return Ok(false);
        }
        self.write(&self.new_version(Shelf::Earlier, of)?.path(), bytes)
            .map(|()| true)
    }

    fn shelf_holds(&self, shelf: Shelf, bytes: &[u8]) -> Result<bool, ContentError> {
        let is_it = |entry: &Entry| {
            self.peek(&entry.path())
                .is_ok_and(|own| own.as_deref() == Some(bytes))
        };
        Ok(self.entries(shelf)?.iter().any(is_it))
    }

    fn take_mod(&self, other: &Self, path: &Path) -> Result<usize, ContentError> {
        let files = contents(path, Path::new(""), DEEPEST)?;
        if self
            .mods()
            .iter()
            .any(|own| contents(own, Path::new(""), DEEPEST).is_ok_and(|own| own == files))
        {
            return Ok(0);
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(is_new) = self.take_painting_version(other, &name)? {
            return Ok(is_new.into());
        }
        let mut places = (0..).map(|zeros| {
            self.path("mods")
                .join(format!("{}{name}", BENEATH.repeat(zeros)))
        });
        let place = places
            .find(|place| !storage::exists(place))
            .expect("no folder holds that many files");
        for (within, bytes) in &files {
            let file = PathBuf::from_iter(place.iter().chain(within));
            storage::write_atomically(&file, bytes)
                .map_err(|error| ContentError::new(file.display(), "", error))?;
        }
        Ok(files.len())
    }
}

/// A file, or each file in a folder, in order, with its path from there after `within`.
fn contents(
    path: &Path,
    within: &Path,
    depth: usize,
) -> Result<Vec<(PathBuf, Vec<u8>)>, ContentError> {
    let failed = |error: std::io::Error| ContentError::new(path.display(), "", error);
    if !storage::is_folder(path) {
        return Ok(vec![(
            within.into(),
            storage::read(path, MOST_BYTES).map_err(failed)?,
        )]);
    }
    let too_deep = || {
        ContentError::new(
            path.display(),
            "",
            format!("folders nest more than {DEEPEST} deep"),
        )
    };
    let depth = depth.checked_sub(1).ok_or_else(too_deep)?;
    let mut entries = storage::list(path).map_err(failed)?;
    entries.sort();
    let mut files = Vec::new();
    for entry in entries {
        let name = entry.file_name().unwrap_or_default();
        if !is_clutter(&name.to_string_lossy()) {
            files.extend(contents(&entry, &within.join(name), depth)?);
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use flaneur_people::catalog::Catalog;
    use flaneur_people::character::Character;

    use super::*;

    #[test]
    fn bringing_saves_back_adds_all_that_is_new_replaces_nothing_and_does_nothing_twice() {
        let catalog = Catalog::built_in().unwrap();
        let root = tempfile::tempdir().unwrap();
        let [here, there] = ["here", "there"].map(|name| Saves::at(root.path().join(name)));
        let [mut both, mut only_there, last] =
            [1, 2, 3].map(|seed| Character::random(&catalog, seed));
        there.save(&mut both).unwrap();
        there.save(&mut only_there).unwrap();
        there.remember(&catalog, &last).unwrap();
        there.write("mods/hats/a.ron", b"theirs").unwrap();
        let shared = format!("people/{}", both.id().unwrap());
        here.write(&shared, b"edited here").unwrap();
        here.write("mods/hats/a.ron", b"mine").unwrap();
        assert!(Saves::is_saves_folder(there.folder()) && !Saves::is_saves_folder(root.path()));

        assert_eq!(here.bring_back(there.folder()).unwrap(), 4);
        let read = |file: &str| here.peek(file).unwrap().unwrap();
        assert_eq!(read(&shared), b"edited here");
        assert!(here.holds(&only_there));
        for file in [shared.as_str(), "last.ron"] {
            assert!(
                here.shelf_holds(Shelf::Earlier, &there.peek(file).unwrap().unwrap())
                    .unwrap(),
                "{file}"
            );
        }
        assert_eq!(
            [read("mods/hats/a.ron"), read("mods/0-hats/a.ron")],
            [&b"mine"[..], b"theirs"]
        );
        assert_eq!(
            here.new_entry(Shelf::Gallery, "person").unwrap().number(),
            3
        );
        assert_eq!(here.bring_back(there.folder()).unwrap(), 0);
    }

    #[test]
    fn a_second_version_of_a_painting_whose_name_was_taken_goes_among_the_earlier_ones() {
        let root = tempfile::tempdir().unwrap();
        let [here, there] = ["here", "there"].map(|name| Saves::at(root.path().join(name)));
        for saves in [&here, &there] {
            saves
                .claim_painting(["painted_top_1".to_owned()].into_iter())
                .unwrap();
        }
        for version in [b"one", b"two"] {
            there
                .write("mods/painted_top_1/painted_top_1_trunk.png", version)
                .unwrap();
            here.bring_back(there.folder()).unwrap();
        }
        assert_eq!(
            here.mods(),
            ["mods/0-painted_top_1", "mods/painted_top_1"].map(|it| here.path(it))
        );
        assert_eq!(here.entries(Shelf::EarlierPaintings).unwrap().len(), 1);
    }

    #[test]
    fn a_damaged_collection_is_reported_and_keeps_nothing_else_out() {
        let root = tempfile::tempdir().unwrap();
        let [here, there] = ["here", "there"].map(|name| Saves::at(root.path().join(name)));
        there.write("progress.ron", b"(((").unwrap();
        there.write("mods/hats/a.ron", b"theirs").unwrap();
        let error = here.bring_back(there.folder()).unwrap_err().to_string();
        assert!(error.contains("progress.ron"), "{error}");
        assert_eq!(here.peek("mods/hats/a.ron").unwrap().unwrap(), b"theirs");
    }

    #[test]
    fn an_older_version_of_a_painting_goes_among_the_earlier_ones_and_hides_nothing() {
        let root = tempfile::tempdir().unwrap();
        let [here, there] = ["here", "there"].map(|name| Saves::at(root.path().join(name)));
        let name = there
            .claim_painting(["painted_top_1".to_owned()].into_iter())
            .unwrap();
        let picture = "mods/painted_top_1/painted_top_1_trunk.png";
        there.write(picture, b"older").unwrap();
        assert!(Saves::is_saves_folder(there.folder()));
        assert_eq!(here.bring_back(there.folder()).unwrap(), 2);
        here.write(picture, b"newer").unwrap();

        assert_eq!(
            [(); 2].map(|()| here.bring_back(there.folder()).unwrap()),
            [1, 0]
        );
        assert_eq!(here.mods(), [here.path("mods/painted_top_1")]);
        assert_eq!(here.peek(picture).unwrap().unwrap(), b"newer");
        let earlier = &here.entries(Shelf::EarlierPaintings).unwrap()[0];
        assert_eq!(earlier.stem(), "top");
        assert!(
            here.open_stash(earlier)
                .unwrap()
                .contains(&(format!("{name}_trunk.png"), b"older".into()))
        );
    }
}
