package dev.mulligan.app.classify;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Stops one archive from unpacking to more than any log is. */
final class UnpackLimit {
    private static final long MOST_BYTES = 4L << 30;
    private static final long ALWAYS_ALLOWED = 256L << 20;
    /** One line repeated for ever packs about 350 to 1; only a run of one byte comes near deflate's 1,030. */
    private static final int MOST_RATIO = 700;

    private long packed;
    private long unpacked;

    /** Refuses sizes that an archive declares, before anything is unpacked. */
    static void check(long packed, long unpacked) throws IOException {
        if (unpacked > MOST_BYTES) {
            throw new IOException("it unpacks to more than the limit of 4 GiB");
        }
        if (unpacked > ALWAYS_ALLOWED && unpacked / MOST_RATIO > packed) {
            throw new IOException(
                    "it unpacks to more than the limit of 256 MiB for an archive packed over " + MOST_RATIO + " to 1");
        }
    }

    void addPacked(long bytes) {
        packed += bytes;
    }

    InputStream countPacked(InputStream archive) {
        return new FilterInputStream(archive) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int read = in.read(buffer, offset, length);
                packed += Math.max(read, 0);
                return read;
            }

            /** GZIPInputStream looks for a further member only if bytes are available, and a slow pipe has none. */
            @Override
            public int available() {
                return 1;
            }
        };
    }

    InputStream bound(InputStream content) {
        return new FilterInputStream(content) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int read = in.read(buffer, offset, length);
                unpacked += Math.max(read, 0);
                check(packed, unpacked);
                return read;
            }
        };
    }
}
