//! Generates `include/puzzles.h` from `src/ffi/`.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    for input in ["src/ffi", "cbindgen.toml", "include/puzzles.h"] {
        println!("cargo::rerun-if-changed={input}");
    }
    // The tests compile C, and outside a build script `cc` must be told these.
    for name in ["TARGET", "HOST"] {
        println!("cargo::rustc-env=PUZZLES_{name}={}", env::var(name)?);
    }

    // A precaution: whatever Rust's runtime registers with the C library outlives a `dlclose`.
    // Cargo would pass `rustc-cdylib-link-arg` on to every crate that depends on this one.
    if env::var("CARGO_CFG_TARGET_OS")? == "linux" {
        println!("cargo::rustc-link-arg=-Wl,-z,nodelete");
    }

    // `with_crate` would run `cargo metadata`, which fails in packaged and read-only copies.
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file(root.join("cbindgen.toml"))?)
        .with_src(root.join("src/ffi/mod.rs"))
        .generate()?
        .write(&mut header);

    // A packaged copy must not change, and a read-only one cannot. Both already have the header.
    let path = root.join("include/puzzles.h");
    let is_packaged = root.join("Cargo.toml.orig").exists();
    let header = String::from_utf8(header)?;
    if !is_packaged
        && !fs::read_to_string(&path).is_ok_and(|old| old.lines().eq(header.lines()))
        && let Err(error) = fs::write(&path, header)
    {
        println!("cargo::warning=could not update {}: {error}", path.display());
    }
    Ok(())
}
