package io.warren.core.access;

import io.warren.api.definition.PasswordHash;
import io.warren.api.definition.User;
import io.warren.core.topology.Entries;
import io.warren.core.topology.Kind;
import io.warren.spi.auth.Account;
import io.warren.spi.auth.AuthBackend;
import java.util.Optional;

/** The users among the definitions. */
final class InternalBackend implements AuthBackend {
    private final Entries entries;

    InternalBackend(Entries entries) {
        this.entries = entries;
    }

    @Override
    public String name() {
        return INTERNAL;
    }

    @Override
    public Optional<Account> authenticate(String name, String password) {
        Optional<User> user = entries.find(Kind.USER, name);
        // An unknown user costs the same work, so that timing does not tell who exists.
        boolean matches = user.map(User::password).orElse(PasswordHash.NONE).matches(password);
        return user.filter(found -> matches).map(InternalBackend::accountOf);
    }

    @Override
    public Optional<Account> recognise(String name) {
        return entries.find(Kind.USER, name).map(InternalBackend::accountOf);
    }

    private static Account accountOf(User user) {
        return new Account(user.name(), user.tags(), null);
    }
}
