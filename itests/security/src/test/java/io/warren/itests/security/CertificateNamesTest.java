package io.warren.itests.security;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.spi.config.Settings;
import io.warren.tls.CertificateNames;
import java.util.Map;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DERUTF8String;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.OtherName;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CertificateNamesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    distinguished_name       | dns        | 0 | EMAILADDRESS=z@a.test,CN=Zo\\C3\\AB,2.5.4.17=1010,O=Acme\\, Inc.,C=AT
                    common_name              | dns        | 0 | Zoë
                    subject_alternative_name | dns        | 0 | one.test
                    subject_alt_name         | dns        | 1 | two.test
                    subject_alternative_name | dns        | 2 |
                    subject_alternative_name | ip         | 0 | 192.0.2.1
                    subject_alternative_name | uri        | 0 | spiffe://a.test/z
                    subject_alternative_name | other_name | 0 | zoe@corp
                    subject_alternative_name | email      | 0 |
                    """)
    void findsTheUser(String from, String type, int index, String user) throws Exception {
        var principalName =
                new OtherName(new ASN1ObjectIdentifier("1.3.6.1.4.1.311.20.2.3"), new DERUTF8String("zoe@corp"));
        Holder client = Holder.root("CN=root")
                .client(
                        "C=AT,O=Acme\\, Inc.,2.5.4.17=1010,CN=Zoë,E=z@a.test",
                        new GeneralName(GeneralName.dNSName, "one.test"),
                        new GeneralName(GeneralName.iPAddress, "192.0.2.1"),
                        new GeneralName(GeneralName.dNSName, "two.test"),
                        new GeneralName(GeneralName.uniformResourceIdentifier, "spiffe://a.test/z"),
                        new GeneralName(GeneralName.otherName, principalName));
        Settings settings = Settings.of(Map.of(
                "ssl_cert_login_from", from, "ssl_cert_login_san_type", type, "ssl_cert_login_san_index", index));

        assertThat(CertificateNames.user(client.certificate(), settings).orElse(null))
                .isEqualTo(user);
    }
}
