/** Amazon S3 and compatible object stores. On the class path, it makes {@code s3://} work in every reader and output. */
@NullMarked
package dev.holdall.s3;

import org.jspecify.annotations.NullMarked;
