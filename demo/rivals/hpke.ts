import * as noble from '@panva/hpke-noble';
import * as webCrypto from 'hpke';

/** The suite that ringkex seals with by default, from one library's primitives. */
const suiteOf =
  (kem: webCrypto.KEMFactory, kdf: webCrypto.KDFFactory, aead: webCrypto.AEADFactory) => () =>
    new webCrypto.CipherSuite(kem, kdf, aead);

/** Neither rival has HPKE of its own, so the `hpke` package builds it on each. */
export const hpkeSuites = {
  WebCrypto: suiteOf(
    webCrypto.KEM_MLKEM768_X25519,
    webCrypto.KDF_HKDF_SHA256,
    webCrypto.AEAD_AES_256_GCM,
  ),
  noble: suiteOf(noble.KEM_MLKEM768_X25519, noble.KDF_HKDF_SHA256, noble.AEAD_AES_256_GCM),
};
