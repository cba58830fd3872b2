//! Shaping someone by pulling at them with the mouse.
//!
//! A pull up or down moves a handle's `up` slider. A pull across moves `out` or `forward`, whichever of the
//! two directions lies more nearly across the screen, so the same handle widens a nose from the front and
//! lengthens it from the side.

use flaneur_people::catalog::Bone;
use flaneur_people::character::Character;
use glam::{Vec2, Vec3, vec2};

use super::slider_value::moved_slider;
use crate::action::{Action, Device};
use crate::content::GameCatalog;
use crate::content::studio::Handle;
use crate::scene::Camera;
use crate::screens::studio::PosedBody;
use crate::ui::{Align, Colour, Rect, Slide, TextStyle, Ui};

/// The drag, in interface units, that takes a slider from one end to the other.
const FULL_PULL: f32 = 220.0;
/// The dead zone along each axis, in units, so that a slightly crooked drag leaves the other slider
/// alone.
const SLACK: f32 = 6.0;
/// The face's handles are offered when the frame is less high than this, in metres, and the body's
/// otherwise.
pub(super) const CLOSE_UP: f32 = 0.75;

/// A handle, projected onto the viewport.
#[derive(Clone, Debug)]
struct ScreenHandle {
    name: String,
    centre: Vec2,
    radius: f32,
    /// Each slider, and the direction on the screen that raises it.
    pulls: Vec<(String, Vec2)>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Handles {
    /// The handle being dragged, where the drag began, and its sliders' values then.
    held: Option<(ScreenHandle, Vec2, Vec<f32>)>,
}

/// What the mouse is pulling at.
pub(super) struct HandleTarget<'a> {
    pub catalog: &'a GameCatalog,
    pub posed: &'a PosedBody,
    pub camera: Camera,
    /// The height of the frame, in metres.
    pub span: f32,
}

impl Handles {
    pub(super) fn is_held(&self) -> bool {
        self.held.is_some()
    }

    /// Draws the handles, with those of the `focused` sliders lit, and applies any drag. Returns the sliders of the handle that is hovered or
    /// held.
    pub(super) fn step(
        &mut self,
        ui: &mut Ui,
        target: &HandleTarget,
        focused: &[String],
        character: &mut Character,
    ) -> Vec<String> {
        let catalog = target.catalog;
        let pointer = ui.pointer();
        let controls = ui.controls();
        self.held.take_if(|_| !controls.held(Action::Click));
        let is_free = controls.input().device == Device::Keyboard && !ui.covers_pointer();
        let is_turning = controls.held(Action::Orbit)
            || (controls.held(Action::Click) && !ui.pressed(Action::Click));
        let sliders = |screen_handle: &ScreenHandle| {
            screen_handle
                .pulls
                .iter()
                .map(|(name, _)| name.clone())
                .collect::<Vec<_>>()
        };
        let screen_handles = target.screen_handles(ui.viewport().size, pointer);
        for screen_handle in screen_handles
            .iter()
            .filter(|_| self.held.is_none() && !is_turning)
        {
            let is_lit = screen_handle
                .pulls
                .iter()
                .any(|(name, _)| focused.contains(name));
            // A pad cannot pull them, so it is shown only what its slider moves.
            if is_lit || controls.input().device == Device::Keyboard {
                let dot = Rect::around(
                    screen_handle.centre,
                    Vec2::splat(if is_lit { 11.0 } else { 7.0 }),
                );
                ui.fill(dot.inset(-1.2), 7.0, Colour::INK.with_alpha(0.4));
                ui.fill(
                    dot,
                    6.0,
                    if is_lit {
                        Colour::ACCENT
                    } else {
                        Colour::TEXT.with_alpha(0.8)
                    },
                );
            }
        }
        if self.held.is_none() && is_free && !is_turning {
            let nearness = |screen_handle: &ScreenHandle| {
                screen_handle.centre.distance(pointer) / screen_handle.radius
            };
            let nearest = screen_handles
                .into_iter()
                .min_by(|a, b| nearness(a).total_cmp(&nearness(b)));
            let Some(screen_handle) = nearest.filter(|screen_handle| nearness(screen_handle) < 1.0)
            else {
                return Vec::new();
            };
            if !ui.pressed(Action::Click) {
                draw(
                    ui,
                    &screen_handle,
                    screen_handle.centre,
                    &screen_handle.name,
                );
                return sliders(&screen_handle);
            }
            let value = |(name, _): &(String, Vec2)| {
                catalog
                    .sliders
                    .named(name)
                    .map_or(0.0, |it| character.slider(it))
            };
            let values = screen_handle.pulls.iter().map(value).collect();
            self.held = Some((screen_handle, pointer, values));
        }
        let Some((screen_handle, taken_at, values)) = &self.held else {
            return Vec::new();
        };
        let mut label = Vec::new();
        for ((name, direction), &start) in screen_handle.pulls.iter().zip(values) {
            let Some(slider) = catalog.sliders.named(name) else {
                continue;
            };
            let pull = (pointer - *taken_at).dot(*direction);
            let pull = pull - pull.clamp(-SLACK, SLACK);
            let value = if pull == 0.0 {
                start
            } else {
                moved_slider(slider, start, Slide::To(start + pull / FULL_PULL))
            };
            character.set_slider(catalog, name, value).ok();
            label.push(format!(
                "{} {}",
                slider.display_name,
                Slide::reading(value, slider.initial)
            ));
        }
        draw(
            ui,
            screen_handle,
            screen_handle.centre,
            &label.join("  ·  "),
        );
        sliders(screen_handle)
    }
}

impl HandleTarget<'_> {
    /// The handles that face the camera, on both sides of the body.
    fn screen_handles(&self, viewport: Vec2, pointer: Vec2) -> Vec<ScreenHandle> {
        let is_offered = |handle: &&Handle| {
            (handle.bone == Bone::Head && self.span < CLOSE_UP)
                || (handle.bone != Bone::Head && self.span >= CLOSE_UP)
        };
        let sides = |handle: &Handle| {
            if handle.at.x == 0.0 && handle.bone.side().is_none() {
                1
            } else {
                2
            }
        };
        let handles = self.catalog.studio.handles.iter().filter(is_offered);
        let both = handles.flat_map(|handle| {
            [1.0, -1.0]
                .into_iter()
                .take(sides(handle))
                .map(move |side| (handle, side))
        });
        let mut screen_handles: Vec<_> = both
            .filter_map(|(handle, side)| self.screen_handle(handle, side, viewport))
            .map(|(mut screen_handle, is_central)| {
                // Outward from a handle on the midline is whichever way the pointer is from it.
                if is_central
                    && (pointer.x - screen_handle.centre.x) * screen_handle.pulls[0].1.x < 0.0
                {
                    screen_handle.pulls[0].1 *= -1.0;
                }
                screen_handle
            })
            .collect();
        screen_handles.retain(|screen_handle| !screen_handle.pulls.is_empty());
        screen_handles
    }

    /// Projects one handle, unless it faces away. The flag is true if it is on the midline and its
    /// first pull is outward.
    fn screen_handle(
        &self,
        handle: &Handle,
        side: f32,
        viewport: Vec2,
    ) -> Option<(ScreenHandle, bool)> {
        let bone = if side < 0.0 {
            handle.bone.mirrored()
        } else {
            handle.bone
        };
        let at = handle.at * Vec3::new(side, 1.0, 1.0);
        let point = self.posed.point(bone, at);
        let toward = (self.camera.eye - point).normalize_or_zero();
        if at.with_y(0.0).normalize_or_zero().dot(toward) < -0.5 {
            return None;
        }
        let matrix = self.camera.view_projection(viewport.x / viewport.y);
        let project =
            |point| (matrix.project_point3(point).truncate() * vec2(0.5, -0.5) + 0.5) * viewport;
        let across = |axis: Vec3| axis.dot(Vec3::Y.cross(toward).normalize_or_zero());
        let out = across(Vec3::X * side);
        let forward = across(Vec3::Z);
        let is_out =
            handle.out.is_some() && (handle.forward.is_none() || out.abs() >= forward.abs());
        let (level, lean) = if is_out {
            (&handle.out, out)
        } else {
            (&handle.forward, forward)
        };
        let level = level
            .as_ref()
            .filter(|_| lean.abs() > 0.25)
            .map(|(name, factor)| (name.clone(), Vec2::X * lean.signum() * *factor));
        let is_central = is_out && level.is_some() && at.x == 0.0 && bone.side().is_none();
        let up = handle
            .up
            .as_ref()
            .map(|(name, factor)| (name.clone(), Vec2::NEG_Y * *factor));
        let centre = project(point);
        let radius = centre.distance(project(point + Vec3::Y * handle.radius));
        Some((
            ScreenHandle {
                name: handle.name.clone(),
                centre,
                radius,
                pulls: level.into_iter().chain(up).collect(),
            },
            is_central,
        ))
    }
}

/// A ring with an arrowhead for each way that it can be pulled, and a label under it.
fn draw(ui: &mut Ui, screen_handle: &ScreenHandle, centre: Vec2, label: &str) {
    let radius = screen_handle.radius.clamp(30.0, 52.0) + 6.0;
    let ring = Rect::around(centre, Vec2::splat(2.0 * radius));
    ui.outline(ring, radius, 1.5, Colour::ACCENT.with_alpha(0.7));
    for way in screen_handle
        .pulls
        .iter()
        .flat_map(|(_, direction)| [1.0, -1.0].map(|sign| direction.normalize_or_zero() * sign))
    {
        let tip = centre + way * (radius + 12.0);
        for wing in [way.perp(), -way.perp()] {
            ui.line(tip, tip + 6.0 * (wing - way), 2.5, Colour::ACCENT);
        }
    }
    let style = TextStyle::SMALL.sized(16.0).coloured(Colour::TEXT);
    let size = vec2(style.width(label) + 24.0, 28.0);
    let place = (centre + Vec2::Y * (radius + 36.0)).min(ui.viewport().end() - size / 2.0 - 8.0);
    let pill = Rect::around(place, size);
    ui.fill(pill, 14.0, Colour::PANEL.with_alpha(0.86));
    ui.text(pill, Align::Centre, style, label);
}
