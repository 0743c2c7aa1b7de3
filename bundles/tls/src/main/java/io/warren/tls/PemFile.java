package io.warren.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.spi.config.Setting;
import io.warren.spi.config.Settings;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PEMEncryptedKeyPair;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.X509TrustedCertificateBlock;
import org.bouncycastle.openssl.bc.BcPEMDecryptorProvider;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;
import org.bouncycastle.pkcs.PKCSException;
import org.bouncycastle.pkcs.jcajce.JcePKCSPBEInputDecryptorProviderBuilder;

/** The file that a setting names. Whatever is wrong with it is an {@link IllegalArgumentException} that names both. */
final class PemFile {
    private final Settings settings;
    private final String name;
    private final List<Object> blocks = new ArrayList<>();

    PemFile(Settings settings, Setting<Path> setting) {
        Path path = settings.get(setting);
        this.settings = settings;
        this.name = setting.key() + ": " + path;
        try (PEMParser parser = new PEMParser(new StringReader(read(path)))) {
            try {
                for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                    blocks.add(block instanceof X509TrustedCertificateBlock it ? it.getCertificateHolder() : block);
                }
            } catch (IOException | RuntimeException e) {
                throw mistake("is damaged: " + e.getMessage());
            }
        } catch (NoSuchFileException e) {
            throw mistake("does not exist");
        } catch (IOException e) {
            throw mistake("cannot be read: " + e);
        }
    }

    /** At least one, in the order of the file. */
    List<X509Certificate> certificates() throws CertificateException {
        List<X509Certificate> certificates = new ArrayList<>();
        for (Object block : blocks) {
            if (block instanceof X509CertificateHolder certificate) {
                certificates.add(new JcaX509CertificateConverter().getCertificate(certificate));
            }
        }
        if (certificates.isEmpty()) {
            throw mistake("holds no certificate in PEM format");
        }
        return certificates;
    }

    /** The first private key. The password is needed only if that is encrypted. */
    PrivateKeyInfo privateKey(Setting<String> password) {
        for (Object block : blocks) {
            if (block instanceof PrivateKeyInfo key) {
                return key;
            } else if (block instanceof PEMKeyPair pair) {
                return pair.getPrivateKeyInfo();
            } else if (block instanceof PEMEncryptedKeyPair || block instanceof PKCS8EncryptedPrivateKeyInfo) {
                return decrypt(block, password);
            }
        }
        throw mistake("holds no private key in PEM format");
    }

    IllegalArgumentException mistake(String what) {
        return new IllegalArgumentException(name + " " + what);
    }

    private PrivateKeyInfo decrypt(Object block, Setting<String> password) {
        String secret = settings.find(password)
                .orElseThrow(() -> mistake("is encrypted, and " + password.key() + " is not set"));
        try {
            if (block instanceof PEMEncryptedKeyPair pair) {
                // OpenSSL takes the password's UTF-8 bytes, and this decryptor takes one byte of each character.
                char[] bytes = new String(secret.getBytes(UTF_8), ISO_8859_1).toCharArray();
                return pair.decryptKeyPair(new BcPEMDecryptorProvider(bytes)).getPrivateKeyInfo();
            }
            return ((PKCS8EncryptedPrivateKeyInfo) block)
                    .decryptPrivateKeyInfo(new JcePKCSPBEInputDecryptorProviderBuilder()
                            .setProvider(new BouncyCastleProvider())
                            .build(secret.toCharArray()));
        } catch (IOException | PKCSException | RuntimeException e) {
            // A wrong password yields noise, which can fail at any stage of parsing.
            throw mistake("cannot be decrypted with " + password.key());
        }
    }

    /** The parser finds a block only at the very start of a line. */
    private static String read(Path path) throws IOException {
        return new String(Files.readAllBytes(path), UTF_8).replaceAll("(?m)^[\\uFEFF \\t]+", "");
    }
}
