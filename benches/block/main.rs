//! Builds and runs `compare.cpp`, which needs the LEMON and Boost.Graph headers.

#[allow(dead_code)]
#[path = "../../c_tests/harness.rs"]
mod harness;

use std::path::Path;

fn main() {
    // Only `cargo bench` passes this flag. `cargo test --all-targets` runs this program too.
    if std::env::args().any(|argument| argument == "--bench") {
        let source = Path::new(harness::ROOT).join("benches/block/compare.cpp");
        let flags = ["-O3", "-march=native", "-DNDEBUG", "-Wno-maybe-uninitialized", "-lpuzzles"];
        print!("{}", harness::Program::build("block-benchmark", &source, &flags).run());
    }
}
