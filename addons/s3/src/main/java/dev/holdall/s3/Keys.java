package dev.holdall.s3;

import java.io.Serializable;

/** Credentials that a user gave. The token is empty for long-lived ones. */
record Keys(String id, String secret, String token) implements Serializable {
    static final Keys NONE = new Keys("", "", "");

    @Override
    public String toString() {
        return equals(NONE) ? "anonymous" : "explicit keys";
    }
}
