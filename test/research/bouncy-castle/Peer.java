import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.CipherParameters;
import org.bouncycastle.crypto.KeyGenerationParameters;
import org.bouncycastle.pqc.crypto.ExchangePair;
import org.bouncycastle.pqc.crypto.newhope.NHAgreement;
import org.bouncycastle.pqc.crypto.newhope.NHExchangePairGenerator;
import org.bouncycastle.pqc.crypto.newhope.NHKeyPairGenerator;
import org.bouncycastle.pqc.crypto.newhope.NHPublicKeyParameters;
import org.bouncycastle.util.encoders.Hex;

/** Bouncy Castle's NewHope, one request to a line. Private keys are used in the order of making. */
public class Peer {
    private final SecureRandom random = new SecureRandom();
    private final ArrayDeque<CipherParameters> privateKeys = new ArrayDeque<>();

    private String generate() {
        NHKeyPairGenerator generator = new NHKeyPairGenerator();
        generator.init(new KeyGenerationParameters(random, 1024));
        AsymmetricCipherKeyPair pair = generator.generateKeyPair();
        privateKeys.add(pair.getPrivate());
        return hex(pair.getPublic());
    }

    private String encapsulate(String messageA) {
        ExchangePair sent = new NHExchangePairGenerator(random).generateExchange(message(messageA));
        return hex(sent.getPublicKey()) + " " + Hex.toHexString(sent.getSharedValue());
    }

    private String decapsulate(String messageB) {
        NHAgreement agreement = new NHAgreement();
        agreement.init(privateKeys.remove());
        return Hex.toHexString(agreement.calculateAgreement(message(messageB)));
    }

    private static NHPublicKeyParameters message(String hex) {
        return new NHPublicKeyParameters(Hex.decode(hex));
    }

    private static String hex(CipherParameters message) {
        return Hex.toHexString(((NHPublicKeyParameters)message).getPubData());
    }

    public static void main(String[] arguments) throws Exception {
        Peer peer = new Peer();
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = in.readLine()) != null;) {
            String[] words = line.split(" ");
            System.out.println(switch (words[0]) {
                case "generate" -> peer.generate();
                case "encapsulate" -> peer.encapsulate(words[1]);
                case "decapsulate" -> peer.decapsulate(words[1]);
                default -> throw new IllegalArgumentException("unknown request " + words[0]);
            });
        }
    }
}
