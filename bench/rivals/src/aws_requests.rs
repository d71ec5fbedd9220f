//! The requests that aws-lc-rs answers. Each server holds one key pair and one imported public key.

use crate::aws_hpke::{Suite, TAG_BYTES};
use crate::aws_kem::{Kem, PrivateKey, PublicKey};
use crate::requests::{from_hex, serve, time, to_hex};
use std::hint::black_box;

struct Keys {
    own: PrivateKey,
    peer: PublicKey,
}

impl Keys {
    fn new(kem: &Kem) -> Keys {
        let mut public_key = Vec::new();
        let own = kem.generate(&mut public_key);
        let peer = kem.import(&public_key);
        Keys { own, peer }
    }

    fn answer(&mut self, kem: &Kem, request: &[&str]) -> String {
        let mut public_key = Vec::new();
        match *request {
            ["generate"] => self.own = kem.generate(&mut public_key),
            ["import", key] => self.peer = kem.import(&from_hex(key)),
            _ => panic!("unknown request {:?}", request[0]),
        }
        to_hex(&public_key)
    }
}

fn encapsulation(kem: &Kem, key: &PublicKey, ciphertext: &mut Vec<u8>) -> String {
    let secret = kem.encapsulate(key, ciphertext);
    format!("{} {}", to_hex(ciphertext), to_hex(&secret))
}

pub fn serve_kem(kem: &Kem) {
    let mut keys = Keys::new(kem);
    let (mut public_key, mut ciphertext) = (Vec::new(), Vec::new());
    serve(|request| match *request {
        ["encapsulate", key] => encapsulation(kem, &kem.import(&from_hex(key)), &mut ciphertext),
        ["encapsulate-to-imported"] => encapsulation(kem, &keys.peer, &mut ciphertext),
        ["decapsulate", sent] => to_hex(&kem.decapsulate(&keys.own, &from_hex(sent))),
        ["time", "exchange", count] => time(count, || {
            let own = kem.generate(&mut public_key);
            black_box(kem.encapsulate(&kem.import(&public_key), &mut ciphertext));
            black_box(kem.decapsulate(&own, &ciphertext));
        }),
        ["time", "encapsulate", count] => time(count, || {
            black_box(kem.encapsulate(&keys.peer, &mut ciphertext));
        }),
        ["time", "decapsulate", count] => time(count, || {
            black_box(kem.decapsulate(&keys.own, &ciphertext));
        }),
        _ => keys.answer(kem, request),
    });
}

/// Every message has `size` bytes of plaintext. A wrong tag is answered with an empty line.
pub fn serve_hpke(kem: &Kem, aead: &str, size: usize) {
    let suite = Suite::new(kem.hpke_id, aead);
    let mut keys = Keys::new(kem);
    let plaintext: Vec<u8> = (0..size).map(|i| i as u8).collect();
    let (mut enc, mut sealed, mut opened) = (Vec::new(), Vec::new(), Vec::new());
    let seal = |key: &PublicKey, plaintext: &[u8], enc: &mut Vec<u8>, sealed: &mut Vec<u8>| {
        suite.seal(&kem.encapsulate(key, enc), plaintext, sealed);
    };
    let open = |key: &PrivateKey, enc: &[u8], sealed: &[u8], opened: &mut Vec<u8>| {
        suite.open(&kem.decapsulate(key, enc), sealed, opened)
    };
    serve(|request| match *request {
        ["seal", text] => {
            seal(&keys.peer, &from_hex(text), &mut enc, &mut sealed);
            to_hex(&enc) + &to_hex(&sealed)
        }
        ["open", message] => {
            let message = from_hex(message);
            let (enc, sealed) = message.split_at(message.len() - size - TAG_BYTES);
            let genuine = open(&keys.own, enc, sealed, &mut opened);
            to_hex(if genuine { &opened } else { &[] })
        }
        ["time", "seal", count] => time(count, || {
            seal(&keys.peer, &plaintext, &mut enc, &mut sealed);
        }),
        ["time", "seal-and-open", count] => time(count, || {
            seal(&keys.peer, &plaintext, &mut enc, &mut sealed);
            assert!(open(&keys.own, &enc, &sealed, &mut opened));
        }),
        _ => keys.answer(kem, request),
    });
}
