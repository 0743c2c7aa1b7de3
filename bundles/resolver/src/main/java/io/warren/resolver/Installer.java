package io.warren.resolver;

import java.util.Set;

/** Installs the strategies that Warren ships. Names have dashes. Thread-safe. */
interface Installer {
    /** It may block. */
    Set<String> shipped();

    /** Returns once the strategy is registered, or throws a {@link io.warren.api.BrokerException} with the reason. */
    void install(String name);

    /** Whether it was this installer that put the strategy here. */
    boolean hasInstalled(String name);
}
