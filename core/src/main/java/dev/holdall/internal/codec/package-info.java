/**
 * Values as bytes, and back as faithful copies; and what tells when a step needs no value of its own.
 */
@NullMarked
package dev.holdall.internal.codec;

import org.jspecify.annotations.NullMarked;
