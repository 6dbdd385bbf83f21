package dev.mulligan.app.agent;

import dev.mulligan.app.scan.event.ApiError;
import dev.mulligan.app.scan.event.Events;
import dev.mulligan.app.scan.event.Place;
import dev.mulligan.app.scan.event.ToolCall;
import dev.mulligan.app.scan.event.ToolResult;
import dev.mulligan.app.scan.event.Verdict;
import dev.mulligan.app.scan.loop.Loop;
import dev.mulligan.app.scan.loop.LoopDetector;
import dev.mulligan.app.scan.loop.LoopLimits;
import dev.mulligan.classify.effect.SideEffects;
import dev.mulligan.core.EvidenceLine;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@link AgentWatch} keeps of an agent's events. */
final class Observations implements Events {
    private final LoopDetector detector;
    private long line;
    private @Nullable Verdict verdict;
    private long verdictLine;
    private Optional<EvidenceLine> sideEffect = Optional.empty();

    Observations(LoopLimits limits) {
        detector = new LoopDetector(limits, escaped -> {});
    }

    Optional<Loop> loop() {
        return detector.current();
    }

    @Nullable
    Verdict verdict() {
        return verdict;
    }

    long verdictLine() {
        return verdictLine;
    }

    Optional<EvidenceLine> sideEffect() {
        return sideEffect;
    }

    @Override
    public void at(Place place) {
        line = place.line();
        detector.at(place);
    }

    @Override
    public void response() {
        detector.response();
    }

    @Override
    public void apiError(ApiError error) {
        detector.apiError(error);
    }

    @Override
    public void called(ToolCall call) {
        if (sideEffect.isEmpty()) {
            sideEffect = call.command()
                    .flatMap(SideEffects::inScript)
                    .map(sign -> new EvidenceLine(line, sign.text(), sign.rule()));
        }
    }

    @Override
    public void returned(ToolResult result) {
        detector.returned(result);
    }

    @Override
    public void concluded(Verdict latest) {
        verdict = latest;
        verdictLine = line;
    }
}
