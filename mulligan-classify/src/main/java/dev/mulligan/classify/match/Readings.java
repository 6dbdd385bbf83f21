package dev.mulligan.classify.match;

import java.util.ArrayList;
import java.util.List;

/** What was read from one block, held until the blocks before it have been delivered. */
final class Readings<T> {
    private record Placed<T>(T reading, int linesIntoBlock, int from, int to) {}

    private final Block block;
    private final List<Placed<T>> readings = new ArrayList<>();
    private int lineFeeds;
    private int counted;

    Readings(Block block) {
        this.block = block;
    }

    void add(T reading, int from, int to) {
        countLinesUpTo(from);
        readings.add(new Placed<>(reading, lineFeeds, from, to));
    }

    void countRemainingLines() {
        countLinesUpTo(block.end);
    }

    void deliver(Cursor cursor, LineHandler<T> handler) {
        for (Placed<T> placed : readings) {
            cursor.moveTo(block, placed.linesIntoBlock(), placed.from(), placed.to());
            handler.accept(placed.reading(), cursor);
        }
        cursor.pass(block, lineFeeds);
    }

    private void countLinesUpTo(int position) {
        lineFeeds += block.bytes.countLineFeeds(counted, position);
        counted = position;
    }
}
