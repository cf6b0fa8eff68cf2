//! `yester-bind MODULE FOLDER NAME` writes a module, its JavaScript and their types to the folder.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [module, folder, name] = &arguments[..] else {
        return Err("usage: yester-bind MODULE FOLDER NAME".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
