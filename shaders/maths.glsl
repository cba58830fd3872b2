// Small functions that every shader shares. The noise matches crates/people/src/maths/noise.rs.

const float PI = 3.14159265;

float saturate(float value) { return clamp(value, 0.0, 1.0); }
float square(float value) { return value * value; }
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
