package dev.mulligan.app.scan.format;

import dev.mulligan.app.scan.event.ApiError;
import dev.mulligan.app.scan.event.Events;
import dev.mulligan.app.scan.event.Place;
import dev.mulligan.app.scan.event.Tokens;
import dev.mulligan.app.scan.json.Node;
import dev.mulligan.app.scan.json.Shape;
import java.util.regex.Pattern;

/** OpenCode's messages, each with its parts, as an export holds them. */
class OpenCodeReader extends Reader {
    static final String PART = "type tool state.status state.input state.output? state.error state.metadata.exit";

    private static final Shape SHAPE =
            Shape.of("info.role info.time.created info.tokens info.error", PART.replaceAll("\\S+", "parts.$0"));
    private static final Pattern NOT_THE_TOOLS_FAULT =
            Pattern.compile("(?:Error: )?(?:Tool execution aborted|The user rejected|The user dismissed)");

    OpenCodeReader(Events events) {
        this(SHAPE, events);
    }

    OpenCodeReader(Shape shape, Events events) {
        super(shape, events);
    }

    @Override
    public boolean read(Node message, long line) {
        Node info = message.get("info");
        events.at(new Place(line, info.get("time").get("created")));
        if (!info.string("role").equals("assistant")) {
            events.prompt();
            return info.string("role").equals("user");
        }
        Node error = info.get("error");
        if (!error.isPresent()) {
            response("");
        } else if (!error.string("name").equals("MessageAbortedError")) {
            events.apiError(ApiError.of(describe(error)));
        }
        usage(info.get("tokens"));
        message.get("parts").items().forEach(this::part);
        return true;
    }

    final void part(Node part) {
        Node state = part.get("state");
        String status = state.string("status");
        if (status.equals("completed")) {
            boolean failed = state.get("metadata").number("exit") != 0;
            callWithResult(part.string("tool"), state.get("input"), failed, state.get("output")::text);
        } else if (status.equals("error")
                && !NOT_THE_TOOLS_FAULT.matcher(state.string("error")).lookingAt()) {
            callWithResult(part.string("tool"), state.get("input"), true, state.get("error")::text);
        } else if (part.string("type").equals("tool")) {
            call("", part.string("tool"), state.get("input"));
        }
    }

    final void usage(Node tokens) {
        Node cache = tokens.get("cache");
        events.used(new Tokens(
                tokens.number("input") + cache.number("write"),
                cache.number("read"),
                tokens.number("output") + tokens.number("reasoning")));
    }

    static String describe(Node error) {
        Node data = error.get("data");
        String message = data.get("message").or(error.get("name")).or(error).string();
        if (data.number("statusCode") == 0) {
            return error.string("name").equals("APIError") ? ApiError.describe(0, message) : message;
        }
        String wait = data.get("responseHeaders").string("retry-after");
        return ApiError.describe(
                        data.number("statusCode"),
                        message + " " + data.string("responseBody").replace('\n', ' '))
                + (wait.isEmpty() ? "" : "\nRetry-After: " + wait);
    }
}
