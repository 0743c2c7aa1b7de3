package io.warren.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes version 0.0.4 of Prometheus's text format, sample by sample, so that no model of a large scrape is built. */
final class Exposition {
    static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final OutputStream out;

    Exposition(OutputStream out) {
        this.out = out;
    }

    <T> void write(String prefix, Metric<T> metric, List<Sample<T>> samples) throws IOException {
        String name = prefix + metric.name();
        String type = name.endsWith("_total") ? "counter" : "gauge";
        out.write(("# TYPE " + name + " " + type + "\n# HELP " + name + " " + metric.help() + "\n").getBytes(UTF_8));
        byte[] encodedName = name.getBytes(UTF_8);
        for (Sample<T> sample : samples) {
            out.write(encodedName);
            out.write(sample.labels().encoded);
            out.write((" " + metric.value().applyAsLong(sample.subject()) + "\n").getBytes(UTF_8));
        }
    }
}
