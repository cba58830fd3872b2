//! `flaneur-bindgen FOLDER MODULE.wasm...` writes each module's JavaScript and types, as `wasm-bindgen --target web`
//! does, and a gzip of the module. It builds in a third of the time of that program.

use std::error::Error;
use std::fs;
use std::path::Path;

use libdeflater::{CompressionError, CompressionLvl, Compressor};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let folder = arguments.next().ok_or("expected a folder and modules")?;
    for module in arguments {
        Bindgen::new()
            .input_path(&module)
            .web(true)?
            .omit_default_module_path(true)
            .typescript(true)
            .remove_name_section(true)
            .generate(&folder)?;
        let name = Path::new(&module).file_stem().unwrap_or_default().display();
        let bound = Path::new(&folder).join(format!("{name}_bg.wasm"));
        fs::write(
            bound.with_extension("wasm.gz"),
            gzipped(&fs::read(&bound)?)?,
        )?;
    }
    Ok(())
}

/// About a twentieth smaller than zlib's best.
fn gzipped(bytes: &[u8]) -> Result<Vec<u8>, CompressionError> {
    let mut compressor = Compressor::new(CompressionLvl::best());
    let mut packed = vec![0; compressor.gzip_compress_bound(bytes.len())];
    let size = compressor.gzip_compress(bytes, &mut packed)?;
    packed.truncate(size);
    Ok(packed)
}
