//! The C and C++ programs in the README and the docs must print what the text says they do.

use std::fs;
use std::path::Path;

use crate::harness::{Program, ROOT, scratch};

/// Runs each whole program on a page, and gives their number. The next `text` block is its output.
fn run_programs(page: &str) -> usize {
    let text = fs::read_to_string(Path::new(ROOT).join(page)).unwrap();
    let blocks = text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    let (blocks, mut count): (Vec<_>, _) = (blocks.collect(), 0);
    for (index, &(language, code)) in blocks.iter().enumerate() {
        if matches!(language, "c" | "cpp") && code.contains("int main(") {
            let name = format!("{}-{index}", page.replace(['/', '.'], "-"));
            let source = scratch(&format!("{name}.{language}"));
            fs::write(&source, code).unwrap();
            let (_, expected) = blocks[index..].iter().find(|block| block.0 == "text").unwrap();
            assert_eq!(Program::build(&name, &source, &["-lpuzzles"]).run(), *expected);
            count += 1;
        }
    }
    count
}

#[test]
fn the_readmes_program_prints_what_it_says() {
    assert_eq!(run_programs("README.md"), 1);
}

#[test]
fn the_api_pages_programs_print_what_they_say() {
    assert_eq!(run_programs("docs/api.md"), 2);
}
