/** Microsoft SEAL as WASM, in the build that skips its check for transparent ciphertexts. */
import SEAL from 'node-seal/allows';

/**
 * The five steps of examples/rings/bfv.mjs, on the slots x and y. Each takes the last one's result,
 * and writes to an object that it reuses. `slots` decodes the final one.
 */
export async function sealSteps({ n, t }, x, y) {
  const seal = await SEAL();
  const parameters = new seal.EncryptionParameters(seal.SchemeType.bfv);
  parameters.setPolyModulusDegree(n);
  parameters.setCoeffModulus(seal.CoeffModulus.Create(n, Int32Array.of(54, 54, 54, 54)));
  parameters.setPlainModulus(new seal.Modulus(BigInt(t)));
  const context = new seal.SEALContext(parameters, true, seal.SecLevelType.tc128);
  const keys = new seal.KeyGenerator(context);
  const rotationKey = keys.createGaloisKeysWithSteps(Int32Array.of(1));
  const encryptor = new seal.Encryptor(context, keys.createPublicKey());
  const decryptor = new seal.Decryptor(context, keys.secretKey());
  const [encoder, evaluator] = [new seal.BatchEncoder(context), new seal.Evaluator(context)];

  const [message, factor, result] = [1, 2, 3].map(() => new seal.Plaintext());
  encoder.encode(BigUint64Array.from(x, BigInt), message);
  encoder.encode(BigUint64Array.from(y, BigInt), factor);
  const [fresh, product, rotated, smaller] = [1, 2, 3, 4].map(() => new seal.Ciphertext());
  const steps = {
    Encrypt: () => encryptor.encrypt(message, fresh),
    Multiply: () => evaluator.multiplyPlain(fresh, factor, product),
    Rotate: () => evaluator.rotateRows(product, 1, rotationKey, rotated),
    Switch: () => evaluator.cipherModSwitchToNext(rotated, smaller),
    Decrypt: () => decryptor.decrypt(smaller, result),
  };
  return { steps, slots: () => Uint32Array.from(encoder.decodeBigUint64(result), Number) };
}
