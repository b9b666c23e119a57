//! Snippets as the bodies of ordinary functions, so that each is compiled and formatted.

/// Makes an [`EntryPoint`](super::EntryPoint) of functions, each named as `module::function`.
/// Such a module has its own text in `SOURCE`.
macro_rules! entry_point {
    (
        goal: $goal:ident,
        parse: $parse:ident,
        dump: $dump_module:ident::$dump:ident,
        places: $places_module:ident::$places:ident,
        error_place: $error_module:ident::$error_place:ident,
        $(print: $print_module:ident::$print:ident,)?
        $(source_text: $text_module:ident::$source_text:ident,)?
    ) => {
        $crate::usage::EntryPoint {
            goal: gqlconform_subject::Goal::$goal,
            parse: $crate::usage::body(SOURCE, stringify!($parse)),
            dump: entry_point!(@snippet $parse, ok, $dump_module::$dump),
            places: entry_point!(@snippet $parse, ok, $places_module::$places),
            error_place: entry_point!(@snippet $parse, err, $error_module::$error_place),
            print: entry_point!(@optional $parse $(, $print_module::$print)?),
            source_text: entry_point!(@optional $parse $(, $text_module::$source_text)?),
        }
    };
    (@snippet $parse:ident, $verdict:ident, $module:ident::$function:ident) => {
        $crate::usage::Snippet {
            code: $crate::usage::body($module::SOURCE, stringify!($function)),
            run: |input| $parse(input).$verdict().as_ref().map($module::$function),
        }
    };
    (@optional $parse:ident) => {
        None
    };
    (@optional $parse:ident, $module:ident::$function:ident) => {
        Some(entry_point!(@snippet $parse, ok, $module::$function))
    };
}

pub(crate) use entry_point;

/// The body of a top-level function in formatted source: its one expression, or else its block.
/// In a constant, a function that is not there fails the build.
pub(crate) const fn body(source: &'static str, function: &str) -> &'static str {
    let mut rest = source;
    loop {
        rest = rest
            .split_at(find(rest, "fn ").expect("no such function") + 3)
            .1;
        if starts_with(rest, 0, function) && starts_with(rest, function.len(), "(") {
            break;
        }
    }
    let rest = rest.split_at(find(rest, "{").expect("no body")).1;
    let end = find(rest, "\n}").expect("no end of the body");
    let inside = rest.split_at(end).0.split_at(1).1;
    match find(inside, ";") {
        Some(_) => rest.split_at(end + 2).0,
        None => inside.trim_ascii(),
    }
}

/// `str::find` is not `const`.
const fn find(text: &str, wanted: &str) -> Option<usize> {
    let mut at = 0;
    while at < text.len() {
        if starts_with(text, at, wanted) {
            return Some(at);
        }
        at += 1;
    }
    None
}

const fn starts_with(text: &str, at: usize, prefix: &str) -> bool {
    let (text, prefix) = (text.as_bytes(), prefix.as_bytes());
    let mut index = 0;
    while index < prefix.len() && at + index < text.len() && text[at + index] == prefix[index] {
        index += 1;
    }
    index == prefix.len()
}

#[cfg(test)]
mod tests {
    use super::body;

    const SOURCE: &str = "fn ab() {\n    let x = 1;\n    x\n}\n\nfn a() -> T {\n    b(1)\n}\n";

    #[test]
    fn a_body_is_its_one_expression_or_else_its_block() {
        assert_eq!(body(SOURCE, "a"), "b(1)");
        assert_eq!(body(SOURCE, "ab"), "{\n    let x = 1;\n    x\n}");
    }
}
