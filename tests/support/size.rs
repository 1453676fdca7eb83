//! A slow test takes a sample of its cases, unless `PUZZLES_TEST_WHOLE` is set, as it is in CI.

pub fn sample_or_whole<T>(sample: T, whole: T) -> T {
    if std::env::var_os("PUZZLES_TEST_WHOLE").is_some() { whole } else { sample }
}
