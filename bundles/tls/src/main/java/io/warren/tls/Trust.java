package io.warren.tls;

import static java.util.stream.Collectors.toSet;

import java.security.GeneralSecurityException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.Certificate;
import java.security.cert.PKIXBuilderParameters;
import java.security.cert.PKIXCertPathChecker;
import java.security.cert.TrustAnchor;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import javax.net.ssl.CertPathTrustManagerParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;

/** Which clients' certificates a server accepts. The JDK's own list of authorities plays no part. */
final class Trust {
    private Trust() {}

    static TrustManager[] in(List<X509Certificate> authorities, int depth) throws GeneralSecurityException {
        Set<TrustAnchor> anchors = authorities.stream()
                .map(authority -> new TrustAnchor(authority, null))
                .collect(toSet());
        PKIXBuilderParameters parameters = new PKIXBuilderParameters(anchors, null);
        parameters.setRevocationEnabled(false);
        parameters.setMaxPathLength(depth);
        parameters.addCertPathChecker(new DepthLimit(depth));
        TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
        factory.init(new CertPathTrustManagerParameters(parameters));
        return factory.getTrustManagers();
    }

    /** The JDK limits only a path that it has to build, not one that arrives in order. It clones this for each. */
    private static final class DepthLimit extends PKIXCertPathChecker {
        private final int depth;
        private int intermediates;

        DepthLimit(int depth) {
            this.depth = depth;
        }

        @Override
        public void init(boolean forward) {
            intermediates = 0;
        }

        @Override
        public void check(Certificate certificate, Collection<String> unresolved) throws CertPathValidatorException {
            if (intermediates > depth) {
                throw new CertPathValidatorException("the chain has more than " + depth + " intermediate certificates");
            }
            intermediates++;
        }

        @Override
        public boolean isForwardCheckingSupported() {
            return false;
        }

        @Override
        public Set<String> getSupportedExtensions() {
            return Set.of();
        }
    }
}
