//! Links that open a person or a street in someone else's browser.

use flaneur_people::catalog::CAST_SUFFIX;
use flaneur_people::character::Character;

use super::Context;
use super::screen_name::ScreenName;
use super::system_request::SystemRequest;

impl Context {
    pub(super) fn copy_link_to_person(&mut self, person: &Character) {
        let name = Some(person.name()).filter(|name| !name.is_empty());
        // The code comes last, so that the whole link can be pasted where a code is asked for.
        let name = name.map(|name| ("name", name.to_owned()));
        self.copy_link(name.into_iter().chain([("character", person.code())]));
    }

    /// The link opens `screen`, or the street if that screen shows no crowd. `kind` is the line-up's filter.
    pub(super) fn copy_link_to_street(
        &mut self,
        screen: ScreenName,
        (seed, npcs): (u32, usize),
        hour: f32,
        kind: Option<usize>,
    ) {
        let files = &self.catalog.files;
        let is_built_in = |cast: &String| {
            files
                .mods()
                .flatten()
                .all(|(name, _)| name != format!("{cast}{CAST_SUFFIX}"))
        };
        let cast = files.chosen_cast().filter(is_built_in);
        let kind = kind
            .and_then(|kind| self.catalog.npcs.names().nth(kind))
            .map(|name| ("kind", name.to_owned()));
        let screen = match screen {
            ScreenName::Lineup => "lineup",
            ScreenName::Tour => "tour",
            _ => "street",
        };
        let options = [
            ("screen", screen.into()),
            ("seed", seed.to_string()),
            ("npcs", npcs.to_string()),
            ("hour", format!("{hour:.1}")),
        ];
        self.copy_link(
            options
                .into_iter()
                .chain(cast.map(|cast| ("cast", cast)))
                .chain(kind),
        );
    }

    fn copy_link(&mut self, options: impl Iterator<Item = (&'static str, String)>) {
        let Some(site) = &self.site else { return };
        let query = form_urlencoded::Serializer::new(String::new())
            .extend_pairs(options)
            .finish();
        self.system_requests
            .push(SystemRequest::Copy(format!("{site}?{query}")));
        // Choosing a cast is itself a mod, of one file.
        let files = &self.catalog.files;
        self.notices.tell(
            if files.mods().flatten().count() > usize::from(files.chosen_cast().is_some()) {
                "The link is on the clipboard. Your own mods, casts and paintings are not in it"
            } else {
                "The link is on the clipboard"
            },
        );
    }
}
