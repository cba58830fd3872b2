//! Embeds the tables, shapes and pictures that people are grown from.

fn main() -> Result<(), String> {
    flaneur_format::embed::pack_folders(&["data"]).map_err(|error| error.to_string())
}
