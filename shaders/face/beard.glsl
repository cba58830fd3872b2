// Where facial hair grows. Matches crates/people/src/body/head/beard.rs, which also gives it thickness.
#include "maths.glsl"

// Millimetres by which an absent region's edge is moved inward: enough to leave nothing of it.
const float ABSENT = 60.0;

// A smooth union of two regions.
float join(float first, float second) { return max(first, second) + square(max(6.0 - abs(first - second), 0.0)) / 24.0; }
float having(float share, float depth) { return depth - ABSENT * (1.0 - share); }

// Roughly how many millimetres inside the facial hair a point of the skin lies; negative outside it.
float beard_depth(vec3 point) {
    float x = abs(point.x), y = point.y - mouth_height, z = point.z;
    float across = x / mouth_width, above = y - 4.0 * smile * min(across * across, 1.0);

    float reach = x / (mouth_width * moustache_width + 3.0), half_bar = 5.4 + 0.5 * moustache_depth;
    float middle = 0.55 * upper_lip + half_bar - (0.55 * upper_lip + 3.0 + moustache_droop) * reach * reach * reach;
    float bar = half_bar * (1.0 - 0.6 * reach * reach * reach) - 0.8 * ramp(4.0, 0.0, x) - abs(y - middle);
    float depth = having(moustache, min(min(bar, 20.0 * (1.0 - reach)), z - 40.0));

    float link_x = mouth_width + 4.0 - 0.012 * square(y + 12.0);
    depth = join(depth, having(beard_link, min(min(4.0 - abs(x - link_x), 7.0 - y), min(y + 34.0, z - 40.0))));
    float below = -y - lower_lip;
    depth = join(depth, having(beard_tuft, min(min(6.5 + 22.0 * beard_cheeks - 0.2 * below - x, below + 2.0), min(16.0 - below, z - 40.0))));
    float under = point.y - chin_height + 14.0 + beard_length;
    // An oval on the ball of the chin, which ends before the throat. Its depth rises slowly, for a soft edge.
    float top = mouth_height - lower_lip - 10.0, tall = max(0.5 * (top - chin_height + 4.0 + beard_length), 8.0);
    vec3 chin = vec3(across / (0.8 + 0.36 * beard_link), (point.y - top) / tall + 1.0, max(76.0 - z, 0.0) / 26.0);
    depth = join(depth, having(beard_chin, 11.0 * (1.0 - length(chin))));

    float back = 0.8 * (z - 12.0 - 36.0 * ramp(-2.0, -75.0, y));
    float cheek_line = 5.0 + beard_height + 22.0 * ramp(30.0, 76.0, x) + 44.0 * ramp(52.0, 18.0, z);
    float beside_mouth = x - mouth_width - 3.0 - 9.0 * (1.0 - beard_link);
    float sides = min(min(back, under), -8.0 - point.y);
    float cheeks = min(0.75 * (cheek_line - y), max(beside_mouth, having(beard_chin, below - 5.0)));
    depth = join(depth, having(beard_cheeks, min(cheeks, sides)));
    float jaw_line = beard_height - 24.0 + 19.0 * ramp(20.0, 70.0, x) + 60.0 * ramp(50.0, 18.0, z);
    depth = join(depth, having(beard_jaw, min(0.75 * (jaw_line - y), sides)));
    depth = join(depth, having(sideburns, min(8.0 - abs(z - 21.0), min(0.3 * (8.0 - point.y), point.y + 42.0))));

    vec2 lips = vec2(across / 0.86, above / (above > 0.0 ? 0.62 * upper_lip : 0.85 * lower_lip + 0.7 * mouth_open));
    return min(depth, 7.0 * (length(lips) - 1.0) + 0.6);
}
