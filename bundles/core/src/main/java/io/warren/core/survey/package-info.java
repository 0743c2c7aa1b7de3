/** Questions that one node puts to all, and the form in which they travel. */
@NullMarked
package io.warren.core.survey;

import org.jspecify.annotations.NullMarked;
