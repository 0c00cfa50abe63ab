//! What stands before the first move: prompts, titles, an outline of the method, perhaps a count.

use super::{Numbering, claims};
use crate::read::item::{Claim, Count, Doubt, Item};
use crate::read::outcome::{Note, Place, Quote};
use crate::read::tokens::Label;

/// Each ellipsis of a line looks at it, so all of a long one would take quadratic time.
const MOST_LINE_BYTES: usize = 4 << 10;

#[derive(Clone, Default)]
pub struct Lead {
    /// How many items of the sample it takes.
    pub items: usize,
    pub count: Option<(Count, Quote)>,
    /// Other numbers precede the count, so it may be the result of something else.
    pub has_numbers: bool,
    /// What may have been meant for the first move, and whether more of its kind precede it.
    pub doubt: Option<(Doubt, Quote)>,
    pub has_more_doubts: bool,
}

impl Lead {
    pub fn of(sample: &[(Item, Place)], text: &[u8], disks: u64, numbering: &Numbering) -> Lead {
        let items = sample.iter().take_while(|(item, _)| item.claim().is_none()).count();
        let first = sample.get(items).and_then(|(item, _)| item.claim());
        let (mut lead, mut has_prose, mut has_numbers) =
            (Lead { items, ..Lead::default() }, false, false);
        let has_letters = |place: &Place| {
            text[place.span.clone()].iter().take(MOST_LINE_BYTES).any(u8::is_ascii_alphabetic)
        };
        for (item, place) in &sample[..items] {
            let doubt = match *item {
                Item::Doubt(doubt) => Some(doubt)
                    .filter(|doubt| !first.is_some_and(|first| numbering.restates(doubt, first))),
                // Moves right after a lone ellipsis are the end of a list, not a whole one.
                Item::Ellipsis if !has_letters(place) => Some(Doubt::BROKEN),
                // A prompt's echo of N.
                Item::Count(count) if has_prose && count == Count::bare(disks) => None,
                Item::Count(count) => {
                    (lead.count, lead.has_numbers) =
                        (Some((count, place.quote(text))), has_numbers);
                    has_numbers |= count != Count::bare(disks);
                    None
                }
                Item::Prose(_) | Item::Outline => {
                    let has_number = matches!(item, Item::Prose(Some(_)));
                    lead.count.take_if(|(count, _)| {
                        count.is_bare && (has_number || count.moves == disks)
                    });
                    lead.doubt.take_if(|_| first.is_some());
                    (has_prose, has_numbers) = (true, has_numbers || has_number);
                    None
                }
                _ => None,
            };
            // Where no move follows, the first doubt shows best what can't be read.
            if let Some(doubt) = doubt.filter(|_| first.is_some() || lead.doubt.is_none()) {
                lead.has_more_doubts = lead.doubt.replace((doubt, place.quote(text))).is_some();
            }
        }
        lead
    }
}

/// "Move 2 disks aside. Move disk 3 from A to C. Move 2 disks back." is not the list. Nor, where the
/// list has another kind of pegs, is "Move disk 1 from source to target", or `19 22` and then prose.
pub fn skip_outline(sample: &mut [(Item, Place)]) -> Option<Note> {
    let has_role = |claim: &Claim| claim.pegs[0].is_role();
    let has_number = |claim: &Claim| matches!(claim.pegs[0], Label::Number(_));
    let roles = claims(sample).filter(|claim| has_role(claim)).count();
    let numbers = claims(sample).filter(|claim| has_number(claim)).count();
    let are_roles_rare = roles < 3 && sample.len() > 4 * roles + 4;
    let are_numbers_rare = numbers < 3 && claims(sample).count() > 3 * numbers;
    let (mut last, mut note) = (Item::Blank, None);
    for at in 0..sample.len() {
        let after = |is_passed: fn(&Claim) -> bool| {
            sample[at + 1..]
                .iter()
                .map(|(item, _)| *item)
                .take_while(move |item| item.claim().is_none_or(is_passed))
        };
        let Item::Move(claim) = sample[at].0 else {
            last = if sample[at].0 == Item::Blank { last } else { sample[at].0 };
            continue;
        };
        if last == Item::Outline
            && claim.disk > Some(1)
            && after(|_| false).any(|item| item == Item::Outline)
        {
            note = Some(Note::Outline);
        } else if !(has_role(&claim) && are_roles_rare
            || has_number(&claim)
                && are_numbers_rare
                && after(has_number).any(|item| matches!(item, Item::Prose(_) | Item::Outline)))
        {
            break;
        }
        sample[at].0 = Item::Prose(None);
    }
    note
}
