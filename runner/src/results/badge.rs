//! The SVG badge of one parser.

use crate::results::format::ImplSummary;
use crate::terminal::percent;

/// A badge such as `apollo-parser 0.8.8 | 99.2% · 3 bugs`.
pub fn badge(name: &str, summary: &ImplSummary) -> String {
    let label = format!("{name} {}", summary.info.version);
    let colour = match (summary.bugs, summary.crashes, summary.score) {
        (_, 1.., _) => "#b3261e",
        (1.., _, _) => "#8f5a00",
        (0, _, Some(_)) => "#1a7240",
        (0, _, None) => "#5f6672",
    };
    draw(&label, &verdict(summary.score, summary.bugs), colour)
}

fn verdict(score: Option<f64>, bugs: u64) -> String {
    let bugs = match bugs {
        0 => "no bugs found".to_owned(),
        1 => "1 bug".to_owned(),
        _ => format!("{bugs} bugs"),
    };
    match score {
        None => bugs,
        Some(1.0..) => format!("100% · {bugs}"),
        Some(_) => format!("{} · {bugs}", percent(score)),
    }
}

fn draw(label: &str, value: &str, colour: &str) -> String {
    const PADDING: usize = 7;
    // `textLength` makes any font fit this estimate.
    let text_width = |text: &str| text.chars().count() * 13 / 2;
    let (label_width, value_width) = (text_width(label), text_width(value));
    let split = label_width + 2 * PADDING;
    let width = split + value_width + 2 * PADDING;
    let value_x = split + PADDING;
    let (label, value) = (escape(label), escape(value));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="20" role="img" aria-label="{label}: {value}">
<title>{label}: {value}</title>
<clipPath id="round"><rect width="{width}" height="20" rx="3"/></clipPath>
<g clip-path="url(#round)"><rect width="{width}" height="20" fill="{colour}"/><rect width="{split}" height="20" fill="#343a46"/></g>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
<text x="{PADDING}" y="14" textLength="{label_width}">{label}</text>
<text x="{value_x}" y="14" textLength="{value_width}">{value}</text>
</g>
</svg>
"##
    )
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            // XML has no way to write most of the controls, and the rest would reorder the text.
            '\u{fffe}' | '\u{ffff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                escaped.push(char::REPLACEMENT_CHARACTER);
            }
            _ if character.is_control() => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_perfect_score_reads_as_100() {
        assert_eq!(verdict(Some(1.0), 0), "100% · no bugs found");
        assert_eq!(verdict(Some(0.9999), 1), "99.9% · 1 bug");
        assert_eq!(verdict(Some(0.8759), 12), "87.5% · 12 bugs");
        assert_eq!(verdict(None, 2), "2 bugs");
    }

    #[test]
    fn a_hostile_name_stays_text() {
        let svg = draw("\"><script>&\0\u{202e}", "1 bug", "#000");
        let title = "<title>&quot;&gt;&lt;script&gt;&amp;\u{fffd}\u{fffd}: 1 bug</title>";
        assert!(svg.contains(title), "{svg}");
        assert!(!svg.contains("<script"));
    }
}
