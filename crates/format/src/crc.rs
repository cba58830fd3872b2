//! The Volition CRC, by which Saints Row stores names.

const POLYNOMIAL: u32 = 0xEDB8_8320;

/// The reflected CRC-32 of `name` in ASCII lower case, starting from 0 and with no final xor.
///
/// ```
/// assert_eq!(flaneur::format::crc("Diffuse_Map"), 0x69B4_8F91);
/// ```
pub fn crc(name: &str) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * POLYNOMIAL);
    name.bytes().fold(0, |crc, byte| {
        (0..8).fold(crc ^ u32::from(byte.to_ascii_lowercase()), shift)
    })
}

#[cfg(test)]
mod tests {
    use super::crc;

    #[test]
    fn matches_values_stored_in_a_saints_row_material_library() {
        assert_eq!(crc("Self_Illumination"), 0x9F9A_4F60);
        assert_eq!(crc("Diffuse_Color"), 0x03E0_B860);
        assert_eq!(crc("Normal_Map_TilingU"), 0xDA69_5748);
        assert_eq!(crc("Specular_Alpha"), 0x73A6_2825);
    }

    #[test]
    fn ignores_letter_case_and_starts_from_zero() {
        assert_eq!(crc("NORMAL_MAP"), 0x2808_EB90);
        assert_eq!(crc(""), 0);
    }
}
