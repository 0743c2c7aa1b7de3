package io.warren.ctl.client;

import io.warren.ctl.ExitCode;
import io.warren.ctl.Failure;
import java.io.IOException;

/** No node took the request, so nothing has run. */
final class Unreachable extends IOException {
    private static final long serialVersionUID = 1L;

    private final String advice;

    Unreachable(String what, String advice) {
        super(what);
        this.advice = advice;
    }

    Failure asFailure() {
        return new Failure(ExitCode.UNAVAILABLE, String.valueOf(getMessage()), advice);
    }
}
