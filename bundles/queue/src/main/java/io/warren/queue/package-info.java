/** Queue behaviour, written once for every kind of log, and the classic queue type. */
@NullMarked
package io.warren.queue;

import org.jspecify.annotations.NullMarked;
