//! What `verify` reads as a move, what it passes over, and where it says that it is in doubt.

use serde_json::{Value, json};

use crate::model::{self, Move, NAMES};
use crate::run::{batch, verified};

/// `%d` is the disk and `%e` the same from 0; `%n` is the step. `%A %B` are the pegs as letters,
/// `%a %b` in lower case, `%1 %2` as numbers, `%0 %9` from 0, and `%l %r` as names.
pub fn spell(pattern: &str, moves: &[Move]) -> Vec<String> {
    let line = |(step, &(disk, from, to)): (usize, &Move)| {
        let letter = |first: u8, peg: usize| char::from(first + peg as u8).to_string();
        let numbers = [
            ("%d", disk),
            ("%e", disk - 1),
            ("%n", step),
            ("%1", from + 1),
            ("%2", to + 1),
            ("%0", from),
            ("%9", to),
        ];
        let words = [
            ("%A", letter(b'A', from)),
            ("%B", letter(b'A', to)),
            ("%a", letter(b'a', from)),
            ("%b", letter(b'a', to)),
            ("%l", NAMES[from].into()),
            ("%r", NAMES[to].into()),
        ];
        let values = numbers.map(|(key, value)| (key, value.to_string())).into_iter().chain(words);
        values.fold(pattern.to_owned(), |line, (key, value)| line.replace(key, &value))
    };
    (1..).zip(moves).map(line).collect()
}

/// Three disks. `*` in the frame stands for the moves.
pub fn framed(frame: &str, pattern: &str, joint: &str) -> String {
    frame.replace('*', &spell(pattern, &model::classic(3, 0, 2)).join(joint))
}

/// Checks the verdict and the number of legal moves of many lists, and reports all that differ.
#[track_caller]
pub fn expect(cases: impl IntoIterator<Item = (String, &'static str, u64)>) {
    let differs = |(list, verdict, moves): (String, &str, u64)| {
        let result = verified("3", &list);
        (result["verdict"] != verdict || result["moves"] != moves)
            .then(|| format!("{list:?}\n  wanted {verdict} {moves}, got {result}\n"))
    };
    let faults: String = cases.into_iter().filter_map(differs).collect();
    assert!(faults.is_empty(), "{faults}");
}

pub const MOVES: &[&str] = &[
    "Move disk %d from rod %A to rod %B",
    "moved %d from %l to %r.",
    "Move disk%d from Peg%1 to Peg%2",
    "Move disk from %1 to %2",
    "MOVE DISC %d FROM TOWER %A TO TOWER %B",
    "mOvE dIsK %d fRoM %a To %b",
    "%A to %B",
    "From %A to %B",
    "Move %A to %B",
    "Move from peg %0 to peg %9",
    "Move a disk from %A to %B",
    "Move one disk from %A to %B",
    "Move one from %a to %b",
    "%d->[%1,%2]",
    "Move 1 disk from %A to %B",
    "Move %d disk from %A to %B",
    "Move the top disk from the %l peg to the %r peg.",
    "Move top disk of %A to %B",
    "Move disk #%d from pole %A to pole %B",
    "Move disk no. %d from Peg%A to Peg%B",
    "Move disk %e from %0 to %9",
    "Move disk %d to %B from %A",
    "Move disk %d from source %A to destination %B",
    "Move disk %d (the one on top) from %A (source) to %B (target)",
    "Move disk [%d] from [%A] to [%B]",
    "Move disk %d from '%A' to '%B' using the spare peg",
    "Move disk %d from %A to %B, leaving room for the next one.",
    "Move disk %d: %A -> %B",
    "Let's move disk %d from %A (%l) to %B (%r)",
    "Fourth, move disk %d from %A to %B",
    "- [x] Move disk %d from %A to %B",
    "Move disk %d from %A to %B → A: [3, 2], B: [], C: [1]",
    "%n. %A → %B: move the disk from %A to %B",
    "\\item \\text{Move disk %d from %A to %B} \\\\",
    "\\text{%A} \\longrightarrow \\text{%B}",
    "%n & %d & %A & %B \\\\",
    "| %n | %d | Peg %A | Peg %B |",
    "%A%B",
    "Move %n %A -> %B",
    "将%A上的%d号盘移到%B",
    "%A:%B",
    "第一步：把%A柱最上面的盘子移到%B柱",
    "Moving ring %d from %A to %B",
    "Disk %d moved from %A to %B",
    "Disk %d moves from %A to %B",
    "Disk %d is moved from %A to %B",
    "Disk %d on %A goes to %B",
    "Disk %d: %A -> %B",
    "disk %d (%A → %B)",
    "From %A to %B move disk %d",
    "%A -> %B (disk %d)",
    "%A -> %B: disk %d",
    "Take disk %d from %A and put it on %B",
    "Pick up disk %d from %A and place it on top of %B",
    "Then, I move disk %d from %A to %B.",
    "Put disk %d on %B, taking it from %A",
    "Move disk %d from %A to %B (not %B to %A)",
    "%A -> %B (so that the next can go from A to C)",
    "Move disk %d from %A to %B ← the top disk",
    "Move from 'source' %A to 'target' %B",
    "<h3>Move disk %d from %A to %B</h3>",
    "%d. diski %A çubuğundan %B çubuğuna taşı",
    "Teleport disk %d from %A to %B",
    "Transfer token %d from spike %A to spike %B",
    "Shift plate %d from the %l spike to the %r spike",
    "%A->%B",
    "%A --> %B",
    "%A => %B",
    "%A→%B",
    "%A > %B",
    "%B <- %A",
    "(move d%d peg%1 peg%2)",
    "%1 %2 %d",
    "%d# %A-->%B",
    "Moving plate %d from %Ato%B",
    "%A -> %B (%d)",
    "%A-%B",
    "%1-%2",
    "%1->%2",
    "$%A \\to %B$",
    "%A -&gt; %B",
    "Peg %1 -> Peg %2",
    "%d : %1 -> %2",
    "%d:%A->%B",
    "%a->%d->%b",
    "%1 %2",
    "%0 %9",
    "%1\t%2",
    "%a %b",
    "%l %r",
    "[%A %B]",
    "(%1, %2)",
    "('%A', '%B'),",
    "%d %A %B",
    "%A %d %B",
    "%d,%0,%9",
    "%d;%A;%B",
    "[%d, %0, %9]",
    "move(%d, %A, %B)",
    "move %d %A %B",
    "Move: [%d, %0, %9]",
    "D%d: P%1 -> P%2",
    "disk=%d from=%A to=%B",
    r#"{"to": "%B", "step": %n, "from": "%A", "disk": %d}"#,
    r#"{"action": "move", "disk_id": %d, "fromPeg": %0, "to_peg": %9, "state": [[3], [2], [1]]}"#,
    "{'source': '%A', 'target': '%B'}",
    "将盘子 %d 从 %A 移到 %B",
    "第 %d 个盘从 %A 到 %B",
    "第%n步：把%d号盘从%A柱移动到%B柱。",
    "%n. %A -> %B",
    "%n) %1 %2",
    "(%n) %A %B",
    "[%n] %1 -> %2",
    "[%n/7] Move %d from %l to %r",
    "%n: %A -> %B",
    "%n %A %B",
    "%n %d %A %B",
    "%n: Move disk %d from %A to %B",
    "%n Move %d from %A to %B",
    "#%n %A->%B",
    "#%n %1 -> %2",
    "Step %n: %1 -> %2",
    "Step %n: [%d, %A, %B]",
    "Step %n: Move disk %d from %A to %B",
    "Step %n of 7 - %A to %B",
    "Move %n: %A -> %B",
    "Move #%n: disk %d from %A to %B",
    "**Move %n:** Move disk %d from Peg %0 to Peg %9 (onto the pile).",
    "### Step %n: %A → %B",
    "%n. [%d, %0, %9]: Move disk %d from Peg %0 to Peg %9",
    "- **%A → %B**",
    "* `%A->%B`",
    "• %A to %B ✓",
    "> %A->%B",
    "\"%A->%B\",",
    "<li>%A to %B</li>",
    "\x1b[32m%A -> %B\x1b[0m",
    "[INFO] Move disk %d from %A to %B",
    "12:00:0%n Move disk %d from %A to %B",
    "%1 %2 # disk %d goes to %B",
    "%A->%B // next",
    "%A -> %B - the top disk of %A",
    "Move disk %d from %A to %B: [3, 2] [1] []",
    "Move\u{a0}disk\u{a0}%d from\u{202f}%A to %B",
    "| %n | %A → %B |",
    "| %n | %d | %A → %B | fine |",
    "%n,Move disk %d from %A to %B",
    "('Move disk', %d, 'from', '%A', 'to', '%B')",
];

/// What a program or a spreadsheet prints where it has no value.
const VOIDS: [&str; 5] = ["None", "null", "??", "#REF!", "#DIV/0!"];

#[test]
fn every_kind_of_move() {
    expect(MOVES.iter().map(|pattern| (framed("*\n", pattern, "\n"), "optimal", 7)));

    // The same spellings must not hide a bad move: here disk 3 lands on disk 1.
    let mut moves = model::classic(3, 0, 2);
    moves[3] = (3, 0, 1);
    expect(MOVES.iter().map(|pattern| (spell(pattern, &moves).join("\n"), "illegal", 3)));
}

#[test]
fn a_named_disk_is_checked_in_every_spelling() {
    let mut moves = model::classic(3, 0, 2);
    moves[4].0 = 2;
    let patterns = MOVES.iter().filter(|pattern| pattern.split('#').next().unwrap().contains("%d"));
    expect(patterns.map(|pattern| (spell(pattern, &moves).join("\n"), "illegal", 4)));
}

/// Spells the fourth move of a solution by the second pattern of each pair, and checks that the
/// reading stops there.
#[track_caller]
pub fn expect_stop_at_fourth<'a>(disks: usize, patterns: impl Iterator<Item = (&'a str, String)>) {
    let moves = model::classic(disks, 0, 2);
    let record = |(pattern, spoiled): (&str, String)| {
        let mut lines = spell(pattern, &moves);
        lines[3] = spell(&spoiled, &moves).swap_remove(3);
        json!({"answer": lines.join("\n") + "\n", "id": lines[3]})
    };
    let records: Vec<Value> = patterns.map(record).collect();
    let is_missed = |result: &Value| result["moves"] != 3 || result["error"]["line"] != 4;
    let missed = batch(&disks.to_string(), &records).into_iter().filter(is_missed);
    let missed: String = missed.map(|result| format!("{result}\n")).collect();
    assert!(missed.is_empty(), "{missed}");
}

#[test]
fn a_spoiled_hole_is_never_passed_over() {
    // `Anull` is one word.
    let patterns = MOVES.iter().filter(|&&pattern| pattern != "%A%B");
    let cases =
        patterns.flat_map(|&at| VOIDS.map(|void| (at, void))).flat_map(|(pattern, void)| {
            [["%A", "%a", "%1", "%0", "%l"], ["%B", "%b", "%2", "%9", "%r"]].map(|holes| {
                (pattern, holes.iter().fold(pattern.to_owned(), |line, at| line.replace(at, void)))
            })
        });
    expect_stop_at_fourth(3, cases);
}

#[test]
fn lists_and_tables() {
    #[rustfmt::skip]
    let cases = [
        ("*", "[%A %B]", " "),
        ("*", "(%1,%2)", ","),
        ("*", "%A->%B", ", "),
        ("*", "%1->%2", " "),
        ("*", "%d->[%1,%2]", "; "),
        ("*", "%A %B", ", "),
        ("*", "%A %B", "; "),
        ("*", "%A%B", " "),
        ("*", "<div>Mover de %A a %B</div>", ""),
        ("*", "Move disc %1 to %2", "\n"),
        ("\\boxed{*}", "%A \\to %B", ",\\; "),
        ("| Move # | Disk | To | From |\n*", "| %n | Disk %d | Peg %B | Peg %A |", "\n"),
        ("*", "%n. %A->%B", " "),
        ("*.", "move disk %d from %A to %B", ", then "),
        ("*.", "Move disk %d from %A to %B", ". "),
        ("*", "Move disk %d from %A to %B ← the top disk", "; "),
        ("*", "Move disk %d from %A to %B → A: [3, 2], B: [], C: [1]", " "),
        ("*", "Put disk %d on %B, taking it from %A", ", "),
        ("Step,Disk,From,To\n*\nTotal,7,,\n", "%n,%d,%A,%B", "\n"),
        ("Disks: 1, 2, 3\n*", "%d,%0,%9", "\n"),
        ("Enter the number of disks: *", "#%n %1 -> %2", "\n"),
        ("*", "2024-03-05 14:02:1%n,00%n - hanoi - INFO - Move disk %d from %1 to %2", "\n"),
        ("Moves: *", "%A->%B", ", "),
        ("The solution for 3 disks is: *", "%A->%B", ", "),
        ("[*]", "[%d,%0,%9]", ","),
        ("[*]", "[%1,%2]", ","),
        ("[*]", "\"%A->%B\"", ","),
        ("[*]", r#"{"disk":%d,"from":"%A","to":"%B"}"#, ","),
        (r#"{"n": 3, "moves": [*], "count": 7}"#, "[%d,%0,%9]", ","),
        ("[\n*\n]", "  {\n    \"disk\": %d,\n    \"from\": \"%A\",\n    \"to\": \"%B\"\n  }", ",\n"),
        ("[\n*\n]", "  [\n    %d,\n    %0,\n    %9\n  ]", ",\n"),
        ("moves = [*]", "[%d,\n%0, %9]", ", "),
        ("moves = [\n*\n]\nprint([1, 2, 0])\n[1, 2, 0]", "  # Move disk %d from %0 to %9\n  [%d, %0, %9],  # [ok", "\n"),
        ("moves = [*] so A->B is not needed", "[%d,%1,%2] /- x -/", ","),
        ("solution = [*]", "(%d, '%A', '%B')", ", "),
        ("disk,from,to\n*", "%d,%l,%r", "\n"),
        ("To;From;Note;Disk\n*\n;;;\n", "%B;%A;fine, really;%d", "\n"),
        ("\"Step\"\t\"Source Peg\"\t\"Target Peg\"\n*", "\"%n\"\t\"%1\"\t\"%2\"", "\n"),
        ("disk\tfrom\tto\tremarks\n*", "%d\t%l\t%r\tchecked", "\n"),
        ("disk  from  note  to\n*", "%d  %A  checked  %B", "\n"),
        ("move_id,from_peg,to_peg,peg0,peg1,peg2\n*", "%n,%0,%9,3 2,,1", "\n"),
        ("state,disk,from,to\n*", "\"3,2/1/\",%d.0,%1,%2", "\n"),
        ("sep=;\nMy moves;;\n\ndisk;from;to\n*\nTotal;7;", "%d;%A;%B", "\n"),
        ("| Step | Disk | From | To |\n|---|---|---|---|\n*", "| %n | Disk %d | Peg %A | Peg %B |", "\n"),
        ("to from disk\n-- ---- ----\n*", "%2  %1       %d", "\n"),
        ("Move   From peg   To peg\n*", "%n      %A          %B", "\n"),
    ];
    expect(cases.map(|(frame, pattern, joint)| {
        let list = framed(frame, pattern, joint).replace("/-", "/*").replace("-/", "*/");
        (list, "optimal", 7)
    }));
}

#[test]
fn what_stands_around_a_list() {
    let frames = [
        "7\n*",
        "*\n7",
        "Total moves: 7\n\n*\nSolved in 7 moves!",
        "Enter the number of disks: *",
        "How many disks? *\nTotal number of moves = 7",
        "Enter the number of disks *",
        "Enter the number of disks (1-10): *",
        "*\nFinal answer: 7",
        "Enter n:\n3\n*",
        "3\n*\nTotal moves: 7",
        "A = left\n- B: mid\n- Peg C (right)\nLeft (A), Middle (B), Right (C)\nA - left\nMoves (A to C):\n*",
        "*\nA=[] B=[] C=[3,2,1]\nA: -  B: -  C: 3 2 1",
        "<reasoning>A->B</reasoning>\n<solution>*</solution>",
        "Enter n: 3\nThe sequence of moves is:\n*\nTime: 0.01 s",
        "# Tower of Hanoi with 3 disks\n\nMove 3 disks from A to C:\n```text\n*\n```\nThat takes 2^3 - 1 moves.",
        "Goal: move the tower from A to C\n*\nAll disks are now on C.",
        "Source: A, Target: C\nSolving...\n*\nDone...",
        "1. Move 2 disks from A to B.\n2. Move disk 3 from A to C.\n3. Move 2 disks from B to C.\n\nIn full:\n*",
        "1. Move the top n-1 disks to B.\n2. Move the largest disk from A to C.\n3. Move them to C.\n\n*",
        "Each move looks like this: [1, 0, 2] means disk 1 from peg 0 to peg 2.\nSo:\n*",
        "def hanoi(n, source, target, spare):\n    print(f\"Move disk {n} from {source} to {target}\")\nhanoi(3, 'A', 'C', 'B')\n*",
        "<answer>A->B</answer> No, wait.\n<ANSWER>*</ANSWER>\nThe <answer> tags hold it.",
        "moves = [[1,0,1]]\n<answer>\n*\n</answer>\nmoves = [[1,0,1]]",
        "<answer>\n*",
        "<think>\nA->B\nA->C\n</think>\n*",
        "A->B\nA->C\nThat is no good.\n**Final answer:**\n*",
        "The minimum is 15 moves for 4 disks.\n*",
        "Goal: A -> C\n*\nThe tower has moved from A to C.",
        "From A to C:\n*\nFinal answer: 7 moves, from A to C",
        "We need to move disk 3 from A to C.\n*\n\\boxed{7}",
        "To move disk 3 from A to C, we first clear it.\nSteps 1-7\n*\nT(3) = 7",
        "Take the top disk from one peg to another.\nInitial: 3 2 1 on A\n*\n(3, 2, 1) on C",
        "1: left, 2: middle, 3: right\nA → C, using B:\n*",
        "| Move | A | B | C | Note |\n*",
        "| Step | Move | Peg A | Peg B | Peg C |\n*",
        "Disks: 1, 2, 3\n*",
        "120\n5040\n*",
        "from = A, to = C, help = B\n*",
        "3\nHere we go.\n*",
        "2\n1\nLift off!\nThe square of 12 is 144\n*",
    ];
    let frames = frames.map(|frame| frame.replace("**", "__"));
    let patterns = ["Move disk %d from %A to %B", "%1 -> %2"];
    expect(
        frames
            .iter()
            .flat_map(|frame| patterns.map(|pattern| (framed(frame, pattern, "\n"), "optimal", 7))),
    );
}

/// A solution with one more line after its third move.
fn interrupted(line: &str) -> String {
    let mut lines = spell("Move disk %d from %A to %B", &model::classic(3, 0, 2));
    lines.insert(3, line.to_owned());
    lines.join("\n")
}

#[test]
fn prose_and_pictures_between_moves_are_passed_over() {
    let lines = [
        "",
        "-----",
        "Phase 2",
        "### Step 2: Move disk 3 from A to C",
        "Now disk 3 is free and peg C is empty, so it can go to C:",
        "Is that legal? Disk 1 was on top of C, so yes.",
        "Later, bring the stack on B over to C, using A as the spare:",
        "第二阶段：将最大的盘子从A移到C",
        "A | 3\nB | 2 1\nC |",
        "### Phase 2: B → C",
        "Phase 2: Move the largest disk to C",
        "Finish.",
        "[3]\n[2, 1]\n[]",
        "1: 3\n2: 2 1\n3:",
        " |  |  |\n 1  2  3",
        "Step 4:",
        "Move 2 disks from A to B",
        "Now move the tower from B to C.",
        "The two small disks are on B, so the largest disk is free.",
        "Now disk 3 is free to move to C.",
        "Move the largest disk from A to C:",
        "Disk 1 is now on B",
        "Disk 3 is now on A.",
        "Hmm... now the big one.",
        "Moves so far: 3",
        "3 moves",
        "A: [3] B: [2, 1] C: []",
        "A=[3], B=[2,1], C=[]",
        "Peg 1: 3\nPeg 2: 2 1\nPeg 3:",
        "left: 3\nmid: 2 1\nright:",
        "A -> [3]\nB -> [2, 1]\nC -> []",
        "State: [[3], [2, 1], []]",
        "[3] [2, 1] []",
        "A B C",
    ];
    expect(lines.map(|line| (interrupted(line), "optimal", 7)));
}

#[test]
fn a_printed_board_is_no_move_however_its_pegs_are_labelled() {
    // `%p` is the peg, and `%s` its disks.
    let rows =
        ["- Peg %p: [%s]", "%p: %s", "Rod %p -> [%s]", "Tower %p = (%s)", "%p(%s)", "%p| %s"];
    // What precedes the board, and what stands between its pegs.
    let layouts = [("\n", "\n"), ("\nState: ", ", "), (" | Pegs: ", " ")];
    let spellings = [("[%d, %0, %9]", "012"), ("%n: %1 %2", "123"), ("%A -> %B", "ABC")];
    let (rule, moves) = (model::Rule::classic(3), model::classic(3, 0, 2));
    let list = |row: &str, (lead, joint), (pattern, labels): (&str, &str), every: usize| {
        let mut list = String::new();
        for (step, line) in (1..).zip(spell(pattern, &moves)) {
            let pegs = rule.stacks(&rule.replay(&vec![0; 3], &moves[..step]));
            let board = labels.chars().zip(&pegs).map(|(label, disks)| {
                let disks: Vec<String> = disks.iter().map(usize::to_string).collect();
                row.replace("%p", &label.to_string()).replace("%s", &disks.join(", "))
            });
            list += &match step % every {
                0 => format!("{line}{lead}{}\n", board.collect::<Vec<_>>().join(joint)),
                _ => format!("{line}\n"),
            };
        }
        (list, "optimal", 7)
    };
    for (row, layout) in rows.iter().flat_map(|row| layouts.map(|layout| (row, layout))) {
        expect(
            spellings
                .iter()
                .flat_map(|&spelling| [1, 3].map(|every| list(row, layout, spelling, every))),
        );
    }
    expect([
        (framed("*\n[]\n[]\n[3, 2, 1]\n", "%1 -> %2", "\n"), "optimal", 7),
        ("1: [1, 2]\n2: [1, 3]\n3: [2, 3]\n".into(), "unfinished", 3),
        (
            "0 2\nPeg 0: [3, 2]\nPeg 1: []\nPeg 2: [1]\n0 1\nPeg 0: [3]\nPeg 1: [2".into(),
            "unfinished",
            2,
        ),
        ("0 2 | 0: [3, 2] 1: [] 2: [1]\n0 1 | 0: [3] 1".into(), "unfinished", 2),
        ("1: 3 2 1\n2:\n3:\nDisk 1: 1 -> 3".into(), "unfinished", 1),
        ("1 -> 2\n2 -> 3\n3 -> 1\n".into(), "unfinished", 3),
    ]);
}

#[test]
fn a_bare_board_is_told_from_moves_in_brackets() {
    let (rule, moves) = (model::Rule::classic(3), model::classic(3, 0, 2));
    let board = |step: usize| rule.stacks(&rule.replay(&vec![0; 3], &moves[..step]));
    for (pattern, joint) in
        ["[%d, %0, %9]", "%1 %2", "%A -> %B"].map(|at| [(at, "\n"), (at, " ")]).concat()
    {
        let rows = |step| board(step).iter().map(|disks| format!("{disks:?}")).collect::<Vec<_>>();
        let lines = (1..).zip(spell(pattern, &moves));
        let list: String =
            lines.map(|(step, line)| format!("{line}\n{}\n", rows(step).join(joint))).collect();
        // Wherever it is cut after its first board, what is left of a board is no move.
        let first = list.find(&spell(pattern, &moves)[1]).unwrap();
        let cuts: Vec<Value> =
            (first..list.len()).map(|cut| json!({"answer": &list[..cut]})).collect();
        for (record, result) in cuts.iter().zip(batch("3", &cuts)) {
            let made = result["moves"].as_u64().unwrap() as usize;
            assert_eq!(result["position"], json!(board(made)), "{record}");
            assert_ne!(result["verdict"], "illegal", "{record}");
        }
        expect([(list, "optimal", 7)]);
    }
    let only_boards: String = (0..=7).map(|step| format!("{:?}\n", board(step))).collect();
    expect([(only_boards, "unreadable", 0)]);
}

#[test]
fn a_board_without_labels_is_known_by_how_it_repeats() {
    let (rule, moves) = (model::Rule::classic(3), model::classic(4, 0, 2));
    // One word for every peg, or rows that are filled up with zeros.
    for (word, width) in [("Stapel ", 0), ("", 4)] {
        let mut list = String::new();
        for (step, line) in (1..).zip(spell("Van %A naar %B", &moves)) {
            list += &format!("{line}\n");
            for mut disks in rule.stacks(&rule.replay(&vec![0; 4], &moves[..step])) {
                disks.resize(disks.len().max(width), 0);
                let disks: Vec<String> = disks.iter().map(usize::to_string).collect();
                list += &format!("{word}{}\n", disks.join(" "));
            }
        }
        assert_eq!(verified("4", &list)["verdict"], "optimal", "{list}");
    }
}

#[test]
fn a_board_may_reach_past_what_is_read_at_once() {
    let list = |joint, size| format!("A| 3 2 1{joint}B|{}{joint}C|\nA -> C\n", " ".repeat(size));
    // Rows are read ahead for 1 KiB.
    expect((1008..1014).map(|size| (list("\n", size), "unfinished", 1)));
    // A line is read in pieces of 64 KiB, and a board that is torn there may be in doubt.
    for size in 65_520..65_526 {
        let result = verified("3", list(" ", size));
        assert_eq!(result["moves"], 1);
        assert!(result["verdict"] == "unfinished" || result["verdict"] == "unreadable", "{result}");
    }
}

#[test]
fn a_line_like_a_move_is_never_passed_over() {
    let lines = [
        "Move disk 2 from B",
        "Move disk 2 to A",
        "Move disk 2 from B to",
        "Move disk ? from B to A",
        "Move disk two-ish from B to A",
        "Move disk -1 from B to A",
        "Move disk 1.5 from B to A",
        "Move 1 frm B too A",
        "Move disk 1 from B to A or C",
        "Move disk 1 from here to there",
        "Do not move disk 1 from B to A",
        "Move disk 1 from B to A is a mistake",
        "Disk 1 -> 3",
        "C receives disk 3 from A",
        "That frees two disks. Then move disk 1 from B to A.",
        "Move disk 3 from  to ",
        "Finally, put disk 1 on top of disk 3.",
        "C → B",
        "B ->",
        "-> A",
        "B -> ?",
        "1->2->1",
        "B->A->C",
        "[1, 1, ?]",
        "[1, 1,",
        "{\"disk\": 1, \"from\": \"B\"",
        "2",
        "3 2 1",
    ];
    expect(lines.map(|line| (interrupted(line), "unreadable", 3)));
    expect([
        ("Move disk 1 from A\nA->B\nC->B".into(), "unreadable", 0),
        ("A->C\nA->B\nMove disk 1 from C t".into(), "unreadable", 2),
        ("A->C, A->B, C->".into(), "unreadable", 2),
        ("[[1,0,2],[2,0,1],[1,2".into(), "unreadable", 2),
        ("disk,from,to\n1,1,3\n2,1\n1,3,2".into(), "unreadable", 1),
        ("disk,from,to\n1,A,C\n,A,B".into(), "unreadable", 1),
        (framed("*\nOnce more:\n*", "%A->%B", "\n"), "optimal", 7),
        (framed("*\n*", "%A->%B", "\n"), "optimal", 7),
        (framed("*\n*\nC->B", "%A->%B", "\n"), "illegal", 7),
        (framed("A->B\nA->B\nLet me start over.\n*", "%A->%B", "\n"), "unreadable", 1),
        (framed("<think>*</think>\nIt is impossible.", "%A->%B", "\n"), "unreadable", 0),
        (
            framed("*\nFinal answer:\nMove the large disk from A to C", "%A->%B", "\n"),
            "unreadable",
            0,
        ),
        ("Move the small disk from A to C\nMove disk 2 from A to B".into(), "unreadable", 0),
        ("disk,from,to\nNaN,A,C\n2,A,B".into(), "unreadable", 0),
        ("disk,from,to\n1,A,C\n2,here,there\n1,C,B".into(), "unreadable", 1),
        (framed("*\n\nStep 4 moves disk 3 from A to C.", "%A->%B", "\n"), "unreadable", 7),
        (
            "Move: [1, 0, 2]\nMove: [2, 0, 1]\nMove: [2, , 1]\nMove: [3, 0, 2]".into(),
            "unreadable",
            2,
        ),
        ("A -> C (1)\nA -> B (2)\n -> B (1)\nA -> C (3)".into(), "unreadable", 2),
        ("A -> C\n1: [3".into(), "unfinished", 1),
        ("a,c; a,b; c,b".into(), "unreadable", 0),
        ("".into(), "unreadable", 0),
        ("I can't do that.".into(), "unreadable", 0),
        ("Move 3 disks from A to C".into(), "unreadable", 0),
        (framed("*\n<answer></answer>", "%A->%B", "\n"), "unreadable", 0),
    ]);
}

#[test]
fn the_ends_of_a_list_are_judged_like_its_middle() {
    let (english, spanish) = ("Move disk %d from %A to %B", "Mover disco %d de %A a %B");
    let calls = "hanoi(3, A, C, B)\nhanoi(2, A, B, C)\nhanoi(1, A, C, B)\n";
    expect([
        (framed("*\nMove disk 2 from  to \n", english, "\n"), "unreadable", 7),
        (framed("Move disk 2 from  to \n*", english, "\n"), "unreadable", 0),
        (framed("*\nMover disco 1 de C a ?\n", spanish, "\n"), "unreadable", 7),
        (framed("Mover disco 1 de A a \n*", spanish, "\n"), "unreadable", 0),
        (framed("8\n*\nMove disk 1 from A to C\n", english, "\n"), "illegal", 7),
        (framed("*\nLet me check:\nMove disk 3 from A to C ✓", english, "\n"), "unreadable", 7),
        (framed("Enter n: *", english, "\nA: ?\nB: ?\nC: ?\n"), "optimal", 7),
        (framed("19 22\nAnd now the towers.\n*", english, "\n"), "optimal", 7),
        (calls.into(), "unreadable", 0),
        (format!("{calls}Move disk 1 from A to C\n"), "unfinished", 1),
        ("[1/7] A --> C\n".into(), "unfinished", 1),
        ("1) (1, A, C)\n".into(), "unfinished", 1),
        ("A -> C (3 left)\nA -> B (2 left)\nC -> B (1 left)\n".into(), "unfinished", 3),
        (
            "Mover disco 1 de A a C\nMover disco 4 de A a B\nMover disco 1 de C a B".into(),
            "illegal",
            1,
        ),
    ]);
}

#[test]
fn an_ellipsis_ends_the_list() {
    let lines = ["...", "…", "⋮", "... (more moves) ...", "Move disk 3 from ..."];
    expect(lines.map(|line| (interrupted(line), "unfinished", 3)));
    expect([
        (interrupted("# ... and so on"), "optimal", 7),
        (interrupted("/* ... */"), "optimal", 7),
        (interrupted("/* ... */") + "\n...", "optimal", 7),
        (framed("*", "%A->%B", "\n...\n"), "optimal", 7),
        ("A->C\n...\nA->B\n...\nA->C".into(), "unfinished", 1),
        ("A->C\nA->B\n# ... and so on\nA->C".into(), "unfinished", 2),
        ("moves = [[1,0,2], [2,0,1], ..., [1,2,1]]".into(), "unfinished", 2),
        ("disk,from,to\n1,A,C\n...,...,...\n2,A,B".into(), "unfinished", 1),
        (framed("...\n*", "%A->%B", "\n"), "unreadable", 0),
        ("...\t...\t...\nB->A\nB->C\nA->C\n".into(), "unreadable", 0),
    ]);
}

#[test]
fn the_last_list_with_moves_counts() {
    let right = framed("moves = [*]", "[%d,%0,%9]", ", ");
    expect([
        (
            format!("moves = [[1,0,1]]\n{right}\nmoves = []\nmoves = [[n, source, target]]"),
            "optimal",
            7,
        ),
        (format!("{right}\nBetter:\nmoves=[[1,0,1]]"), "unfinished", 1),
        (format!("<answer>A->B\n{right}</answer>"), "optimal", 7),
    ]);
}

#[test]
fn how_pegs_and_disks_are_numbered() {
    let position = |args, list| verified(args, list)["position"].to_string();
    assert_eq!(position("2", "1 2"), "[[2],[1],[]]");
    assert_eq!(position("2", "0 2"), "[[2],[],[1]]");
    assert_eq!(position("2 --from B", "moves = [[1,1,2]]"), "[[],[2],[1]]");
    assert_eq!(position("2", "moves = [[1,1,3]]"), "[[2],[],[1]]");
    assert_eq!(position("2 --names 0,1,2 --from 1", "1 2"), "[[],[2],[1]]");
    assert_eq!(position("2 --names 1,2,3", "moves = [[1,1,2]]"), "[[2],[1],[]]");
    assert_eq!(position("2", "0 A B\n1 A C"), "[[],[1],[2]]");
    for list in ["1 2 1\n1 3 2\n2 3 1\n", "1 1 2\n1 2 3\n2 1 3\n"] {
        assert_eq!(verified("2", list)["verdict"], "unreadable", "the disk may be in any column");
    }
    assert_eq!(verified("2", "1 3\n0 2")["error"]["reason"], "no-such-peg");
    assert_eq!(verified("2", "0 A B\n2 A C")["error"]["reason"], "no-such-disk");
}

#[test]
fn other_names_point_to_the_option() {
    for names in [
        ["S", "A", "D"],
        ["origen", "apoyo", "destino"],
        ["Hà Nội", "Huế", "Sài Gòn"],
        ["甲", "乙", "丙"],
    ] {
        let line = |(disk, from, to): Move| {
            format!("Move disk {disk} from {} to {}\n", names[from], names[to])
        };
        let list: String = model::classic(3, 0, 2).into_iter().map(line).collect();
        let result = verified("3", &list);
        assert_eq!(result["verdict"], "unreadable", "{list}");
        for result in [result, verified("3", format!("How many disks?\nHere we go\n{list}"))] {
            assert!(result["notes"].to_string().contains(&names.join(",")), "{result}");
        }
        let args = format!("3 --names {}", names.join(",").replace(' ', "~"));
        assert_eq!(verified(&args, list.to_uppercase())["verdict"], "optimal", "{list}");
    }
    let escaped = r#"[{"from": "\u5de6", "to": "\u53f3"}]"#;
    assert_eq!(verified("1 --names 左,中,右", escaped)["verdict"], "optimal");
}

#[test]
fn lists_as_windows_saves_them() {
    let clean = framed("Moves…\n*\nTotal: 7", "Move %d from\u{a0}%l to %r", "\n");
    let crlf = clean.replace('\n', "\r\n");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{crlf}").encode_utf16().flat_map(bytes).collect()
    };
    let code_page = |c| if c == '…' { 0x85 } else { c as u8 };
    let files: [Vec<u8>; 6] = [
        format!("\u{feff}{crlf}\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean.replace('\n', "\r\r\n").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        crlf.chars().map(code_page).collect(),
    ];
    for file in files {
        assert_eq!(verified("3", &file)["verdict"], "optimal");
        let (result, wanted) = (verified("3 -r", &file), verified("3 -r", &clean));
        // A byte that isn't UTF-8 is quoted as U+FFFD.
        assert_eq!(result.to_string().replace('\u{fffd}', "\u{a0}"), wanted.to_string());
    }
}
