package dev.holdall.internal.accesslog;

import java.util.HexFormat;

/** Recognises what servers commonly add, without quotes, to the combined format: a virtual host, and forwarded addresses. */
final class AddressLists {
    private AddressLists() {}

    /** The colon of a {@code name:port} that the client's address follows, as in {@code vhost_combined}; or -1. */
    static int virtualHostColon(byte[] bytes, int from) {
        int end = tokenEnd(bytes, from);
        int colon = end - 1;
        while (colon > from && bytes[colon] >= '0' && bytes[colon] <= '9') {
            colon--;
        }
        if (colon <= from || colon == end - 1 || bytes[colon] != ':' || bytes[end] != ' ' || bytes[end + 1] == '-') {
            return -1;
        }
        // The colons of an IPv6 address are no port's.
        for (int at = from; at < colon && bytes[colon - 1] != ']'; at++) {
            if (bytes[at] == ':') {
                return -1;
            }
        }
        return colon;
    }

    /** Where the last of some addresses begins that commas separate, with or without a space. */
    static int lastStart(byte[] bytes, int from) {
        int at = from;
        for (int end = addressEnd(bytes, at); end > at && bytes[end] == ',' && bytes[end + 1] >= ' '; ) {
            at = bytes[end + 1] == ' ' ? end + 2 : end + 1;
            end = addressEnd(bytes, at);
        }
        return at;
    }

    /** Like {@link #tokenEnd}, but a comma ends it too. */
    static int addressEnd(byte[] bytes, int from) {
        int at = from;
        while (bytes[at] > ' ' && bytes[at] != ',') {
            at++;
        }
        return at;
    }

    /** Where a dash or a list of addresses ends, or -1 if the text is neither, as a number of seconds is not. */
    static int listEnd(byte[] bytes, int from) {
        int last = lastStart(bytes, from);
        int end = tokenEnd(bytes, last);
        int dots = 0;
        int colons = 0;
        for (int at = last; at < end; at++) {
            dots += bytes[at] == '.' ? 1 : 0;
            colons += bytes[at] == ':' ? 1 : 0;
            if (!HexFormat.isHexDigit(bytes[at]) && ".:,[]-".indexOf(bytes[at]) < 0) {
                return -1;
            }
        }
        return dots >= 3 || colons >= 2 || (end == from + 1 && bytes[from] == '-') ? end : -1;
    }

    /** The first byte that is not printable ASCII, or is a space. */
    static int tokenEnd(byte[] bytes, int from) {
        int at = from;
        while (bytes[at] > ' ') {
            at++;
        }
        return at;
    }
}
