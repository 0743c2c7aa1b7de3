package io.warren.formats;

import io.warren.api.admin.Remark;
import io.warren.api.definition.Definitions;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** The definitions that have been read so far, where each came from, and what was wrong with them. */
final class Draft {
    /**
     * Where a definition stands.
     *
     * @param sound false if its shape was wrong, and it holds stand-ins; it is kept so that others may still refer to it
     */
    record Origin(String file, Place place, boolean sound) {}

    final Definitions definitions = Definitions.blank();
    final IdentityHashMap<Object, Origin> origins = new IdentityHashMap<>();
    final List<Finding> mistakes = new ArrayList<>();
    final List<Finding> remarks = new ArrayList<>();

    /** False once a file could not be read at all. What the others refer to may be in it, so they cannot be checked. */
    boolean complete = true;

    /** Gives each remark its place, and leaves out those about stand-ins. */
    List<Finding> locate(List<Remark> about) {
        List<Finding> findings = new ArrayList<>();
        for (Remark remark : about) {
            Origin origin = Objects.requireNonNull(origins.get(remark.subject()), remark.text());
            if (origin.sound()) {
                findings.add(new Finding(origin.file(), origin.place(), remark.text()));
            }
        }
        return findings;
    }
}
