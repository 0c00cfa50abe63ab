//! The words, numbers and signs of a line.

mod class;
mod phrase;
mod signs;
mod tokenizer;

use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;

use crate::core::Peg;
pub use class::{Class, look_up};
pub use phrase::Phrase;
pub(super) use phrase::says;
pub use tokenizer::{Tokenizer, is_cased};

#[derive(Clone)]
pub struct Token {
    pub class: Class,
    /// What fills a hole, or tells one unknown word from another.
    pub label: Option<Label>,
    pub span: Range<usize>,
    /// It is letters, as `one` is and `1` is not.
    pub is_spelled: bool,
}

/// Only the whole list shows which peg most of these are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Label {
    Peg(Peg),
    /// From 0 for A.
    Letter(u8),
    Number(u64),
    Source,
    Spare,
    Target,
    /// Wherever the disk with this number is.
    Under(u64),
    /// A hash of any other word.
    Word(u64),
}

impl Label {
    /// `None`, `null` and their like.
    const NONE: Label = Label::Word(0);

    pub fn is_role(self) -> bool {
        matches!(self, Label::Source | Label::Spare | Label::Target)
    }
}

impl Token {
    /// One that isn't cut from the text, but stands for a part of it.
    pub fn new(class: Class, label: Option<Label>, span: Range<usize>) -> Token {
        Token { class, label, span, is_spelled: false }
    }

    pub fn is_hole(&self) -> bool {
        matches!(self.class, Class::Number | Class::Capital | Class::Letter | Class::Name)
    }

    /// Whether it stands where a program or a spreadsheet had no value.
    pub fn is_void(&self) -> bool {
        matches!((self.class, self.label), (Class::Junk, _) | (Class::Word, Some(Label::NONE)))
    }

    pub fn number(&self) -> Option<u64> {
        if let Some(Label::Number(number)) = self.label { Some(number) } else { None }
    }
}

impl AsRef<Class> for Token {
    fn as_ref(&self) -> &Class {
        &self.class
    }
}

impl AsRef<Class> for Class {
    fn as_ref(&self) -> &Class {
        self
    }
}

/// The same for all tokens with one wording, whatever fills their holes.
pub fn key<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> u64 {
    let mut hasher = DefaultHasher::new();
    for token in tokens {
        hasher.write_u8(token.class as u8);
        if let (Class::Word, Some(Label::Word(word))) = (token.class, token.label) {
            hasher.write_u64(word);
        }
    }
    hasher.finish()
}
