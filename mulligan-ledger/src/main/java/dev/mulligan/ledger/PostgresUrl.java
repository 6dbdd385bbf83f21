package dev.mulligan.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mulligan.core.LedgerException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An address in the form that {@code psql} takes, turned into what the JDBC driver takes. */
record PostgresUrl(String hostsAndDatabase, Map<String, String> properties) {
    private static final String HOST = "(?:\\[[^]]*]|[^:@/?,]*)(?::\\d+)?";
    /** The login is the shortest that leaves an address, so neither a password nor a parameter needs its {@code @} encoded. */
    private static final Pattern FORM = Pattern.compile("(?i)postgres(?:ql)?://(?:([^:@/]*)(?::(.*?))?@)??" + "(" + HOST
            + "(?:," + HOST + ")*)(?:/([^?@]*))?(?:\\?(\\w+=.*)?)?");

    static PostgresUrl parse(String url) {
        Matcher parts = FORM.matcher(url.strip());
        if (!parts.matches()) {
            throw malformed();
        }
        Map<String, String> properties = new HashMap<>();
        if (parts.group(1) != null) {
            properties.put("user", decode(parts.group(1)));
        }
        if (parts.group(2) != null) {
            properties.put("password", decode(parts.group(2)));
        }
        for (String parameter : Objects.toString(parts.group(5), "").split("&", -1)) {
            String[] pair = parameter.split("=", 2);
            if (pair.length == 2) {
                properties.put(pair[0], decode(pair[1]));
            }
        }
        return new PostgresUrl(
                (parts.group(3).isEmpty() ? "localhost" : parts.group(3)) + "/" + Objects.toString(parts.group(4), ""),
                properties);
    }

    static LedgerException malformed() {
        return new LedgerException("the address is not of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE");
    }

    @Override
    public String toString() {
        return "postgresql://" + hostsAndDatabase;
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException strayPercent) {
            throw malformed();
        }
    }
}
