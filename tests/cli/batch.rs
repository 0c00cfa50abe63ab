//! `verify --batch`

use serde_json::Value;

use crate::run::hanoi;

/// The results, the tally and the exit status.
fn graded(args: &str, records: impl AsRef<[u8]>) -> (Vec<Value>, String, i32) {
    let output =
        hanoi(&format!("verify --batch {args}")).write_stdin(records.as_ref()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let results =
        text(output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    (results, text(output.stderr), output.status.code().unwrap())
}

fn verdicts(results: &[Value]) -> Vec<&str> {
    results.iter().map(|result| result["verdict"].as_str().unwrap()).collect()
}

#[test]
fn a_record_overrides_the_command_line() {
    let records = r#"{"answer": "A->B\nB->C", "model": {"any": [1]}}

{"answer": "A->C", "rule": "classic", "disks": null}
{"answer": "1 2\n1 3\n2 3", "rule": "classic", "disks": 2.0}
{"answer": "x y", "names": ["x", "y", "z", "w"], "pegs": 4, "to": "y"}
{"answer": "2 1", "names": [0, 1, 2], "from": 2, "to": 1}
{"answer": "C A", "rule": "cyclic", "from": [[], [], [1]], "to": "1//"}
"#;
    let (results, tally, code) = graded("1 -r", records.replace('\n', "\r\n"));
    assert_eq!(
        (verdicts(&results), &*tally, code),
        (vec!["optimal"; 6], "6 records: 6 optimal\n", 0)
    );
}

#[test]
fn a_default_may_depend_on_the_record() {
    assert_eq!(graded("1 --to D", r#"{"pegs": 5, "answer": "A D"}"#).2, 0);
    crate::run::refused("verify --batch --pegs 2", "from 3 to 26");
}

#[test]
fn an_id_is_echoed_as_it_was_written() {
    for id in ["\"a\\u00e9\"", "123456789012345678901234567890", "{\"run\":[1,2.50]}"] {
        let run = hanoi("verify 1 --batch")
            .write_stdin(format!("{{\"answer\": \"A C\", \"id\": {id}}}"))
            .assert();
        run.success().stdout(predicates::str::starts_with(format!("{{\"id\":{id},\"verdict\":")));
    }
}

#[test]
fn a_rejected_answer_gives_status_1() {
    let (results, _, code) = graded("1", "{\"answer\": null}\n{\"answer\": \"A C\"}");
    assert_eq!((verdicts(&results), code), (vec!["unreadable", "optimal"], 1));
    let long = r#"{"answer": "A B\nB C"}"#;
    assert_eq!((graded("1", long).2, graded("1 --shortest", long).2), (0, 1));
}

#[test]
fn a_broken_record_loses_no_other() {
    let too_long = format!("{{\"answer\": \"{}\"}}", "x".repeat(65 << 20));
    let deep = format!("{{\"answer\": \"\", \"from\": {}{}}}", "[".repeat(9999), "]".repeat(9999));
    let broken: [(&[u8], &str); 11] = [
        (br#"{"answer": "A C""#, "not a JSON object"),
        (b"[1]", "not a JSON object"),
        (b"{\"answer\": \"\xff\"}", "not a JSON object"),
        (br#"{"answer": "A C"}"#, "add `disks`"),
        (br#"{"disks": 1}"#, "`answer` is missing"),
        (br#"{"disks": 1, "answer": [[1, 3]]}"#, "not text"),
        (br#"{"disks": -1, "answer": ""}"#, "not a number of disks"),
        (br#"{"disks": 1, "answer": "", "rule": "any"}"#, "not a rule"),
        (br#"{"disks": 1, "answer": "", "names": "ABC"}"#, "not a list"),
        (deep.as_bytes(), "`from`"),
        (too_long.as_bytes(), "over 64 MiB"),
    ];
    let good = b"\n{\"disks\": 1, \"answer\": \"A C\"}\n";
    let (results, tally, code) =
        graded("", broken.map(|(record, _)| [record, good].concat()).concat());
    assert_eq!((&*tally, code), ("22 records: 11 error, 11 optimal\n", 2));
    for (index, (pair, (_, cause))) in results.chunks(2).zip(broken).enumerate() {
        assert_eq!(verdicts(pair), ["error", "optimal"]);
        let message = pair[0]["message"].as_str().unwrap();
        assert!(
            message.starts_with(&format!("line {}:", 2 * index + 1)) && message.contains(cause),
            "{message}"
        );
    }
}
