//! The scalar operations, each computed for many points at once.

use std::cell::Cell;

use glam::Vec4;
use wide::f32x4;

use crate::maths::{floor, hash, noise_3d_of_four};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Operation {
    Add,
    Subtract,
    Multiply,
    Reciprocal,
    Min,
    Max,
    /// 1 if the first is less than the second, or else 0.
    Less,
    /// A negative base counts as 0.
    Power,
    Abs,
    /// Of a negative number it is 0.
    Sqrt,
    Floor,
    Sin,
    /// exp(−x), for x from 0 up.
    Fade,
    /// Smoothstep from 0 to 1.
    Ease,
    Mix,
    Hash,
    Noise,
}

impl Operation {
    /// How many operands it takes.
    pub fn arity(self) -> usize {
        use Operation::*;
        match self {
            Reciprocal | Abs | Sqrt | Floor | Sin | Fade | Ease | Hash => 1,
            Add | Subtract | Multiply | Min | Max | Less | Power => 2,
            Mix | Noise => 3,
        }
    }

    pub fn of_numbers(self, operands: [f32; 3]) -> f32 {
        let [a, b, c] = operands.map(|operand| [Cell::new(Vec4::splat(operand))]);
        self.of_lanes([&a, &b, &c], &a);
        a[0].get().x
    }

    /// Operands beyond its arity are ignored. `result` may be one of them.
    #[inline]
    pub fn of_lanes<const N: usize>(
        self,
        [a, b, c]: [&[Cell<Vec4>; N]; 3],
        result: &[Cell<Vec4>; N],
    ) {
        // Each arm has a loop of its own, so that the choice is made once for all the lanes.
        macro_rules! each {
            (|$($operand:ident),*| $value:expr) => {
                for lane in 0..N {
                    let [$($operand),*, ..] = [a[lane].get(), b[lane].get(), c[lane].get()];
                    result[lane].set($value);
                }
            };
        }
        match self {
            Self::Add => each!(|a, b| a + b),
            Self::Subtract => each!(|a, b| a - b),
            Self::Multiply => each!(|a, b| a * b),
            Self::Reciprocal => each!(|a| a.recip()),
            Self::Min => each!(|a, b| a.min(b)),
            Self::Max => each!(|a, b| a.max(b)),
            Self::Less => each!(|a, b| Vec4::select(a.cmplt(b), Vec4::ONE, Vec4::ZERO)),
            Self::Power => each!(|a, b| power(a, b)),
            Self::Abs => each!(|a| a.abs()),
            Self::Sqrt => each!(|a| by_lane(a.max(Vec4::ZERO), f32::sqrt)),
            Self::Floor => each!(|a| by_lane(a, floor)),
            Self::Sin => each!(|a| bytemuck::cast(bytemuck::cast::<_, f32x4>(a).sin())),
            Self::Fade => each!(|a| fade(a)),
            Self::Ease => each!(|a| ease(a)),
            Self::Mix => each!(|a, b, c| a + (b - a) * c),
            Self::Hash => each!(|a| by_lane(a, |cell| hash(floor(cell) as i32))),
            Self::Noise => each!(|a, b, c| noise(a, b, c)),
        }
    }
}

#[inline]
fn by_lane(values: Vec4, function: impl Fn(f32) -> f32) -> Vec4 {
    Vec4::new(
        function(values.x),
        function(values.y),
        function(values.z),
        function(values.w),
    )
}

#[inline]
fn power(base: Vec4, exponent: Vec4) -> Vec4 {
    let lane = |lane: usize| {
        if base[lane] > 0.0 {
            base[lane].powf(exponent[lane])
        } else {
            0.0
        }
    };
    Vec4::from_array([0, 1, 2, 3].map(lane))
}

/// (1 − x / 512)⁵¹², which is within 0.0006 of exp(−x). It stops at x = 16, before the numbers become denormal and slow.
#[inline]
fn fade(value: Vec4) -> Vec4 {
    const END: Vec4 = Vec4::splat(16.0);
    let mut result = Vec4::ONE - value.max(Vec4::ZERO).min(END) / 512.0;
    for _ in 0..9 {
        result *= result;
    }
    Vec4::select(value.cmplt(END), result, Vec4::ZERO)
}

#[inline]
fn ease(value: Vec4) -> Vec4 {
    let share = value.max(Vec4::ZERO).min(Vec4::ONE);
    share * share * (3.0 - 2.0 * share)
}

#[inline]
fn noise(x: Vec4, y: Vec4, z: Vec4) -> Vec4 {
    bytemuck::cast(noise_3d_of_four([
        bytemuck::cast(x),
        bytemuck::cast(y),
        bytemuck::cast(z),
    ]))
}
