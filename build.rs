//! Embeds the game's own content and its shaders.

fn main() -> Result<(), String> {
    flaneur_format::embed::pack_folders(&["data", "shaders"]).map_err(|error| error.to_string())
}
