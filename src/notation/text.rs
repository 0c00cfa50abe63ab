//! Somebody else's text, made safe and short enough to show.

use std::fmt::Display;

const MOST_QUOTED_CHARS: usize = 80;

/// Whether a character would steer a terminal, break a line or spoil an XML file.
pub fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The start of `text`, with control characters spelled out.
pub fn excerpt(text: &str) -> String {
    let mut shown = String::new();
    for (count, c) in text.chars().enumerate() {
        if count == MOST_QUOTED_CHARS {
            shown.push('…');
            break;
        } else if is_control(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

pub fn quote(text: &str) -> String {
    format!("'{}'", excerpt(text))
}

/// `1 move`, `2 moves`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
