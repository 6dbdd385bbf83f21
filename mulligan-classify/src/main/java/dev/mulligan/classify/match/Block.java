package dev.mulligan.classify.match;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A piece of a log without escape sequences. It holds whole lines, unless one line is longer than a block. */
final class Block {
    final byte[] data;
    final Bytes bytes;
    final int end;

    Block(byte[] data, int length) {
        this.data = data;
        this.bytes = new Bytes(data);
        this.end = Escapes.strip(data, 0, length);
    }

    /** The program's own text in the line {@code [from, to)}. */
    String text(int from, int to) {
        int start = LinePrefix.skip(data, from, to);
        return new String(data, start, to - start, UTF_8);
    }
}
