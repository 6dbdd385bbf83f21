package dev.mulligan.app.scan.format;

import dev.mulligan.app.scan.event.ApiError;
import dev.mulligan.app.scan.event.Events;
import dev.mulligan.app.scan.event.Place;
import dev.mulligan.app.scan.event.Recent;
import dev.mulligan.app.scan.event.Verdict;
import dev.mulligan.app.scan.json.Node;
import dev.mulligan.app.scan.json.Shape;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code codex exec --json} prints. */
final class CodexStreamReader extends Reader {
    private static final Shape SHAPE = Shape.of(
            "type message error.message usage item.id item.type item.status item.command item.exit_code",
            "item.aggregated_output? item.changes item.server item.tool item.arguments item.query item.error.message",
            "item.result.content?");
    private static final Pattern RECONNECTING = Pattern.compile("Reconnecting\\.\\.\\. (?:(\\d{1,3})/(\\d{1,3}))?");

    private final Map<String, Boolean> started = Recent.map(256);
    private boolean turnHasFailed;

    CodexStreamReader(Events events) {
        super(SHAPE, events);
    }

    @Override
    public boolean read(Node record, long line) {
        events.at(new Place(line, Node.MISSING));
        switch (record.string("type")) {
            case "thread.started", "item.updated" -> {}
            case "turn.started" -> {
                turnHasFailed = false;
                events.prompt();
            }
            case "item.started" -> start(record.get("item"));
            case "item.completed" -> complete(record.get("item"));
            case "error" -> error(record.string("message"));
            case "turn.failed" -> fail(record.get("error").string("message"), true);
            case "turn.completed" -> {
                events.used(CodexReader.tokens(record.get("usage")));
                events.concluded(new Verdict.Succeeded());
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void start(Node item) {
        String id = item.string("id");
        String type = item.string("type");
        if (type.equals("error") || started.put(id, true) != null) {
            return;
        }
        partOfResponse();
        switch (type) {
            case "command_execution" -> call(id, "shell", item.get("command"));
            case "file_change" -> call(id, "apply_patch", item.get("changes"));
            case "mcp_tool_call" -> call(id, item.string("server") + "." + item.string("tool"), item.get("arguments"));
            case "web_search" -> call(id, type, item.get("query"));
            default -> {}
        }
    }

    private void complete(Node item) {
        start(item);
        String id = item.string("id");
        started.remove(id);
        boolean failed =
                item.number("exit_code") != 0 || Set.of("failed", "declined").contains(item.string("status"));
        Node output = item.get("aggregated_output")
                .or(item.get("error").get("message"))
                .or(item.get("result").get("content"));
        switch (item.string("type")) {
            case "command_execution", "mcp_tool_call", "web_search" -> result(id, failed, output::text);
            // The stream names a patch's files and not its text, so two that failed may have had nothing in common.
            case "file_change" -> result(failed ? "apply_patch " + id : id, failed, () -> "");
            default -> {}
        }
    }

    private void error(String message) {
        Matcher retry = RECONNECTING.matcher(message);
        if (!retry.lookingAt()) {
            fail(message, false);
        } else if (retry.group(1) == null) {
            events.apiError(ApiError.of(message));
        } else {
            events.apiError(new ApiError(message, Long.parseLong(retry.group(1)), Long.parseLong(retry.group(2))));
        }
    }

    /** The error that ends a turn is printed twice: by itself, and then as the turn's. */
    private void fail(String message, boolean endsTurn) {
        if (!endsTurn || !turnHasFailed) {
            events.apiError(ApiError.of(message));
        }
        turnHasFailed = !endsTurn;
        events.concluded(new Verdict.Failed(message));
    }
}
