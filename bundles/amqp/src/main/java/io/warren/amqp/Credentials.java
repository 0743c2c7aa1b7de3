package io.warren.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.message.FieldTable;

/** A user name and a password, as a SASL mechanism carries them. */
record Credentials(String user, String password) {
    static final String MECHANISMS = "PLAIN AMQPLAIN";

    /** @throws BrokerException with ACCESS_REFUSED if the response is not well-formed, or COMMAND_INVALID for an unknown mechanism */
    static Credentials of(String mechanism, byte[] response) {
        return switch (mechanism) {
            case "PLAIN" -> plain(new String(response, UTF_8).split("\0", -1));
            case "AMQPLAIN" -> amqplain(FieldTable.decode(response));
            default -> throw ReplyCode.COMMAND_INVALID.because("unknown authentication mechanism '" + mechanism + "'");
        };
    }

    private static Credentials plain(String[] identityUserAndPassword) {
        if (identityUserAndPassword.length != 3) {
            throw ReplyCode.ACCESS_REFUSED.because("a PLAIN response must have three parts");
        }
        return new Credentials(identityUserAndPassword[1], identityUserAndPassword[2]);
    }

    private static Credentials amqplain(FieldTable fields) {
        if (fields.get("LOGIN") instanceof String user && fields.get("PASSWORD") instanceof String password) {
            return new Credentials(user, password);
        }
        throw ReplyCode.ACCESS_REFUSED.because("an AMQPLAIN response must have the strings LOGIN and PASSWORD");
    }

    @Override
    public String toString() {
        return user;
    }
}
