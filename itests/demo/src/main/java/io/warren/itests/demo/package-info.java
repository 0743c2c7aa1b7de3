/** What {@code ./warren demo} runs. */
@NullMarked
package io.warren.itests.demo;

import org.jspecify.annotations.NullMarked;
