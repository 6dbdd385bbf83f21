package dev.mulligan.app.run;

import dev.mulligan.app.classify.UserRules;
import dev.mulligan.app.contract.OutputCheck;
import dev.mulligan.app.contract.ResultFile;
import dev.mulligan.app.host.Problem;
import dev.mulligan.app.host.Terminal;
import dev.mulligan.app.process.Ending;
import dev.mulligan.app.process.Relay;
import dev.mulligan.classify.Classifier;
import dev.mulligan.classify.Rule;
import dev.mulligan.core.Cause;
import dev.mulligan.core.Diagnosis;
import dev.mulligan.core.Evidence;
import dev.mulligan.core.EvidenceLine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out whether an attempt failed, and gathers the evidence, taking the most direct source first. */
final class Examiner {
    private static final int LONGEST_TEXT = 500;
    /** What a dying process says of itself is more exact than the signal. A network error before it is not its cause. */
    private static final Set<Cause> EXPLAINS_A_SIGNAL =
            EnumSet.of(Cause.OOM, Cause.DISK, Cause.CRASH, Cause.RUNNER_LOST);

    private final Job job;
    private final Relay relay;
    private final OutputCheck outputs;
    private final List<Rule> userRules;
    private @Nullable Classifier classifier;
    private ResultFile result = ResultFile.SILENT;

    Examiner(Job job, Relay relay) {
        this.job = job;
        this.relay = relay;
        this.outputs = new OutputCheck(job.contract());
        this.userRules = UserRules.read(job.settings());
    }

    Optional<Evidence> examine(Ending ending, int attempt) {
        try {
            result = ending.endedFor().isPresent() ? ResultFile.SILENT : readResult();
            Optional<Diagnosis> diagnosis = diagnose(ending);
            if (diagnosis.isEmpty()) {
                return Optional.empty();
            }
            Evidence evidence = Evidence.of(diagnosis.get());
            evidence = ending.endedFor().isPresent() ? evidence : evidence.withExitCode(ending.status());
            if (job.policy().covers(evidence) && !job.policy().idempotent()) {
                evidence = new CommandEffects(job).addTo(evidence, relay.transcript());
            }
            return Optional.of(fitToShow(evidence, attempt));
        } catch (IOException e) {
            throw new Problem("cannot read the command's output back", e);
        }
    }

    Optional<String> declaredCode() {
        return result.errorCode().map(this::shown);
    }

    private Optional<Diagnosis> diagnose(Ending ending) throws IOException {
        if (ending.endedFor().isPresent()) {
            return ending.endedFor();
        }
        if (ending.status() == 0 && result.errorCode().isEmpty()) {
            return outputs.faults();
        }
        Optional<Diagnosis> declared = declared();
        Diagnosis found = declared.isPresent() ? declared.get() : fromOutput(ending.status());
        return Optional.of(found.withRetryAfter(result.retryAfter().or(found::retryAfter)));
    }

    /** What the result file says. A code of the command's own is read, with the message, as a line of a log would be. */
    private Optional<Diagnosis> declared() {
        String text = result.message().or(result::errorCode).orElse("");
        if (text.isEmpty()) {
            return Optional.empty();
        }
        Diagnosis read = classifier()
                .classify(result.errorCode().map(code -> code + ": ").orElse("") + text);
        Cause cause = result.cause().orElse(read.cause());
        if (cause == Cause.UNKNOWN && result.errorCode().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Diagnosis(
                cause, List.of(new EvidenceLine(0, text, "result-file")), read.fingerprint(), read.retryAfter()));
    }

    private Diagnosis fromOutput(int status) throws IOException {
        Diagnosis logged = classifier().classify(relay.transcript().merged());
        Optional<Diagnosis> signal = ExitStatus.signal(status);
        if (signal.isPresent() && !EXPLAINS_A_SIGNAL.contains(logged.cause())) {
            return signal.get();
        }
        return logged.cause() == Cause.UNKNOWN ? ExitStatus.convention(status).orElse(logged) : logged;
    }

    /** Built at the first failure: a run that succeeds never pays for the rules. */
    private Classifier classifier() {
        if (classifier == null) {
            classifier =
                    Classifier.of(userRules, job.redactor()::redact, job.host().clock());
        }
        return classifier;
    }

    private ResultFile readResult() {
        Optional<Path> file = job.contract().result();
        try {
            return file.isPresent()
                    ? ResultFile.read(file.get(), job.host().clock().instant())
                    : ResultFile.SILENT;
        } catch (Problem unreadable) {
            relay.endLine();
            job.host().terminal().warn("the result file is ignored: " + shown(String.valueOf(unreadable.getMessage())));
            return ResultFile.SILENT;
        }
    }

    /**
     * Held stdout may be a secret that a script is capturing. So it is quoted only when a rule took the line for an
     * error, and only for an attempt whose stdout is about to be released anyway.
     */
    private Evidence fitToShow(Evidence evidence, int attempt) throws IOException {
        Diagnosis diagnosis = evidence.diagnosis();
        boolean withhold = relay.isHolding()
                && (diagnosis.cause() == Cause.UNKNOWN || job.policy().mayRetry(evidence, attempt));
        Set<Long> withheld = withhold
                ? relay.transcript()
                        .fromStdout(diagnosis.evidence().stream()
                                .map(EvidenceLine::line)
                                .collect(Collectors.toSet()))
                : Set.of();
        List<EvidenceLine> lines = diagnosis.evidence().stream()
                .filter(line -> diagnosis.cause() != Cause.UNKNOWN || !withheld.contains(line.line()))
                .map(line -> new EvidenceLine(
                        line.line(),
                        withheld.contains(line.line())
                                ? "(on stdout, kept in the diagnostics; rule " + line.rule() + ")"
                                : shown(line.text()),
                        line.rule()))
                .toList();
        return new Evidence(
                new Diagnosis(diagnosis.cause(), lines, diagnosis.fingerprint(), diagnosis.retryAfter()),
                evidence.exitCode(),
                evidence.sideEffect().map(sign -> new EvidenceLine(sign.line(), shown(sign.text()), sign.rule())),
                evidence.tookNoEffect(),
                evidence.obstacle());
    }

    private String shown(String text) {
        String line = Terminal.plain(job.redactor().redact(text));
        return line.length() <= LONGEST_TEXT ? line : line.substring(0, LONGEST_TEXT) + "...";
    }
}
