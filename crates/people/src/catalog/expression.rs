//! Expressions: mixes of the face's shapes, and the named ones in files that end in `.expressions.ron`.

use std::collections::BTreeMap;
use std::ops::{Add, Index, IndexMut, Mul};

use flaneur_format::names;
use serde::Deserialize;

use super::{ContentError, FaceShape, Files};

const SUFFIX: &str = ".expressions.ron";
const BASE_FILE: &str = "base.expressions.ron";
const MOST_EXPRESSIONS: usize = 256;

/// A weight for each [`FaceShape`]: 0 at rest and 1 at its fullest. Shapes are linear, so expressions add and scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expression([f32; FaceShape::COUNT]);

impl Expression {
    /// The face at rest.
    pub const NEUTRAL: Self = Self([0.0; FaceShape::COUNT]);

    /// The shapes whose weight is not 0, with their weights.
    pub fn shapes(&self) -> impl Iterator<Item = (FaceShape, f32)> {
        let weighted = FaceShape::ALL.into_iter().zip(self.0);
        weighted.filter(|&(_, weight)| weight != 0.0)
    }

    /// Every weight, in the order of [`FaceShape::ALL`].
    pub fn weights(&self) -> &[f32; FaceShape::COUNT] {
        &self.0
    }

    /// This at `share` 0, and `other` at 1.
    #[must_use]
    pub fn lerp(self, other: Self, share: f32) -> Self {
        self * (1.0 - share) + other * share
    }

    /// The same with left and right exchanged.
    #[must_use]
    pub fn mirrored(self) -> Self {
        Self(FaceShape::ALL.map(|shape| self[shape.mirrored()]))
    }
}

impl Default for Expression {
    fn default() -> Self {
        Self::NEUTRAL
    }
}

impl Index<FaceShape> for Expression {
    type Output = f32;

    fn index(&self, shape: FaceShape) -> &f32 {
        &self.0[shape as usize]
    }
}

impl IndexMut<FaceShape> for Expression {
    fn index_mut(&mut self, shape: FaceShape) -> &mut f32 {
        &mut self.0[shape as usize]
    }
}

impl Add for Expression {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|shape| self.0[shape] + other.0[shape]))
    }
}

impl Mul<f32> for Expression {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0.map(|weight| weight * factor))
    }
}

/// The 15 Oculus visemes, by the names of their expressions and of their blend shapes in glTF.
pub const VISEMES: [&str; 15] = [
    "viseme_sil",
    "viseme_PP",
    "viseme_FF",
    "viseme_TH",
    "viseme_DD",
    "viseme_kk",
    "viseme_CH",
    "viseme_SS",
    "viseme_nn",
    "viseme_RR",
    "viseme_aa",
    "viseme_E",
    "viseme_I",
    "viseme_O",
    "viseme_U",
];

/// The expressions, other than visemes, that an exported face has blend shapes for.
const EXPORTED: [&str; 5] = ["smile", "surprise", "frown", "talking", "blink"];

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected a weight such as 0.5, or (left, right)"
)]
enum WrittenWeight {
    Even(f32),
    Uneven(f32, f32),
}

/// Every named expression. One in another file replaces the one of its name in `base.expressions.ron`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Expressions(Vec<(String, Expression)>);

impl Expressions {
    pub(super) fn load(files: &Files) -> Result<Self, ContentError> {
        let mut all = Self::default();
        let others = files.names_ending(SUFFIX).filter(|&file| file != BASE_FILE);
        for file in [BASE_FILE].into_iter().chain(others) {
            let written: Vec<(String, BTreeMap<String, WrittenWeight>)> = files.ron(file)?;
            for (name, weights) in written {
                let refuse = |cause| files.error(file, format!("{name:?}"), cause);
                let expression = read(&weights).map_err(refuse)?;
                let is_full = all.0.len() == MOST_EXPRESSIONS;
                match all.0.iter_mut().find(|known| names::same(&known.0, &name)) {
                    Some(known) => known.1 = expression,
                    None if is_full => {
                        return Err(refuse(format!(
                            "there may be at most {MOST_EXPRESSIONS} expressions"
                        )));
                    }
                    None => all.0.push((name, expression)),
                }
            }
        }
        match VISEMES
            .iter()
            .chain(&EXPORTED)
            .find(|name| all.named(name).is_none())
        {
            Some(name) => Err(files.error(BASE_FILE, "", format!("{name:?} is missing"))),
            None => Ok(all),
        }
    }

    /// The expression or the viseme of this name, in any case.
    pub fn named(&self, name: &str) -> Option<Expression> {
        let found = self.0.iter().find(|known| names::same(&known.0, name));
        found.map(|known| known.1)
    }

    /// All but the visemes, in the order of their files.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Expression)> {
        let all = self
            .0
            .iter()
            .map(|(name, expression)| (name.as_str(), *expression));
        all.filter(|(name, _)| !VISEMES.iter().any(|viseme| names::same(viseme, name)))
    }

    /// Those that are exported beside the 52 shapes.
    pub(crate) fn exported(&self) -> impl Iterator<Item = (&'static str, Expression)> {
        let names = VISEMES.into_iter().chain(EXPORTED);
        names.filter_map(|name| Some((name, self.named(name)?)))
    }
}

fn read(weights: &BTreeMap<String, WrittenWeight>) -> Result<Expression, String> {
    let mut expression = Expression::NEUTRAL;
    for (name, weight) in weights {
        let shapes = FaceShape::one_or_pair(name)?;
        let sides = match *weight {
            WrittenWeight::Even(weight) => [weight; 2],
            WrittenWeight::Uneven(left, right) if shapes.len() == 2 => [left, right],
            WrittenWeight::Uneven(..) => {
                return Err(format!("{name:?} is one shape, and takes one weight"));
            }
        };
        if !sides.iter().all(|weight| (0.0..=1.0).contains(weight)) {
            return Err(format!("the weight of {name:?} must be from 0 to 1"));
        }
        for (shape, weight) in shapes.into_iter().zip(sides) {
            expression[shape] = weight;
        }
    }
    Ok(expression)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_file(text: &str) -> Result<Expressions, String> {
        let mut files = Files::built_in().unwrap();
        files.add(
            "my.expressions.ron",
            "my.expressions.ron".into(),
            text.into(),
        );
        Expressions::load(&files).map_err(|error| error.to_string())
    }

    #[test]
    fn a_name_without_its_side_means_both_sides() {
        let all =
            with_file(r#"[("Leer", {"mouthSmile": (0.8, 0.2), "eyeSquint": 0.5, "jawLeft": 1})]"#)
                .unwrap();
        let leer = all.named("leer").unwrap();
        use FaceShape::*;
        assert_eq!(
            leer.shapes().collect::<Vec<_>>(),
            [
                (EyeSquintLeft, 0.5),
                (EyeSquintRight, 0.5),
                (JawLeft, 1.0),
                (MouthSmileLeft, 0.8),
                (MouthSmileRight, 0.2)
            ]
        );
        assert_eq!(
            [leer.mirrored()[JawRight], leer.mirrored()[MouthSmileLeft]],
            [1.0, 0.2]
        );
    }

    #[test]
    fn a_fault_names_the_file_the_expression_and_the_cause() {
        for (weights, cause) in [
            (r#""jawOpn": 1"#, r#"did you mean "jawOpen"?"#),
            (r#""jawOpen": 7"#, "must be from 0 to 1"),
            (r#""jawOpen": (1, 0)"#, "takes one weight"),
        ] {
            let error = with_file(&format!(r#"[("gape", {{{weights}}})]"#)).unwrap_err();
            assert!(
                error.starts_with(r#"my.expressions.ron: "gape": "#) && error.ends_with(cause),
                "{error}"
            );
        }
    }
}
