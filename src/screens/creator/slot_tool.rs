//! The tools of a section for clothes, hair or a skin layer.

/// What is being chosen for a slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum SlotTool {
    #[default]
    Style,
    Fit,
    Pattern,
    Dye(usize),
    HairColour,
}
