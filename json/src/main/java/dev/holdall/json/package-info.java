/** JSON in and out. Start at {@link dev.holdall.json.Json}. */
@NullMarked
package dev.holdall.json;

import org.jspecify.annotations.NullMarked;
