//! libcrux's ML-KEM, with unpacked keys wherever a key is kept.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

/// What passes between a `Party` and its caller.
pub struct Buffers {
    /// The caller fills 64 bytes before key generation, and 32 before encapsulation.
    pub random: [u8; 64],
    pub public_key: Vec<u8>,
    pub ciphertext: Vec<u8>,
    pub secret: [u8; 32],
}

impl Buffers {
    fn coins(&self) -> [u8; 32] {
        self.random[..32].try_into().unwrap()
    }

    fn store(&mut self, ciphertext: &[u8], secret: [u8; 32]) {
        self.ciphertext.copy_from_slice(ciphertext);
        self.secret = secret;
    }
}

trait Scheme {
    fn generate(&mut self, io: &mut Buffers);
    fn encapsulate(&self, io: &mut Buffers);
    fn import(&mut self, io: &Buffers);
    fn encapsulate_to_imported(&self, io: &mut Buffers);
    fn decapsulate(&self, io: &mut Buffers);
}

macro_rules! scheme {
    ($size:ident, $pair:ident, $peer:ident, $public_key:ident, $ciphertext:ident) => {{
        #[cfg(target_feature = "avx2")]
        use libcrux_ml_kem::$size::avx2 as kem;
        #[cfg(target_arch = "aarch64")]
        use libcrux_ml_kem::$size::neon as kem;
        #[cfg(not(any(target_feature = "avx2", target_arch = "aarch64")))]
        use libcrux_ml_kem::$size::portable as kem;
        use libcrux_ml_kem::$size::{$ciphertext, $public_key};

        struct Keys {
            own: kem::unpacked::$pair,
            peer: kem::unpacked::$peer,
        }

        /// With FIPS 203's modulus check, which libcrux leaves to its caller.
        fn checked_key(io: &Buffers) -> $public_key {
            let key = $public_key::try_from(&io.public_key[..]).unwrap();
            assert!(kem::validate_public_key(&key));
            key
        }

        impl Scheme for Keys {
            fn generate(&mut self, io: &mut Buffers) {
                kem::unpacked::generate_key_pair_mut(io.random, &mut self.own);
                let key = kem::unpacked::key_pair_serialized_public_key(&self.own);
                io.public_key.copy_from_slice(key.as_slice());
            }

            fn encapsulate(&self, io: &mut Buffers) {
                let (ciphertext, secret) = kem::encapsulate(&checked_key(io), io.coins());
                io.store(ciphertext.as_slice(), secret);
            }

            fn import(&mut self, io: &Buffers) {
                kem::unpacked::unpacked_public_key(&checked_key(io), &mut self.peer);
            }

            fn encapsulate_to_imported(&self, io: &mut Buffers) {
                let (ciphertext, secret) = kem::unpacked::encapsulate(&self.peer, io.coins());
                io.store(ciphertext.as_slice(), secret);
            }

            fn decapsulate(&self, io: &mut Buffers) {
                let ciphertext = $ciphertext::try_from(&io.ciphertext[..]).unwrap();
                io.secret = kem::unpacked::decapsulate(&self.own, &ciphertext);
            }
        }

        Party {
            scheme: Box::new(Keys {
                own: kem::unpacked::init_key_pair(),
                peer: kem::unpacked::init_public_key(),
            }),
            io: Buffers {
                random: [0; 64],
                public_key: vec![0; $public_key::len()],
                ciphertext: vec![0; $ciphertext::len()],
                secret: [0; 32],
            },
        }
    }};
}

/// Holds one key pair and one imported public key.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub struct Party {
    scheme: Box<dyn Scheme>,
    io: Buffers,
}

impl Party {
    pub fn buffers(&mut self) -> &mut Buffers {
        &mut self.io
    }
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
impl Party {
    pub fn new(size: u32) -> Party {
        match size {
            512 => scheme!(
                mlkem512,
                MlKem512KeyPairUnpacked,
                MlKem512PublicKeyUnpacked,
                MlKem512PublicKey,
                MlKem512Ciphertext
            ),
            768 => scheme!(
                mlkem768,
                MlKem768KeyPairUnpacked,
                MlKem768PublicKeyUnpacked,
                MlKem768PublicKey,
                MlKem768Ciphertext
            ),
            1024 => scheme!(
                mlkem1024,
                MlKem1024KeyPairUnpacked,
                MlKem1024PublicKeyUnpacked,
                MlKem1024PublicKey,
                MlKem1024Ciphertext
            ),
            _ => panic!("there is no ML-KEM-{size}"),
        }
    }

    /// The address and the length of each of the buffers, in the order of their fields.
    pub fn layout(&mut self) -> Vec<usize> {
        let io = &mut self.io;
        [
            &mut io.random[..],
            &mut io.public_key,
            &mut io.ciphertext,
            &mut io.secret,
        ]
        .into_iter()
        .flat_map(|buffer| [buffer.as_mut_ptr() as usize, buffer.len()])
        .collect()
    }

    pub fn generate(&mut self) {
        self.scheme.generate(&mut self.io);
    }

    pub fn encapsulate(&mut self) {
        self.scheme.encapsulate(&mut self.io);
    }

    pub fn import_public_key(&mut self) {
        self.scheme.import(&self.io);
    }

    pub fn encapsulate_to_imported(&mut self) {
        self.scheme.encapsulate_to_imported(&mut self.io);
    }

    pub fn decapsulate(&mut self) {
        self.scheme.decapsulate(&mut self.io);
    }
}
