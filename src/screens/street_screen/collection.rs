//! The collection: every hat that strangers wear, with whom it has come from.

use flaneur_people::catalog::{Item, Slot};
use flaneur_people::character::Character;

use crate::content::GameCatalog;
use crate::content::studio::Studio;
use crate::screens::{Context, Thumbnail};
use crate::ui::{Align, Focus, Rect, TextStyle, Ui};

/// The hats that can be collected, from the commonest.
fn hats(catalog: &GameCatalog) -> Vec<&Item> {
    let mut hats: Vec<_> = catalog
        .items_in(Slot::HEADWEAR)
        .filter(|hat| !hat.is_religious)
        .collect();
    hats.sort_by_key(|hat| catalog.hunt.rank(hat));
    hats
}

/// How many have been collected, out of how many.
pub(super) fn tally(context: &Context) -> (usize, usize) {
    let hats = hats(&context.catalog);
    (
        hats.iter()
            .filter(|hat| !context.progress.gifts(&hat.name).is_empty())
            .count(),
        hats.len(),
    )
}

/// Each hat on whoever first gave it, above the givers of the one in focus.
pub(super) fn show(
    ui: &mut Ui,
    mut panel: Rect,
    focus: &mut Focus,
    context: &Context,
    thumbnails: &mut Vec<Thumbnail>,
) {
    let catalog = &context.catalog;
    let hats = hats(catalog);
    let mut foot = panel.take_bottom(100.0).padded(24.0, 10.0);
    let focused = ui.list(panel, focus, |list| {
        list.pictures(hats.len(), 4, None, |index| {
            let hat = hats[index];
            let code = context
                .progress
                .gifts(&hat.name)
                .first()
                .and_then(|gift| gift.code.as_ref());
            let giver = code.and_then(|code| Character::from_code(catalog, code).ok());
            let cell = ("collection", &hat.name, giver.is_some());
            thumbnails.extend(giver.map(|giver| Thumbnail::new(cell, giver, Studio::HAT)));
            (hat.display_name.clone(), Thumbnail::id_of(cell))
        });
        list.focused_tile()
    });
    let Some(hat) = focused.map(|index| hats[index]) else {
        return;
    };
    let heading = foot.take_top(28.0);
    ui.text(heading, Align::Left, TextStyle::STRONG, &hat.display_name);
    ui.text(
        heading,
        Align::Right,
        TextStyle::SMALL,
        &catalog.hunt.ranks[catalog.hunt.rank(hat)].called,
    );
    let (first, others) = match context.progress.gifts(&hat.name) {
        [] => ("Nobody has swapped you one yet".into(), Vec::new()),
        [first, others @ ..] => (
            format!("From {}, on {}", first.from, first.on.format("%-d %B %Y")),
            others.iter().rev().map(|gift| &*gift.from).collect(),
        ),
    };
    ui.text(
        foot.take_top(26.0),
        Align::Left,
        TextStyle::BODY.sized(18.0),
        &first,
    );
    if !others.is_empty() {
        ui.text(
            foot,
            Align::Left,
            TextStyle::SMALL.sized(16.0),
            &format!("And from {}: {}", others.len(), others.join(", ")),
        );
    }
}
