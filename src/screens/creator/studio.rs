//! The sections that change how someone is shown and not who they are: poses, expressions and lights.

use super::dressing::capitalised;
use super::editor::Editor;
use super::sitter::Setting;
use crate::content::GameCatalog;
use crate::screens::{Camera, Expression, Placed, Scene, Stage};
use crate::ui::List;

impl Editor<'_> {
    pub(super) fn poses(&mut self, list: &mut List, setting: &mut Setting) {
        let names = self.catalog.studio.poses.iter().map(|stance| &*stance.name);
        self.settings(list, names, setting, |setting| &mut setting.pose);
    }

    pub(super) fn expressions(&mut self, list: &mut List, setting: &mut Setting) {
        let names = Expression::NAMED.iter().map(|(name, _)| *name);
        self.settings(list, names, setting, |setting| &mut setting.expression);
    }

    pub(super) fn lights(&mut self, list: &mut List, setting: &mut Setting) {
        let names = self.catalog.studio.lights.iter().map(|(name, _)| &**name);
        self.settings(list, names, setting, |setting| &mut setting.light);
    }

    fn settings<'n>(
        &mut self,
        list: &mut List,
        names: impl Iterator<Item = &'n str>,
        setting: &mut Setting,
        field: fn(&mut Setting) -> &mut usize,
    ) {
        let captions: Vec<_> = names.map(capitalised).collect();
        let captions: Vec<_> = captions.iter().map(String::as_str).collect();
        let character = self.character.clone();
        let view = self.section.view.clone();
        let chosen = Some(*field(setting)).filter(|&index| index < captions.len());
        let picked = self.pictures(list, &view, &captions, chosen, |index| {
            let mut setting = Setting::default();
            *field(&mut setting) = index;
            Some((character.clone(), setting))
        });
        picked.into_iter().for_each(|index| *field(setting) = index);
    }
}

/// One person in the studio.
pub(super) fn studio_scene(
    catalog: &GameCatalog,
    camera: Camera,
    setting: Setting,
    person: Placed,
) -> Scene {
    let lighting = catalog
        .studio
        .lights
        .get(setting.light)
        .map(|&(_, lighting)| lighting)
        .unwrap_or_default();
    Scene {
        lighting,
        ..Scene::new(camera, Stage::Studio, vec![person])
    }
}
