//! `verify` on text that is like a move and isn't one, and on moves that are like something else.

use serde_json::{Value, json};

use crate::model::{self, Move};
use crate::run::{batch, verified};
use crate::spellings::{MOVES, expect, expect_stop_at_fourth, framed, spell};

const ENGLISH: &str = "Move disk %d from %A to %B";

#[track_caller]
fn assert_optimal_or_unreadable(result: &Value) {
    assert!(result["verdict"] == "optimal" || result["verdict"] == "unreadable", "{result}");
}

/// What a recursive solver prints that tells of each call. In `call`, `%s` is the spare peg and `%n` the depth.
fn traced(call: &str, line: &str, tower: Move, depth: usize) -> Vec<String> {
    let ((disks, from, to), mut lines) = (tower, Vec::new());
    if disks > 0 {
        let spare = 3 - from - to;
        let filled = call.replace("%s", ["A", "B", "C"][spare]).replace("%n", &depth.to_string());
        lines.extend(spell(&filled, &[tower]));
        lines.extend(traced(call, line, (disks - 1, from, spare), depth + 1));
        lines.extend(spell(line, &[tower]));
        lines.extend(traced(call, line, (disks - 1, spare, to), depth + 1));
    }
    lines
}

#[test]
fn a_printed_call_is_no_move() {
    for (call, line) in [
        ("H(%d, %A→%B)", "Move disk %d: %A → %B"),
        ("DEBUG: n=%d from=%A to=%B via=%s", ENGLISH),
        ("Calling hanoi(n=%d, source='%A', target='%B', aux='%s')", "%A -> %B"),
        ("Entering level %n: n = %d", "move %1 to %2"),
        ("[depth %n] solve(%d)", ENGLISH),
    ] {
        let lines = traced(call, line, (3, 0, 2), 0);
        let whole = lines.join("\n") + "\n";
        let short = lines[..lines.len() - 1].join("\n") + "\n";
        expect([(whole, "optimal", 7), (short, "unfinished", 6)]);
        // A few calls can't be told from moves, but they are no reason to call the list illegal.
        for end in 5..lines.len() {
            let result = verified("3", lines[..end].join("\n") + "\n");
            assert_ne!(result["verdict"], "illegal", "{:?}", &lines[..end]);
        }
    }
}

#[test]
fn a_title_is_no_first_move() {
    let (title, moves) = ("Tower of Hanoi (4 disks): A -> C\n", model::classic(4, 0, 2));
    let list = spell("%A -> %B\n", &moves).concat();
    assert_eq!(verified("4", format!("{title}{list}"))["verdict"], "optimal");
    let list = spell("%1 -> %2\n", &model::classic(3, 0, 2)[1..]).concat();
    expect([
        (format!("Tower of Hanoi (3 disks): 1 -> 3\n{list}"), "unreadable", 1),
        (format!("Moves for disc 31 -> 3\n{list}"), "unreadable", 1),
        (
            "test.py Move disk 1 from A to B\nMove disk 2 from A to B\nMove disk 1 from B to C\n"
                .into(),
            "illegal",
            1,
        ),
    ]);
}

#[test]
fn what_follows_each_move_leaves_none_out() {
    let (mut moves, pause) = (model::classic(3, 0, 2), "\nPress Enter to continue...\n");
    expect([(spell(ENGLISH, &moves[..5]).join(pause), "unfinished", 5)]);
    moves[3] = (3, 0, 1);
    expect([(spell(ENGLISH, &moves).join(pause), "illegal", 3)]);

    // Longer than the sample.
    let list = spell(ENGLISH, &model::classic(14, 0, 2)).join("\n...\n");
    assert_eq!(verified("14", list)["verdict"], "optimal");
}

#[test]
fn moves_among_other_text() {
    let moves = model::classic(3, 0, 2);
    let wordings = [ENGLISH, "Next, take disk %d from %A and place it on %B"];
    let sentences = moves.iter().zip(wordings.iter().cycle());
    let paragraph: String =
        sentences.map(|(&one, words)| spell(words, &[one]).remove(0) + ". ").collect();
    let mut numbered = spell("%d: %1 -> %2", &moves);
    numbered.insert(3, "Now disk 3 is free to move to C.".into());
    let drawn = spell("Přesuň disk %d z kolíku %A na kolík %B\n", &moves);
    let drawn = drawn.iter().zip(["2 | |\n3 | 1\n", "3 2 1\n", "| 1 |\n3 2 |\n"].iter().cycle());
    expect([
        (paragraph, "optimal", 7),
        (numbered.join("\n"), "optimal", 7),
        (drawn.fold("Počet disků: ".to_owned(), |list, (line, rows)| list + line + rows + "---\n"), "optimal", 7),
        (framed("*\n\n| Disks | Moves |\n| 1 | 1 |\n| 2 | 3 |\n| 3 | 7 |\n| 4 | 15 |\n", "%A → %B", "\n"), "optimal", 7),
        ("A -> C (1)\nA -> [3, 2]\nB -> []\nC -> [1]\nA -> B (2)\nC -> B (1)\nA -> C (3)\nB -> A (1)\n".into(), "unfinished", 5),
    ]);
}

#[test]
fn a_move_that_is_told_again_with_other_peg_names_is_not_illegal() {
    let moves = model::classic(3, 0, 2);
    for again in ["%l -> %r", "%1 -> %2", "%A -> %B"] {
        let lines = spell(&format!("{ENGLISH}\n{again}\n"), &moves);
        let result = verified("3", lines.concat());
        assert_optimal_or_unreadable(&result);
        let once = spell(&format!("{ENGLISH}\n"), &moves[1..]).concat();
        expect([(format!("{}{once}", lines[0]), "unreadable", 1)]);
    }
}

#[test]
fn another_disk_between_the_same_pegs_is_no_move_told_again() {
    for first in ["A -> C", "left -> right", "[1, A, C]"] {
        for pegs in ["A to C", "peg 1 to peg 3"] {
            let list = |disk| format!("{first}\nMove disk {disk} from {pegs}\n");
            expect([(list(1), "unreadable", 1), (list(2), "illegal", 1)]);
        }
    }
}

#[test]
fn a_prompt_keeps_its_move_however_short_and_wide_apart_the_list_is() {
    let moves = model::classic(3, 0, 2);
    for prompt in ["Enter the number of disks: ", "How many disks? "] {
        for spelling in [ENGLISH, "%A -> %B", "[%d, %l, %r]"] {
            for between in ["\n", "\n\n", "\n-----\n", "\nOK\n\n"] {
                let lines = spell(&format!("{spelling}{between}"), &moves);
                let list = |made| format!("{prompt}{}", lines[..made].concat());
                expect([(list(2), "unfinished", 2), (list(3), "unfinished", 3)]);
            }
        }
    }
    expect([("Solution for 3 disks: A -> C\n\nA -> C\n".into(), "unfinished", 1)]);
}

#[test]
fn a_title_that_ends_like_a_move_never_makes_a_solution_illegal() {
    for disks in 2..=4 {
        for between in ["\n", "\n\n", "\n-----\n", "\nOK\n"] {
            let moves = spell(&format!("%A -> %B{between}"), &model::classic(disks, 0, 2)).concat();
            let list = format!("Solution for {disks} disks: A -> C\n\n{moves}");
            let result = verified(&disks.to_string(), list);
            assert_optimal_or_unreadable(&result);
        }
    }
}

#[test]
fn the_names_under_a_drawing_are_no_move() {
    let moves = model::classic(3, 0, 2);
    for caption in ["T1\tT2\tT3", "Peg 1  Peg 2  Peg 3", " A   B   C"] {
        let list =
            |made| spell(&format!("Move from %1 to %2\n{caption}\n"), &moves[..made]).concat();
        expect([(format!("{caption}\n{}", list(7)), "optimal", 7), (list(3), "unfinished", 3)]);
        for cut in 1..caption.len() {
            let result = verified("3", list(3) + "Move from 1 to 3\n" + &caption[..cut]);
            assert!(
                result["moves"] == 4 && result["verdict"] != "illegal",
                "{caption} {cut}: {result}"
            );
        }
    }
}

/// Many programs print the smallest disk's moves with a statement of their own.
#[test]
fn a_solution_in_two_wordings_is_never_rejected() {
    let wordings = [
        "Mover disco %d de %1 a %2",
        "Mover disco de %1 a %2",
        "presun kamen %d z %1 na %2",
        "Disk %d: %1 -> %2",
        "円盤%dを%1から%2へ移動",
        "%1 %2 ok",
        "%d %1 %2",
    ];
    for (disks, to) in [(2, 2), (3, 1), (3, 2), (4, 2)] {
        let moves = model::classic(disks, 0, to);
        let list = |(smallest, others): (&str, &str)| {
            let line = |one: &Move| spell(if one.0 == 1 { smallest } else { others }, &[*one]);
            let list = moves.iter().flat_map(line).collect::<Vec<_>>().join("\n") + "\n";
            json!({"answer": list, "id": list, "to": to + 1})
        };
        let pairs = wordings.iter().flat_map(|&one| wordings.map(|other| (one, other)));
        for result in batch(&disks.to_string(), &pairs.map(list).collect::<Vec<_>>()) {
            assert_optimal_or_unreadable(&result);
        }
    }
    let list = spell("presun kamen %d z %1 na %2\n", &model::classic(3, 0, 1)).concat();
    assert_eq!(
        verified("3 --to 2", list.replace("presun kamen 1", "vezmi kamen 1"))["verdict"],
        "optimal"
    );
}

#[test]
fn other_numbers_and_words_beside_a_move() {
    let (rule, moves) = (model::Rule::classic(3), model::classic(3, 0, 2));
    let with_heights = (1..).zip(spell("moving disk from %A to %B", &moves)).map(|(step, line)| {
        let stacks = rule.stacks(&rule.replay(&vec![0; 3], &moves[..step]));
        format!("{line} {:?}\n", stacks.iter().map(Vec::len).collect::<Vec<_>>())
    });
    expect([
        (with_heights.collect(), "optimal", 7),
        (framed("*\n", "move(%d,from,%a,to,%b)", "\n"), "optimal", 7),
        (framed("*\n", "move %d to Tower%2", "\n"), "unreadable", 1),
        (
            "[Move(disk=1, src='A', dst='C'), Move(disk=2, src='A', dst='B'), Move(disk=1, src"
                .into(),
            "unfinished",
            2,
        ),
        (",disk,from,to\n0,1.0,1.0,3.0\n1,2.".into(), "unreadable", 1),
        (
            "Move the small disk (disk 1) from Peg A to Peg C.\nMove disk 2 from Peg A to P".into(),
            "unreadable",
            1,
        ),
        ("H(3, A→C)\n  H(2, A→B)\n".into(), "unreadable", 0),
        ("n=3 from=A to=C via=B\n".into(), "unreadable", 0),
    ]);
    // With four pegs, the smallest disk makes fewer than a third of the moves.
    let list = crate::run::stdout(
        "5 --pegs 4 --no-count --template {disk}.~diski~{from}~çubuğundan~{to}~çubuğuna",
    );
    assert_eq!(verified("5 --pegs 4", &list)["verdict"], "optimal");
    assert_eq!(verified("5 --pegs 4", list.replace("4. diski", "3. diski"))["verdict"], "illegal");
}

#[test]
fn the_disk_may_stand_anywhere_among_numbered_pegs() {
    let moves = model::classic(3, 0, 2);
    expect([
        (spell("%1의 원판 %d을 %2으로\n", &moves[..4]).concat(), "unfinished", 4),
        (spell("%1 %2 %d\n", &moves[..3]).concat(), "unreadable", 0),
    ]);
}

#[test]
fn a_move_without_a_peg_is_never_another_move() {
    // One letter alone is no broken move.
    let patterns = MOVES.iter().filter(|pattern| pattern.contains("%A") && **pattern != "%A%B");
    let cases = patterns.flat_map(|&at| ["%A", "%B"].map(|hole| (at, at.replace(hole, ""))));
    expect_stop_at_fourth(4, cases);
}

#[test]
fn a_list_that_is_cut_in_its_first_board_has_one_move() {
    let rows = ["[%s]", "Peg %p: [%s]", "%p -> [%s]", "%p=[%s]", "%p| %s", "%p: %s"];
    for (disks, stacks) in [("2", ["2", "1", ""]), ("3", ["3, 2", "", "1"])] {
        let first = &model::classic(disks.parse().unwrap(), 0, 2)[..1];
        let mut records = Vec::new();
        for (row, labels) in rows.iter().flat_map(|row| ["012", "123", "ABC"].map(|at| (row, at))) {
            let pegs = labels.chars().zip(stacks);
            let board: Vec<String> = pegs
                .map(|(peg, disks)| row.replace("%p", &peg.to_string()).replace("%s", disks))
                .collect();
            for (pattern, joint) in [("%A -> %B\n", "\n"), ("Move %d from %1 to %2\n", " ")] {
                let (line, board) = (spell(pattern, first).remove(0), board.join(joint));
                let lists = (0..=board.len()).map(|cut| format!("{line}{}", &board[..cut]));
                records.extend(lists.map(|list| json!({"answer": list, "id": list})));
            }
        }
        let is_wrong = |result: &Value| result["moves"] != 1 || result["verdict"] == "illegal";
        let wrong = batch(disks, &records).into_iter().filter(is_wrong);
        assert_eq!(wrong.map(|result| result["id"].to_string()).collect::<Vec<_>>(), [""; 0]);
    }
}

#[test]
fn a_position_after_each_move_needs_no_labels() {
    let (rule, moves) = (model::Rule::classic(3), model::classic(4, 0, 2));
    for (pattern, [joint, empty], end) in [
        ("| %n | %1 → %2 | ", [",", "—"], " |"),
        ("| %n | %d | %A → %B | ", [" ", ""], " |"),
        ("| %n | %d | %A | %B | ", [", ", "empty"], " |"),
        ("%n. %A→%B: (", ["", "–"], ")"),
    ] {
        let row = |(step, line): (usize, String)| {
            let stacks = rule.stacks(&rule.replay(&vec![0; 4], &moves[..step]));
            let cell = |disks: &Vec<usize>| match disks.is_empty() {
                true => empty.to_owned(),
                false => disks.iter().map(usize::to_string).collect::<Vec<_>>().join(joint),
            };
            format!("{line}{}{end}\n", stacks.iter().map(cell).collect::<Vec<_>>().join(" | "))
        };
        let rows: Vec<String> = (1..).zip(spell(pattern, &moves)).map(row).collect();
        for made in 3..=rows.len() {
            let result = verified("4", rows[..made].concat());
            assert_eq!(
                (&result["moves"], &result["error"]),
                (&json!(made), &Value::Null),
                "{pattern}"
            );
        }
    }
}

#[test]
fn numbers_in_other_spellings_are_still_checked() {
    for disk in ["1.0", "001"] {
        let list = spell(&format!("Move {disk} from %A to %B\n"), &model::classic(3, 0, 2));
        expect([(list.concat(), "illegal", 1)]);
    }
    assert_eq!(verified("2 --pegs 12", "1:1:10\n2:1:12\n1:10:12\n")["verdict"], "optimal");
    // One row with a cell too many gives the table no index.
    assert_eq!(
        verified("2", "from  to  step\n1  2  1\n2 1  3  2\n2  3  1\n")["verdict"],
        "optimal"
    );
    expect([("A->C\nmany omitted ...\nB->A\nmany omitted ...\nA->C\n".into(), "unfinished", 1)]);
}
