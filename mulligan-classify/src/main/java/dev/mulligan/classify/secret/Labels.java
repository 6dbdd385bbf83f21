package dev.mulligan.classify.secret;

import java.util.ArrayList;
import java.util.List;

/** The endings of names under which programs keep a secret. */
final class Labels {
    static final String REGEX =
            "token|secret|passw(?:or)?d|passphrase|api[_-]?key|(?:access|private|secret|account)[_-]?key|_auth|signature";

    private static final String TRIGGERS =
            "token secret passw passphrase apikey api_key api-key accesskey accountkey privatekey"
                    + " s_key s-key e_key e-key t_key t-key _auth signature";

    private Labels() {}

    /** Texts of which every label holds one, and {@code more}. */
    static String[] triggers(String... more) {
        List<String> all = new ArrayList<>(List.of(TRIGGERS.split(" ", -1)));
        all.addAll(List.of(more));
        return all.toArray(new String[0]);
    }
}
