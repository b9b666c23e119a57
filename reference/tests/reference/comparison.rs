use gqlconform_reference::{Kind, Node, Tree, TreeBuilder, print_node};

use crate::{tree, value};

#[test]
fn values_that_are_equal() {
    for (one, other) in [
        ("-0", "0"),
        ("-0.0", "0.0"),
        ("1.0", "1e0"),
        ("1.50", "15E-1"),
        ("0.1", "0.10000000000000001"),
        ("9007199254740993.0", "9007199254740992.0"),
        ("1e999", "2e400"),
        ("1e-999", "0.0"),
        ("\"a\"", "\"\"\"a\"\"\""),
        ("\"A\"", r#""\u0041""#),
    ] {
        assert_eq!(value(one), value(other));
        assert!(value(one).difference(&value(other)).is_none());
    }
}

#[test]
fn values_that_differ() {
    for (one, other) in [
        ("1", "1.0"),
        ("1", "-1"),
        ("9007199254740993", "9007199254740992"),
        ("18446744073709551616", "0"),
        ("0.3", "0.30000000000000004"),
        ("1e999", "-1e999"),
        ("1e999", "1.7976931348623157e308"),
        ("5e-324", "0.0"),
        ("a", "\"a\""),
        ("true", "\"true\""),
        ("[]", "{}"),
        ("[[] 1]", "[[1]]"),
        ("{a:1 b:2}", "{b:2 a:1}"),
    ] {
        assert_ne!(value(one), value(other));
        assert!(value(one).difference(&value(other)).is_some());
    }
}

#[test]
fn spelling_is_not_compared() {
    assert_eq!(tree("{a}"), tree("\u{FEFF}query,#c\n{ a }"));
    assert_eq!(tree("union U=|A"), tree("union U=A"));
    assert_eq!(tree("type T implements &A"), tree("type T implements A"));
}

#[test]
#[rustfmt::skip]
fn the_first_difference() {
    for (ours, theirs, parent, expected, actual) in [
        ("{a b}", "{x y}", Kind::Field, Some("a"), Some("x")),
        ("{a b}", "{a}", Kind::SelectionSet, Some("b"), None),
        ("{a}", "{a b}", Kind::SelectionSet, None, Some("b")),
        ("{b:a}", "{a}", Kind::Field, Some("b"), None),
        ("{a(x:1)@d}", "{a@d}", Kind::Field, Some("x: 1"), None),
        ("{a@d}", "{a(x:1)@d}", Kind::Field, None, Some("x: 1")),
        ("{a(x:1)}", "{a(x:1.0)}", Kind::Argument, Some("1"), Some("1.0")),
        ("{a(x:[truex])}", "{a(x:[true x])}", Kind::ListValue, Some("truex"), Some("true")),
        ("{a(x:[[] 1])}", "{a(x:[[1]])}", Kind::ListValue, None, Some("1")),
        ("type T{a:I!}", "type T{a:I}", Kind::FieldDefinition, Some("I!"), Some("I")),
        ("\"d\" scalar S", "scalar S", Kind::ScalarTypeDefinition, Some("\"d\""), None),
        ("scalar S", "scalar S scalar T", Kind::Document, None, Some("scalar T")),
    ] {
        let (ours, theirs) = (tree(ours), tree(theirs));
        let found = ours.difference(&theirs).unwrap();
        let text = |node: Option<Node<'_>>| node.map(print_node);
        assert_eq!(
            (found.parent.kind(), text(found.expected).as_deref(), text(found.actual).as_deref()),
            (parent, expected, actual)
        );
    }
}

fn scalar(leaves: &[Kind]) -> Tree {
    let mut tree = TreeBuilder::default();
    tree.node(Kind::Document, |tree| {
        tree.node(Kind::ScalarTypeDefinition, |tree| {
            for &leaf in leaves {
                tree.leaf(leaf, "S");
            }
        });
    });
    tree.finish()
}

#[test]
fn a_misbuilt_tree_fails_the_shape_check() {
    let fault = |leaves: &[Kind]| scalar(leaves).check_shape().err();
    assert_eq!(fault(&[Kind::Description, Kind::Name]), None);
    assert_eq!(fault(&[]).unwrap(), "ScalarTypeDefinition has no name");
    assert_eq!(
        fault(&[Kind::Name, Kind::Description]).unwrap(),
        "Description is out of place in ScalarTypeDefinition"
    );
}
