package dev.mulligan.app.report;

import static dev.mulligan.app.html.Words.number;

import dev.mulligan.app.html.Card;
import dev.mulligan.app.html.Chart;
import dev.mulligan.app.html.Page;
import dev.mulligan.app.html.Series;
import dev.mulligan.app.html.Tile;
import dev.mulligan.app.html.Tone;
import dev.mulligan.app.html.Words;
import dev.mulligan.ledger.report.Retries;
import dev.mulligan.ledger.report.Totals;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The briefing as {@code report.jte} draws it, with the first {@code top} items of each kind. */
public final class ReportPage implements Page {
    private static final int RUNS_IN_TIMELINE = 100;
    private static final List<Series> RUNS = List.of(
            new Series("passed at once", Tone.PLAIN),
            new Series("passed after a retry", Tone.GOOD),
            new Series("failed", Tone.BAD));
    private static final List<Series> RETRIES =
            List.of(new Series("paid off", Tone.GOOD), new Series("wasted", Tone.BAD));

    private final Briefing briefing;
    private final int top;

    /** A card, and the latest run that shows it. */
    public record Item(Card card, Optional<Story> story) {}

    /** A topic's first items, and how many are left out. */
    public record Section(Topic topic, List<Item> items, int more) {}

    ReportPage(Briefing briefing, int top) {
        this.briefing = briefing;
        this.top = top;
    }

    @Override
    public String command() {
        return "report";
    }

    @Override
    public String headline() {
        return briefing.headline();
    }

    @Override
    public String scope() {
        return "Over " + briefing.span() + ", as of " + Words.minute(briefing.now()) + " UTC.";
    }

    public Optional<String> whyEmpty() {
        return briefing.whyEmpty();
    }

    public List<WayToStart> waysToStart() {
        return WayToStart.ALL;
    }

    public List<Tile> tiles() {
        return Arrays.stream(Topic.values()).map(this::tile).toList();
    }

    public List<Chart> trends() {
        return Stream.of(
                        trend(
                                "Runs",
                                briefing.runsInWords(),
                                RUNS,
                                step -> List.of(step.passedAtOnce(), step.recovered(), step.failed())),
                        trend("Retries", briefing.retriesInWords(), RETRIES, step -> values(step.retries())))
                .filter(chart -> chart.highest() > 0)
                .toList();
    }

    public List<Section> sections() {
        return Arrays.stream(Topic.values())
                .map(this::section)
                .filter(section -> !section.items().isEmpty())
                .toList();
    }

    public Chart retries() {
        return new Chart(
                "Where retries pay",
                "By route and cause, the most time wasted first.",
                RETRIES,
                briefing.retries().stream()
                        .limit(top)
                        .map(row -> new Chart.Bar(row.label(), values(row.retries()), row.note()))
                        .toList());
    }

    public int moreRetries() {
        return Math.max(0, briefing.retries().size() - top);
    }

    public List<Story> timeline() {
        return briefing.timeline().apply(RUNS_IN_TIMELINE).stream()
                .map(Story::new)
                .toList();
    }

    private Tile tile(Topic topic) {
        List<Concern> concerns = briefing.about(topic);
        long open = Briefing.needingAttention(concerns);
        String note = open > 0
                ? concerns.get(0).card(briefing.now()).title()
                : concerns.isEmpty() ? "none on record" : number(concerns.size()) + " passing again";
        return new Tile(
                topic.heading(), number(open), note, topic.tone().ifAny(open), concerns.isEmpty() ? "" : topic.code());
    }

    private Section section(Topic topic) {
        List<Concern> concerns = briefing.about(topic);
        List<Item> items = concerns.stream()
                .limit(top)
                .map(concern ->
                        new Item(concern.card(briefing.now()), concern.example().map(Story::new)))
                .toList();
        return new Section(topic, items, concerns.size() - items.size());
    }

    private Chart trend(String title, String summary, List<Series> series, Function<Totals, List<Long>> values) {
        return new Chart(
                title,
                summary + ".",
                series,
                briefing.period().bars(step -> values.apply(briefing.trend().get(step))));
    }

    private static List<Long> values(Retries retries) {
        return List.of(retries.paidOff(), retries.wasted());
    }
}
