package io.warren.api.message;

/** A message. Nobody changes its body, so one instance serves every queue that it is routed to. */
public final class Message {
    /** About what the objects around a message take, in a queue or on the way to one. */
    private static final int OVERHEAD_BYTES = 160;

    private final Address address;
    private final MessageProperties properties;
    private final byte[] body;
    private final boolean possibleRepeat;

    public Message(Address address, MessageProperties properties, byte[] body) {
        this(address, properties, body, false);
    }

    /** A message that the broker may have published before, if {@code possibleRepeat}. */
    public Message(Address address, MessageProperties properties, byte[] body, boolean possibleRepeat) {
        this.address = address;
        this.properties = properties;
        this.body = body;
        this.possibleRepeat = possibleRepeat;
    }

    public Address address() {
        return address;
    }

    public MessageProperties properties() {
        return properties;
    }

    /** The body itself, which the caller must not change. */
    public byte[] body() {
        return body;
    }

    /** Whether the broker may have published it before a crash, in which case even its first delivery is marked as a repeat. */
    public boolean isPossibleRepeat() {
        return possibleRepeat;
    }

    /** An estimate of the memory that holding this message takes, in bytes. Every bound on buffering counts in this. */
    public int footprint() {
        return OVERHEAD_BYTES + address.footprint() + properties.encoded().length + body.length;
    }

    public Message withHeaders(FieldTable headers) {
        return new Message(address, properties.withHeaders(headers), body, possibleRepeat);
    }

    /** The same message, to be marked as a repeat even when it is first delivered. */
    public Message asRepeat() {
        return new Message(address, properties, body, true);
    }
}
