//! What a record is when it isn't a move: a count, prose, or too like a move to pass over.

use super::Shapes;
use super::grammar::{self, Cue, MOST_TOKENS};
use crate::read::item::{Count, Doubt, Item};
use crate::read::tokens::Class::{self, *};
use crate::read::tokens::{Label, Token, says};

pub fn sort(tokens: &[Token], shapes: &Shapes, disks: u64) -> Item {
    let tokens = &tokens[..tokens.len().min(MOST_TOKENS)];
    if tokens.iter().all(|token| token.label.is_none())
        && !says!(tokens, "verb|disk|disks|moves|intro|picture|board|from|to")
    {
        return Item::Blank;
    }
    let holes = grammar::holes(tokens);
    let numbering =
        holes.first().filter(|hole| hole.cue == Some(Cue::Step)).map_or(0, |hole| hole.at + 1);
    let classes = || {
        tokens[numbering..].iter().map(|token| token.class).skip_while(|&class| {
            matches!(class, Colon | Comma | Stop | Dash | Unparen | Then | Filler)
        })
    };
    // The first noun tells what the text is about.
    let (words, subject): (Vec<Class>, Vec<Class>) =
        (classes().collect(), classes().take_while(|&class| class != Disk).collect());
    let is_several = says!(
        subject,
        "disks | top number | number filler$ | (^|number) moves _ | (^|verb|filler|word) peg (from|filler|word|is|verb) | verb filler peg on"
    );
    let numbers: Vec<u64> = tokens.iter().filter_map(Token::number).collect();
    let figure = numbers.last().copied().filter(|&number| {
        ![0, disks].contains(&number)
            && (numbers.len() <= 2 || says!(words, "colon number stop?$"))
            && !says!(words, "picture|board|square|peg|(capital|name) colon")
    });

    let cued = |cue| holes.iter().position(|hole| hole.cue == Some(cue));
    // The source of `A to C`, but not the number of `Phase 2: … to C`.
    let is_source = |&index: &usize| {
        holes[index].cue.is_none()
            && holes[index + 1].at - holes[index].at < 6
            && !says!(tokens[holes[index].at..], "^number (colon|stop|dash|paren)")
    };
    let before_target = cued(Cue::To).and_then(|to| to.checked_sub(1)).filter(is_source);
    let [disk, from, to] = [cued(Cue::Disk), cued(Cue::From).or(before_target), cued(Cue::To)]
        .map(|index| Some(&tokens[holes[index?].at]));
    let pegs = if to.is_none() && says!(words, "on") { [None, from] } else { [from, to] };
    let doubt = Doubt {
        is_broken: false,
        disk: disk.and_then(Token::number),
        pegs: pegs.map(|token| token?.label),
    };

    if let Some(count) = count(tokens) {
        Item::Count(count)
    } else if is_several && !says!(subject, "^verb number from") && !says!(tokens, "(number disks _? colon hole | intro _* disks | disk number) arrow hole$") {
        if says!(words, "verb") { Item::Outline } else { Item::Prose(figure) }
    } else if says!(
        words,
        // A drawing, a heading, a peg with its disks, or the names under a drawing.
        "picture | ^(about|source|target|name) _{0,2} colon _{0,4}$ | ^(word|peg|hole|colon|open)* board | colon (number comma?)+ on peg? hole$ | ^[^verb number]* spare colon hole$ | ^[^verb]* disk number filler (then|filler)* on [^verb to]*$ | ^verb number$ | ^brace number unbrace$ | ^disk number is (then|filler)* on
         | ^(capital|letter|name) (arrow|colon|dash)? (number|open) (hole|comma|open|close|colon|dash)*$ 
         | ^((word|peg)* (capital|letter|name)){3,}$"
    ) {
        Item::Prose(figure)
    } else if shapes.is_stump(tokens) {
        Item::Doubt(Doubt { is_broken: true, ..doubt })
    } else if says!(
        words,
        "^verb (filler|top)* (disk|number) _* (from|to|on|arrow|number) | ^verb _? _? (from|to|arrow) | ^disk _{0,3} (from|to|arrow)
         | ^from _? hole | ^brace _* (disk|from|to) | ^open (hole|comma|junk|close)+$ | ^(hole|colon|junk)* (arrow|back) (hole|junk|arrow)*$ | ^hole to"
    ) {
        let is_prose = says!(words, "is | size | colon$ | number peg to | (source|target) hole | word _* word _* word") || from.is_some_and(|from| from.label == Some(Label::Source));
        Item::Doubt(Doubt { is_broken: !is_prose, ..doubt })
    } else if doubt.pegs[1].is_some() && (disk.is_some() || doubt.pegs[0].is_some())
        || says!(words, "^(hole|junk) (hole|comma|dash|junk){0,7}$ | hole word+ disk number from | disks arrow (capital|letter)$ | from to hole")
        // Two pegs, in a language that we don't know.
        || says!(words, "(capital|name) word+ (capital|name) | (word+ number){3}") && !says!(words, "is|filler|then|about|colon hole")
        || shapes.resembles(tokens)
    {
        Item::Doubt(doubt)
    } else {
        Item::Prose(figure)
    }
}

/// `7`, `Total moves: 1,023`, `It will move 7 steps.`, `Moves: 9 (the best is 7)`
fn count(tokens: &[Token]) -> Option<Count> {
    let first = tokens.iter().position(|token| token.class == Number)?;
    let (mut moves, mut end) = (tokens[first].number()?, first + 1);
    while let [Token { class: Comma, span: comma, .. }, group, ..] = &tokens[end..]
        && let Some(value) = group.number().filter(|_| group.span == (comma.end..comma.end + 3))
    {
        (moves, end) = (moves.saturating_mul(1000).saturating_add(value), end + 2);
    }
    let own = tokens[..=first]
        .iter()
        .chain(tokens[end..].iter().take_while(|token| token.class != Paren));
    let words: Vec<Class> = own
        .map(|token| token.class)
        .filter(|&class| {
            !matches!(class, Filler | Took | Is | Comma | Stop | Dash | Paren | Unparen)
        })
        .collect();
    // With both `total` and `moves`, the other words hardly matter.
    let says_so =
        says!(words, "^(moves|total|step|verb|colon)* number (moves|total|step|verb|colon)*$")
            && says!(words, "moves|total|number (step|verb)")
            || says!(words, "total _* moves _* number$") && !says!(words, "about|number _* number");
    let is_bare = first == 0 && end == tokens.len();
    (is_bare || says_so).then_some(Count { moves, is_bare })
}
