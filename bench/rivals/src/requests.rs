//! Answers each line of standard input with one line, and sleeps in between, so that the benchmark
//! can interleave its batches with those of other contenders. Bytes travel as hex.
//! `time WORK COUNT` is answered in milliseconds, measured here so that the pipe costs nothing.

use std::time::Instant;

pub fn to_hex(bytes: &[u8]) -> String {
    let digit = |value: u8| char::from_digit(value.into(), 16).unwrap();
    let digits = |byte: &u8| [digit(byte >> 4), digit(byte & 15)];
    bytes.iter().flat_map(digits).collect()
}

pub fn from_hex(text: &str) -> Vec<u8> {
    let byte = |i| u8::from_str_radix(&text[i..i + 2], 16).unwrap();
    (0..text.len()).step_by(2).map(byte).collect()
}

pub fn time(count: &str, mut work: impl FnMut()) -> String {
    let count: u64 = count.parse().unwrap();
    let start = Instant::now();
    for _ in 0..count {
        work();
    }
    (start.elapsed().as_secs_f64() * 1e3).to_string()
}

pub fn serve(mut answer: impl FnMut(&[&str]) -> String) {
    for line in std::io::stdin().lines() {
        println!("{}", answer(&line.unwrap().split(' ').collect::<Vec<_>>()));
    }
}
