package dev.mulligan.app.report;

import static dev.mulligan.app.html.Words.count;

import dev.mulligan.app.html.Card;
import dev.mulligan.app.html.Tone;
import dev.mulligan.app.html.Words;
import dev.mulligan.core.Cause;
import dev.mulligan.core.Diagnosis;
import dev.mulligan.core.Durations;
import dev.mulligan.core.EvidenceLine;
import dev.mulligan.core.RunRecord;
import dev.mulligan.ledger.report.Burn;
import dev.mulligan.ledger.report.Examples;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JsonGenerator;

/** One failure on one route: a burn loop if it is an agent's loop or took many attempts, and else a recurring one. */
record RepeatedFailure(Burn burn, boolean passedSince, boolean needsAttention, Examples examples) implements Concern {
    private static final int MANY_ATTEMPTS = 10;
    private static final int QUOTED = 2;

    static boolean isLoop(Burn burn) {
        return burn.cause() == Cause.LOOP || burn.attempts() >= MANY_ATTEMPTS;
    }

    @Override
    public Topic topic() {
        return isLoop(burn) ? Topic.BURN_LOOP : Topic.RECURRING;
    }

    @Override
    public long weight() {
        return burn.time().toMillis();
    }

    @Override
    public Optional<RunRecord> example() {
        return examples.latestOf(burn);
    }

    @Override
    public Card card(Instant now) {
        return new Card(
                needsAttention() ? topic().tone() : Tone.PLAIN,
                burn.cause().code(),
                burn.route(),
                what() + "; last seen " + Words.ago(burn.lastSeen(), now) + since(),
                quotes(),
                (needsAttention() ? "" : "Nothing for now. Should it come back: ")
                        + burn.cause().advice(),
                "");
    }

    @Override
    public void write(JsonGenerator json) {
        json.writeStringProperty("route", burn.route());
        json.writeStringProperty("cause", burn.cause().code());
        json.writeStringProperty("fingerprint", burn.fingerprint());
        json.writeNumberProperty("attempts", burn.attempts());
        json.writeNumberProperty("runs", burn.runsEnded());
        json.writeNumberProperty("duration_ms", burn.time().toMillis());
        json.writeStringProperty("first_seen", burn.firstSeen().toString());
        json.writeStringProperty("last_seen", burn.lastSeen().toString());
        json.writeBooleanProperty("passed_since", passedSince);
    }

    /** The best evidence of the latest attempt that failed in this way. */
    List<String> quotes() {
        return example().stream()
                .flatMap(run -> run.attempts().stream())
                .flatMap(attempt -> attempt.failure().stream())
                .map(failure -> failure.diagnosis())
                .filter(diagnosis -> diagnosis.fingerprint().equals(burn.fingerprint()))
                .reduce((earlier, later) -> later)
                .map(Diagnosis::evidence)
                .orElse(List.of())
                .stream()
                .limit(QUOTED)
                .map(EvidenceLine::text)
                .toList();
    }

    private String since() {
        if (!passedSince || burn.cause() == Cause.LOOP) {
            return "";
        }
        return needsAttention ? "; it comes and goes" : "; the route has passed since";
    }

    private String what() {
        String time = Durations.format(burn.time());
        if (burn.cause() == Cause.LOOP) {
            return count(burn.attempts(), "attempt") + " stopped in a loop, after " + time + " in all";
        }
        return burn.attempts() == burn.runsEnded()
                ? count(burn.runsEnded(), "run") + " ended this way and took " + time
                : count(burn.attempts(), "attempt") + " failed this way and took " + time
                        + (burn.runsEnded() == 0 ? "" : ", ending " + count(burn.runsEnded(), "run"));
    }
}
