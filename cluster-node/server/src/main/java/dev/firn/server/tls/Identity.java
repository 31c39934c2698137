package dev.firn.server.tls;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A private key and its certificates. */
public final class Identity {
    /** PKCS #12 demands a password. What protects these files is that only their owner can read them. */
    public static final String STORE_PASSWORD = "firn-store";

    private static final String ALIAS = "firn";
    private static final Pattern PEM_KEY = Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-----END");

    private final PrivateKey key;
    private final List<Certificate> chain;

    private Identity(PrivateKey key, List<Certificate> chain) {
        this.key = key;
        this.chain = chain;
    }

    /**
     * Writes a new key with a self-signed certificate, for its owner alone. The JDK signs only through keytool.
     *
     * @param names such as {@code dns:example.com} and {@code ip:10.0.0.1}
     */
    public static void generate(Path file, List<String> names) throws IOException {
        Path folder = Files.createDirectories(
                Objects.requireNonNull(file.toAbsolutePath().getParent()));
        // A temporary folder is private, which keytool's own file is not.
        Path drafts = Files.createTempDirectory(folder, "draft");
        Path draft = drafts.resolve("key.p12");
        try {
            List<String> command = new ArrayList<>(List.of(
                    Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                    "-keystore",
                    draft.toString()));
            command.addAll(List.of(("-genkeypair -keyalg EC -dname CN=Firn -startdate -1d -validity 7300 -alias "
                            + ALIAS + " -storepass " + STORE_PASSWORD + " -ext san=" + String.join(",", names))
                    .split(" ")));
            Process keytool =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = keytool.inputReader().readAllAsString();
            if (keytool.onExit().join().exitValue() != 0) {
                throw new IOException("keytool could not make a key: " + output.strip());
            }
            Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rw-------"));
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
            Files.delete(drafts);
        }
    }

    /** Reads what {@link #generate} wrote. */
    public static Identity load(Path file) throws IOException {
        try {
            KeyStore store = KeyStore.getInstance(file.toFile(), STORE_PASSWORD.toCharArray());
            if (!(store.getKey(ALIAS, STORE_PASSWORD.toCharArray()) instanceof PrivateKey key)) {
                throw new IOException("it holds no key");
            }
            return new Identity(key, List.of(store.getCertificateChain(ALIAS)));
        } catch (GeneralSecurityException | IOException | IllegalArgumentException failure) {
            throw new IOException(file + " is not a key that Firn made: " + failure.getMessage(), failure);
        }
    }

    public static Identity loadPem(Path certificateFile, Path keyFile) throws IOException {
        List<Certificate> chain = certificates(certificateFile);
        Matcher pem = PEM_KEY.matcher(Files.readString(keyFile, StandardCharsets.ISO_8859_1));
        if (!pem.find()) {
            throw new IOException(
                    keyFile + " is not an unencrypted PKCS #8 key. `openssl pkey -in " + keyFile + "` converts it.");
        }
        try {
            KeyFactory keys =
                    KeyFactory.getInstance(chain.getFirst().getPublicKey().getAlgorithm());
            return new Identity(
                    keys.generatePrivate(
                            new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(pem.group(1)))),
                    chain);
        } catch (GeneralSecurityException | IllegalArgumentException failure) {
            throw new IOException(keyFile + " is not a key for " + certificateFile + ".", failure);
        }
    }

    private static List<Certificate> certificates(Path file) throws IOException {
        try (InputStream pem = Files.newInputStream(file)) {
            List<Certificate> found =
                    List.copyOf(CertificateFactory.getInstance("X.509").generateCertificates(pem));
            if (found.isEmpty()) {
                throw new IOException(file + " holds no certificate.");
            }
            return found;
        } catch (GeneralSecurityException failure) {
            throw new IOException(file + " is not a PEM certificate: " + failure.getMessage(), failure);
        }
    }

    /** Presents this identity, and trusts only a peer that presents the same. */
    public SSLContext context() throws IOException {
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry(ALIAS, key, STORE_PASSWORD.toCharArray(), chain.toArray(Certificate[]::new));
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, STORE_PASSWORD.toCharArray());
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException failure) {
            throw new IOException("The key cannot be used for TLS: " + failure.getMessage(), failure);
        }
    }

    /** The part that clients may have. */
    public String certificatePem() throws IOException {
        try {
            String text = Base64.getMimeEncoder(64, new byte[] {'\n'})
                    .encodeToString(chain.getFirst().getEncoded());
            return "-----BEGIN CERTIFICATE-----\n" + text + "\n-----END CERTIFICATE-----\n";
        } catch (GeneralSecurityException failure) {
            throw new IOException(failure);
        }
    }

    /** 256 bits in hex that only holders of the key can work out. */
    public String sharedSecret() {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(key.getEncoded()));
        } catch (GeneralSecurityException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
