package io.warren.spi.storage;

import java.util.List;

/**
 * A log's state without its payloads.
 *
 * @param live the keys of the items that were added and not removed
 * @param notes the latest value of each note that is set
 */
public record Manifest(KeyRanges live, List<Note> notes) {}
