package dev.mulligan.classify.effect;

import dev.mulligan.classify.match.PatternSet;
import dev.mulligan.core.Cause;
import dev.mulligan.core.Diagnosis;
import dev.mulligan.core.EvidenceLine;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a log shows of side effects, by the rules in {@code output.txt}. The lines are not redacted.
 *
 * @param done the first line which shows that something was, or was being, changed
 * @param echoed the first echoed command that has a side effect
 * @param unsent the numbers of the lines which show that a request was never sent, or was turned away unread
 */
public record EffectSigns(Optional<EvidenceLine> done, Optional<EvidenceLine> echoed, Set<Long> unsent) {
    static final String TABLE = "output.txt";

    private static final int MOST_UNSENT = 10_000;
    private static final List<EffectTable.Entry> RULES = EffectTable.read(TABLE);
    private static final PatternSet PATTERNS =
            PatternSet.of(RULES.stream().map(EffectTable.Entry::regex).toList());
    private static final Pattern PROMPT =
            Pattern.compile("^\\s*(?:\\++ |[$>] |\\[command]|##\\[group]Run |#\\d+ \\[[^]]*] RUN )?");

    public Optional<EvidenceLine> any() {
        return done.or(() -> echoed);
    }

    /** Whether the line that best shows this failure also shows that its request did nothing. */
    public boolean neverSent(Diagnosis failure) {
        return failure.cause() == Cause.RATE_LIMIT
                || failure.cause() == Cause.CONNECTION_REFUSED
                || (failure.cause() == Cause.NETWORK
                        && !failure.evidence().isEmpty()
                        && unsent.contains(failure.evidence().get(0).line()));
    }

    static EffectSigns read(InputStream log) throws IOException {
        List<EvidenceLine> done = new ArrayList<>();
        List<EvidenceLine> echoed = new ArrayList<>();
        Set<Long> unsent = new HashSet<>();
        PATTERNS.scan(log, (line, text, index) -> {
            EffectTable.Entry rule = RULES.get(index);
            if (rule.kind().equals("done") && done.isEmpty()) {
                done.add(new EvidenceLine(line, text.strip(), rule.id()));
            } else if (rule.kind().equals("echo") && echoed.isEmpty()) {
                SideEffects.inScript(PROMPT.matcher(text).replaceFirst(""))
                        .ifPresent(command -> echoed.add(new EvidenceLine(line, command.text(), command.rule())));
            } else if (rule.kind().equals("unsent") && unsent.size() < MOST_UNSENT) {
                unsent.add(line);
            }
        });
        return new EffectSigns(done.stream().findFirst(), echoed.stream().findFirst(), unsent);
    }
}
