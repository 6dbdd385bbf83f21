package dev.mulligan.app.classify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Optional;

/** Archives that are not unpacked. Read as text, they would seem to show no failure. */
final class OtherArchives {
    static final int TELLING_BYTES = 10;

    private record Kind(int offset, String magic, String advice) {}

    private static final List<Kind> KINDS = List.of(
            new Kind(0, "PK\3\4", "it is a zip inside an archive; unpack the outer one"),
            new Kind(0, "\u00fd7zXZ\0", "it is packed with xz; pipe it in from xz -dc"),
            new Kind(0, "(\u00b5/\u00fd", "it is packed with Zstandard; pipe it in from zstd -dc"),
            new Kind(4, "1AY&SY", "it is packed with bzip2; pipe it in from bzip2 -dc"));

    private OtherArchives() {}

    /** What to do with a file that starts with these bytes, if it is one. */
    static Optional<String> adviceFor(byte[] first) {
        String start = new String(first, ISO_8859_1);
        for (Kind kind : KINDS) {
            if (start.startsWith(kind.magic(), kind.offset())) {
                return Optional.of(kind.advice());
            }
        }
        return Optional.empty();
    }
}
