//! Facial expressions, as offsets from the face at rest.

use glam::FloatExt;

/// Each part is 0 at rest and about 1 at its fullest. Expressions blend part by part.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Expression {
    /// Lifts the mouth's corners, the cheeks and the lower lids; below 0 it drops the corners.
    pub smile: f32,
    /// Drops the jaw and parts the lips.
    pub jaw: f32,
    /// Rounds the lips; below 0 it stretches them.
    pub pucker: f32,
    /// Raises the brows and widens the eyes.
    pub raise: f32,
    /// Pulls the brows down and together, and narrows the eyes.
    pub knit: f32,
}

impl Expression {
    /// The face at rest.
    pub const NEUTRAL: Self = Self {
        smile: 0.0,
        jaw: 0.0,
        pucker: 0.0,
        raise: 0.0,
        knit: 0.0,
    };
    /// A smile that shows the teeth.
    pub const SMILE: Self = Self {
        smile: 1.0,
        jaw: 0.42,
        raise: 0.15,
        ..Self::NEUTRAL
    };
    /// High brows and a round mouth.
    pub const SURPRISE: Self = Self {
        smile: -0.45,
        jaw: 0.9,
        pucker: 0.8,
        raise: 1.0,
        knit: 0.0,
    };
    /// Knitted brows and a set mouth.
    pub const FROWN: Self = Self {
        smile: -1.0,
        pucker: 0.2,
        knit: 1.0,
        ..Self::NEUTRAL
    };
    /// Each expression under its name, with talking caught on one syllable.
    pub const NAMED: [(&str, Self); 5] = [
        ("neutral", Self::NEUTRAL),
        ("smile", Self::SMILE),
        ("surprise", Self::SURPRISE),
        ("frown", Self::FROWN),
        (
            "talking",
            Self {
                smile: -0.1,
                jaw: 0.6,
                pucker: 0.15,
                raise: 0.3,
                knit: 0.0,
            },
        ),
    ];

    /// Someone in mid-speech: about four syllables a second, in phrases with a breath between them.
    pub fn talking(seconds: f64) -> Self {
        let wave = |hertz: f64| (std::f64::consts::TAU * hertz * seconds).sin() as f32;
        let phrase = (2.4 + 3.0 * wave(0.31)).clamp(0.0, 1.0);
        let syllable = (0.5 + 0.5 * wave(4.1)) * (0.65 + 0.35 * wave(1.37));
        Self {
            smile: 0.15 * wave(0.23) - 0.1,
            jaw: 0.7 * phrase * syllable,
            pucker: 0.5 * phrase * wave(1.83),
            raise: 0.35 * phrase * wave(0.53).max(0.0),
            knit: 0.0,
        }
    }

    /// This at `share` 0, and `other` at 1.
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            smile: self.smile.lerp(other.smile, share),
            jaw: self.jaw.lerp(other.jaw, share),
            pucker: self.pucker.lerp(other.pucker, share),
            raise: self.raise.lerp(other.raise, share),
            knit: self.knit.lerp(other.knit, share),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn talking_opens_the_jaw_three_to_five_times_a_second_and_never_jumps() {
        let jaws: Vec<f32> = (0..1200)
            .map(|step| Expression::talking(f64::from(step) / 60.0).jaw)
            .collect();
        let syllables = jaws
            .windows(3)
            .filter(|jaw| jaw[1] > jaw[0] && jaw[1] >= jaw[2])
            .count();
        assert!((60..100).contains(&syllables), "{syllables}");
        assert!(jaws.windows(2).all(|jaw| (jaw[1] - jaw[0]).abs() < 0.2));
    }
}
