//! Fingers, as the mouse that the screens know.
//!
//! A tap clicks. A swipe up or down turns the wheel, which scrolls a list, and so does a pinch, which zooms. A finger that
//! sets off sideways, or rests first, drags.

use std::time::Duration;

use glam::Vec2;
use winit::event::{MouseButton, TouchPhase};

use super::event::{Event, Source};
use crate::platform::Instant;

const BUTTON: Source = Source::Mouse(MouseButton::Left);
/// The share of the window that a finger may wander in a tap.
const SLOP: f32 = 0.012;
const REST: Duration = Duration::from_millis(300);
/// Notches of the wheel that move a list by the window's height.
const NOTCHES_A_WINDOW: f32 = 10.0;

#[derive(Clone, Copy, Default)]
enum Gesture {
    Undecided(Instant),
    Dragging,
    Swiping,
    Pinching,
    /// Until every finger is up.
    #[default]
    Over,
}

#[derive(Default)]
pub(super) struct Fingers {
    /// Each one's id and its place as a share of the window, in order of arrival.
    down: Vec<(u64, Vec2)>,
    gesture: Gesture,
}

impl Fingers {
    pub(super) fn translate(
        &mut self,
        id: u64,
        phase: TouchPhase,
        place: Vec2,
        now: Instant,
    ) -> Vec<Event> {
        let known = self.down.iter().position(|&(other, _)| other == id);
        let (gesture, events) = match (phase, known, self.gesture) {
            (TouchPhase::Started, _, gesture) => {
                self.down.retain(|&(other, _)| other != id);
                self.down.push((id, place));
                match (self.down.len(), gesture) {
                    (1, _) => (Gesture::Undecided(now), vec![Event::Pointer(place)]),
                    (_, Gesture::Dragging) => (Gesture::Pinching, vec![Event::Up(BUTTON)]),
                    _ => (Gesture::Pinching, Vec::new()),
                }
            }
            (_, None, _) => return Vec::new(),
            (TouchPhase::Moved, Some(finger), _) => self.moved(finger, place, now),
            (_, Some(finger), gesture) => {
                self.down.remove(finger);
                let events = match (gesture, phase) {
                    (Gesture::Undecided(_), TouchPhase::Ended) => {
                        vec![Event::Down(BUTTON), Event::Up(BUTTON)]
                    }
                    (Gesture::Dragging, _) => vec![Event::Up(BUTTON)],
                    _ => Vec::new(),
                };
                (Gesture::Over, events)
            }
        };
        self.gesture = gesture;
        events
    }

    fn moved(&mut self, finger: usize, place: Vec2, now: Instant) -> (Gesture, Vec<Event>) {
        let travel = place - self.down[finger].1;
        let spread = |down: &[(u64, Vec2)]| down[0].1.distance(down[down.len() - 1].1);
        let before = spread(&self.down);
        if matches!(self.gesture, Gesture::Undecided(_)) && travel.length() < SLOP {
            return (self.gesture, Vec::new());
        }
        self.down[finger].1 = place;
        match self.gesture {
            Gesture::Undecided(since) if now - since >= REST || travel.x.abs() > travel.y.abs() => {
                (
                    Gesture::Dragging,
                    vec![Event::Down(BUTTON), Event::Pointer(place)],
                )
            }
            Gesture::Undecided(_) | Gesture::Swiping => (
                Gesture::Swiping,
                vec![Event::Wheel(NOTCHES_A_WINDOW * travel.y)],
            ),
            Gesture::Dragging => (Gesture::Dragging, vec![Event::Pointer(place)]),
            Gesture::Pinching => {
                let notches = 2.0 * NOTCHES_A_WINDOW * (spread(&self.down) - before);
                (Gesture::Pinching, vec![Event::Wheel(notches)])
            }
            Gesture::Over => (Gesture::Over, Vec::new()),
        }
    }
}

#[cfg(test)]
mod tests {
    use TouchPhase::{Cancelled, Ended, Moved, Started};
    use glam::vec2;

    use super::*;

    /// Each touch is a finger, a phase, a place in eighths of the window and a time in milliseconds.
    fn play(touches: &[(u64, TouchPhase, [f32; 2], u64)]) -> Vec<Event> {
        let (mut fingers, start) = (Fingers::default(), Instant::now());
        let events = touches.iter().flat_map(|&(id, phase, place, time)| {
            fingers.translate(
                id,
                phase,
                Vec2::from(place) / 8.0,
                start + Duration::from_millis(time),
            )
        });
        events.skip(1).collect()
    }

    #[test]
    fn a_shaky_tap_clicks_and_a_cancelled_one_does_not() {
        let tap = |end| {
            play(&[
                (1, Started, [4.0, 4.0], 0),
                (1, Moved, [4.05, 4.0], 20),
                (1, end, [4.05, 4.0], 60),
            ])
        };
        assert_eq!(tap(Ended), [Event::Down(BUTTON), Event::Up(BUTTON)]);
        assert_eq!(tap(Cancelled), []);
    }

    #[test]
    fn a_swipe_up_scrolls_with_no_click_and_after_a_rest_drags() {
        let swipe = |time| {
            play(&[
                (1, Started, [4.0, 4.0], 0),
                (1, Moved, [4.0, 2.0], time),
                (1, Ended, [4.0, 2.0], 900),
            ])
        };
        assert_eq!(swipe(50), [Event::Wheel(-2.5)]);
        assert_eq!(
            swipe(400),
            [
                Event::Down(BUTTON),
                Event::Pointer(vec2(0.5, 0.25)),
                Event::Up(BUTTON)
            ]
        );
    }

    #[test]
    fn a_second_finger_ends_a_drag_and_pinches() {
        let events = play(&[
            (1, Started, [2.0, 4.0], 0),
            (1, Moved, [3.0, 4.0], 10),
            (2, Started, [5.0, 4.0], 20),
            (2, Moved, [7.0, 4.0], 30),
            (2, Ended, [7.0, 4.0], 40),
            (1, Moved, [1.0, 4.0], 50),
            (1, Ended, [1.0, 4.0], 60),
        ]);
        assert_eq!(events[2..], [Event::Up(BUTTON), Event::Wheel(5.0)]);
    }
}
