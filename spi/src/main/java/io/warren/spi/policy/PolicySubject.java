package io.warren.spi.policy;

import io.warren.api.definition.Binding;

/** A queue or an exchange, and its type. */
public record PolicySubject(String virtualHost, Binding.Target kind, String name, String type) {}
