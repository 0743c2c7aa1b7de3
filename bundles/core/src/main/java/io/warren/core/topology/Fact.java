package io.warren.core.topology;

import io.warren.api.message.FieldTable;

/** Something that the cluster has decided about itself. It is no part of an export, which may be meant for another cluster. */
public record Fact(String name, FieldTable value) {}
