//! Runs and times whole processes.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::process::{ChildStdout, Command, Stdio};
use std::time::Instant;

/// A program and its arguments.
pub type Words = Vec<String>;

/// Arguments split at spaces; `~` is a space inside one.
pub fn words(program: impl AsRef<Path>, args: &str) -> Words {
    let args = args.split(' ').filter(|arg| !arg.is_empty()).map(|arg| arg.replace('~', " "));
    [program.as_ref().display().to_string()].into_iter().chain(args).collect()
}

pub fn hanoi(args: &str) -> Words {
    words(env!("CARGO_BIN_EXE_hanoi"), args)
}

fn command(words: &[String]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(Stdio::null());
    command
}

/// Hands the program's output to `read`.
pub fn reading<T>(words: &[String], read: impl FnOnce(BufReader<ChildStdout>) -> T) -> T {
    let mut child = command(words).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let result = read(BufReader::with_capacity(1 << 18, child.stdout.take().unwrap()));
    child.wait().unwrap();
    result
}

pub fn output(words: &[String]) -> String {
    reading(words, |out| std::io::read_to_string(out).unwrap())
}

/// Seconds for `words | cat > /dev/null`.
pub fn into_cat(words: &[String]) -> f64 {
    let started = Instant::now();
    let mut producer = command(words).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let pipe = producer.stdout.take().unwrap();
    let cat = Command::new("cat").stdin(pipe).stdout(Stdio::null()).status();
    assert!(cat.unwrap().success() && producer.wait().unwrap().code().unwrap() < 2);
    started.elapsed().as_secs_f64()
}

/// Seconds for an endless producer to get `size` bytes through `cat`, which can't stop by itself.
pub fn endless_into_cat(words: &[String], size: u64) -> f64 {
    let started = Instant::now();
    let mut producer = command(words).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let pipe = producer.stdout.take().unwrap();
    let mut cat = Command::new("cat").stdin(pipe).stdout(Stdio::null()).spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    let counters = std::fs::read_to_string(format!("/proc/{}/io", cat.id())).unwrap();
    let seconds = started.elapsed().as_secs_f64();
    producer.kill().unwrap();
    producer.wait().unwrap();
    cat.wait().unwrap();
    let read: f64 = counters.split_whitespace().nth(1).unwrap().parse().unwrap();
    seconds * size as f64 / read
}

/// Seconds for `words > path`, into a new file.
pub fn into_file(words: &[String], path: &Path) -> f64 {
    let _ = std::fs::remove_file(path);
    let file = File::create(path).unwrap();
    let started = Instant::now();
    assert!(command(words).stdout(file).status().unwrap().success());
    started.elapsed().as_secs_f64()
}

/// Seconds from start to exit, with the output read here.
pub fn alone(words: &[String]) -> f64 {
    let started = Instant::now();
    reading(words, |mut out| out.read_to_end(&mut Vec::new()).unwrap());
    started.elapsed().as_secs_f64()
}

/// The peak resident memory in MiB, by GNU `time`, with the output piped into `cat`.
pub fn peak_memory(words: &[String]) -> f64 {
    let report = tempfile::NamedTempFile::new().unwrap();
    let timed = self::words("time", &format!("-q -f %M -o {}", report.path().display()));
    into_cat(&[&timed[..], words].concat());
    let kibibytes = std::fs::read_to_string(report.path()).unwrap();
    kibibytes.trim().parse::<f64>().unwrap() / 1024.0
}

/// The median of each contestant over some rounds. They take turns, so drift hits all alike.
pub fn medians<const N: usize>(rounds: usize, contestants: [&dyn Fn() -> f64; N]) -> [f64; N] {
    let times: Vec<[f64; N]> = (0..rounds).map(|_| contestants.map(|run| run())).collect();
    std::array::from_fn(|index| {
        let mut own: Vec<f64> = times.iter().map(|round| round[index]).collect();
        own.sort_by(f64::total_cmp);
        own[rounds / 2]
    })
}
