//! What known words, keys and arrows say about the holes of a record.

use crate::read::tokens::Class::{self, *};
use crate::read::tokens::{Label, Token, says};

/// No move is longer, which keeps every look at one short.
pub const MOST_TOKENS: usize = 160;

/// What the tokens around a hole make of it.
#[derive(Clone, Copy, PartialEq)]
pub enum Cue {
    From,
    To,
    Disk,
    Step,
}

#[derive(Clone, Copy)]
pub struct Hole {
    pub at: usize,
    pub is_number: bool,
    pub cue: Option<Cue>,
}

pub fn holes(tokens: &[Token]) -> Vec<Hole> {
    let classes: Vec<Class> = tokens.iter().take(MOST_TOKENS).map(|token| token.class).collect();
    let mut holes: Vec<Hole> = Vec::new();
    for at in (0..classes.len()).filter(|&at| tokens[at].is_hole()) {
        let (before, after, is_number) =
            (&classes[..at], &classes[at + 1..], classes[at] == Number);
        // An unknown word may be what a peg is called, and `no.` has its stop.
        let noun = usize::from(matches!(before, [.., Word] | [.., Filler, Stop]));
        let is_glue = |class: &&Class| {
            matches!(**class, Colon | Paren | Square | Filler | Peg | Top | Source | Spare | Target)
        };
        let (marker, glue) = before
            .split_at(at - noun - before[..at - noun].iter().rev().take_while(is_glue).count());
        let has_start = holes.iter().any(|hole| hole.cue == Some(Cue::From) || !hole.is_number)
            || after.contains(&From);
        let cue = match (marker, after) {
            ([.., From | Back], _) => Some(Cue::From),
            // `1 -> [1, 3]`
            ([.., Arrow], [Comma, Number, Unsquare | Unparen, ..])
                if is_number && !glue.is_empty() =>
            {
                None
            }
            ([.., To | Arrow], _) | (_, [Back, ..]) => Some(Cue::To),
            ([.., On], _) => Some(if has_start { Cue::To } else { Cue::From }),
            _ if glue.contains(&Source) => Some(Cue::From),
            _ if glue.contains(&Target) => Some(Cue::To),
            _ if !is_number || glue.contains(&Peg) || glue.contains(&Word) => None,
            ([.., Nth], [Step | About, ..]) | ([.., Step], _) => Some(Cue::Step),
            ([.., Nth], _) | (_, [Nth, Disk, ..]) => Some(Cue::Disk),
            ([.., Disk], _) if !holes.iter().any(|hole| hole.cue == Some(Cue::Disk)) => {
                Some(Cue::Disk)
            }
            ([.., Verb], [Colon | Stop | Dash | Unparen, ..]) if glue.is_empty() => Some(Cue::Step),
            ([], [Stop | Unparen | Unsquare, ..] | [Junk, Number, Unsquare, ..])
            | ([Square, Number, Junk], [Unsquare, ..]) => Some(Cue::Step),
            _ => None,
        };
        holes.push(Hole { at, is_number, cue });
    }
    holes
}

/// A planner's `(move d1 d2 peg3)`, in which a disk stands for the peg that it is on.
pub fn is_planned(tokens: &[Token]) -> bool {
    says!(
        tokens,
        "^(number|colon|stop|open)* verb (dash? disk)? open? disk number (comma? (disk number | peg hole | capital|letter|name)){2} close*$"
    )
}

/// Whether the vocabulary accounts for a move between these holes. One unknown word may stand for
/// the verb or for "disk". It may end in a remark, but not run on as `A to C is not allowed` does.
pub fn knows(tokens: &[Token], pegs: [usize; 2]) -> bool {
    let class = |(at, token): (usize, &Token)| if pegs.contains(&at) { Tried } else { token.class };
    let wording: Vec<Class> = tokens.iter().take(MOST_TOKENS).enumerate().map(class).collect();
    let is_sentence = says!(
        wording,
        "^ (number (junk number)?|capital|letter|step|nth|intro|moves|is|then|filler|colon|comma|stop|dash|open|close|board)* (word disk)?
           (verb (word number | letter disk)? | disk|number|smallest|size|top|nth|moves|is|then|filler|peg|from|to|on|source|target
            |colon|comma|stop|dash|open|close | from word | paren (word|size|filler|top|on|number|is)+ unparen)*
         PEG (verb|disk|number|nth|top|then|filler|peg|from|to|on|source|target|arrow|back|colon|comma|dash|open|close
            | to word | paren (word|name|source|target|filler|peg|size|top|hole)+ unparen)*
         PEG (close|peg|nth)* ($ | (comma|stop|dash|colon|open|dots|aside|then|verb|disk|on|board) | arrow _? _? _? board
            | back (filler|word|size|smallest|disk))"
    );
    let is_object = says!(wording, "^brace _* (from|source) (peg|colon)* PEG")
        && says!(wording, "(to|target) (peg|colon)* PEG");
    let is_title = says!(
        wording,
        "top number | number moves comma? from | moves (number | PEG (to|dash)) | number filler disk | size disk from
         | peg (from|filler word) | verb filler peg on | ^filler* peg (filler|is|then)* verb | ^to verb | ^verb number verb | ^target colon PEG (to|arrow)
         | ^source _* target _* PEG | ^(moves|open|from|intro)* PEG _? PEG (comma? aside _*)? close? colon$"
    );
    let is_board_or_legend = says!(
        wording,
        "(capital|letter|name|^peg number) (colon|dash|open|number|comma)* PEG (comma|close colon)? PEG
         | ^(source|colon|open|number|comma)* (PEG comma?)+ close? on | ^(peg|filler)* PEG open PEG
         | ^source colon PEG comma? number | ^[^verb number]* spare colon hole$
         | PEG colon _* PEG colon | PEG comma number colon PEG"
    );
    // A time or a date, a call, a table's header, or a move that is cut short.
    let has_other_holes = says!(
        wording,
        "^number (colon|dash) PEG (colon|dash) PEG | (number comma?){3} PEG comma? PEG
         | PEG (comma|close)+ PEG comma (hole close*$ | (capital|letter|name) comma)
         | (peg PEG comma?){2} peg hole | peg hole (comma? peg PEG){2}
         | PEG comma? PEG comma junk | open (number comma?)* PEG comma? PEG$"
    );
    is_object || is_sentence && !(is_title || is_board_or_legend || has_other_holes)
}

/// Not `1: 3`, `A = left`, `from here to there`, or code like `[1, source, target]`.
pub fn is_move(row: &[Token], pegs: [usize; 2], is_marked: bool) -> bool {
    let [from, to] = pegs.map(|at| &row[at]);
    let is_stranger = |token: &Token| matches!(token.label, Some(Label::Word(_)));
    let is_role = from.label.is_some_and(Label::is_role);
    let is_legend = pegs[1] == pegs[0] + 2
        && row[pegs[0] + 1].class == Colon
        && (from.class == Number || from.span.end + 1 < to.span.start);
    match is_marked {
        true => {
            !is_stranger(from) && !is_stranger(to)
                || (0..row.len()).any(|at| row[at].class == Number && !pegs.contains(&at))
                    && !(is_stranger(from) && is_stranger(to))
        }
        false => from.class == to.class && !is_role && !is_legend,
    }
}
