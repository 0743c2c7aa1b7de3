package io.warren.tls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import io.netty.util.NetUtil;
import io.warren.spi.config.AccessSettings;
import io.warren.spi.config.Settings;
import java.security.cert.X509Certificate;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1String;
import org.bouncycastle.asn1.x500.AttributeTypeAndValue;
import org.bouncycastle.asn1.x500.RDN;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.OtherName;

/** The names in a certificate, spelled as RabbitMQ spells them, so that users defined for it still match. */
public final class CertificateNames {
    private static final Map<ASN1ObjectIdentifier, String> LABELS = Map.ofEntries(
            entry(BCStyle.C, "C"),
            entry(BCStyle.CN, "CN"),
            entry(BCStyle.DC, "DC"),
            entry(BCStyle.EmailAddress, "EMAILADDRESS"),
            entry(BCStyle.GENERATION, "GENERATIONQUALIFIER"),
            entry(BCStyle.GIVENNAME, "GIVENNAME"),
            entry(BCStyle.INITIALS, "INITIALS"),
            entry(BCStyle.L, "L"),
            entry(BCStyle.O, "O"),
            entry(BCStyle.OU, "OU"),
            entry(BCStyle.PSEUDONYM, "PSEUDONYM"),
            entry(BCStyle.SERIALNUMBER, "SERIALNUMBER"),
            entry(BCStyle.ST, "ST"),
            entry(BCStyle.STREET, "STREET"),
            entry(BCStyle.SURNAME, "SN"),
            entry(BCStyle.T, "TITLE"),
            entry(BCStyle.UID, "UID"));

    private static final Map<String, Integer> ALTERNATIVE_TYPES = Map.of(
            "dns", GeneralName.dNSName,
            "ip", GeneralName.iPAddress,
            "email", GeneralName.rfc822Name,
            "uri", GeneralName.uniformResourceIdentifier,
            "other_name", GeneralName.otherName);

    private CertificateNames() {}

    /** The user that a certificate stands for, unless it lacks the part that {@code ssl_cert_login_from} names. */
    public static Optional<String> user(X509Certificate certificate, Settings settings) {
        X500Principal subject = certificate.getSubjectX500Principal();
        String name = switch (settings.get(AccessSettings.CERT_LOGIN_FROM)) {
            case "distinguished_name" -> distinguished(subject);
            case "common_name" -> common(subject);
            default -> alternative(certificate, settings);
        };
        return name.isEmpty() ? Optional.empty() : Optional.of(name);
    }

    /** In the form of RFC 4514, with the most specific part first. */
    public static String distinguished(X500Principal name) {
        Deque<String> parts = new ArrayDeque<>();
        for (RDN part : partsOf(name)) {
            parts.addFirst(Stream.of(part.getTypesAndValues())
                    .map(CertificateNames::attribute)
                    .collect(joining("+")));
        }
        return String.join(",", parts);
    }

    private static String common(X500Principal name) {
        return Stream.of(partsOf(name))
                .flatMap(part -> Stream.of(part.getTypesAndValues()))
                .filter(attribute -> attribute.getType().equals(BCStyle.CN))
                .map(attribute -> text(attribute.getValue()))
                .collect(joining(","));
    }

    private static String alternative(X509Certificate certificate, Settings settings) {
        byte[] extension = certificate.getExtensionValue(Extension.subjectAlternativeName.getId());
        if (extension == null) {
            return "";
        }
        Integer type = ALTERNATIVE_TYPES.get(settings.get(AccessSettings.CERT_LOGIN_SAN_TYPE));
        GeneralNames names =
                GeneralNames.getInstance(ASN1OctetString.getInstance(extension).getOctets());
        return Stream.of(names.getNames())
                .filter(name -> Integer.valueOf(name.getTagNo()).equals(type))
                .skip(settings.get(AccessSettings.CERT_LOGIN_SAN_INDEX))
                .findFirst()
                .map(name -> switch (name.getTagNo()) {
                    case GeneralName.iPAddress ->
                        NetUtil.bytesToIpAddress(
                                ASN1OctetString.getInstance(name.getName()).getOctets());
                    case GeneralName.otherName ->
                        text(OtherName.getInstance(name.getName()).getValue());
                    default -> text(name.getName());
                })
                .orElse("");
    }

    private static RDN[] partsOf(X500Principal name) {
        return X500Name.getInstance(name.getEncoded()).getRDNs();
    }

    private static String attribute(AttributeTypeAndValue attribute) {
        StringBuilder out = new StringBuilder(LABELS.getOrDefault(
                        attribute.getType(), attribute.getType().getId()))
                .append('=');
        byte[] value = text(attribute.getValue()).getBytes(UTF_8);
        for (int i = 0; i < value.length; i++) {
            char c = (char) Byte.toUnsignedInt(value[i]);
            boolean atAnEdge = (i == 0 && c == '#') || (c == ' ' && (i == 0 || i == value.length - 1));
            if (c < ' ' || c >= '~') {
                out.append("\\%02X".formatted((int) c));
            } else if (atAnEdge || "\"+,;<>\\".indexOf(c) >= 0) {
                out.append('\\').append(c);
            } else {
                out.append(c);
            }
        }
        return out.toString();
    }

    private static String text(ASN1Encodable value) {
        return value instanceof ASN1String string ? string.getString() : value.toString();
    }
}
