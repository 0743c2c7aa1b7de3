package io.warren.api.session;

import io.warren.api.message.Message;

/**
 * A message taken by {@link Channel#get}.
 *
 * @param remaining how many ready messages it left behind
 */
public record Fetched(long deliveryTag, boolean redelivered, Message message, long remaining) {}
