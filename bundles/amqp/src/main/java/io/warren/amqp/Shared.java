package io.warren.amqp;

import io.warren.api.session.Broker;

/**
 * What all AMQP connections share.
 *
 * @param version Warren's own
 */
record Shared(Broker broker, Sasl sasl, Limits limits, BodyBudget bodies, String version) {}
