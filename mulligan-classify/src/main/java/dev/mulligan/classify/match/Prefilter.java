package dev.mulligan.classify.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Picks from a log the few lines that hold a literal of some pattern. Thread-safe. */
public final class Prefilter {
    private final Literals literals;
    private final List<Integer> owners = new ArrayList<>();
    private final BitSet withoutLiterals = new BitSet();

    public Prefilter(List<LinePattern> patterns) {
        List<String> all = new ArrayList<>();
        for (int i = 0; i < patterns.size(); i++) {
            List<String> required = patterns.get(i).literals();
            withoutLiterals.set(i, required.isEmpty());
            for (String literal : required) {
                all.add(literal);
                owners.add(i);
            }
        }
        literals = Literals.of(all);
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
        Hits hits = new Hits();
        literals.find(block.data, 0, block.end, hits);
        Arrays.sort(hits.found, 0, hits.count);
        Readings<T> readings = new Readings<>(block);
        BitSet candidates = new BitSet();
        boolean everyLine = !withoutLiterals.isEmpty();
        int next = 0;
        for (int at = everyLine ? 0 : hits.start(0); at < block.end; ) {
            int from = block.startOfDrawing(at);
            int to = block.endOfDrawing(at);
            int covered = block.isCutAt(to) && to < block.end ? at + Block.REACH : to;
            candidates.clear();
            candidates.or(withoutLiterals);
            for (; hits.start(next) <= covered; next++) {
                candidates.set(owners.get((int) hits.found[next]));
            }
            T reading = handler.read(block.text(from, to), candidates);
            if (reading != null) {
                readings.add(reading, from, to);
            }
            at = everyLine ? covered + 1 : hits.start(next);
        }
        readings.countRemainingLines();
        return readings;
    }

    /** Each hit is a position and a literal packed into a long, so that sorting orders them by position. */
    private static final class Hits implements Literals.Hits {
        long[] found = new long[64];
        int count;

        @Override
        public void found(int start, int literal) {
            if (count == found.length) {
                found = Arrays.copyOf(found, 2 * count);
            }
            found[count++] = ((long) start << 32) | literal;
        }

        int start(int hit) {
            return hit < count ? (int) (found[hit] >>> 32) : Integer.MAX_VALUE;
        }
    }
}
