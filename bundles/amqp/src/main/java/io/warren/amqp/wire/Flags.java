package io.warren.amqp.wire;

/** Consecutive bit fields of a method, which share an octet. */
public record Flags(int bits) {
    /** The field at this position, counting from zero. */
    public boolean at(int position) {
        return (bits >> position & 1) != 0;
    }
}
