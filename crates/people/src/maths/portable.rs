//! Elementary functions that give the same bits on every system.
//!
//! `f32::sin` and its like call the system's C library, whose last bit differs between Linux, Windows and macOS.
//! The crowd's simulation is chaotic, so such a difference soon changes where everyone is. These call the `libm`
//! crate, as glam is set to. Clippy forbids the standard ones in every module that the simulation depends on.

use glam::Quat;

/// Each does what the standard method of the short name does.
#[allow(missing_docs)]
pub trait Portable: Sized {
    fn sine(self) -> Self;
    fn cosine(self) -> Self;
    fn sine_cosine(self) -> (Self, Self);
    fn tangent(self) -> Self;
    fn arcsine(self) -> Self;
    fn arccosine(self) -> Self;
    fn arctangent(self) -> Self;
    fn arctangent2(self, x: Self) -> Self;
    fn exponential(self) -> Self;
    fn natural_log(self) -> Self;
    fn common_log(self) -> Self;
    fn hypotenuse(self, other: Self) -> Self;
    fn cube_root(self) -> Self;
    fn power(self, exponent: Self) -> Self;
    /// By multiplying, which for a small exponent is also the quickest way.
    fn whole_power(self, exponent: u32) -> Self;
}

macro_rules! through_libm {
    ($float:ty: $($method:ident($($argument:ident)?) -> $result:ty = $function:ident,)*) => {
        impl Portable for $float {
            $(
                #[inline]
                fn $method(self $(, $argument: Self)?) -> $result {
                    libm::Libm::<$float>::$function(self $(, $argument)?)
                }
            )*

            #[inline]
            fn whole_power(self, exponent: u32) -> Self {
                (0..exponent).fold(1.0, |product, _| product * self)
            }
        }
    };
    ($($float:ty),*) => {$(
        through_libm! { $float:
            sine() -> Self = sin,
            cosine() -> Self = cos,
            sine_cosine() -> (Self, Self) = sincos,
            tangent() -> Self = tan,
            arcsine() -> Self = asin,
            arccosine() -> Self = acos,
            arctangent() -> Self = atan,
            arctangent2(x) -> Self = atan2,
            exponential() -> Self = exp,
            natural_log() -> Self = log,
            common_log() -> Self = log10,
            hypotenuse(other) -> Self = hypot,
            cube_root() -> Self = cbrt,
            power(exponent) -> Self = pow,
        }
    )*};
}

through_libm!(f32, f64);

/// As `Quat::slerp`, whose sine is an approximation of glam's own on x86 alone.
pub fn slerp(from: Quat, to: Quat, share: f32) -> Quat {
    /// The cosine of half an angle below which the chord is as good as the arc.
    const ALMOST_EQUAL: f32 = 0.9995;
    let cosine = from.dot(to);
    if cosine.abs() > ALMOST_EQUAL {
        return from.lerp(to, share);
    }
    let angle = cosine.abs().arccosine();
    (from * (angle * (1.0 - share)).sine() + to * (angle * share).sine() * cosine.signum())
        / angle.sine()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slerp_turns_evenly_and_the_short_way() {
        for (angle, sign) in [(2.4, 1.0), (2.4, -1.0), (0.01, 1.0)] {
            let quarter = slerp(
                Quat::from_rotation_y(0.2),
                Quat::from_rotation_y(0.2 + angle) * sign,
                0.25,
            );
            assert!(quarter.abs_diff_eq(Quat::from_rotation_y(0.2 + angle / 4.0), 1e-5));
        }
    }
}
