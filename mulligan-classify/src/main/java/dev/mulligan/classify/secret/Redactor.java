package dev.mulligan.classify.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Replaces secrets with {@code ***}: known values, token shapes, and credentials in URLs, headers and options. */
public final class Redactor {
    static final String MASK = "***";

    /** Longest first, so that a secret which contains another goes whole. */
    private final List<String> values;

    private Redactor(List<String> values) {
        this.values = values;
    }

    /** One that also knows the values of this environment's secret-looking variables. */
    public static Redactor of(Map<String, String> environment) {
        Set<String> forms = new HashSet<>();
        for (String secret : SecretVariables.in(environment).values()) {
            for (String line : secret.split("\n", -1)) {
                // The lines of a key file may be printed apart; its braces are no secret.
                if (line.length() == secret.length() || (line.strip().length() >= 12 && !line.startsWith("-----"))) {
                    addForms(line.strip(), forms);
                }
            }
        }
        List<String> values = new ArrayList<>(forms);
        values.sort((a, b) -> b.length() - a.length());
        return new Redactor(values);
    }

    public String redact(String text) {
        String clean = text;
        for (String value : values) {
            clean = clean.replace(value, MASK);
        }
        String lowerCase = clean.toLowerCase(Locale.ROOT);
        for (SecretShape shape : SecretShape.values()) {
            clean = shape.mask(clean, lowerCase);
        }
        return clean;
    }

    /** Text without any of these, letter case aside, holds nothing to redact. */
    List<String> triggers() {
        List<String> triggers = new ArrayList<>(values);
        for (SecretShape shape : SecretShape.values()) {
            triggers.addAll(shape.triggers());
        }
        return triggers;
    }

    /** The value as it is, as bytes read one by one, in a URL and in a JSON string. */
    private static void addForms(String value, Set<String> forms) {
        forms.add(value);
        forms.add(new String(value.getBytes(UTF_8), ISO_8859_1));
        forms.add(URLEncoder.encode(value, UTF_8));
        forms.add(value.replace("\\", "\\\\").replace("\"", "\\\""));
    }
}
