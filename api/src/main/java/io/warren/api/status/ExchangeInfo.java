package io.warren.api.status;

import io.warren.api.definition.ExchangeDefinition;

/** An exchange. It counts {@link Event#PUBLISH} and {@link Event#ROUTE}. */
public record ExchangeInfo(String virtualHost, ExchangeDefinition definition, AppliedPolicy policy, Counts counts) {}
