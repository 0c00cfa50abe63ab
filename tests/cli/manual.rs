//! Help, completions and the man page.

use crate::run::{refused, stdout};

const COMMANDS: [&str; 8] =
    ["solve", "count", "state", "verify", "play", "svg", "completions", "man"];

#[test]
fn help_fits_a_screen_and_leads_with_the_short_form() {
    let help = stdout("--help");
    assert!(help.starts_with("Usage: hanoi 3 --restricted\n"));
    assert!(help.lines().count() <= 24 && help.lines().all(|line| line.len() <= 80), "{help}");
}

#[test]
fn every_command_has_examples_and_is_in_the_man_page() {
    let page = stdout("man").replace("\\-", "-");
    for command in COMMANDS {
        let help = stdout(&format!("{command} --help"));
        assert!(help.contains("Examples:\n  "), "{help}");
        assert!(page.contains(&format!("HANOI {}", command.to_uppercase())));
        let options = help.split_whitespace().filter(|word| word.starts_with("--"));
        for option in options.map(|word| word.trim_end_matches(',')) {
            assert!(page.contains(option), "{option}");
        }
    }
}

#[test]
fn typos_get_a_suggestion() {
    refused("verfy 3", "'verify'");
    refused("3 --restrcted", "'--restricted'");
    refused("3 --format jsnl", "'jsonl'");
    refused("3 verify", "`hanoi verify 3`");
    refused("-r count 3", "`hanoi count 3`");
}

#[cfg(target_os = "linux")]
fn completes(shell: &str, options: &[&str], setup: &str) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("_hanoi"), stdout(&format!("completions {shell}"))).unwrap();
    std::fs::write(folder.path().join("moves.txt"), "").unwrap();
    let mut terminal = crate::pty::Terminal::start(shell, options, |command| {
        command.current_dir(&folder).env("HOME", folder.path());
    });
    terminal.press(&format!("{setup}; PS1=ready$((1+1))'> '\r")).shows("ready2>");
    for (typed, completed) in [
        ("hanoi 3 --re", "hanoi 3 --restricted"),
        ("hanoi ver", "hanoi verify"),
        ("hanoi --cyc", "hanoi --cyclic"),
        ("hanoi -r 3 --no", "hanoi -r 3 --no-count"),
        ("hanoi 3 --format js", "hanoi 3 --format jsonl"),
        ("hanoi verify 3 --sh", "hanoi verify 3 --shortest"),
        ("hanoi verify 3 mov", "hanoi verify 3 moves.txt"),
    ] {
        terminal.press(&format!("\x15{typed}\t")).shows(completed);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes() {
    completes("bash", &["--norc"], "source _hanoi");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs zsh"]
fn zsh_completes() {
    completes("zsh", &["-f"], "fpath=($PWD $fpath); autoload compinit; compinit -u");
}
