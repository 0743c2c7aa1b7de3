package io.warren.api.session;

import org.osgi.annotation.versioning.ProviderType;

/** Proof that a user has authenticated. */
@ProviderType
public interface Login {
    String user();
}
