//! Standing, walking, running, jumping, sitting and gesturing, fitted to each skeleton.
//!
//! A [`Gait`] remembers where each foot was put down and carries that footprint backwards as the
//! body travels, so a planted foot stays still through starts, stops, turns and kerbs. Timing
//! follows from speed and leg length alone, by dynamic similarity. The trunk and arms swing to the
//! same phase, the pelvis sinks as far as the feet need, and two-bone IK joins the two.
//!
//! An [`Actor`] lays the content's stances and gestures, their [`Equipment`] and a turn of the head over a gait. A [`Face`]
//! adds gaze, blinks, expressions, speech and nods.
//!
//! Poses are continuous in time at any speed. A planted foot is dragged only when a sharp turn or a
//! shove would otherwise take it out of the leg's reach.

mod actor;
mod aid;
mod arms;
mod carriage;
mod clip;
mod elbow_room;
mod equipment;
mod eyes;
mod face;
mod foot;
mod gait;
mod gait_pose;
#[cfg(test)]
mod gesture_tests;
mod hands;
mod idle;
mod interpolation;
mod jump;
mod layer;
mod legs;
mod pose;
mod reach;
mod repertoire;
mod retarget;
mod seat;
mod shoulder;
mod stick;
mod stride;
mod style;
mod swing;
#[cfg(test)]
mod tests;
mod track;
mod trunk;
mod wheeling;
mod wrist;

pub use actor::Actor;
pub use aid::Aid;
pub(crate) use arms::spread as arm_spread;
pub use clip::Clip;
pub use equipment::Equipment;
pub(crate) use equipment::worn_props;
pub use eyes::EyeAim;
pub use face::{Face, Regard, Restraint, Talk};
pub use gait::{Gait, Travel};
pub use pose::Pose;
pub use seat::Seat;
pub(crate) use stick::stick_length;
pub use stride::Pace;
pub use style::Style;
pub use swing::Swing;
pub use track::Track;
