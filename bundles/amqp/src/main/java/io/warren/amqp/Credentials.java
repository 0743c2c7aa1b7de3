package io.warren.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.message.FieldTable;

/** A user name and a password, as a SASL mechanism carries them. */
record Credentials(String user, String password) {
    /** @throws BrokerException with ACCESS_REFUSED if the response is not well-formed */
    static Credentials plain(byte[] response) {
        String[] identityUserAndPassword = new String(response, UTF_8).split("\0", -1);
        if (identityUserAndPassword.length != 3) {
            throw ReplyCode.ACCESS_REFUSED.because("a PLAIN response must have three parts");
        }
        return new Credentials(identityUserAndPassword[1], identityUserAndPassword[2]);
    }

    /** @throws BrokerException if the response is not well-formed */
    static Credentials amqplain(byte[] response) {
        FieldTable fields = FieldTable.decode(response);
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
