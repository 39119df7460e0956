//! Compiles the catalogues, the settings schema and the resources, for the binaries to embed:
//! `cargo install` copies nothing but binaries.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    compile_catalogues(&out);
    if env::var_os("CARGO_FEATURE_GUI").is_some() {
        compile_window_data(&out);
        // The loader reads every relocation at each start, and unpacked, iroh's take 3 MB. Any C library
        // that comes with GTK 4.8 understands the packed form.
        println!("cargo::rustc-link-arg-bin=hex-game=-Wl,-z,pack-relative-relocs");
    }
}

/// Writes `catalogues.rs`: a slice of each language with its compiled catalogue.
fn compile_catalogues(out: &Path) {
    println!("cargo::rerun-if-changed=po");
    let languages = fs::read_to_string("po/LINGUAS").expect("po/LINGUAS lists the languages");
    let mut entries = String::new();
    for language in languages.split_whitespace() {
        let compiled = out.join(format!("{language}.mo"));
        match run(Command::new("msgfmt").arg(format!("po/{language}.po")).arg("-o").arg(&compiled))
        {
            Ok(()) => entries += &format!("({language:?}, include_bytes!({compiled:?})),"),
            Err(reason) => println!("cargo::warning=no {language} translation; {reason}"),
        }
    }
    fs::write(out.join("catalogues.rs"), format!("&[{entries}]")).expect("OUT_DIR is writable");
}

fn compile_window_data(out: &Path) {
    const RESOURCES: &str = "data/resources.gresource.xml";
    for source in
        [RESOURCES, "data/ui", "data/icons", "data/sounds", "data/org.hexgame.Hex.gschema.xml"]
    {
        println!("cargo::rerun-if-changed={source}");
    }
    let mut schemas = Command::new("glib-compile-schemas");
    schemas.args(["--strict", "data", "--targetdir"]).arg(out);
    let mut resources = Command::new("glib-compile-resources");
    resources.args([RESOURCES, "--sourcedir=data", "--target"]).arg(out.join("hex.gresource"));
    if let Err(reason) = run(&mut schemas).and_then(|()| run(&mut resources)) {
        println!("cargo::error={reason}");
    }
}

fn run(command: &mut Command) -> Result<(), String> {
    let program = command.get_program().display().to_string();
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{program} failed ({status})")),
        Err(error) => Err(format!("cannot run {program} ({error}); the README names its package")),
    }
}
