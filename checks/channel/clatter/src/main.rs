//! Plays one side of a handshake with clatter, and then echoes. Each line of input or output is hex.
//!
//!     clatter-peer PATTERN KEM CIPHER ROLE
//!
//! It prints its static public key, and reads the peer's and then the prologue. Each of its
//! handshake payloads is the last that it read. It then prints the handshake hash and the peer's
//! key as it saw it, and answers each transport message with the same plaintext, rekeying after each.
//!
//! With `channel` for CIPHER, it is an end of a channel instead: see channel.rs.

mod channel;
mod xwing;

use std::fs::File;
use std::io::{Read, stdin};

use clatter::bytearray::ByteArray;
use clatter::crypto::cipher::{AesGcm, ChaChaPoly};
use clatter::crypto::hash::Sha256;
use clatter::crypto::kem::rust_crypto_ml_kem::{MlKem512, MlKem768, MlKem1024};
use clatter::handshakepattern as patterns;
use clatter::rand_core::{self, CryptoRng, RngCore};
use clatter::traits::{Cipher, Kem};
use clatter::{Handshaker, PqHandshakeCore};

#[derive(Clone, Default)]
struct SystemRandom;

impl CryptoRng for SystemRandom {}

impl RngCore for SystemRandom {
    fn next_u32(&mut self) -> u32 {
        rand_core::impls::next_u32_via_fill(self)
    }

    fn next_u64(&mut self) -> u64 {
        rand_core::impls::next_u64_via_fill(self)
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        let mut source = File::open("/dev/urandom").unwrap();
        source.read_exact(bytes).unwrap();
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), rand_core::Error> {
        self.fill_bytes(bytes);
        Ok(())
    }
}

fn print(bytes: &[u8]) {
    let digits: Vec<String> = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    println!("{}", digits.concat());
}

/// None at the end of the input.
fn read() -> Option<Vec<u8>> {
    let line = stdin().lines().next()?.unwrap();
    let byte_at = |at| u8::from_str_radix(&line[at..at + 2], 16).unwrap();
    Some((0..line.len()).step_by(2).map(byte_at).collect())
}

fn pattern_named(name: &str) -> patterns::HandshakePattern {
    match name {
        "pqNN" => patterns::noise_pqnn(),
        "pqNK" => patterns::noise_pqnk(),
        "pqKK" => patterns::noise_pqkk(),
        "pqIK" => patterns::noise_pqik(),
        "pqXK" => patterns::noise_pqxk(),
        "pqXX" => patterns::noise_pqxx(),
        _ => panic!("there is no pattern {name}"),
    }
}

fn play<K: Kem, C: Cipher>(name: &str, initiator: bool) {
    let own = K::genkey_rng(&mut SystemRandom).unwrap();
    print(own.public.as_slice());
    let known = read().unwrap();
    let known = (!known.is_empty()).then(|| K::PubKey::from_slice(&known));
    let prologue = read().unwrap();
    let mut handshake = PqHandshakeCore::<K, K, C, Sha256, SystemRandom>::new(
        pattern_named(name),
        &prologue,
        initiator,
        Some(own),
        None,
        known,
        None,
    )
    .unwrap();

    let mut buffer = vec![0; 65535];
    let mut payload = b"first".to_vec();
    while !handshake.is_finished() {
        if handshake.is_write_turn() {
            let length = handshake.write_message(&payload, &mut buffer).unwrap();
            print(&buffer[..length]);
        } else {
            let length = handshake
                .read_message(&read().unwrap(), &mut buffer)
                .unwrap();
            payload = buffer[..length].to_vec();
        }
    }
    let peer = handshake.get_remote_static();
    let mut transport = handshake.finalize().unwrap();
    print(transport.get_handshake_hash().as_slice());
    print(peer.as_ref().map_or(&[], |key| key.as_slice()));

    while let Some(message) = read() {
        let plaintext = transport.receive_vec(&message).unwrap();
        print(&transport.send_vec(&plaintext).unwrap());
        transport.rekey_sender().unwrap();
        transport.rekey_receiver().unwrap();
    }
}

fn with_kem<K: Kem>(pattern: &str, cipher: &str, initiator: bool) {
    match cipher {
        "ChaChaPoly" => play::<K, ChaChaPoly>(pattern, initiator),
        "AESGCM" => play::<K, AesGcm>(pattern, initiator),
        "channel" => channel::play::<K>(pattern, initiator),
        _ => panic!("there is no cipher {cipher}"),
    }
}

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [pattern, kem, cipher, role] = &args[..] else {
        panic!("usage: clatter-peer PATTERN KEM CIPHER ROLE");
    };
    let run = match kem.as_str() {
        "XWing" => with_kem::<xwing::XWing>,
        "MLKEM512" => with_kem::<MlKem512>,
        "MLKEM768" => with_kem::<MlKem768>,
        "MLKEM1024" => with_kem::<MlKem1024>,
        _ => panic!("there is no KEM {kem}"),
    };
    run(pattern, cipher, role == "initiator");
}
