package io.warren.core.survey;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.function.Function;

/**
 * How the values of one type are written and read.
 *
 * @param shape a description that differs whenever the bytes would mean something else
 */
record Form<T>(String shape, Writer<T> writer, Reader<T> reader) {
    interface Writer<T> {
        void write(DataOutput out, T value) throws IOException;
    }

    interface Reader<T> {
        T read(DataInput in) throws IOException;
    }

    /** The form of another type, which travels as this one. */
    <R> Form<R> as(String name, Function<R, T> pack, Function<T, R> unpack) {
        return new Form<>(
                name, (out, value) -> writer.write(out, pack.apply(value)), in -> unpack.apply(reader.read(in)));
    }
}
