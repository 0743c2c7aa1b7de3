package io.warren.queue;

/** A number of messages, and the size of their bodies. */
final class Tally {
    private long count;
    private long bytes;

    long count() {
        return count;
    }

    long bytes() {
        return bytes;
    }

    void add(int bodySize) {
        count++;
        bytes += bodySize;
    }

    void subtract(int bodySize) {
        count--;
        bytes -= bodySize;
    }

    void set(long newCount, long newBytes) {
        count = newCount;
        bytes = newBytes;
    }
}
