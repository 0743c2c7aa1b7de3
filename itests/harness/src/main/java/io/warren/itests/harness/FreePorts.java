package io.warren.itests.harness;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/** Hands out ports from below the ephemeral range, where no outgoing connection takes one during a restart. */
public final class FreePorts {
    private static final int FIRST = 16_000;
    private static final int COUNT = 9_000;

    /** Starts at random, so that two builds on one machine seldom try the same ports. */
    private static int cursor = ThreadLocalRandom.current().nextInt(COUNT);

    private FreePorts() {}

    /** A port that is free now, and that this JVM has not been given lately. */
    public static int next() throws IOException {
        return next(1);
    }

    /** The first of so many such ports in a row. */
    public static synchronized int next(int count) throws IOException {
        int inARow = 0;
        for (int tried = 0; tried < COUNT; tried++) {
            cursor = (cursor + 1) % COUNT;
            inARow = isFree(FIRST + cursor) ? Math.min(inARow, cursor) + 1 : 0;
            if (inARow == count) {
                return FIRST + cursor - count + 1;
            }
        }
        throw new BindException("No free port from " + FIRST + " to " + (FIRST + COUNT - 1));
    }

    private static boolean isFree(int port) throws IOException {
        try (var socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (BindException taken) {
            return false;
        }
    }
}
