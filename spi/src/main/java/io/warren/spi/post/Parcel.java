package io.warren.spi.post;

import io.warren.spi.cluster.Payload;
import io.warren.spi.storage.ByteSink;
import java.util.ArrayList;
import java.util.List;

/** The letters that go to one peer, on one lane, as one payload. */
final class Parcel implements Payload {
    private final byte format;
    private final List<Letter> letters = new ArrayList<>();
    private int size = 1;

    Parcel(byte format) {
        this.format = format;
    }

    Parcel add(Letter letter) {
        letters.add(letter);
        size += letter.size();
        return this;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void writeTo(ByteSink sink) {
        sink.putByte(format);
        letters.forEach(letter -> letter.writeTo(sink));
    }
}
