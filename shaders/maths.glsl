// Small functions that every shader shares. The noise matches crates/people/src/maths/noise.rs.

const float PI = 3.14159265;

float saturate(float value) { return clamp(value, 0.0, 1.0); }
float square(float value) { return value * value; }
float brightest(vec3 colour) { return max(max(colour.r, colour.g), colour.b); }
float luminance(vec3 colour) { return dot(colour, vec3(0.2126, 0.7152, 0.0722)); }
float bell(float value) { return exp(-value * value); }

// As smoothstep, but `start` may exceed `end`.
float ramp(float start, float end, float value) {
    float share = saturate((value - start) / (end - start));
    return share * share * (3.0 - 2.0 * share);
}

float hash(int cell) {
    uint bits = uint(cell) * 0x9E3779B1u;
    bits = (bits ^ (bits >> 15)) * 0x85EBCA6Bu;
    return float(int(bits >> 16)) / 65535.0;
}

// Value noise from 0 to 1, with one cell to a unit.
float noise(float place) {
    int cell = int(floor(place));
    return mix(hash(cell), hash(cell + 1), ramp(0.0, 1.0, fract(place)));
}

float noise_row(int cell, float share) { return mix(hash(cell), hash(cell + 1), share); }

float noise(vec2 place) {
    vec2 share = smoothstep(0.0, 1.0, fract(place));
    int cell = int(floor(place.x)) + 157 * int(floor(place.y));
    return mix(noise_row(cell, share.x), noise_row(cell + 157, share.x), share.y);
}

float noise(vec3 place) {
    vec3 share = smoothstep(0.0, 1.0, fract(place));
    ivec3 cells = ivec3(floor(place)) * ivec3(1, 157, 7919);
    int cell = cells.x + cells.y + cells.z;
    return mix(mix(noise_row(cell, share.x), noise_row(cell + 157, share.x), share.y),
               mix(noise_row(cell + 7919, share.x), noise_row(cell + 8076, share.x), share.y), share.z);
}

// The share of a noise's contrast that survives where a pixel spans `cells` of it.
float resolved(float cells) { return ramp(1.6, 0.5, cells); }

// One of `count` points that are spread evenly over a unit disc, turned by `turn` radians.
vec2 on_disc(int index, int count, float turn) {
    float angle = 2.39996 * float(index) + turn;
    return sqrt((float(index) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
}

// From 0 to 1, as unlike its neighbours as can be (Jimenez's interleaved gradient noise).
float dither(vec2 pixel) { return fract(52.9829 * fract(dot(pixel, vec2(0.0671106, 0.00583715)))); }
