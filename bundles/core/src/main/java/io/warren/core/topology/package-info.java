/** Virtual hosts and their definitions: how they change, how they are stored, and how messages are routed by them. */
@NullMarked
package io.warren.core.topology;

import org.jspecify.annotations.NullMarked;
