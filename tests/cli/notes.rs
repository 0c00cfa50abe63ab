//! The words of every note and refusal of `verify`.

use insta::assert_snapshot;

use crate::run::{batch, verified};

/// The verdict and the notes. `|` in the list is a line break.
fn told(args: &str, list: &str) -> String {
    let result = verified(args, list.replace('|', "\n"));
    let notes = result["notes"].as_array().unwrap().iter().map(|note| note.as_str().unwrap());
    [result["verdict"].as_str().unwrap()].into_iter().chain(notes).collect::<Vec<_>>().join("\n")
}

#[test]
fn notes() {
    assert_snapshot!(told("1", "<think>A B</think>|A C"), @"
    optimal
    read the list after `</think>` on line 1
    ");
    assert_snapshot!(told("1", "Well.|<answer>A C</answer>"), @"
    optimal
    read the list after `<answer>` on line 2
    ");
    assert_snapshot!(told("1", "moves = [[0, 0, 2]]"), @"
    optimal
    read the list after `moves = [` on line 1
    pegs count from 0: peg 0 is left
    disks count from 0: disk 0 is disk 1 here
    ");
    assert_snapshot!(told("1", "move = [1, 1, 3]"), @"
    optimal
    read the list after `move = [` on line 1
    pegs count from 1: peg 1 is left
    ");
    assert_snapshot!(told("1", "A B|Final answer: X Z"), @"
    optimal
    read the list after `Final answer` on line 2
    pegs are lettered from X: peg X is left
    ");
    assert_snapshot!(told("1 --to mid", "Move disk 1 from source to target"), @"
    optimal
    pegs are named by their roles: the source is left, and the target mid
    ");
    assert_snapshot!(told("2", "Move 1 disks to B.|Move disk 2 from A to C.|Move them back.|1 A B|2 A C|1 B C"), @"
    optimal
    skipped a move in the outline before the list
    ");
    assert_snapshot!(told("2", "1 A B|2 A C|3 B C"), @"
    optimal
    the number before each move counts the moves; it is no disk
    ");
    assert_snapshot!(told("2", "Mueve el disco 1 de A a B|Mueve el disco 1 de A a C|Mueve el disco 1 de B a C"), @"
    optimal
    took the 1 in the moves for wording, since it doesn't change; if it is the disk, check it with --template
    ");
    assert_snapshot!(told("2", "A->B|[2]|[1]|[]|A->C|[]|[1]|[2]|B->C|[]|[]|[2, 1]"), @"
    optimal
    took lines of bare numbers for printed boards
    read the moves as one list, skipping 6 lines of other text between them
    ");
    assert_snapshot!(told("2", "A->B|A->C|B->C||So disk 2 went from A to C once."), @"
    optimal
    took line 5 for prose, not a move
    ");
    assert_snapshot!(told("2", "A->B|...|B->C"), @"
    unfinished
    the ellipsis on line 2 ends the list
    ");
    assert_snapshot!(told("2", "A->B|A->C|B->C|Again:|1 2|1 3|2 3"), @"
    optimal
    pegs count from 1: peg 1 is left
    the solution is given again from line 5 on
    ");
    assert_snapshot!(told("2", "A->B|A->C|B->C|Klaar na 4 zetten"), @"
    optimal
    if the 4 on line 4 is the number of moves, it is wrong
    ");
    assert_snapshot!(told("2", "A->B|A->C|B->C|Total: 4"), @"
    miscounted
    its count line says 4
    ");
    assert_snapshot!(told("2", "A->B|A->D"), @"
    illegal
    there is no such peg; the pegs are left, mid, right (see --pegs and --names)
    ");
    assert_snapshot!(told("1", &format!("A->B|{}", "B->A|A->B|".repeat(2 << 20))), @"
    unfinished
    chose the list and its numbering from the first 16 MiB
    ");
}

#[test]
fn refusals() {
    assert_snapshot!(told("2", " |"), @"
    unreadable
    the input is empty
    ");
    assert_snapshot!(batch("2", &[serde_json::json!({"answer": null})])[0]["notes"], @r#"["the answer is null"]"#);
    assert_snapshot!(told("2", "I can't."), @"
    unreadable
    found no moves; spell them like `Move 1 from A to C`, or give other peg names with --names, or describe its lines with --template, like '{disk}: {from} {to}'
    ");
    assert_snapshot!(told("2 --template {from}{to}", "A->B"), @"
    unreadable
    no line matches --template; it must fit a whole line, and other peg names need --names
    ");
    assert_snapshot!(told("2", "Von Quelle nach Hilf|Von Quelle nach Ziel|Von Hilf nach Ziel"), @"
    unreadable
    the list has other names for the pegs; give them in order with --names, as in --names Quelle,Hilf,Ziel
    ");
    assert_snapshot!(told("2", "Q->K"), @"
    unreadable
    the list has other names for the pegs; give them in order with --names
    ");
    assert_snapshot!(told("2", "A->B|Move disk 2 to C|B->C"), @"
    unreadable
    this looks like a move but can't be read as one; spell it like `Move 1 from A to C`, or give other peg names with --names, or describe its lines with --template, like '{disk}: {from} {to}'
    ");
    assert_snapshot!(told("2", &format!("A->B|{}A->C", "Hm.|".repeat(300_000))), @"
    unreadable
    the list runs on for over 1 MiB without a move
    ");
    assert_snapshot!(told("2", "A->B|A->C|3 2 1|B->C"), @"
    unreadable
    pegs count from 1: peg 1 is left
    these numbers are spelled unlike the other moves, and are no legal move
    ");
    assert_snapshot!(told("2", "zet 1 A C B|zet 2 A B C|zet 1 B A C"), @"
    unreadable
    the list doesn't show which of these are the two pegs; describe its lines with --template, like '{disk}: {from} {to}'
    ");
    assert_snapshot!(told("2", "A->B|Move disk 1 from A to B"), @"
    unreadable
    this seems to be the move before, in other words; give each move once
    ");
    assert_snapshot!(told("2", "A->B|A->C|B->C||Move disk 2 from A to C"), @"
    unreadable
    this may be a remark on the solution; put the list that counts in <answer> tags
    ");
    assert_snapshot!(told("2", "1,0"), @"
    unreadable
    pegs count from 0: peg 0 is left
    the input may end in the middle of this move; if it is whole, end it with a newline
    ");
    assert_snapshot!(told("2", "A->C|A->C|No.|A->B|A->C|B->C"), @"
    unreadable
    there seem to be several lists, and the one after line 3 solves the puzzle; put the one that counts in <answer> tags
    ");
    assert_snapshot!(told("2", "B A|C A|C B"), @"
    unreadable
    the list is a solution if each move names its target first; if so, describe its lines with --template, like '{disk}: {from} {to}'
    ");
    assert_snapshot!(told("2", "Move 2 from A to B|Move 1 from A to C|Move 2 from B to C"), @"
    unreadable
    the list is a solution if disks count from the largest; if so, pass over their numbers with {step} in --template
    ");
    assert_snapshot!(told("2", "move 1 to Tower2|move 2 to Tower3|move 1 to Tower3|"), @"
    unreadable
    pegs count from 1: peg 1 is left
    the list is a solution if each move names only its disk and its target; if so, describe its lines with --template, like '{disk} to {to}'
    ");
    assert_snapshot!(told("2", "1 2|Dann 1 3|2 3|"), @"
    unreadable
    pegs count from 1: peg 1 is left
    read the moves as one list, skipping 1 line of other text between them
    the list is a solution with lines that were taken for no moves; if those are moves, spell them like the others
    ");
    assert_snapshot!(told("2", "A -> B|A -> C|So, in full:|A -> B|A -> C|"), @"
    unreadable
    read the moves as one list, skipping 1 line of other text between them
    the moves seem to be given again from line 3 on; put the list that counts in <answer> tags
    ");
    assert_snapshot!(told("2", "H(2, A→C)|H(1, A→B)|Move 1: A → B|Move 2: A → C|"), @"
    unreadable
    the lines in the first wording may be printed calls, not moves; if so, describe its lines with --template, like '{disk}: {from} {to}'
    ");
    let listed = |from, to| format!("Flytta {from} till {to}|Nästa: {to} eller {from}|");
    assert_snapshot!(told("2", &[listed("A", "B"), listed("A", "C"), listed("B", "C")].concat()), @"
    unreadable
    the list is a solution without the lines of one wording; if those are no moves, describe its lines with --template, like '{disk}: {from} {to}'
    ");
}
