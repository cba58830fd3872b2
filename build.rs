//! Embeds the game's own content and its shaders, and defines `cfg(web)` for a browser.

fn main() -> Result<(), String> {
    println!("cargo::rustc-check-cfg=cfg(web)");
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-cfg=web");
    }
    flaneur_format::embed::pack_folders(&["data", "shaders"]).map_err(|error| error.to_string())
}
