//! Runs a native rival for the benchmark: `native-rivals kem SIZE` or `native-rivals product N Q...`.
//!
//! Answers each line of standard input with one line, and sleeps in between, so that the benchmark
//! can interleave its batches with those of other contenders. Bytes travel as hex.
//! `time WORK COUNT` is answered in milliseconds, measured here so that the pipe costs nothing.

use rivals::{Party, Product};
use std::hint::black_box;
use std::time::Instant;

fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn from_hex(text: &str) -> Vec<u8> {
    let byte = |i| u8::from_str_radix(&text[i..i + 2], 16).unwrap();
    (0..text.len()).step_by(2).map(byte).collect()
}

fn time(count: &str, mut work: impl FnMut()) -> String {
    let count: u64 = count.parse().unwrap();
    let start = Instant::now();
    for _ in 0..count {
        work();
    }
    (start.elapsed().as_secs_f64() * 1e3).to_string()
}

fn serve(mut answer: impl FnMut(&[&str]) -> String) {
    for line in std::io::stdin().lines() {
        println!("{}", answer(&line.unwrap().split(' ').collect::<Vec<_>>()));
    }
}

/// Every contender draws from the system for each operation.
fn with_randomness(party: &mut Party, length: usize) -> &mut Party {
    getrandom::fill(&mut party.buffers().random[..length]).unwrap();
    party
}

fn encapsulation(party: &mut Party) -> String {
    let io = party.buffers();
    format!("{} {}", to_hex(&io.ciphertext), to_hex(&io.secret))
}

fn serve_kem(party: &mut Party) {
    serve(|request| match *request {
        ["generate"] => {
            with_randomness(party, 64).generate();
            to_hex(&party.buffers().public_key)
        }
        ["encapsulate", key] => {
            party.buffers().public_key = from_hex(key);
            with_randomness(party, 32).encapsulate();
            encapsulation(party)
        }
        ["import", key] => {
            party.buffers().public_key = from_hex(key);
            party.import_public_key();
            String::new()
        }
        ["encapsulate-to-imported"] => {
            with_randomness(party, 32).encapsulate_to_imported();
            encapsulation(party)
        }
        ["decapsulate", ciphertext] => {
            party.buffers().ciphertext = from_hex(ciphertext);
            party.decapsulate();
            to_hex(&party.buffers().secret)
        }
        ["time", "exchange", count] => time(count, || {
            with_randomness(party, 64).generate();
            with_randomness(party, 32).encapsulate();
            black_box(&mut *party).decapsulate();
        }),
        ["time", "encapsulate", count] => time(count, || {
            with_randomness(party, 32).encapsulate_to_imported()
        }),
        ["time", "decapsulate", count] => time(count, || black_box(&mut *party).decapsulate()),
        _ => panic!("unknown request {request:?}"),
    });
}

fn serve_product(product: &mut Product) {
    let (mut a, mut b) = (Vec::new(), Vec::new());
    serve(|request| match *request {
        ["multiply", left, right] => {
            (a, b) = (from_hex(left), from_hex(right));
            product.load(&a, &b);
            product.multiply();
            to_hex(product.result())
        }
        ["time", "product", count] => time(count, || {
            product.load(&a, &b);
            black_box(&mut *product).multiply();
        }),
        _ => panic!("unknown request {:?}", request[0]),
    });
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [kind, size] if kind == "kem" => serve_kem(&mut Party::new(size.parse().unwrap())),
        [kind, n, moduli @ ..] if kind == "product" => {
            let moduli: Vec<u64> = moduli.iter().map(|q| q.parse().unwrap()).collect();
            serve_product(&mut Product::new(n.parse().unwrap(), &moduli));
        }
        _ => panic!("usage: native-rivals kem SIZE | product N Q..."),
    }
}
