//! Names by which one piece of content refers to another.

/// What a reference points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ReferenceKind {
    Target,
    Mesh,
    Slider,
    SliderSet,
    Figure,
    Skin,
    HairColour,
    EyeColour,
    Dye,
    LayerSlot,
    Layer,
    LayerColour,
    Pattern,
    Slot,
    Flag,
    Item,
    Definition,
    Palette,
}

/// A use of a name, and where it is.
pub(super) struct Reference {
    pub kind: ReferenceKind,
    pub name: String,
    pub file: String,
    pub place: String,
}
