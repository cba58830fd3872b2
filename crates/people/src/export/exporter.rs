//! From characters to files, by one set of options.

use std::hash::{Hash, Hasher};

use flaneur_format::names;
use fnv::FnvHasher;

use super::crowd::{Crowd, CrowdRole};
use super::document::{Document, Encoded};
use super::error::ExportError;
use super::options::{Detail, Kind, Options};
use super::{budget, clips, vrm};
use crate::catalog::Catalog;
use crate::character::{Character, Look};
use crate::mesher::THETA_RANGE;
use crate::model::{Dressed, Model};
use crate::motion::Clip;

/// Grows people and writes their files. One serves a whole crowd, from any number of threads.
///
/// ```
/// use flaneur_people::export::{Exporter, Kind, Options};
/// use flaneur_people::{catalog::Catalog, character::Character};
///
/// let catalog = Catalog::built_in()?;
/// let mut options = Options::default();
/// options.kind = Kind::Extra;
/// let file = Exporter::new(&catalog, options)?.person(&Character::random(&catalog, 7))?;
/// assert!(file.triangles <= 4000 && file.bytes.len() <= 400_000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Exporter<'a> {
    catalog: &'a Catalog,
    options: Options,
    /// A hash of the version, the mods and the options.
    setting: u64,
    /// For [`Kind::CrowdExtra`].
    crowd: Option<Crowd<'a>>,
}

impl<'a> Exporter<'a> {
    /// Checks the options.
    pub fn new(catalog: &'a Catalog, options: Options) -> Result<Self, ExportError> {
        if let Some(conflict) = options.conflict() {
            return Err(ExportError::Options(conflict.into()));
        }
        for (_, name) in &options.clips {
            if !Clip::names(catalog).any(|known| names::same(known, name)) {
                return Err(ExportError::Options(names::unknown(
                    "clip",
                    name,
                    Clip::names(catalog),
                )));
            }
        }
        let mut setting = FnvHasher::default();
        (env!("CARGO_PKG_VERSION"), format!("{options:?}")).hash(&mut setting);
        catalog
            .files
            .mods()
            .flatten()
            .for_each(|file| file.hash(&mut setting));
        Ok(Self {
            catalog,
            setting: setting.finish(),
            crowd: (options.kind == Kind::CrowdExtra).then(|| Crowd::new(catalog, &options.clips)),
            options,
        })
    }

    /// One person's file.
    pub fn person(&self, character: &Character) -> Result<Encoded, ExportError> {
        let look = self.look(character);
        let model = self.grow(&look)?;
        let doubled = std::iter::successors(Some(2.0 * model.theta), |theta| Some(2.0 * theta));
        let thetas = doubled
            .take(self.options.levels.into())
            .filter(|theta| THETA_RANGE.contains(theta));
        let coarser: Vec<Model> = thetas
            .map(|theta| Model::grow(self.catalog, &look, theta))
            .collect::<Result<_, _>>()?;
        let clips = match self.options.kind {
            Kind::Vrm | Kind::CrowdExtra => Vec::new(),
            _ => clips::with_gaits(
                &model,
                clips::named(self.catalog, &look, &self.options.clips),
            ),
        };
        let mut document = Document::of_person(&model, &coarser, clips, &self.options);
        document.recipe = Some(self.recipe(character));
        if self.options.kind == Kind::Vrm {
            document.avatar = Some(vrm::Avatar::new(self.catalog, character.name()));
        }
        if let Some(crowd) = &self.crowd {
            crowd.fit(&mut document.armature, &look, self.options.rig);
        }
        document.encode()
    }

    /// A short hash of all that someone's file depends on, which is also its `asset.extras.recipe`. A file with the same
    /// one need not be made again.
    pub fn recipe(&self, character: &Character) -> String {
        let mut hasher = FnvHasher::with_key(self.setting);
        let name = (self.options.kind == Kind::Vrm).then(|| character.name());
        format!("{:?}{name:?}", self.look(character)).hash(&mut hasher);
        format!("{:016x}", hasher.finish())
    }

    /// The one file of clips that every [`Kind::CrowdExtra`] plays, whoever they are; or none for another kind.
    pub fn crowd_clips(&self) -> Result<Option<Encoded>, ExportError> {
        let encode = |crowd: &Crowd| {
            let model = self.grow(&crowd.standard)?;
            Document::of_person(&model, &[], crowd.clips(), &self.options).encode()
        };
        self.crowd.as_ref().map(encode).transpose()
    }

    /// Which of those clips someone plays; or none for another kind.
    pub fn crowd_role(&self, character: &Character) -> Option<CrowdRole> {
        Some(self.crowd.as_ref()?.role(&self.look(character)))
    }

    fn look(&self, character: &Character) -> Look {
        let look = character.look(self.catalog);
        match &self.crowd {
            _ if self.options.is_bare => look.bare(),
            Some(crowd) => crowd.with_one_prop(look),
            None => look,
        }
    }

    fn grow(&self, look: &Look) -> Result<Model, ExportError> {
        let catalog = self.catalog;
        let near = |theta| Model::grow(catalog, look, theta);
        let distant = |theta| Ok(Dressed::distant(catalog, look, theta)?.finish(catalog, look));
        match (self.options.detail(), self.options.kind.is_extra()) {
            (Detail::Theta(theta), false) => Ok(near(theta)?),
            (Detail::Theta(theta), true) => distant(theta),
            (Detail::Triangles(most), false) => budget::grow_within(most, near),
            // An extra is grown too fine, and then simplified.
            (Detail::Triangles(most), true) => distant(budget::usual_theta(1.2 * most as f32)),
        }
    }
}
