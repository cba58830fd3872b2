//! Layers: the parts and marks of a face, make-up, body hair and tattoos. A person has at most one a slot.

use std::sync::Arc;

use flaneur_format::names;
use glam::Vec2;
use image::RgbaImage;

use super::fields::{Fields, Parsed};
use super::pictures::Pictures;
use super::references::ReferenceKind;
use super::{Sex, Shapes, skin};

/// A kind of layer, such as the eyes or a tattoo on the arm.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LayerSlot {
    /// What files and commands call it, in lower case.
    pub name: String,
    /// What the player sees.
    pub display_name: String,
    /// The creator's page for it.
    pub page: String,
    /// Whether a portrait shows it.
    pub is_on_face: bool,
    /// Degrees to turn someone, toward showing their left side, to see it best.
    pub view: f32,
    /// The layer colours that suit it. With none, it takes no colour.
    pub colours: Vec<String>,
    /// Whether it may be empty: false for the parts that every face has.
    pub is_optional: bool,
    /// The percentage of random people who have one.
    pub(crate) chance: PerSex,
}

impl LayerSlot {
    /// Whether it holds a part of the face, and not something on the skin.
    pub fn is_feature(&self) -> bool {
        names::same(&self.page, "face")
    }
}

/// One choice for a slot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// What files and commands call it.
    pub name: String,
    /// What the player sees.
    pub display_name: String,
    /// The name of its slot.
    pub slot: String,
    /// Its colour until another is chosen. With none, it follows the hair.
    pub colour: Option<String>,
    /// The morph target that it holds at weight 1, unless it is made of decals.
    pub(crate) target: Option<String>,
    pub(crate) decals: Vec<Decal>,
    /// Its weight among the layers of its slot, when a random person is drawn.
    pub(crate) odds: PerSex,
    /// A random person who has it has skin at least this bright.
    pub(crate) min_skin_brightness: f32,
}

/// A picture on the body. Its centre and size are in degrees round its chain and millimetres along it.
#[derive(Clone, Debug)]
pub(crate) struct Decal {
    pub picture: Arc<RgbaImage>,
    pub chain: String,
    pub centre: Vec2,
    pub size: Vec2,
    pub alpha: f32,
    /// Whether it is on the left, and whether its mirror image is on the right.
    pub sides: [bool; 2],
}

/// A number for women and one for men.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PerSex([i32; 2]);

impl PerSex {
    fn parse(row: Fields, tags: [&str; 2]) -> Parsed<Self> {
        let [female, male] = tags.map(|tag| row.optional_number(tag, 0.0..=100.0));
        Ok(Self(
            [female?, male?].map(|number| number.unwrap_or_default().round() as i32),
        ))
    }

    pub fn of(self, sex: Sex) -> i32 {
        self.0[usize::from(sex == Sex::Male)]
    }
}

pub(super) fn parse_slot(row: Fields) -> Parsed<LayerSlot> {
    let colours = row.filled("Colors")?.map(|list| {
        list.element
            .text
            .split(',')
            .map(|name| list.refer(name.trim(), ReferenceKind::LayerColour))
            .collect()
    });
    let chance = PerSex::parse(row, ["Female_Chance", "Male_Chance"])?;
    Ok(LayerSlot {
        name: names::key(&row.text("Name")?),
        display_name: row.display_name()?,
        page: row.text("Page")?,
        is_on_face: !row.flag("On_Body")?,
        view: row
            .optional_number("View", -180.0..=180.0)?
            .unwrap_or_default(),
        colours: colours.unwrap_or_default(),
        is_optional: chance.0 != [100; 2],
        chance,
    })
}

fn parse_decal(decal: Fields, pictures: &Pictures, shapes: &Shapes) -> Parsed<Decal> {
    let chain = decal.text("Chain")?;
    let refuse = |cause: String| decal.element.error(cause);
    skin::known_chain(shapes, &chain).map_err(refuse)?;
    let sides = [
        ("left", [true, false]),
        ("right", [false, true]),
        ("both", [true; 2]),
    ];
    Ok(Decal {
        picture: skin::picture(pictures, &decal.text("diffuse")?).map_err(refuse)?,
        centre: Vec2::new(
            decal.number("Around", -180.0..=180.0)?,
            decal.number("Along", -2000.0..=2000.0)?,
        ),
        size: Vec2::new(
            decal.number("Span", 1.0..=360.0)?,
            decal.number("Length", 1.0..=2000.0)?,
        ),
        alpha: decal.optional_number("Alpha", 0.0..=1.0)?.unwrap_or(0.88),
        sides: decal.choice("Side", &sides)?.unwrap_or(sides[0].1),
        chain,
    })
}

pub(super) fn parse_layer(row: Fields, pictures: &Pictures, shapes: &Shapes) -> Parsed<Layer> {
    let name = row.text("Name")?;
    let decals = row.each("Decals", "Decal", |decal| {
        parse_decal(decal, pictures, shapes)
    })?;
    Ok(Layer {
        display_name: row.display_name()?,
        slot: names::key(&row.reference("Slot", ReferenceKind::LayerSlot)?),
        colour: row.optional_reference("Color", ReferenceKind::LayerColour)?,
        target: decals
            .is_empty()
            .then(|| names::key(&row.refer(&name, ReferenceKind::Target))),
        decals,
        odds: PerSex::parse(row, ["Female_Odds", "Male_Odds"])?,
        min_skin_brightness: row
            .optional_number("Min_Skin_Brightness", 0.0..=1.0)?
            .unwrap_or_default(),
        name,
    })
}

/// A preset's `Composites`: the name of each layer, and its colour if it has one.
pub(super) fn parse_defaults(preset: Fields) -> Parsed<Vec<(String, Option<String>)>> {
    preset.each("Composites", "Composite", |entry| {
        Ok((
            entry.reference("Layer", ReferenceKind::Layer)?,
            entry.optional_reference("Color", ReferenceKind::LayerColour)?,
        ))
    })
}
