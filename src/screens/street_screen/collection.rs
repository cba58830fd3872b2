//! The collection: every hat that strangers wear, with whom it has come from.

use flaneur_people::catalog::{Item, Slot};
use flaneur_people::character::Character;

use crate::content::GameCatalog;
use crate::content::studio::Studio;
use crate::screens::{Context, Thumbnail};
use crate::street::{describe_hat, in_hat};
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

/// Each hat on whoever first gave it, and then the rest dimly on the player, above the givers of the one in focus. Gives one
/// that has been collected and is chosen, as [`describe_hat`] does.
pub(super) fn show(
    ui: &mut Ui,
    mut panel: Rect,
    focus: &mut Focus,
    context: &Context,
    player: &Character,
    thumbnails: &mut Vec<Thumbnail>,
) -> Option<String> {
    let catalog = &context.catalog;
    let mut hats = hats(catalog);
    hats.sort_by_key(|hat| context.progress.gifts(&hat.name).is_empty());
    let keeps_theirs_on = player
        .item_in(catalog, Slot::HEADWEAR)
        .is_some_and(|hat| hat.is_religious);
    let model = if keeps_theirs_on {
        Character::new(catalog)
    } else {
        player.clone()
    };
    let mut foot = panel.take_bottom(100.0).padded(24.0, 10.0);
    let (chosen, focused) = ui.list(panel, focus, |list| {
        let is_missing = |index: usize| context.progress.gifts(&hats[index].name).is_empty();
        let chosen = list.pictures_with_dim(hats.len(), 5, None, is_missing, |index| {
            let hat = hats[index];
            let giver = first_giver(context, hat);
            let cell = ("collection", &hat.name, giver.is_some());
            let wearer = giver.unwrap_or_else(|| in_hat(catalog, &model, Some(&hat.name)));
            thumbnails.push(Thumbnail::new(cell, wearer, Studio::HAT));
            (hat.display_name.clone(), Thumbnail::id_of(cell))
        });
        (chosen, list.focused_tile())
    });
    let hat = hats[chosen.or(focused)?];
    let heading = foot.take_top(28.0);
    ui.text(heading, Align::Left, TextStyle::STRONG, &hat.display_name);
    ui.text(
        heading,
        Align::Right,
        TextStyle::SMALL,
        &catalog.hunt.ranks[catalog.hunt.rank(hat)].called,
    );
    let (first, others) = match context.progress.gifts(&hat.name) {
        [] if catalog.hunt.is_prize(hat) => {
            ("It is the prize of some days' hunts".into(), Vec::new())
        }
        [] => ("Find a stranger who wears one, and swap".into(), Vec::new()),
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
    let may_wear =
        chosen.is_some() && !keeps_theirs_on && !context.progress.gifts(&hat.name).is_empty();
    let as_given = || first_giver(context, hat).and_then(|giver| describe_hat(catalog, &giver));
    may_wear.then(|| as_given().unwrap_or_else(|| hat.name.clone()))
}

/// In the hat.
fn first_giver(context: &Context, hat: &Item) -> Option<Character> {
    let code = context.progress.gifts(&hat.name).first()?.code.as_ref()?;
    Character::from_code(&context.catalog, code).ok()
}
