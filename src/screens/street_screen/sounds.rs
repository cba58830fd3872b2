//! What is heard and felt of the street.

use glam::{Vec3, Vec3Swizzles};

use super::StreetScreen;
use crate::content::FurnitureKind;
use crate::scene::{Cue, Soundscape};
use crate::screens::Context;
use crate::street::Happening;

/// Metres within which people add to the murmur.
const EARSHOT: f32 = 16.0;

impl StreetScreen {
    pub(in crate::screens) fn soundscape(&self) -> Soundscape {
        let ear = self.cameras.camera(1.0).target.xz();
        let fountain = self.street.layout().landmark(FurnitureKind::Fountain);
        Soundscape {
            hour: Some(self.hour),
            crowd: self.street.walkers()[1..]
                .iter()
                .filter(|walker| walker.place().distance_squared(ear) < EARSHOT * EARSHOT)
                .count(),
            fountain: fountain.map(|fountain| Vec3::new(fountain.place.x, 1.0, fountain.place.y)),
            ..Soundscape::default()
        }
    }

    /// Turns the street's events of the last step into cues.
    pub(super) fn sound(&self, context: &mut Context) {
        let walkers = self.street.walkers();
        let place = |walker: usize, place: Vec3| (!self.street.is_player(walker)).then_some(place);
        context.cues.extend(
            self.street
                .happenings()
                .iter()
                .map(|&happening| match happening {
                    Happening::Footfall { walker, position } => Cue::Footstep {
                        place: place(walker, position),
                        speed: walkers[walker].velocity().length(),
                        walker,
                        sole: walkers[walker].sole(),
                    },
                    Happening::Voice { walker, remark } => Cue::Voice {
                        place: place(walker, walkers[walker].eyes()),
                        hertz: walkers[walker].voice(),
                        remark,
                    },
                    Happening::Hat => Cue::Hat,
                    Happening::Bump => Cue::Rumble {
                        strength: 0.7,
                        seconds: 0.16,
                    },
                    Happening::Landing => Cue::Rumble {
                        strength: 0.45,
                        seconds: 0.1,
                    },
                    Happening::Swapped { .. } => Cue::Rumble {
                        strength: 0.25,
                        seconds: 0.1,
                    },
                }),
        );
    }
}
