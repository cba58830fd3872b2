//! The Volition CRC, by which Saints Row stores names.

/// The reflected CRC-32 of `name` in ASCII lower case, starting from 0 and with no final xor.
///
/// ```
/// assert_eq!(flaneur_format::crc("Diffuse_Map"), 0x69B4_8F91);
/// ```
pub fn crc(name: &str) -> u32 {
    // The standard CRC-32 inverts its state at both ends, so both are inverted back.
    let mut hasher = crc32fast::Hasher::new_with_initial(!0);
    hasher.update(name.to_ascii_lowercase().as_bytes());
    !hasher.finalize()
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
