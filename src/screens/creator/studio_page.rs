//! The sections that change how someone is shown and not who they are: poses, expressions and lights.

use super::editor::Editor;
use crate::screens::labels::capitalised;
use crate::screens::studio::Presentation;
use crate::ui::List;

impl Editor<'_> {
    pub(super) fn poses(&mut self, list: &mut List, presentation: &mut Presentation) {
        let names = self.catalog.studio.poses.iter().map(|stance| &*stance.name);
        self.presentation_grid(list, names, presentation, |presentation| {
            &mut presentation.pose
        });
    }

    pub(super) fn expressions(&mut self, list: &mut List, presentation: &mut Presentation) {
        let names = self.catalog.expressions.iter().map(|(name, _)| name);
        self.presentation_grid(list, names, presentation, |presentation| {
            &mut presentation.expression
        });
    }

    pub(super) fn lights(&mut self, list: &mut List, presentation: &mut Presentation) {
        let names = self.catalog.studio.lights.iter().map(|(name, _)| &**name);
        self.presentation_grid(list, names, presentation, |presentation| {
            &mut presentation.light
        });
    }

    fn presentation_grid<'n>(
        &mut self,
        list: &mut List,
        names: impl Iterator<Item = &'n str>,
        presentation: &mut Presentation,
        field: fn(&mut Presentation) -> &mut usize,
    ) {
        let captions: Vec<_> = names.map(capitalised).collect();
        let captions: Vec<_> = captions.iter().map(String::as_str).collect();
        let character = self.character.clone();
        let view = self.section.view.clone();
        let chosen = Some(*field(presentation)).filter(|&index| index < captions.len());
        let picked = self.pictures(list, &view, &captions, chosen, |index| {
            let mut presentation = Presentation::default();
            *field(&mut presentation) = index;
            Some((character.clone(), presentation))
        });
        if let Some(index) = list.focused_tile().filter(|&index| Some(index) != chosen) {
            *field(self.output.tried_presentation.insert(*presentation)) = index;
        }
        picked
            .into_iter()
            .for_each(|index| *field(presentation) = index);
    }
}
