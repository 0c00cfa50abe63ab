//! Everything in a line that is no word.

use logos::{Lexer, Logos};

use super::Class::{self, *};

#[derive(Logos)]
#[logos(subpattern time = r"[0-9]{1,2}:[0-9]{2}:[0-9]{2}([.,][0-9]{3,9})?")]
#[rustfmt::skip]
pub enum Sign {
    #[regex(r"[,;|&│、]", |_| Comma)]
    #[regex(r"[:=]=*", |_| Colon)]
    #[regex(r"[.!。]", |_| Stop)]
    #[regex(r"[-−–—]+", |_| Dash)]
    #[regex(r"[-=—]*(>+|&gt;)|[→⇒⟶⟹↦⇨⭢➔➜➝➞➡➤]|\\(to|(long)?rightarrow)", |_| Arrow, priority = 9)]
    #[regex(r"<[-=]+|[←⇐⟵]", |_| Back)]
    #[regex(r"\.\.\.+|\. \. \.|[…⋯⋮]|\\[lvc]?dots", |_| Dots, priority = 9)]
    #[token("(", |_| Paren)] #[token(")", |_| Unparen)]
    #[token("[", |_| Square)] #[token("]", |_| Unsquare)]
    #[token("{", |_| Brace)] #[token("}", |_| Unbrace)]
    #[regex(r"(?i)</?br ?/?>|</(li|p|tr|div|h[1-6])>", |_| Break, priority = 20)]
    #[regex(r"(?i)</answer>", |_| End, priority = 30)]
    #[regex(r"[━┃\u{2580}-\u{259f}]", |_| Picture)]
    #[regex(r"[?+^/%@~<×↔⇄\x00]|[0-9]+\.0*[1-9][0-9]*|[0-9]+\*\*?[0-9]+", |_| Junk)]
    #[regex(r"#((REF|VALUE|NUM|NULL|DIV/0)!|NAME\?|N/A)", |_| Junk)]
    // The date and times of a log. At the end of a line, `1:10:12` may be a move.
    #[regex(r"[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}([ T](?&time))?|(?&time)[ \tZ]|[0-9]+\.[0-9]+m?s", |_| Filler)]
    Class(Class),
    // A spreadsheet writes 2 as `2.0`.
    #[regex(r"[0-9]+(\.0+)?", |lexer| lexer.slice().split('.').next().map(|digits| digits.parse().unwrap_or(u64::MAX)))]
    Number(u64),
    #[regex(r"#|//|/\*", comment)]
    Comment(bool),
    #[regex(r" +|</?[a-zA-Z_]{2,}>|<p>|<h[1-6]>|\x1b\[[0-9;]*[a-zA-Z]?|['’]s |\\[a-z]+|##+")]
    #[regex(r"[^\n]", priority = 0)]
    Nothing,
}

/// Takes a comment, and tells if it has an ellipsis. In `disk #2`, `2# A` and `Move # |` there is none.
fn comment(lexer: &mut Lexer<Sign>) -> bool {
    let (before, rest) = (&lexer.source()[..lexer.span().start], lexer.remainder());
    let is_number = rest.trim_start().starts_with(|c: char| c.is_ascii_digit())
        && !before.trim_end().ends_with(|c: char| c.is_ascii_digit() || ",])".contains(c));
    let line = || rest.split(['\n', '\r']).next().and_then(|line| line.split("</").next());
    let text = match lexer.slice() {
        "#" if is_number
            || before.ends_with(|c: char| c.is_ascii_digit())
            || rest.trim_start().starts_with(['|', ',', ';', '"']) =>
        {
            ""
        }
        "/*" => rest.split_inclusive("*/").next().unwrap_or_default(),
        _ => line().unwrap_or_default(),
    };
    lexer.bump(text.len());
    text.contains("...") || text.contains('…')
}
