//! `flaneur-bindgen FOLDER MODULE.wasm...` writes each module's JavaScript and types, as `wasm-bindgen --target web`
//! does. It builds in a third of the time of that program.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let folder = arguments.next().ok_or("expected a folder and modules")?;
    for module in arguments {
        Bindgen::new()
            .input_path(module)
            .web(true)?
            .omit_default_module_path(true)
            .typescript(true)
            .remove_name_section(true)
            .generate(&folder)?;
    }
    Ok(())
}
