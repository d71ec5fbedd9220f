import java.security.KeyFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.HexFormat;
import javax.crypto.KEM;

/** Takes pairs of a PKCS#8 key and a ciphertext, in hex, and prints each secret or "refused". */
public class Peer {
    public static void main(String[] args) throws Exception {
        HexFormat hex = HexFormat.of();
        for (int i = 0; i < args.length; i += 2) {
            try {
                var file = new PKCS8EncodedKeySpec(hex.parseHex(args[i]));
                var key = KeyFactory.getInstance("ML-KEM").generatePrivate(file);
                var decapsulator = KEM.getInstance("ML-KEM").newDecapsulator(key);
                var secret = decapsulator.decapsulate(hex.parseHex(args[i + 1]));
                System.out.println(hex.formatHex(secret.getEncoded()));
            } catch (java.security.GeneralSecurityException refusal) {
                System.out.println("refused");
            }
        }
    }
}
