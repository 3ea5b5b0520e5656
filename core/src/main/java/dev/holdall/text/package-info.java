/** Lines of text and logs. */
@NullMarked
package dev.holdall.text;

import org.jspecify.annotations.NullMarked;
