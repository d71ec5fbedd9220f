//! ML-KEM and its hybrids from aws-lc-rs, which draws its own randomness.
//!
//! The crate has no hybrid, so they are put together here from its ML-KEM, curves and SHA3-256
//! (draft-irtf-cfrg-concrete-hybrid-kems). It cannot derive an ML-KEM key from a seed, so a hybrid's
//! two keys are drawn apart. A peer cannot tell, and it saves the rival one SHAKE256 call.

use aws_lc_rs::agreement::{self, ParsedPublicKey, UnparsedPublicKey};
use aws_lc_rs::digest::{Context, SHA3_256};
use aws_lc_rs::kem::{self, DecapsulationKey, EncapsulationKey};

pub type Secret = [u8; 32];

#[derive(Clone, Copy)]
struct Curve {
    algorithm: &'static agreement::Algorithm,
    point_bytes: usize,
    label: &'static [u8],
}

impl Curve {
    fn generate(&self) -> (agreement::PrivateKey, agreement::PublicKey) {
        let scalar = agreement::PrivateKey::generate(self.algorithm).unwrap();
        let point = scalar.compute_public_key().unwrap();
        (scalar, point)
    }

    fn parse(&self, point: &[u8]) -> ParsedPublicKey {
        let point = UnparsedPublicKey::new(self.algorithm, point);
        point.try_into().unwrap()
    }

    /// The hybrid's secret. `points` are the ciphertext's and then the public key's.
    fn combine(
        &self,
        mlkem_secret: &[u8],
        scalar: &agreement::PrivateKey,
        peer: ParsedPublicKey,
        points: [&[u8]; 2],
    ) -> Secret {
        let hash = |curve_secret: &[u8]| {
            let mut hash = Context::new(&SHA3_256);
            for part in [mlkem_secret, curve_secret, points[0], points[1], self.label] {
                hash.update(part);
            }
            Ok(hash.finish().as_ref().try_into().unwrap())
        };
        agreement::agree(scalar, peer, (), hash).unwrap()
    }
}

pub struct PrivateKey {
    mlkem: DecapsulationKey,
    curve: Option<(agreement::PrivateKey, agreement::PublicKey)>,
}

pub struct PublicKey {
    mlkem: EncapsulationKey,
    point: Option<ParsedPublicKey>,
}

pub struct Kem {
    /// Its number in IANA's registry for HPKE.
    pub hpke_id: u16,
    mlkem: &'static kem::Algorithm,
    curve: Option<Curve>,
}

impl Kem {
    /// By its id in bench/cases.mjs.
    pub fn new(id: &str) -> Kem {
        use agreement::{ECDH_P256, ECDH_P384, X25519};
        use kem::{ML_KEM_512, ML_KEM_768, ML_KEM_1024};
        let (hpke_id, mlkem, curve) = match id {
            "ml-kem-512" => (0x40, &ML_KEM_512, None),
            "ml-kem-768" => (0x41, &ML_KEM_768, None),
            "ml-kem-1024" => (0x42, &ML_KEM_1024, None),
            "x-wing" => (0x647a, &ML_KEM_768, Some((&X25519, 32, r"\.//^\"))),
            "mlkem768-p256" => (0x50, &ML_KEM_768, Some((&ECDH_P256, 65, "MLKEM768-P256"))),
            "mlkem1024-p384" => (0x51, &ML_KEM_1024, Some((&ECDH_P384, 97, "MLKEM1024-P384"))),
            _ => panic!("there is no KEM {id}"),
        };
        let curve = curve.map(|(algorithm, point_bytes, label)| Curve {
            algorithm,
            point_bytes,
            label: label.as_bytes(),
        });
        Kem {
            hpke_id,
            mlkem,
            curve,
        }
    }

    /// A public key or a ciphertext, as ML-KEM's part and the point.
    fn split<'a>(&self, bytes: &'a [u8]) -> (&'a [u8], &'a [u8]) {
        bytes.split_at(bytes.len() - self.curve.map_or(0, |curve| curve.point_bytes))
    }

    /// Replaces the contents of `public_key`.
    pub fn generate(&self, public_key: &mut Vec<u8>) -> PrivateKey {
        let mlkem = DecapsulationKey::generate(self.mlkem).unwrap();
        let curve = self.curve.map(|curve| curve.generate());
        let encoded = mlkem.encapsulation_key().unwrap().key_bytes().unwrap();
        public_key.clear();
        public_key.extend_from_slice(encoded.as_ref());
        if let Some((_, point)) = &curve {
            public_key.extend_from_slice(point.as_ref());
        }
        PrivateKey { mlkem, curve }
    }

    pub fn import(&self, public_key: &[u8]) -> PublicKey {
        let (mlkem, point) = self.split(public_key);
        PublicKey {
            mlkem: EncapsulationKey::new(self.mlkem, mlkem).unwrap(),
            point: self.curve.map(|curve| curve.parse(point)),
        }
    }

    /// Replaces the contents of `ciphertext`.
    pub fn encapsulate(&self, key: &PublicKey, ciphertext: &mut Vec<u8>) -> Secret {
        let (sent, secret) = key.mlkem.encapsulate().unwrap();
        ciphertext.clear();
        ciphertext.extend_from_slice(sent.as_ref());
        let (Some(curve), Some(peer)) = (self.curve, &key.point) else {
            return secret.as_ref().try_into().unwrap();
        };
        let (scalar, point) = curve.generate();
        ciphertext.extend_from_slice(point.as_ref());
        // A clone shares the parsed key.
        let points = [point.as_ref(), peer.as_ref()];
        curve.combine(secret.as_ref(), &scalar, peer.clone(), points)
    }

    pub fn decapsulate(&self, key: &PrivateKey, ciphertext: &[u8]) -> Secret {
        let (sent, point) = self.split(ciphertext);
        let secret = key.mlkem.decapsulate(sent.into()).unwrap();
        let (Some(curve), Some((scalar, own))) = (self.curve, &key.curve) else {
            return secret.as_ref().try_into().unwrap();
        };
        let points = [point, own.as_ref()];
        curve.combine(secret.as_ref(), scalar, curve.parse(point), points)
    }
}
