package io.warren.api.session;

/** A queue's name, and how many ready messages and consumers it has. */
public record QueueStatus(String name, long messages, int consumers) {}
