package dev.mulligan.classify.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;

/** The bytes of all literals, end to end, so that checking one seldom misses the processor's cache. */
final class LiteralPool {
    final byte[] bytes;
    private final int[] starts;

    LiteralPool(List<String> literals) {
        ByteArrayOutputStream pool = new ByteArrayOutputStream();
        starts = new int[literals.size() + 1];
        for (int i = 0; i < literals.size(); i++) {
            if (literals.get(i).isEmpty()) {
                throw new IllegalArgumentException("literal " + i + " is empty");
            }
            pool.writeBytes(literals.get(i).getBytes(UTF_8));
            starts[i + 1] = pool.size();
        }
        bytes = pool.toByteArray();
    }

    LiteralPool(Packed packed) {
        bytes = packed.bytes();
        starts = packed.ints();
    }

    void writeTo(Packed.Writer writer) {
        writer.bytes(bytes);
        writer.ints(starts);
    }

    int start(int literal) {
        return starts[literal];
    }

    int length(int literal) {
        return starts[literal + 1] - starts[literal];
    }

    boolean isExactlyAt(int literal, byte[] data, int at) {
        return Arrays.equals(bytes, starts[literal], starts[literal + 1], data, at, at + length(literal));
    }

    /** Whether the literal, in any letter case, starts there and ends by {@code to}. */
    boolean isAt(int literal, byte[] data, int at, int to) {
        int start = starts[literal];
        int length = starts[literal + 1] - start;
        if (at + length > to) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            int difference = bytes[start + i] ^ data[at + i];
            if (difference != 0 && (difference != 0x20 || (char) ((data[at + i] | 0x20) - 'a') >= 26)) {
                return false;
            }
        }
        return true;
    }
}
