//! Checks that a pad reaches every control, and that all text fits.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::screens::creator::slot_tool::SlotTool;
use crate::ui::Shape;

/// A page, a section and a tool.
type Pane = (usize, usize, String);
/// A pane, and the line and column in focus unless its rail is.
type Node = (Pane, Option<(usize, usize)>);

fn node(creator: &Creator) -> Node {
    let tab = &creator.tabs[creator.tab];
    (
        (creator.tab, tab.rail.current, format!("{:?}", tab.tool)),
        (!tab.focus.is_in_rail()).then(|| tab.focus.place().0),
    )
}

/// Someone for whom every slider and every tool is on offer.
fn well_dressed() -> Rig {
    let mut rig = Rig::new(None);
    let character = &mut rig.creator.character;
    CATALOG
        .sliders
        .iter()
        .for_each(|slider| flaneur_people::internal::reveal_slider(character, &CATALOG, slider));
    character
        .set_layer(
            &CATALOG,
            &CATALOG.layers_in("lipstick").next().unwrap().name,
        )
        .unwrap();
    let top = CATALOG
        .items_in("upper body")
        .max_by_key(|item| (item.takes_pattern, item.option_names().len()));
    character.wear(&CATALOG, &top.unwrap().name).unwrap();
    rig.play("wait 1; press randomise; press undo");
    rig
}

#[test]
fn a_pad_reaches_every_control_and_with_them_all_of_the_catalog() {
    let mut rig = well_dressed();
    let person = rig.person().clone();
    let mut reached = BTreeSet::from([node(&rig.creator)]);
    let mut cells = BTreeMap::new();
    let mut unvisited = vec![rig.creator.clone()];
    let mut found = BTreeSet::new();
    while let Some(from) = unvisited.pop() {
        let (pane, cell) = node(&from);
        let tab = &from.tabs[from.tab];
        cells.insert(pane, tab.focus.place().1.to_vec());
        // Every slot's tools are the same code, so two slots' are enough.
        let turns_tools = ["Top or dress", "Lipstick"].contains(&&*tab.section().title);
        let actions = match cell {
            None => &[Action::Accept, Action::Down, Action::NextTab][..],
            Some((_, 0)) => &[
                Action::Accept,
                Action::Right,
                Action::Down,
                Action::Left,
                Action::Erase,
            ],
            Some(_) => &[Action::Accept, Action::Right, Action::Left],
        };
        for &action in actions {
            rig.creator = from.clone();
            rig.controls = Controls::default();
            rig.step(&Input {
                held: vec![action].into(),
                device: Device::Pad,
                ..Input::default()
            });
            if *rig.person() != person {
                found.extend(choices(rig.person(), &person).filter(|_| action != Action::Erase));
                continue;
            }
            // The focus is known only once its list has had it for a step.
            if cell.is_none() || rig.tab().focus.place().1.is_empty() {
                rig.play("wait 1");
            }
            let is_held = rig.creator.typing.is_some() || rig.tab().focus.is_gripped();
            if !is_held
                && (turns_tools || rig.tab().tool == SlotTool::Style)
                && reached.insert(node(&rig.creator))
            {
                unvisited.push(rig.creator.clone());
            }
        }
    }

    let sections: usize = rig.creator.tabs.iter().map(|tab| tab.sections.len()).sum();
    assert_eq!(
        cells.keys().filter(|pane| pane.2 == "Style").count(),
        sections
    );
    for (pane, lines) in cells {
        let all = lines
            .iter()
            .enumerate()
            .flat_map(|(line, &columns)| (0..columns).map(move |column| (line, column)));
        let lost: Vec<_> = all
            .filter(|&cell| !reached.contains(&(pane.clone(), Some(cell))))
            .collect();
        assert!(
            lost.is_empty(),
            "{}, {}: {lost:?}",
            rig.creator.tabs[pane.0].sections[pane.1].title,
            pane.2
        );
    }
    found.extend(choices(&person, &person));
    let flaneur_people::catalog::Catalog {
        sliders,
        skins,
        eye_colours,
        hair_colours,
        layers,
        items,
        dyes,
        patterns,
        ..
    } = &CATALOG.people;
    let everything = [
        ("slider", sliders.names().collect::<Vec<_>>()),
        ("skin", skins.names().collect()),
        ("eyes", eye_colours.names().collect()),
        ("hair", hair_colours.names().collect()),
        ("layer", layers.names().collect()),
        ("item", items.names().collect()),
        ("dye", dyes.names().collect()),
        ("pattern", patterns.names().collect()),
        (
            "fit",
            person
                .item_in(&CATALOG, "upper body")
                .unwrap()
                .option_names(),
        ),
    ];
    for (kind, names) in everything {
        let lost: Vec<_> = names
            .into_iter()
            .filter(|&name| !found.contains(&(kind, name.into())))
            .collect();
        assert!(lost.is_empty(), "{kind}: {lost:?}");
    }
}

/// What someone has chosen, and their slider if just one has moved since `before`.
fn choices(person: &Character, before: &Character) -> impl Iterator<Item = (&'static str, String)> {
    let moved = person
        .sliders_apart(&CATALOG, before)
        .filter(|sliders| sliders.len() == 1)
        .unwrap_or_default();
    let mut choices = vec![
        ("skin", person.skin()),
        ("eyes", person.eyes()),
        ("hair", person.hair_colour()),
    ];
    choices.extend(moved.into_iter().map(|name| ("slider", name.as_str())));
    choices.extend(
        CATALOG
            .layer_slots
            .names()
            .filter_map(|slot| Some(("layer", &*person.layer(&CATALOG, slot)?.name))),
    );
    choices.extend(
        CATALOG
            .slots
            .names()
            .filter_map(|slot| Some(("item", &*person.item_in(&CATALOG, slot)?.name))),
    );
    let top = "upper body";
    let of_top = [
        ("dye", person.dye(&CATALOG, top, 0)),
        ("pattern", person.pattern(&CATALOG, top)),
        ("fit", person.option(&CATALOG, top)),
    ];
    choices.extend(
        of_top
            .into_iter()
            .filter_map(|(kind, name)| Some((kind, name?))),
    );
    choices
        .into_iter()
        .map(|(kind, name)| (kind, name.to_owned()))
        .collect::<Vec<_>>()
        .into_iter()
}

/// Text that is cut short, leaves the viewport or the sides of its list, or overlaps other text.
fn layout_faults(drawing: &DrawList) -> Vec<String> {
    let viewport = Rect::new(Vec2::ZERO, drawing.size);
    let mut texts = drawing.texts();
    let mut view = viewport;
    let mut boxes = Vec::<(&str, Rect)>::new();
    let mut layout_faults = Vec::new();
    for shape in &drawing.shapes {
        if let Shape::Clip(rect) = shape {
            view = rect.unwrap_or(viewport);
        } else if let Shape::Text { style, .. } = shape {
            let (text, rect) = texts.next().unwrap();
            let sticks_out = rect.corner.x < view.corner.x || rect.end().x > view.end().x;
            let is_in_view = view.contains(rect.corner) && view.contains(rect.end());
            if text.ends_with('…')
                || style.size < 12.0
                || sticks_out
                || (view == viewport && !is_in_view)
            {
                layout_faults.push(format!("{text:?} does not fit"));
            }
            let meets = |other: &Rect| {
                rect.corner
                    .max(other.corner)
                    .cmplt(rect.end().min(other.end()))
                    .all()
            };
            let others = boxes.iter().filter(|(_, other)| is_in_view && meets(other));
            layout_faults.extend(others.map(|(other, _)| format!("{text:?} overlaps {other:?}")));
            boxes.extend(is_in_view.then_some((text, rect)));
        }
    }
    layout_faults
}

#[test]
fn no_text_is_cut_short_overlaps_or_leaves_a_window_of_any_shape() {
    let mut found = BTreeSet::new();
    let shapes = [
        (16.0 / 9.0, Device::Keyboard),
        (1.6, Device::PlayStation),
        (32.0 / 9.0, Device::Switch),
        (4.0 / 3.0, Device::Pad),
    ];
    for (index, (aspect, device)) in shapes.into_iter().enumerate() {
        let mut rig = well_dressed();
        let idle = Input {
            aspect,
            device,
            ..Input::default()
        };
        let mut press = |rig: &mut Rig, action: Action| {
            rig.step(&Input {
                held: vec![action].into(),
                ..idle.clone()
            });
            rig.step(&idle);
            found.extend(layout_faults(&rig.drawing));
        };
        for _ in 0..rig.creator.tabs.len() {
            for _ in 0..rig.tab().sections.len() {
                press(&mut rig, Action::Accept);
                // A list is the same in any window, so it is scrolled through once.
                let lines = if index == 0 {
                    rig.tab().focus.place().1.len()
                } else {
                    1
                };
                (0..lines).for_each(|_| press(&mut rig, Action::Down));
                if !rig.tab().focus.is_in_rail() {
                    press(&mut rig, Action::Back);
                }
                press(&mut rig, Action::Down);
            }
            press(&mut rig, Action::NextTab);
        }
        rig.open(Page::People, "This person");
        [
            Action::Accept,
            Action::NextTab,
            Action::NextTab,
            Action::NextTab,
        ]
        .into_iter()
        .for_each(|action| press(&mut rig, action));
    }
    assert!(found.is_empty(), "{found:#?}");
}
