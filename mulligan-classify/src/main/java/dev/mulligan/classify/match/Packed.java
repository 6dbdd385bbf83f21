package dev.mulligan.classify.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Arrays and strings in a form that loads by bulk copy, which is quick even in a JVM that has only just started. */
public final class Packed {
    private final ByteBuffer buffer;

    public Packed(byte[] written) {
        buffer = littleEndian(written);
    }

    public byte[] bytes() {
        byte[] bytes = new byte[buffer.getInt()];
        buffer.get(bytes);
        return bytes;
    }

    public int[] ints() {
        int[] ints = new int[buffer.getInt() / Integer.BYTES];
        buffer.asIntBuffer().get(ints);
        buffer.position(buffer.position() + ints.length * Integer.BYTES);
        return ints;
    }

    long[] longs() {
        long[] longs = new long[buffer.getInt() / Long.BYTES];
        buffer.asLongBuffer().get(longs);
        buffer.position(buffer.position() + longs.length * Long.BYTES);
        return longs;
    }

    public String[] strings() {
        int[] lengths = ints();
        byte[] bytes = bytes();
        String[] strings = new String[lengths.length];
        for (int i = 0, at = 0; i < lengths.length; at += lengths[i++]) {
            strings[i] = new String(bytes, at, lengths[i], UTF_8);
        }
        return strings;
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Writes what is later read in the same order. */
    public static final class Writer {
        private final ByteArrayOutputStream out = new ByteArrayOutputStream();

        public void bytes(byte[] bytes) {
            out.writeBytes(encode(bytes.length));
            out.writeBytes(bytes);
        }

        public void ints(int... ints) {
            bytes(encode(ints));
        }

        void longs(long[] longs) {
            byte[] bytes = new byte[longs.length * Long.BYTES];
            littleEndian(bytes).asLongBuffer().put(longs);
            bytes(bytes);
        }

        private static byte[] encode(int... ints) {
            byte[] bytes = new byte[ints.length * Integer.BYTES];
            littleEndian(bytes).asIntBuffer().put(ints);
            return bytes;
        }

        public void strings(List<String> strings) {
            ints(strings.stream().mapToInt(text -> text.getBytes(UTF_8).length).toArray());
            bytes(String.join("", strings).getBytes(UTF_8));
        }

        public byte[] written() {
            return out.toByteArray();
        }
    }
}
