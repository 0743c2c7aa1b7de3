package io.warren.formats;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;

/** A position in a text. Both numbers count from 1. */
record Place(int line, int column) {
    static final Place START = new Place(1, 1);

    BrokerException refuse(String mistake) {
        return ReplyCode.PRECONDITION_FAILED.because(mistake + " (line " + line + ", column " + column + ")");
    }
}
