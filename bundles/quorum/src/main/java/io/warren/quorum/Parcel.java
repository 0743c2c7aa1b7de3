package io.warren.quorum;

import io.warren.spi.cluster.Payload;
import io.warren.spi.storage.ByteSink;
import java.util.ArrayList;
import java.util.List;

/** The frames that go to one peer, on one lane, as one payload. */
final class Parcel implements Payload {
    private final List<Frame> frames = new ArrayList<>();
    private int size = 1;

    void add(Frame frame) {
        frames.add(frame);
        size += frame.size();
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void writeTo(ByteSink sink) {
        sink.putByte(Frame.FORMAT);
        frames.forEach(frame -> frame.writeTo(sink));
    }
}
