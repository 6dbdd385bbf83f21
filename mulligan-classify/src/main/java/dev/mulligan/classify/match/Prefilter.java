package dev.mulligan.classify.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Finds the lines of a log that match any of many patterns, by trying each only where its literals are. Thread-safe. */
public final class Prefilter {
    /** How often in a block a piece is tried on the inside of very long lines. A line's end is always tried. */
    private static final int TRIES_IN_LONG_LINES = 16;

    private static final int TRIES_IN_ENDLESS_LINE = 1;

    private final PatternIndex index;

    public Prefilter(PatternIndex index) {
        this.index = index;
    }

    /** Reads the stream to its end, in bounded memory and on several cores if it is long, and leaves it open. */
    public <T> Cursor scan(InputStream log, LineHandler<T> handler) throws IOException {
        return new StreamScan<>(this, new BlockReader(log), handler).run();
    }

    /** Gives the same result as a stream of the same text. */
    public <T> Cursor scan(String text, LineHandler<T> handler) {
        byte[] log = text.getBytes(UTF_8);
        if (log.length < BlockReader.BLOCK_SIZE) {
            Cursor cursor = new Cursor();
            read(new Block(log), handler).deliver(cursor, handler);
            return cursor;
        }
        try {
            return scan(new ByteArrayInputStream(log), handler);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    <T> Readings<T> read(Block block, LineHandler<T> handler) {
        block.stripEscapes();
        Candidates hits = new Candidates(index, block);
        Readings<T> readings = new Readings<>(block);
        // A log that is full of errors is mostly full of the same few.
        Map<String, Optional<T>> seen = new HashMap<>();
        boolean everyLine = !index.withoutLiterals.isEmpty();
        for (int at = everyLine ? 0 : hits.nextPosition(); at < block.end; ) {
            int from = block.startOfDrawing(at);
            int to = block.endOfDrawing(at);
            // The second half of a long line's piece gets a turn of its own, with its own surroundings.
            int covered = block.isCutAt(to) && to < block.end ? at + Block.REACH : to;
            hits.take(covered);
            if (!block.isCutAt(to) || hits.ration(block.startsMidLine ? TRIES_IN_ENDLESS_LINE : TRIES_IN_LONG_LINES)) {
                String text = block.text(from, to);
                Optional<T> reading = seen.get(text);
                if (reading == null) {
                    BitSet matched = hits.confirm(text);
                    reading = Optional.ofNullable(matched.isEmpty() ? null : handler.read(text, matched));
                    seen.put(text, reading);
                }
                if (reading.isPresent()) {
                    readings.add(reading.get(), from, to);
                }
            }
            at = everyLine ? covered + 1 : hits.nextPosition();
        }
        readings.countRemainingLines();
        return readings;
    }
}
