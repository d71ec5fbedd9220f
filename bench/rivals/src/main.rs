//! Runs a native rival for the benchmark. Its modules are no part of the library that becomes WASM.

mod aws_hpke;
mod aws_kem;
mod aws_requests;
mod requests;

use aws_kem::Kem;
use requests::{from_hex, serve, time, to_hex};
use rivals::{Party, Product};
use std::hint::black_box;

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
        [kind, id] if kind == "aws-kem" => aws_requests::serve_kem(&Kem::new(id)),
        [kind, id, aead, size] if kind == "aws-hpke" => {
            aws_requests::serve_hpke(&Kem::new(id), aead, size.parse().unwrap());
        }
        [kind, n, moduli @ ..] if kind == "product" => {
            let moduli: Vec<u64> = moduli.iter().map(|q| q.parse().unwrap()).collect();
            serve_product(&mut Product::new(n.parse().unwrap(), &moduli));
        }
        _ => panic!(
            "usage: native-rivals kem SIZE | aws-kem ID | aws-hpke ID AEAD SIZE | product N Q..."
        ),
    }
}
