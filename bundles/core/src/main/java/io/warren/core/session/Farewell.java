package io.warren.core.session;

/** Why a channel closes. */
enum Farewell {
    CLIENT_LEAVES,
    SERVER_STOPS
}
