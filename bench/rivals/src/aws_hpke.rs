//! One HPKE message (RFC 9180, base mode, HKDF-SHA256) from the HMAC and ciphers of aws-lc-rs, which
//! has no HPKE of its own. Nothing is copied, and what depends only on the suite is hashed once.

use crate::aws_kem::Secret;
use aws_lc_rs::aead::{self, Aad, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use aws_lc_rs::hmac::{self, HMAC_SHA256, Tag};

const KEY_BYTES: usize = 32;
pub const TAG_BYTES: usize = 16;

pub struct Suite {
    aead: &'static aead::Algorithm,
    /// What HMAC is given to make the secret, the key and the nonce. One block of HKDF is enough.
    inputs: [Vec<u8>; 3],
}

impl Suite {
    pub fn new(kem_id: u16, aead: &str) -> Suite {
        let (aead_id, aead) = match aead {
            "AES-256-GCM" => (2, &aead::AES_256_GCM),
            "ChaCha20-Poly1305" => (3, &aead::CHACHA20_POLY1305),
            _ => panic!("there is no cipher {aead}"),
        };
        let ids = [kem_id, 1, aead_id].map(u16::to_be_bytes).concat();
        let labelled = |label: &str| [b"HPKE-v1HPKE", &ids[..], label.as_bytes()].concat();
        let no_salt = hmac::Key::new(HMAC_SHA256, &[0; 32]);
        let [psk_id, info] =
            ["psk_id_hash", "info_hash"].map(|label| hmac::sign(&no_salt, &labelled(label)));
        let context = [&[0], psk_id.as_ref(), info.as_ref()].concat();
        let expansion = |label, length: usize| {
            [&[0, length as u8], &labelled(label)[..], &context, &[1]].concat()
        };
        let inputs = [
            labelled("secret"),
            expansion("key", KEY_BYTES),
            expansion("base_nonce", NONCE_LEN),
        ];
        Suite { aead, inputs }
    }

    fn schedule(&self, shared: &Secret) -> (LessSafeKey, Nonce) {
        let secret = hmac::sign(&hmac::Key::new(HMAC_SHA256, shared), &self.inputs[0]);
        let secret = hmac::Key::new(HMAC_SHA256, secret.as_ref());
        let [key, nonce]: [Tag; 2] = [1, 2].map(|i| hmac::sign(&secret, &self.inputs[i]));
        (
            LessSafeKey::new(UnboundKey::new(self.aead, key.as_ref()).unwrap()),
            Nonce::try_assume_unique_for_key(&nonce.as_ref()[..NONCE_LEN]).unwrap(),
        )
    }

    /// Replaces the contents of `sealed` with the ciphertext and its tag.
    pub fn seal(&self, shared: &Secret, plaintext: &[u8], sealed: &mut Vec<u8>) {
        let (key, nonce) = self.schedule(shared);
        sealed.resize(plaintext.len() + TAG_BYTES, 0);
        let (body, tag) = sealed.split_at_mut(plaintext.len());
        key.seal_out_of_place_scatter(nonce, Aad::empty(), plaintext, body, &[], tag)
            .unwrap();
    }

    /// Replaces the contents of `plaintext`, and returns whether the tag was right.
    pub fn open(&self, shared: &Secret, sealed: &[u8], plaintext: &mut Vec<u8>) -> bool {
        let (key, nonce) = self.schedule(shared);
        let (body, tag) = sealed.split_at(sealed.len() - TAG_BYTES);
        plaintext.resize(body.len(), 0);
        key.open_separate_gather(nonce, Aad::empty(), body, tag, plaintext)
            .is_ok()
    }
}
