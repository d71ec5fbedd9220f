//! RustCrypto's X-Wing as one of clatter's KEMs.

use clatter::KeyPair;
use clatter::error::{KemError, KemResult};
use clatter::traits::{CryptoComponent, Kem, Rng};
use kem::{Decapsulate, Encapsulate};
use x_wing::{Ciphertext, DecapsulationKey, EncapsulationKey};

#[derive(Clone)]
pub struct XWing;

impl CryptoComponent for XWing {
    fn name() -> &'static str {
        "XWing"
    }
}

fn exactly<const N: usize>(bytes: &[u8]) -> KemResult<[u8; N]> {
    bytes.try_into().map_err(|_| KemError::Input)
}

impl Kem for XWing {
    type SecretKey = [u8; x_wing::DECAPSULATION_KEY_SIZE];
    type PubKey = [u8; x_wing::ENCAPSULATION_KEY_SIZE];
    type Ct = [u8; x_wing::CIPHERTEXT_SIZE];
    type Ss = x_wing::SharedSecret;

    fn genkey_rng<R: Rng>(rng: &mut R) -> KemResult<KeyPair<Self::PubKey, Self::SecretKey>> {
        let (secret, public) = x_wing::generate_key_pair(rng);
        Ok(KeyPair::new(public.as_bytes(), *secret.as_bytes()))
    }

    fn encapsulate<R: Rng>(public: &[u8], rng: &mut R) -> KemResult<(Self::Ct, Self::Ss)> {
        let (ciphertext, shared) = EncapsulationKey::from(&exactly(public)?)
            .encapsulate(rng)
            .map_err(|_| KemError::Encapsulation)?;
        Ok((ciphertext.as_bytes(), shared))
    }

    fn decapsulate(ciphertext: &[u8], secret: &[u8]) -> KemResult<Self::Ss> {
        DecapsulationKey::from(exactly(secret)?)
            .decapsulate(&Ciphertext::from(&exactly(ciphertext)?))
            .map_err(|_| KemError::Decapsulation)
    }
}
