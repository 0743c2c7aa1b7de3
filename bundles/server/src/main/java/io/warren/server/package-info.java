/** What only a standalone node has: a configuration file, a log of its own, and a process to end when it fails. */
@NullMarked
package io.warren.server;

import org.jspecify.annotations.NullMarked;
