use gqlconform_reference::Kind;
use gqlconform_reference::Loss::*;

use crate::tree;

#[test]
#[rustfmt::skip]
fn each_projection_takes_out_its_loss_and_nothing_else() {
    let no_schema_description = Omitted { parent: Kind::SchemaDefinition, child: Kind::Description };
    let no_field_directives = Omitted { parent: Kind::Field, child: Kind::Directive };
    for (losses, source, expected) in [
        (&[][..], "{a(x:{b:1 a:2 b:3})}", "{a(x:{b:1 a:2 b:3})}"),
        (&[ObjectFieldOrder], "{a(y:{b:[{d:1 c:2}] a:3} x:4)}", "{a(y:{a:3 b:[{c:2 d:1}]} x:4)}"),
        (&[ObjectFieldOrder], "{a(x:{b:2 a:1 b:1 B:0})}", "{a(x:{B:0 a:1 b:2 b:1})}"),
        (&[RepeatedObjectFields], "{a(x:{b:1 a:2 b:3} x:4)}", "{a(x:{b:3 a:2} x:4)}"),
        (&[ObjectFieldOrder, RepeatedObjectFields], "{a(x:{b:1 a:2 b:3})}", "{a(x:{a:2 b:3})}"),
        (&[RepeatedObjectFields, ObjectFieldOrder], "{a(x:{b:1 a:2 b:3})}", "{a(x:{a:2 b:3})}"),
        (
            &[ExecutableDefinitionOrder],
            "fragment B on T{a} query B{b a} fragment A on T{a} mutation A{a}",
            "mutation A{a} query B{b a} fragment A on T{a} fragment B on T{a}",
        ),
        (&[ExecutableDefinitionOrder], "scalar B scalar A", "scalar B scalar A"),
        (
            &[RootOperationOrder],
            "\"d\" schema @z @y{subscription:S query:Q mutation:M} extend schema{query:Q mutation:M}",
            "\"d\" schema @z @y{mutation:M query:Q subscription:S} extend schema{mutation:M query:Q}",
        ),
        (&[TypeDefinitions], "scalar S extend schema@d directive@d on FIELD {a}", "directive@d on FIELD {a}"),
        (&[NullDefault], "query($a:T=null@d(x:null) $b:T=[null]){a(x:null)}", "query($a:T@d(x:null) $b:T=[null]){a(x:null)}"),
        (
            &[IntInFloatDefault],
            "query($a:[Float!]=[[1] 2.5 {k:3}]@d(x:4) $b:Int=5 $c:Float=-0){a(x:6)}",
            "query($a:[Float!]=[[1.0] 2.5 {k:3}]@d(x:4) $b:Int=5 $c:Float=0.0){a(x:6)}",
        ),
        (&[no_schema_description], "\"d\" schema{query:Q} \"d\" scalar S", "schema{query:Q} \"d\" scalar S"),
        (&[no_field_directives], "query@d{a@d@e{b@d ...F@d}}", "query@d{a{b ...F@d}}"),
    ] {
        let projected = tree(source).project(losses);
        assert_eq!(projected, tree(expected), "{source}");
        assert_eq!(projected.project(losses), projected, "{source}");
    }
}

#[test]
fn a_projection_keeps_places() {
    let projected = tree("{a(x:{b:1 a:2})}").project(&[ObjectFieldOrder]);
    let fields = projected
        .nodes()
        .filter(|node| node.kind() == Kind::ObjectField);
    let spans: Vec<_> = fields.map(|field| field.span().unwrap()).collect();
    assert_eq!(spans, [10..13, 6..9]);
}
