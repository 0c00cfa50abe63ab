//! Results as JSON. They are put together as text, since a length can have thousands of digits.

use std::fmt::Display;

use serde_json::json;

use super::grade::Grade;
use crate::core::{Fault, Illegal};
use crate::notation::{illegal, position};

/// `id` is JSON, echoed as it was written.
pub fn graded(id: Option<&str>, grade: &Grade) -> String {
    let (reading, judgement) = (&grade.reading, &grade.judgement);
    let shortest = judgement.shortest.as_ref();
    let mut notes = reading.notes.clone();
    let reason = match reading.fault {
        Some(Fault::Illegal(why)) => {
            if why == Illegal::NoSuchPeg {
                notes.push(illegal::sentence(why, &grade.names, &reading.board));
            }
            Some(illegal::code(why))
        }
        Some(Fault::Unreadable) => Some("unreadable"),
        Some(Fault::Miscounted { claimed }) => {
            notes.push(format!("its count line says {claimed}"));
            None
        }
        None => None,
    };
    let error = reason.zip(reading.quote.as_ref()).map(|(reason, quote)| {
        object(
            None,
            &[
                ("move", &(reading.moves + 1)),
                ("line", &quote.line),
                ("text", &json!(quote.text)),
                ("reason", &json!(reason)),
            ],
        )
    });
    object(
        id,
        &[
            ("verdict", &json!(grade.verdict())),
            ("moves", &reading.moves),
            ("shortest", &or_null(shortest.map(|best| &best.length))),
            ("proved", &shortest.is_some_and(|best| best.proved)),
            ("position", &position::json(&reading.board)),
            ("remaining", &or_null(judgement.remaining.as_ref())),
            ("error", &or_null(error)),
            ("notes", &json!(notes)),
        ],
    ) + "\n"
}

pub fn broken(id: Option<&str>, message: &str) -> String {
    object(id, &[("verdict", &json!("error")), ("message", &json!(message))]) + "\n"
}

fn object(id: Option<&str>, fields: &[(&str, &dyn Display)]) -> String {
    let id = id.map(|id| format!("\"id\":{id}"));
    let fields = fields.iter().map(|(key, value)| format!("\"{key}\":{value}"));
    format!("{{{}}}", id.into_iter().chain(fields).collect::<Vec<_>>().join(","))
}

fn or_null(value: Option<impl Display>) -> String {
    value.map_or("null".into(), |value| value.to_string())
}
