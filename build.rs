//! Sets what the linker needs, and generates `include/puzzles.h` from `src/ffi/`.

use std::env;
use std::error::Error;
use std::path::PathBuf;

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    // The tests compile C, and outside a build script `cc` must be told these.
    for name in ["TARGET", "HOST"] {
        println!("cargo::rustc-env=PUZZLES_{name}={}", env::var(name)?);
    }
    #[cfg(feature = "capi")]
    write_header()?;
    set_link_flags()
}

fn set_link_flags() -> Outcome {
    // Cargo would pass `rustc-cdylib-link-arg` on to every crate that depends on this one.
    let add = |flag: &str| println!("cargo::rustc-link-arg={flag}");
    match &env::var("CARGO_CFG_TARGET_OS")?[..] {
        // A precaution: whatever Rust's runtime registers with the C library outlives a `dlclose`.
        "linux" => add("-Wl,-z,nodelete"),
        "android" => add("-Wl,-z,max-page-size=16384,-z,common-page-size=16384"),
        _ => {}
    }
    // CMake puts a flag in each of these, as `RUSTFLAGS` would replace any that it gave cargo.
    for name in ["PUZZLES_LINK_TARGET", "PUZZLES_LINK_TOOLCHAIN", "PUZZLES_LINK_SYSROOT"] {
        println!("cargo::rerun-if-env-changed={name}");
        if let Some(flag) = env::var(name).ok().filter(|flag| !flag.is_empty()) {
            add(&flag);
        }
    }
    // `puzzles.pdb` is the library's. The command's goes in the one folder that cargo promises us,
    // and the command records its whole path for debuggers, where Rust would record only its name.
    if cfg!(feature = "cli") && env::var("CARGO_CFG_TARGET_ENV")? == "msvc" {
        let file = PathBuf::from(env::var("OUT_DIR")?).join("puzzles_command.pdb");
        for option in ["PDB", "PDBALTPATH"] {
            println!("cargo::rustc-link-arg-bins=/{option}:{}", file.display());
        }
    }
    Ok(())
}

#[cfg(feature = "capi")]
fn write_header() -> Outcome {
    use std::fs;

    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    for input in ["src/ffi", "cbindgen.toml", "include/puzzles.h"] {
        println!("cargo::rerun-if-changed={input}");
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
