//! The bytes that `solve` prints.

use crate::model::{self, NAMES, Rule};
use crate::run::{hanoi, same_bytes, solved, stdout};

const TWO_RESTRICTED: &str = "\
Move 1 from left to mid
Move 1 from mid to right
Move 2 from left to mid
Move 1 from right to mid
Move 1 from mid to left
Move 2 from mid to right
Move 1 from left to mid
Move 1 from mid to right
It will move 8 steps.
";

const THREE_CLASSIC: &str = "\
Move 1 from left to right
Move 2 from left to mid
Move 1 from right to mid
Move 3 from left to right
Move 1 from mid to left
Move 2 from mid to right
Move 1 from left to right
It will move 7 steps.
";

#[test]
fn golden_outputs() {
    for args in ["2 --restricted", "--restricted 2", "solve 2 -r"] {
        hanoi(args).assert().success().stdout(TWO_RESTRICTED).stderr("");
    }
    for args in ["3", "3 --classic", "3 --from a --to 3", "3 --from LEFT --to C"] {
        assert_eq!(stdout(args), THREE_CLASSIC);
    }
    assert_eq!(stdout("0"), "It will move 0 steps.\n");
    assert_eq!(stdout("5 --from mid --to mid"), "It will move 0 steps.\n");
    assert_eq!(stdout("1"), "Move 1 from left to right\nIt will move 1 steps.\n");
}

#[test]
fn the_number_can_come_from_standard_input() {
    for input in [&b"2"[..], b"2\n", b"\xef\xbb\xbf\r\n 2 \r\n\r\n", b"\xff\xfe2\0\r\0\n\0"] {
        hanoi("-r").write_stdin(input).assert().success().stdout(TWO_RESTRICTED);
    }
    hanoi("").write_stdin("3\n").assert().success().stdout(THREE_CLASSIC);
}

#[test]
fn formats() {
    assert_eq!(stdout("2 --format pairs"), "3\n1 2\n1 3\n2 3\n");
    assert_eq!(stdout("1 --format pairs --names A,B,C"), "1\nA C\n");
    assert_eq!(stdout("1 --format pairs --no-count"), "1 3\n");
    assert_eq!(stdout("1 --format csv --no-count"), "disk,from,to\n1,left,right\n");
    assert_eq!(stdout("1 --format jsonl"), "{\"disk\":1,\"from\":\"left\",\"to\":\"right\"}\n");
    assert_eq!(stdout("0 --format jsonl"), "");
}

#[test]
fn templates_headers_and_footers() {
    assert_eq!(
        stdout(
            "2 --template -~{{{step}}}{disk}/{disk0}:{from}>{to} --header {disks}:{count} --footer ''"
        ),
        "2:3\n- {1}1/0:left>mid\n- {2}2/1:left>right\n- {3}1/0:mid>right\n"
    );
    assert_eq!(stdout("1 --template x --header {count} --footer {disks} --no-count"), "x\n1\n");
}

#[test]
fn names_in_any_script() {
    assert_eq!(stdout("1 --names 左,中,右 --to 中 --no-count"), "Move 1 from 左 to 中\n");
    assert_eq!(
        stdout("1 --names ~Hà~Nội~,Huế,Sài~Gòn --from HUẾ --to hà~nội --no-count"),
        "Move 1 from Huế to Hà Nội\n"
    );
    assert_eq!(stdout("1 --names 3,2,1 --from 1 --to 2 --no-count"), "Move 1 from 1 to 2\n");
}

#[test]
fn towers_replay_and_have_the_known_lengths() {
    for disks in 0..=6 {
        for (from, to) in Rule::classic(3).edges {
            let ends = format!("{disks} --from {} --to {}", NAMES[from], NAMES[to]);
            let halved = if from == 1 || to == 1 { 2 } else { 1 };
            for (option, rule, length) in [
                ("--classic", Rule::classic(3), 2usize.pow(disks as u32) - 1),
                ("-r", Rule::restricted(3), (3usize.pow(disks as u32) - 1) / halved),
            ] {
                let args = format!("{ends} {option}");
                let moves = solved(&args);
                assert_eq!(rule.replay(&vec![from; disks], &moves), vec![to; disks]);
                assert_eq!(moves.len(), length);
                assert_eq!(stdout(&args), model::text(&moves));
            }
        }
    }
}

#[test]
fn blocks_agree_with_a_plain_solver_on_both_sides_of_their_size() {
    for disks in 8..=18 {
        let wanted = model::text(&model::classic(disks, 0, 2));
        same_bytes(stdout(&format!("{disks}")), wanted, "classic");
    }
    for disks in 5..=11 {
        let wanted = model::text(&model::restricted(disks, 0, 2));
        same_bytes(stdout(&format!("{disks} -r")), wanted, "restricted");
    }
}

#[test]
fn every_format_agrees_with_a_plain_solver_past_the_block_size() {
    type Line = fn(usize, usize, usize, usize) -> String;
    let padding = "x".repeat(40);
    let cases: [(&str, Line); 5] = [
        ("--format pairs", |_, _, a, b| format!("{} {}\n", a + 1, b + 1)),
        ("--format csv --header ''", |_, d, a, b| format!("{d},{},{}\n", NAMES[a], NAMES[b])),
        ("--format jsonl", |_, d, a, b| {
            format!("{{\"disk\":{d},\"from\":\"{}\",\"to\":\"{}\"}}\n", NAMES[a], NAMES[b])
        }),
        ("--template {step}", |step, _, _, _| format!("{step}\n")),
        (&format!("--template {{step}}{padding}{{disk0}}:{{step}}"), |step, d, _, _| {
            format!("{step}{}{}:{step}\n", "x".repeat(40), d - 1)
        }),
    ];
    for (args, line) in cases {
        let moves = (1..).zip(model::classic(17, 0, 2));
        let wanted: String = moves.map(|(step, (disk, a, b))| line(step, disk, a, b)).collect();
        same_bytes(stdout(&format!("17 --no-count {args}")), wanted, args);
    }
}

#[test]
fn the_longest_lines_come_out_whole() {
    let names = ["😀", "中", "右"].map(|name| name.repeat(32));
    let args =
        format!("8 --no-count --names {} --template {}", names.join(","), "{to}".repeat(256));
    let line = |(_, _, to): model::Move| names[to].repeat(256) + "\n";
    let wanted: String = model::classic(8, 0, 2).into_iter().map(line).collect();
    same_bytes(stdout(&args), wanted, "long lines");
}
