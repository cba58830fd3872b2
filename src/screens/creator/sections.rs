//! Which sections each page has. Every set of sliders and every slot in the catalog gets one.

use flaneur_format::names;
use flaneur_people::catalog::Slot;
use flaneur_people::character::Aspect;

use crate::content::GameCatalog;
use crate::content::studio::{Content, Page, Studio};
use crate::saves::Shelf;
use crate::ui::Icon;

/// The tabs, from the left.
pub(super) const PAGES: [(Page, &str, Icon); 10] = [
    (Page::Start, "Start", Icon::Dice),
    (Page::Body, "Body", Icon::Body),
    (Page::Face, "Face", Icon::Face),
    (Page::Features, "Features", Icon::Eye),
    (Page::Skin, "Skin", Icon::Drop),
    (Page::Hair, "Hair", Icon::Scissors),
    (Page::Clothes, "Clothes", Icon::Shirt),
    (Page::Studio, "Studio", Icon::Camera),
    (Page::People, "People", Icon::People),
    (Page::Variety, "Variety", Icon::Chart),
];

/// What a section offers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Topic {
    Presets,
    Figures,
    Randomise,
    Rolls,
    Variations,
    Blend,
    Outfits,
    Build,
    Skin,
    EyeColour,
    HairColour,
    Content(Content),
    Pose,
    Expression,
    Light,
    Keep,
    Shelf(Shelf),
    Share,
    Combinations,
    Choices,
    SliderSteps,
    Strangers,
}

/// One entry in a page's rail.
#[derive(Clone, Debug)]
pub(super) struct Section {
    pub topic: Topic,
    pub title: String,
    /// The name of the camera's view.
    pub view: String,
}

/// The part of a person that Randomise redraws on a page, if it is only a part.
pub(super) fn aspect(page: Page) -> Option<Aspect> {
    match page {
        Page::Body => Some(Aspect::Body),
        Page::Face | Page::Features => Some(Aspect::Face),
        Page::Skin => Some(Aspect::Skin),
        Page::Hair => Some(Aspect::Hair),
        Page::Clothes => Some(Aspect::Clothes),
        _ => None,
    }
}

/// A page's sections. There is always at least one.
pub(super) fn sections(catalog: &GameCatalog, page: Page) -> Vec<Section> {
    let figure = Studio::FIGURE;
    let bust = Studio::BUST;
    let face = Studio::FACE;
    let fixed: &[(Topic, &str, &str)] = match page {
        Page::Start => &[
            (Topic::Presets, "Presets", figure),
            (Topic::Figures, "Figure", figure),
            (Topic::Randomise, "Randomise", figure),
            (Topic::Rolls, "Past rolls", figure),
            (Topic::Variations, "More like this", Studio::HALF),
            (Topic::Blend, "Blend", Studio::HALF),
        ],
        Page::Body => &[(Topic::Build, "Build", "body")],
        Page::Features => &[(Topic::EyeColour, "Eye colour", "eyes")],
        Page::Skin => &[(Topic::Skin, "Skin tone", bust)],
        Page::Hair => &[(Topic::HairColour, "Hair colour", "hair")],
        Page::Face => &[],
        Page::Clothes => &[(Topic::Outfits, "Outfits", "outfit")],
        Page::Studio => &[
            (Topic::Pose, "Pose", "pose"),
            (Topic::Expression, "Expression", face),
            (Topic::Light, "Light", bust),
        ],
        Page::People => &[
            (Topic::Keep, "This person", figure),
            (Topic::Shelf(Shelf::Gallery), "Gallery", figure),
            (Topic::Share, "Share", figure),
            (Topic::Shelf(Shelf::Earlier), "Earlier", figure),
            (Topic::Shelf(Shelf::Deleted), "Deleted", figure),
        ],
        Page::Variety => &[
            (Topic::Combinations, "In all", figure),
            (Topic::Choices, "Choices", figure),
            (Topic::SliderSteps, "Sliders", figure),
            (Topic::Strangers, "Strangers", figure),
        ],
    };
    let section = |(topic, title, view): (Topic, &str, &str)| Section {
        topic,
        title: title.into(),
        view: view.into(),
    };
    let mut sections: Vec<_> = fixed.iter().cloned().map(section).collect();

    let listed = &catalog.studio.sections;
    let mut contents: Vec<_> = (contents(catalog).into_iter())
        .map(|(content, title, usual_page, usual_view)| {
            let rank = listed
                .iter()
                .position(|(other, ..)| is_same(other, &content));
            let (on, view) = rank.map_or((usual_page, usual_view), |rank| {
                (listed[rank].1, &listed[rank].2)
            });
            (
                on,
                rank.unwrap_or(usize::MAX),
                section((Topic::Content(content), title, view)),
            )
        })
        .filter(|(on, ..)| *on == page)
        .collect();
    contents.sort_by_key(|&(_, rank, _)| rank);
    sections.extend(contents.into_iter().map(|(.., section)| section));
    // The style is chosen before its colour.
    if page == Page::Hair
        && sections
            .get(1)
            .is_some_and(|next| next.topic == Topic::Content(Content::Items(Slot::HAIR.into())))
    {
        sections.swap(0, 1);
    }
    if sections.is_empty() {
        sections.push(section((Topic::Presets, "Presets", figure)));
    }
    sections
}

/// Every slider set, item slot and layer slot that is not empty, with its title and its default
/// page and view.
fn contents(catalog: &GameCatalog) -> Vec<(Content, &str, Page, &str)> {
    let sets = catalog
        .slider_sets
        .iter()
        .filter(|set| catalog.sliders_in(&set.name).next().is_some());
    let sets = sets.map(|set| {
        (
            Content::Sliders(set.name.clone()),
            &*set.display_name,
            Page::Face,
            Studio::FACE,
        )
    });
    let slots = catalog
        .slots
        .iter()
        .filter(|slot| catalog.items_in(&slot.name).next().is_some());
    let slots = slots.map(|slot| {
        (
            Content::Items(slot.name.clone()),
            &*slot.display_name,
            Page::Clothes,
            Studio::FIGURE,
        )
    });
    let layers = catalog
        .layer_slots
        .iter()
        .filter(|slot| catalog.layers_in(&slot.name).next().is_some());
    let layers = layers.map(|slot| {
        let page = if slot.is_feature() {
            Page::Features
        } else {
            Page::Skin
        };
        let view = if slot.is_on_face {
            Studio::FACE
        } else {
            "body"
        };
        (
            Content::Layers(slot.name.clone()),
            &*slot.display_name,
            page,
            view,
        )
    });
    sets.chain(slots).chain(layers).collect()
}

fn is_same(first: &Content, second: &Content) -> bool {
    match (first, second) {
        (Content::Sliders(a), Content::Sliders(b))
        | (Content::Items(a), Content::Items(b))
        | (Content::Layers(a), Content::Layers(b)) => names::same(a, b),
        _ => false,
    }
}
