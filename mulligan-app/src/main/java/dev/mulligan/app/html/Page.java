package dev.mulligan.app.html;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.regex.Pattern;

/** What a command shows. Its template has the command's name, takes this as its parameter, and escapes all text. */
public interface Page {
    String command();

    /** The main finding, in a few words. */
    String headline();

    /** What was looked at. */
    String scope();

    default String html() {
        StringOutput html = new StringOutput(1 << 16);
        TemplateEngine.createPrecompiled(ContentType.Html).render(command() + ".jte", this, html);
        // Escaping lets these through, and a change of direction can make a line read as another.
        return Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x7F-\\x9F\\u202A-\\u202E\\u2066-\\u2069]")
                .matcher(html.toString().strip())
                .replaceAll("\uFFFD");
    }
}
