//! Where facial hair grows, and how far it stands off the skin. `shaders/face/beard.glsl` computes the same region:
//! change both together.

use glam::{Vec3, vec2, vec3};

use crate::catalog::head::Features;
use crate::maths::{Portable, smoothstep as ramp};

/// Millimetres subtracted from the depth of a region that is switched off: enough to remove all of it.
const ABSENT: f32 = 60.0;

/// A quadratic smooth maximum, 6 mm wide: the union of two regions, with the corner between them rounded.
fn smooth_max(first: f32, second: f32) -> f32 {
    first.max(second) + (6.0 - (first - second).abs()).max(0.0).whole_power(2) / 24.0
}

/// Roughly how many millimetres inside the facial hair a point of the skin lies; negative outside it.
pub(crate) fn beard_depth(features: &Features, point: Vec3) -> f32 {
    let Features {
        mouth_width,
        upper_lip,
        lower_lip,
        smile,
        beard_height,
        beard_length,
        ..
    } = *features;
    let x = point.x.abs();
    let y = point.y - features.mouth_height;
    let z = point.z;
    let having = |share: f32, depth: f32| depth - ABSENT * (1.0 - share);
    let across = x / mouth_width;
    let above = y - 4.0 * smile * (across * across).min(1.0);

    let reach = x / (mouth_width * features.moustache_width + 3.0);
    let half = 5.4 + 0.5 * features.moustache_depth;
    let middle = 0.55 * upper_lip + half
        - (0.55 * upper_lip + 3.0 + features.moustache_droop) * reach * reach * reach;
    let bar =
        half * (1.0 - 0.6 * reach * reach * reach) - 0.8 * ramp(4.0, 0.0, x) - (y - middle).abs();
    let mut depth = having(
        features.moustache,
        bar.min(20.0 * (1.0 - reach)).min(z - 40.0),
    );

    let link_x = mouth_width + 4.0 - 0.012 * (y + 12.0).whole_power(2);
    let link = (4.0 - (x - link_x).abs())
        .min(7.0 - y)
        .min(y + 34.0)
        .min(z - 40.0);
    depth = smooth_max(depth, having(features.beard_link, link));
    let below = -y - lower_lip;
    let tuft = (6.5 + 22.0 * features.beard_cheeks - 0.2 * below - x)
        .min(below + 2.0)
        .min(16.0 - below)
        .min(z - 40.0);
    depth = smooth_max(depth, having(features.beard_tuft, tuft));
    let under = point.y - features.chin_height + 14.0 + beard_length;
    // An oval on the ball of the chin, which ends before the throat. Its depth rises slowly, for a soft edge.
    let top = features.mouth_height - lower_lip - 10.0;
    let tall = (0.5 * (top - features.chin_height + 4.0 + beard_length)).max(8.0);
    let chin = vec3(
        across / (0.8 + 0.36 * features.beard_link),
        (point.y - top) / tall + 1.0,
        (76.0 - z).max(0.0) / 26.0,
    );
    depth = smooth_max(
        depth,
        having(features.beard_chin, 11.0 * (1.0 - chin.length())),
    );

    let back = 0.8 * (z - 12.0 - 36.0 * ramp(-2.0, -75.0, y));
    let cheek_line = 5.0 + beard_height + 22.0 * ramp(30.0, 76.0, x) + 44.0 * ramp(52.0, 18.0, z);
    let beside_mouth = x - mouth_width - 3.0 - 9.0 * (1.0 - features.beard_link);
    let sides = back.min(under).min(-8.0 - point.y);
    let cheeks =
        (0.75 * (cheek_line - y)).min(beside_mouth.max(having(features.beard_chin, below - 5.0)));
    depth = smooth_max(depth, having(features.beard_cheeks, cheeks.min(sides)));
    let jaw_line = beard_height - 24.0 + 19.0 * ramp(20.0, 70.0, x) + 60.0 * ramp(50.0, 18.0, z);
    depth = smooth_max(
        depth,
        having(features.beard_jaw, (0.75 * (jaw_line - y)).min(sides)),
    );
    let sideburn = (8.0 - (z - 21.0).abs())
        .min(0.3 * (8.0 - point.y))
        .min(point.y + 42.0);
    depth = smooth_max(depth, having(features.sideburns, sideburn));

    let lips = vec2(
        across / 0.86,
        above
            / if above > 0.0 {
                0.62 * upper_lip
            } else {
                0.85 * lower_lip + 0.7 * features.mouth_open
            },
    );
    depth.min(7.0 * (lips.length() - 1.0) + 0.6)
}

/// The beard's thickness in millimetres. It falls to 0 at the edge, or bare skin round the beard would be raised
/// too.
pub(super) fn thickness(features: &Features, point: Vec3) -> f32 {
    let length = features.beard_length * ramp(0.5, 0.9, features.beard);
    if length <= 0.0 || point.y > 0.0 || point.z < 5.0 {
        return 0.0;
    }
    let fullness =
        0.24 + 0.76 * ramp(5.0, -42.0, point.y - features.mouth_height) * ramp(15.0, 65.0, point.z);
    length
        * fullness
        * ramp(0.0, -25.0, point.y)
        * ramp(
            -0.5,
            3.0 + 0.9 * length * fullness,
            beard_depth(features, point),
        )
}
