//! The sections that colour and dress someone: palettes, layers on the skin, and what is worn in each slot.

use flaneur_format::names;
use flaneur_people::catalog::{Item, Rows, Slot, Swatch};
use flaneur_people::character::{Character, FreeColour};
use glam::Vec3;

use super::editor::Editor;
use super::slot_tool::SlotTool;
use crate::content::GameCatalog;
use crate::screens::labels::capitalised;
use crate::street::describe_hat;
use crate::ui::{Badge, Colour, Icon, List, Tile};

const DYE_CHANNELS: [&str; 3] = ["Colour", "Trim", "Accent"];
/// What is dyed on a hair style is its ties and beads.
const HAIR_CHANNELS: [&str; 3] = ["Tie", "Trim", "Accent"];
const TOOLS_ACROSS: usize = 6;

fn palette(swatches: &Rows<Swatch>) -> impl Iterator<Item = (&str, Vec3)> {
    swatches
        .iter()
        .map(|swatch| (&*swatch.display_name, swatch.colour))
}

fn badge(colour: Option<Vec3>) -> Badge {
    colour.map_or(Badge::Icon(Icon::Drop), |colour| {
        Badge::Swatch(Colour::from_linear(colour))
    })
}

impl<'a> Editor<'a> {
    pub(super) fn skin(&mut self, list: &mut List) {
        let catalog = self.catalog;
        let chosen = catalog.skins.position(self.character.skin());
        self.swatches(list, palette(&catalog.skins), chosen, |character, index| {
            drop(character.set_skin(catalog, &catalog.skins[index].name))
        });
    }

    pub(super) fn eye_colour(&mut self, list: &mut List) {
        let catalog = self.catalog;
        let eyes = &catalog.eye_colours;
        let set = |character: &mut Character, name: &str| drop(character.set_eyes(catalog, name));
        self.swatches(
            list,
            palette(eyes),
            eyes.position(self.character.eyes()),
            |character, index| set(character, &eyes[index].name),
        );
        self.mixer(list, eyes.colour(self.character.eyes()), set);
    }

    pub(super) fn hair_colour(&mut self, list: &mut List) {
        let catalog = self.catalog;
        let colours = &catalog.hair_colours;
        let palette = colours
            .iter()
            .map(|colour| (&*colour.display_name, colour.strands.rgb(1.0)));
        let set =
            |character: &mut Character, name: &str| drop(character.set_hair_colour(catalog, name));
        self.swatches(
            list,
            palette,
            colours.position(self.character.hair_colour()),
            |character, index| set(character, &colours[index].name),
        );
        let mixed = FreeColour::parse(self.character.hair_colour()).map(FreeColour::linear);
        self.mixer(
            list,
            mixed.or(Some(self.character.hair_strands(catalog).rgb(0.6))),
            set,
        );
    }

    /// Whole outfits. What is worn on the head for a faith stays on, unless the outfit has headwear of its own.
    pub(super) fn outfits(&mut self, list: &mut List) {
        let catalog = self.catalog;
        let captions: Vec<_> = catalog.outfits.names().map(capitalised).collect();
        let hat = describe_hat(catalog, self.character);
        let kept = hat.filter(|_| {
            self.character
                .item_in(catalog, Slot::HEADWEAR)
                .is_some_and(|hat| hat.is_religious)
        });
        self.choices(
            list,
            &captions.iter().map(String::as_str).collect::<Vec<_>>(),
            None,
            |character, index| {
                character.dress(catalog, &catalog.outfits[index].name).ok();
                if let Some(kept) = kept
                    .as_ref()
                    .filter(|_| character.item_in(catalog, Slot::HEADWEAR).is_none())
                {
                    character.dress(catalog, kept).ok();
                }
            },
        );
    }

    /// The items for a slot, or the fits, patterns or dyes of the one that is worn.
    pub(super) fn items(&mut self, list: &mut List, slot: &str, tool: &mut SlotTool) {
        let catalog = self.catalog;
        let worn = self.character.item_in(catalog, slot);
        let is_hair = slot == Slot::HAIR;
        let offered = |item: &Item| {
            let dyes = (0..item.dyes.len()).map(SlotTool::Dye);
            let pattern = item.takes_pattern.then_some(SlotTool::Pattern);
            dyes.chain(pattern)
                .chain((item.option_names().len() > 1).then_some(SlotTool::Fit))
                .collect::<Vec<_>>()
        };
        let dye = |channel| {
            catalog
                .dyes
                .colour(self.character.dye(catalog, slot, channel)?)
        };
        let tools = worn
            .map(offered)
            .unwrap_or_default()
            .into_iter()
            .map(|tool| match tool {
                SlotTool::Dye(channel) => (
                    tool,
                    badge(dye(channel)),
                    if is_hair { HAIR_CHANNELS } else { DYE_CHANNELS }[channel],
                ),
                SlotTool::Pattern => (tool, Badge::Icon(Icon::Pattern), "Pattern"),
                _ => (tool, Badge::Icon(Icon::Shirt), "Fit"),
            });
        let hair = Some(self.character.hair_strands(catalog).rgb(1.0));
        let tools: Vec<_> = is_hair
            .then(|| (SlotTool::HairColour, badge(hair), DYE_CHANNELS[0]))
            .into_iter()
            .chain(tools)
            .collect();
        // The row stays while any item could use it, so that the grid never jumps under the focus.
        if is_hair || catalog.items_in(slot).any(|item| !offered(item).is_empty()) {
            self.tools(list, tools, tool);
        }
        match (*tool, worn) {
            (SlotTool::HairColour, _) => self.hair_colour(list),
            (SlotTool::Dye(channel), Some(_)) => {
                let chosen = self
                    .character
                    .dye(catalog, slot, channel)
                    .and_then(|name| catalog.dyes.position(name));
                let set = |character: &mut Character, name: &str| {
                    drop(character.set_dye(catalog, slot, channel, name))
                };
                self.swatches(list, palette(&catalog.dyes), chosen, |character, index| {
                    set(character, &catalog.dyes[index].name)
                });
                self.mixer(
                    list,
                    self.character
                        .dye(catalog, slot, channel)
                        .and_then(|dye| catalog.dyes.colour(dye)),
                    set,
                );
            }
            (SlotTool::Pattern, Some(_)) => {
                let captions: Vec<_> = catalog
                    .patterns
                    .iter()
                    .map(|pattern| &*pattern.display_name)
                    .collect();
                let chosen = self
                    .character
                    .pattern(catalog, slot)
                    .and_then(|name| catalog.patterns.position(name));
                self.choices(list, &captions, chosen, |character, index| {
                    character
                        .set_pattern(catalog, slot, &catalog.patterns[index].name)
                        .ok();
                });
            }
            (SlotTool::Fit, Some(item)) => {
                let names = item.option_names();
                let captions: Vec<_> = names.iter().map(|name| capitalised(name)).collect();
                let chosen = names
                    .iter()
                    .position(|&name| Some(name) == self.character.option(catalog, slot));
                self.choices(
                    list,
                    &captions.iter().map(String::as_str).collect::<Vec<_>>(),
                    chosen,
                    |character, index| {
                        character.set_option(catalog, slot, names[index]).ok();
                    },
                );
            }
            _ => self.styles(list, slot, worn),
        }
    }

    /// The layers for a slot of the skin, or the colours of the one that is on.
    pub(super) fn layers(&mut self, list: &mut List, slot: &str, tool: &mut SlotTool) {
        let catalog = self.catalog;
        let colours = layer_colours(catalog, slot);
        let on = self.character.layer(catalog, slot);
        let colour = self.character.layer_colour(catalog, slot).map(String::from);
        let chosen = colours
            .iter()
            .position(|swatch| Some(&swatch.name) == colour.as_ref());
        if !colours.is_empty() {
            let dye = on.map(|_| {
                (
                    SlotTool::Dye(0),
                    badge(
                        colour
                            .as_ref()
                            .and_then(|name| catalog.layer_colours.colour(name)),
                    ),
                    DYE_CHANNELS[0],
                )
            });
            self.tools(list, dye.into_iter().collect(), tool);
        }
        if *tool == SlotTool::Style {
            let is_optional = catalog
                .layer_slots
                .named(slot)
                .is_some_and(|slot| slot.is_optional);
            let layers: Vec<_> = is_optional
                .then_some(None)
                .into_iter()
                .chain(catalog.layers_in(slot).map(Some))
                .collect();
            let captions: Vec<_> = layers
                .iter()
                .map(|layer| layer.map_or("None", |layer| &layer.display_name))
                .collect();
            let chosen = layers
                .iter()
                .position(|layer| layer.map(|layer| &layer.name) == on.map(|on| &on.name));
            return self.choices(list, &captions, chosen, |character, index| {
                match layers[index] {
                    Some(layer) => drop(character.set_layer(catalog, &layer.name)),
                    None => character.clear_layer(catalog, slot),
                }
            });
        }
        let follows_hair = on.is_some_and(|layer| layer.colour.is_none());
        if follows_hair
            && list
                .tiles(
                    &[Tile::Name("Match the hair")],
                    1,
                    colour.is_none().then_some(0),
                )
                .is_some()
        {
            self.character.set_layer_colour(catalog, slot, None).ok();
        }
        let palette = colours
            .iter()
            .map(|swatch| (&*swatch.display_name, swatch.colour));
        let set = |character: &mut Character, name: &str| {
            drop(character.set_layer_colour(catalog, slot, Some(name)))
        };
        self.swatches(list, palette, chosen, |character, index| {
            set(character, &colours[index].name)
        });
        self.mixer(
            list,
            self.character
                .layer_colour(catalog, slot)
                .and_then(|name| catalog.layer_colours.colour(name)),
            set,
        );
    }

    /// The pinned row of a slot's filters, each of which goes on to its next group when picked. Gives the groups in use.
    fn filters(&mut self, list: &mut List, slot: &str) -> Vec<&'a Vec<String>> {
        let filters = self
            .catalog
            .filters
            .get(slot)
            .map_or(&[][..], Vec::as_slice);
        let group = |index: usize| {
            filters[index]
                .groups
                .get(self.groups.get(&(slot.into(), index))?.checked_sub(1)?)
        };
        let groups: Vec<_> = (0..filters.len()).map(group).collect();
        let labels = filters.iter().zip(&groups).map(|(filter, group)| {
            format!("{}: {}", filter.name, group.map_or("all", |(name, _)| name))
        });
        let labels: Vec<_> = labels.collect();
        let tiles: Vec<_> = labels.iter().map(|label| Tile::Name(label)).collect();
        if !tiles.is_empty()
            && let Some(index) = list.pinned(|list| list.tiles(&tiles, tiles.len(), None))
        {
            let group = self.groups.entry((slot.into(), index)).or_default();
            *group = (*group + 1) % (filters[index].groups.len() + 1);
        }
        groups
            .into_iter()
            .flatten()
            .map(|(_, items)| items)
            .collect()
    }

    fn styles(&mut self, list: &mut List, slot: &str, worn: Option<&Item>) {
        let catalog = self.catalog;
        let mut without = self.character.clone();
        without.take_off(catalog, slot);
        let groups = self.filters(list, slot);
        let passes = |item: &&Item| {
            groups
                .iter()
                .all(|group| group.iter().any(|name| names::same(name, &item.name)))
        };
        let nothing = without.item_in(catalog, slot).is_none().then_some(None);
        let items: Vec<_> = nothing
            .into_iter()
            .chain(catalog.items_in(slot).filter(passes).map(Some))
            .collect();
        let captions: Vec<_> = items
            .iter()
            .map(|item| item.map_or("None", |item| &item.display_name))
            .collect();
        let chosen = items
            .iter()
            .position(|item| item.map(|item| &item.name) == worn.map(|worn| &worn.name));
        self.choices(list, &captions, chosen, |character, index| {
            match items[index] {
                Some(item) => drop(character.wear(catalog, &item.name)),
                None => character.take_off(catalog, slot),
            }
        });
    }

    /// The pinned row of tools: Style, then `others`. Erase selects the next one, wherever the
    /// focus is.
    fn tools(
        &mut self,
        list: &mut List,
        others: Vec<(SlotTool, Badge, &'static str)>,
        tool: &mut SlotTool,
    ) {
        let all: Vec<_> = [(SlotTool::Style, Badge::Icon(Icon::Hanger), "Style")]
            .into_iter()
            .chain(others)
            .collect();
        let current = all
            .iter()
            .position(|(other, ..)| other == tool)
            .unwrap_or(0);
        let tools: Vec<_> = all
            .iter()
            .map(|&(other, badge, name)| (badge, name, other == all[current].0))
            .collect();
        let picked = list.pinned(|list| list.tools(&tools, TOOLS_ACROSS));
        *tool = all[current].0;
        let (next, _, name) = all[(current + 1) % all.len()];
        self.output.next_tool = (next != *tool).then_some((next, name));
        self.output.picked_tool = picked.map(|index| all[index].0);
    }
}

fn layer_colours<'a>(catalog: &'a GameCatalog, slot: &str) -> Vec<&'a Swatch> {
    let names = catalog
        .layer_slots
        .named(slot)
        .into_iter()
        .flat_map(|slot| &slot.colours);
    names
        .filter_map(|name| catalog.layer_colours.named(name))
        .collect()
}
