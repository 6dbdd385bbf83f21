package dev.mulligan.app.scan.json;

import java.util.HashMap;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * The fields of a record that a reader wants, as paths such as {@code message.content.name}. A path passes through
 * arrays. One that ends in {@code ?} is decoded only if it is asked for, which must happen while its bytes last.
 */
public final class Shape {
    static final Shape WHOLE = new Shape();

    private final Map<String, Shape> fields = new HashMap<>();
    private boolean deferred;

    private Shape() {}

    /** Each argument holds paths, with spaces between them. */
    public static Shape of(String... paths) {
        Shape root = new Shape();
        for (String path : String.join(" ", paths).split(" ", -1)) {
            Shape shape = root;
            for (String name : path.replace("?", "").split("\\.", -1)) {
                shape = shape.fields.computeIfAbsent(name, absent -> new Shape());
            }
            shape.deferred = path.endsWith("?");
        }
        return root;
    }

    /** The value that the bytes start with, or {@link Node#MISSING} if it is damaged. */
    public Node read(byte[] data, int from, int to) {
        return read(data, from, to, record -> false);
    }

    /** The same, but it stops at the first top-level field after which it has {@code enough}. */
    public Node read(byte[] data, int from, int to, Predicate<Node> enough) {
        try (Projection projection = new Projection(data, from, to)) {
            Node root = projection.start(this);
            projection.fill(root, this, enough);
            return root;
        } catch (JacksonException damaged) {
            return Node.MISSING;
        }
    }

    /** As much as there is of a value that may be cut short. */
    public Node readStart(byte[] data, int from, int to) {
        Node root = Node.MISSING;
        try (Projection projection = new Projection(data, from, to)) {
            root = projection.start(this);
            projection.fill(root, this, record -> false);
            return root;
        } catch (JacksonException cutShort) {
            return root;
        }
    }

    /**
     * Hands over each item of a document's array with its line, and returns whether the array was whole.
     *
     * @param array the top-level field that holds it, unless the document is itself the array
     */
    public boolean readEach(byte[] data, int from, int to, String array, ObjLongConsumer<Node> each) {
        try (Projection projection = new Projection(data, from, to)) {
            return projection.each(array, this, each);
        } catch (JacksonException cutShort) {
            return false;
        }
    }

    @Nullable
    Shape field(String name) {
        return this == WHOLE ? WHOLE : fields.get(name);
    }

    boolean isLeaf() {
        return this != WHOLE && fields.isEmpty();
    }

    boolean isDeferred() {
        return deferred;
    }
}
