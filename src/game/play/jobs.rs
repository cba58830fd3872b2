//! All the work that the loop hands off, besides `lod`'s.

use std::f32::consts::PI;
use std::sync::Arc;

use flaneur_people::character::Character;
use flaneur_people::export::{Exporter, Options};
use flaneur_people::internal::{AnchoredModel, SliderMorphs};
use flaneur_people::model::{Dressed, Model};
#[cfg(web)]
use flaneur_people::transfer::{As, Shared};
use serde_bytes::ByteBuf;

use crate::content::GameCatalog;
use crate::lod::Level;
use crate::platform::Work;
use crate::scene::Scene;
use crate::screens::{KeptClothes, Thumbnail};

/// In a browser's worker: the reply to a message of some `kind` of work.
#[cfg(web)]
pub fn serve(kind: &str, message: &[u8]) -> Result<Vec<u8>, String> {
    use crate::platform::background::serve;
    let kinds = [
        serve::<crate::screens::Growth>,
        serve::<CreatorGrowth>,
        serve::<SliderSampling>,
        serve::<Portrait>,
        serve::<Export>,
    ];
    let reply = kinds.into_iter().find_map(|serve| serve(kind, message));
    reply.unwrap_or_else(|| Err(format!("no worker does {kind}")))
}

/// The person in the creator.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub(super) struct CreatorGrowth {
    #[cfg_attr(web, serde(with = "As::<Shared>"))]
    pub catalog: Arc<GameCatalog>,
    pub character: Character,
    pub level: Level,
    /// With none, the clothes are not hung.
    #[cfg_attr(web, serde(with = "As::<Option<Shared>>"))]
    pub clothes: Option<Arc<KeptClothes>>,
}

impl Work for CreatorGrowth {
    type Output = Model;

    fn run(self) -> Result<Model, String> {
        let (catalog, theta) = (&self.catalog, self.level.theta());
        let look = &self.character.look(catalog);
        let model = match &self.clothes {
            Some(clothes) => clothes.model(catalog, look, theta),
            None => {
                Dressed::unhung(catalog, look, theta).map(|dressed| dressed.finish(catalog, look))
            }
        };
        model.map_err(|error| error.to_string())
    }

    #[cfg(web)]
    fn cache(&self) -> Option<usize> {
        self.clothes
            .as_ref()
            .map(|clothes| Arc::as_ptr(clothes).addr())
    }
}

/// One slider's morphs on the creator's mesh.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SliderSampling {
    #[cfg_attr(web, serde(with = "As::<Shared>"))]
    pub catalog: Arc<GameCatalog>,
    #[cfg_attr(web, serde(with = "As::<Shared>"))]
    pub anchored: Arc<AnchoredModel>,
    pub slider: String,
}

impl Work for SliderSampling {
    type Output = SliderMorphs;

    fn run(self) -> Result<SliderMorphs, String> {
        let slider = self
            .catalog
            .sliders
            .find(&self.slider)
            .map_err(|error| error.to_string())?;
        Ok(self.anchored.slider_morphs(&self.catalog, slider))
    }
}

/// The model for a thumbnail or a card.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Portrait {
    #[cfg_attr(web, serde(with = "As::<Shared>"))]
    pub catalog: Arc<GameCatalog>,
    pub thumbnail: Thumbnail,
    /// With none, one that suits a thumbnail.
    pub theta: Option<f32>,
}

impl Work for Portrait {
    type Output = Model;

    fn run(self) -> Result<Model, String> {
        let (look, Scene { camera, .. }) = self.thumbnail.look_and_scene(&self.catalog);
        let span = 2.0 * camera.eye.distance(camera.target) * (camera.fov_y / 2.0).tan();
        let theta = self
            .theta
            .unwrap_or(if span < 0.3 { PI / 16.0 } else { PI / 10.0 });
        Model::grow(&self.catalog, &look, theta).map_err(|error| error.to_string())
    }
}

/// The same file as `flaneur export` writes.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Export {
    #[cfg_attr(web, serde(with = "As::<Shared>"))]
    pub catalog: Arc<GameCatalog>,
    pub character: Character,
    pub options: Options,
}

impl Work for Export {
    type Output = ByteBuf;

    fn run(self) -> Result<ByteBuf, String> {
        let encoded = Exporter::new(&self.catalog, self.options)
            .and_then(|exporter| exporter.person(&self.character));
        encoded
            .map(|file| file.bytes.into())
            .map_err(|error| error.to_string())
    }
}
