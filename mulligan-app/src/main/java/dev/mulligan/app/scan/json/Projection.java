package dev.mulligan.app.scan.json;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonRecyclerPools;

/** One pass of Jackson's parser over some bytes, which builds what a {@link Shape} names and skips all else. */
final class Projection implements AutoCloseable {

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
            .recyclerPool(JsonRecyclerPools.threadLocalPool())
            // Callers bound the bytes.
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private final byte[] data;
    private final int from;
    private final int to;
    private final JsonParser parser;

    Projection(byte[] data, int from, int to) {
        this.data = data;
        this.from = startsWithByteOrderMark(data, from, to) ? from + 3 : from;
        this.to = to;
        this.parser = FACTORY.createParser(ObjectReadContext.empty(), data, this.from, to - this.from);
    }

    /** The first value. An object or an array is empty until it is filled. */
    Node start(Shape shape) {
        JsonToken token = parser.nextToken();
        return token == null ? Node.MISSING : node(token, shape);
    }

    void fill(Node node, Shape shape, Predicate<Node> enough) {
        if (shape.isLeaf()) {
            return;
        }
        if (node.value() instanceof Node.Fields fields) {
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                Shape wanted = shape.field(name);
                JsonToken token = parser.nextToken();
                if (wanted == null) {
                    parser.skipChildren();
                    continue;
                }
                Node field = node(token, wanted);
                fields.byName().put(name, field);
                fill(field, wanted, any -> false);
                if (enough.test(node)) {
                    return;
                }
            }
        } else if (node.value() instanceof Node.Items items) {
            for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
                Node item = node(token, shape);
                items.nodes().add(item);
                fill(item, shape, any -> false);
            }
        }
    }

    boolean each(String array, Shape shape, ObjLongConsumer<Node> each) {
        if (parser.nextToken() == JsonToken.START_OBJECT) {
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                if (parser.nextToken() == JsonToken.START_ARRAY && name.equals(array)) {
                    break;
                }
                parser.skipChildren();
            }
        }
        if (!parser.isExpectedStartArrayToken()) {
            return false;
        }
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            int line = parser.currentTokenLocation().getLineNr();
            Node item = node(token, shape);
            fill(item, shape, any -> false);
            each.accept(item, line);
        }
        return true;
    }

    @Override
    public void close() {
        parser.close();
    }

    private Node node(JsonToken token, Shape shape) {
        if (shape.isLeaf() && (token.isStructStart() || (shape.isDeferred() && token == JsonToken.VALUE_STRING))) {
            return unread(shape.isDeferred());
        }
        return switch (token) {
            case START_OBJECT -> new Node(new Node.Fields(new HashMap<>()));
            case START_ARRAY -> new Node(new Node.Items(new ArrayList<>()));
            case VALUE_STRING -> new Node(parser.getString());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Node(parser.getNumberValue());
            case VALUE_TRUE, VALUE_FALSE -> new Node(token == JsonToken.VALUE_TRUE);
            default -> Node.MISSING;
        };
    }

    private Node unread(boolean inPlace) {
        int start = from + (int) parser.currentTokenLocation().getByteOffset();
        parser.skipChildren();
        if (inPlace) {
            return new Node(new Node.Unread(data, start, to));
        }
        int end = from + (int) parser.currentLocation().getByteOffset();
        return new Node(new Node.Unread(Arrays.copyOfRange(data, start, end), 0, end - start));
    }

    private static boolean startsWithByteOrderMark(byte[] data, int from, int to) {
        return to - from >= 3
                && data[from] == (byte) 0xEF
                && data[from + 1] == (byte) 0xBB
                && data[from + 2] == (byte) 0xBF;
    }
}
