//! Boards as programs write them, and pictures that were drawn on spaces.

use puzzles::block;
use puzzles::loopover::Notation::Lrud;
use puzzles::loopover::{Options, apply, apply_with, check_with};

fn picture(text: &str) -> Result<String, String> {
    let mut options = Options::default();
    options.repeats = true;
    apply_with(text, "", &options).map_err(|error| error.to_string())
}

#[test]
fn calls_arrays_and_points_are_read() {
    for text in [
        "numpy.array([[2, 30], [1, 4]], dtype=np.int64);",
        "array([[ 2., 30.],\n       [ 1.,  4.]], dtype=float32)",
        "array([['2', '30'],\n       ['1', '4']],\n      dtype='<U2')",
        "array([2., 30., 1., 4.])",
        "[array([2, 30]), array([1, 4])]",
        "[ 2. 30.  1.  4.]",
        "Board:\r\n\"2.00\";\"30.0\"\r\n\"1.0\";\"4\"\r\n",
        "| 2.0 | 30.0 |\n| 1.0 | 4.0 |",
        "new int[2, 2] {{2, 30}, {1, 4}}",
        "new int[][]\n{\n  new int[] {2, 30},\n  new int[] {1, 4},\n};",
        "{new[]{2, 30}, new[]{1, 4}}",
        "new [] {2, 30},\nnew [] {1, 4}",
        "new List<List<int>> { new List<int> {2, 30}, new List<int> {1, 4} }",
    ] {
        assert_eq!(apply(text, "", Lrud).as_deref(), Ok("2 30\n1 4"), "{text}");
        assert_eq!(picture(text).as_deref(), Ok("2 30\n1 4"), "{text}");
    }
    assert_eq!(block::to_plain(r#"new String[] {"b..$", "HHHH"}"#).unwrap(), "b..$\nHHHH");
    assert_eq!(apply("2 2\n2.0 30.0\n1.0 4.0", "", Lrud).unwrap(), "2 30\n1 4");
    // The older forms come first.
    assert_eq!(apply("new[]{ABCD,EFGH}", "", Lrud).unwrap(), "new[\n]{AB\nCD,E\nFGH}");
    assert_eq!(picture("1.\n2.").unwrap(), "1.\n2.");
}

#[test]
fn a_refused_list_is_told_its_real_fault() {
    for (text, column, words) in [
        ("[[2. 3.]\n [1.5 4.]]", 3, "'1.5' is not a tile"),
        ("2.0,3.0\n1.0,2.5", 5, "'2.5' is not a tile"),
        ("array([[2, 3], [1]])", 18, "has 1 cell; expected 2"),
        ("array([[2, 3], [1, 2]])", 20, "already in row 0"),
        ("array([[2, 3], [1, 4]]", 23, "expected ')'"),
        ("array([[2, 3], [1, 4]], order='F')", 23, "expected ')'"),
        ("array([[1, 2, ..., 8, 9],\n [5, 6, ..., 3, 4]], shape=(2, 999))", 15, "NumPy left out"),
        ("{new [] {2, 3}, new [] {1 4}}", 27, "expected a comma"),
        ("new int[][] {{2, 3}, {1, 4}", 13, "never closed"),
        ("board = [[2, 3], [1, 4]]", 1, "'board =' before the list"),
        ("int[][] b = new int[][] {\n{2, 3},\n{1, 4}};", 1, "before the list"),
        ("tensor([[2, 3],\n        [1, 4]])", 1, "'tensor(' before the list"),
        ("[(2, 3), (1, 4)]", 2, "parentheses"),
        ("((2, 3), (1, 4))", 1, "parentheses"),
        ("[[2, 3], [1, 4]] # solved", 18, "after the list"),
        ("[[2, 3], [1, -4]]", 14, "'-4' is not a tile"),
        ("[[2, 3]\n [1, 4]]", 2, "expected a comma"),
    ] {
        let error = apply(text, "", Lrud).unwrap_err();
        assert!(
            error.column() == Some(column) && error.to_string().contains(words),
            "{text}: {error}"
        );
    }
}

#[test]
fn a_background_of_spaces_is_refused() {
    for text in [
        " #o#\no#o ",
        "#..#\n ## \n ## ",
        " # \n###",
        "    \n ## \n ## \n    ",
        "###\r\n   \r\n#.#",
        "Heart:\n ❤️❤️\n❤️❤️ ",
        "# #\n###",
        "# o\n#oo\no##",
        r##"[" ## ", " #. "]"##,
        r###"["##", "#. "]"###,
        r#"["   ", "o.o", "ooo"]"#,
        r#"[" \u2764#", " ##"]"#,
        "\" ## \"\n\" #. \"",
        r#"" #o#\no#o ""#,
        " #o#/o#o ",
        "[['#', ' '], [' ', '#']]",
    ] {
        let message = picture(text).unwrap_err();
        assert!(
            message.contains("a space can't be a tile") && message.ends_with("'.'"),
            "{text}: {message}"
        );
    }
    let mut options = Options::default();
    options.wildcard = Some("?".into());
    for (board, target) in [(" AB\nCD ", "A?\n??"), ("AB\nCD", " A?\n?? ")] {
        let error = check_with(board, Some(target.as_bytes()), "", &options).unwrap_err();
        assert!(error.to_string().contains("space"), "{error}");
    }
}

#[test]
fn margins_are_still_margins() {
    for text in [
        "\n    #.\n    .#\n    ",
        " #. \n .# ",
        "#.  \n.#",
        "#.\n    .#",
        "#. / .#",
        "# ab\n  #.\n  .#",
        "[\"#.\",\n \".#\"]",
        "  [ \"#.\" , \".#\" ]  ",
        "[\n  \"#.\",\n  \".#\"\n]",
        r#""\n  #.\n  .#\n""#,
    ] {
        assert_eq!(picture(text).as_deref(), Ok("#.\n.#"), "{text}");
    }
    assert_eq!(picture("['#',\n '.',\n '.',\n '#']").unwrap(), "# .\n. #");
    assert_eq!(picture(" 1 1\n2 2 ").unwrap(), "1 1\n2 2");
    assert_eq!(apply(" AB\nCD ", "", Lrud).unwrap(), "AB\nCD");
}
