package dev.mulligan.app.html;

import java.util.ArrayList;
import java.util.List;

/** A stretch of a bar. Its measures are SVG percentages, so that a chart fits any width and its text keeps its size. */
public record Segment(Tone tone, double from, double size) {
    /** So that one among thousands still shows. */
    private static final double LEAST = 0.012;

    /** Lays the values end to end, on a bar that is full at {@code scale}. */
    public static List<Segment> stacked(List<Series> series, List<Long> values, long scale) {
        List<Segment> segments = new ArrayList<>();
        double room = 1 - LEAST * series.size();
        double from = 0;
        for (int i = 0; i < series.size(); i++) {
            if (values.get(i) > 0) {
                double size = Math.max(LEAST, room * values.get(i) / scale);
                segments.add(new Segment(series.get(i).tone(), from, size));
                from += size;
            }
        }
        return segments;
    }

    public static String percent(double share) {
        return Math.round(share * 10_000) / 100.0 + "%";
    }

    public String start() {
        return percent(from);
    }

    public String length() {
        return percent(size);
    }

    /** Where it starts from the top, when the bar stands upright. */
    public String top() {
        return percent(1 - from - size);
    }
}
