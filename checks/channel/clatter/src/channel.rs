//! An end of a channel that echoes each message, as docs/internals/wire-format.md describes it.
//!
//! Standard input and output are the transport. Before the handshake, it writes its static public
//! key as a frame, and reads the peer's. The context is "clatter".

use std::collections::VecDeque;
use std::io::{Read, Write, stdin, stdout};

use clatter::bytearray::ByteArray;
use clatter::crypto::cipher::ChaChaPoly;
use clatter::crypto::hash::Sha256;
use clatter::traits::Kem;
use clatter::transportstate::TransportState;
use clatter::{Handshaker, PqHandshakeCore};

use crate::{SystemRandom, pattern_named};

const READY: u8 = 0;
const MORE: u8 = 1;
const TEXT: u8 = 3;
const CLOSE: u8 = 4;
const CREDIT: u8 = 6;
const PING: u8 = 7;
const DONE: u8 = 8;
const EXTENSION: u8 = 200;

/// The least that is allowed.
const WINDOW: u32 = 262_144;

fn write_frame(message: &[u8]) {
    let length = u16::try_from(message.len()).unwrap().to_be_bytes();
    stdout().write_all(&[&length, message].concat()).unwrap();
    stdout().flush().unwrap();
}

fn read_frame() -> Vec<u8> {
    let mut length = [0; 2];
    stdin().read_exact(&mut length).unwrap();
    let mut message = vec![0; u16::from_be_bytes(length).into()];
    stdin().read_exact(&mut message).unwrap();
    message
}

fn word(bytes: &[u8]) -> u32 {
    u32::from_be_bytes(bytes.try_into().unwrap())
}

/// They are out of order, and include one that the peer must ignore.
fn settings() -> Vec<u8> {
    let entries = [(3, 0), (99, 1), (1, WINDOW), (2, 1_000_000)];
    let encode = |(id, value): (u8, u32)| [&[id], &value.to_be_bytes()[..]].concat();
    entries.map(encode).concat()
}

fn window_in(settings: &[u8]) -> u32 {
    word(&settings.chunks(5).find(|entry| entry[0] == 1).unwrap()[1..])
}

fn cost_of(data: &[u8]) -> u32 {
    data.len() as u32 + 128
}

fn needs_rekey(counter: u64) -> bool {
    counter > 0 && counter.is_multiple_of(65_536)
}

struct Records(TransportState<ChaChaPoly, Sha256>);

impl Records {
    fn send(&mut self, kind: u8, data: &[u8]) {
        if needs_rekey(self.0.sending_nonce()) {
            self.0.rekey_sender().unwrap();
        }
        write_frame(&self.0.send_vec(&[&[kind], data].concat()).unwrap());
    }

    fn receive(&mut self) -> (u8, Vec<u8>) {
        if needs_rekey(self.0.receiving_nonce()) {
            self.0.rekey_receiver().unwrap();
        }
        let record = self.0.receive_vec(&read_frame()).unwrap();
        (record[0], record[1..].to_vec())
    }
}

/// Returns the records, and the peer's window.
fn open<K: Kem>(pattern: &str, client: bool) -> (Records, u32) {
    let own = K::genkey_rng(&mut SystemRandom).unwrap();
    write_frame(own.public.as_slice());
    let peer = K::PubKey::from_slice(&read_frame());
    let mut handshake = PqHandshakeCore::<K, K, ChaChaPoly, Sha256, SystemRandom>::new(
        pattern_named(pattern),
        b"ringkex channel 2\0clatter",
        client,
        Some(own),
        None,
        client.then_some(peer),
        None,
    )
    .unwrap();

    let mut buffer = vec![0; 65535];
    let mut theirs = vec![];
    while !handshake.is_finished() {
        if handshake.is_write_turn() {
            let payload = if client { vec![] } else { settings() };
            let length = handshake.write_message(&payload, &mut buffer).unwrap();
            write_frame(&buffer[..length]);
        } else {
            let length = handshake.read_message(&read_frame(), &mut buffer).unwrap();
            theirs = buffer[..length].to_vec();
        }
    }

    let mut records = Records(handshake.finalize().unwrap());
    if client {
        records.send(READY, &settings());
        if pattern == "pqIK" {
            assert_eq!(records.receive(), (READY, vec![]));
        }
        return (records, window_in(&theirs));
    }
    assert!(theirs.is_empty());
    let (kind, data) = records.receive();
    assert_eq!(kind, READY);
    if pattern == "pqIK" {
        records.send(READY, &[]);
    }
    (records, window_in(&data))
}

pub fn play<K: Kem>(pattern: &str, client: bool) {
    let (mut records, peer_window) = open::<K>(pattern, client);
    records.send(EXTENSION, b"to be ignored");
    records.send(PING, &[]);

    let (mut credit, mut peer_credit) = (peer_window, WINDOW);
    let mut credit_came = false;
    let mut waiting = VecDeque::new();
    loop {
        let (kind, data) = records.receive();
        match kind {
            MORE..=TEXT => {
                peer_credit = peer_credit.checked_sub(cost_of(&data)).expect("no credit");
                waiting.push_back((kind, data));
            }
            CLOSE => {
                records.send(DONE, &[]);
                waiting.push_back((kind, data));
            }
            CREDIT => {
                credit += word(&data);
                credit_came = true;
                assert!(credit <= peer_window);
            }
            PING => records.send(CREDIT, &[0; 4]),
            // Our close follows the peer's, so both sides have now sent done.
            DONE => break,
            _ => panic!("a record of type {kind}"),
        }
        while let Some((kind, data)) = waiting.front() {
            let cost = if *kind == CLOSE { 0 } else { cost_of(data) };
            if cost > credit {
                break;
            }
            records.send(*kind, data);
            records.send(CREDIT, &cost.to_be_bytes());
            credit -= cost;
            peer_credit += cost;
            waiting.pop_front();
        }
    }
    assert!(credit_came, "the ping was not answered");
    assert!(waiting.is_empty());
    assert_eq!(stdin().read(&mut [0]).unwrap(), 0, "a record after the end");
}
