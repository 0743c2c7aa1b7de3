/** AMQP 0-9-1 connections: turns frames into calls on the broker, and its answers into frames. */
@NullMarked
package io.warren.amqp;

import org.jspecify.annotations.NullMarked;
