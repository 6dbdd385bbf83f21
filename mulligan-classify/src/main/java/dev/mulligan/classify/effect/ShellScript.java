package dev.mulligan.classify.effect;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Splits shell text into the simple commands that it would run. It reads the text and never runs it. */
public final class ShellScript {
    private static final Set<String> KEYWORDS =
            Set.of("if", "then", "else", "elif", "do", "while", "until", "!", "{", "time", "exec", "command");
    private static final Set<String> SHELLS =
            Set.of("sh", "bash", "dash", "zsh", "ksh", "pwsh", "powershell", "cmd", "eval", "ssh", "su");
    private static final int DEEPEST = 8;

    /**
     * One simple command, without its quotes and the assignments before it.
     *
     * @param line where it starts, from 1; 0 when it came from no script
     */
    public record Command(int line, List<String> words) {
        /** The program's name without its folder or a Windows ending. */
        public String program() {
            return ShellScript.program(words.get(0));
        }

        public String text() {
            return String.join(" ", words);
        }
    }

    private final String text;
    private final int depth;
    private final List<Command> commands = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private final Assignments assignments = new Assignments();
    private final StringBuilder word = new StringBuilder();
    private int position;
    private int line = 1;
    private int commandLine = 1;

    private ShellScript(String text, int depth) {
        this.text = text.replace("\r\n", "\n");
        this.depth = depth;
    }

    public static List<Command> commands(String script) {
        return new ShellScript(script, 0).read();
    }

    /** The command itself, and those in a script that it hands to a shell, as in {@code bash -c '...'}. */
    public static List<Command> commandsOf(List<String> words, int line) {
        return expand(words, line, 0);
    }

    static String program(String word) {
        String name = word.substring(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1);
        return name.endsWith(".exe") || name.endsWith(".cmd") || name.endsWith(".bat")
                ? name.substring(0, name.length() - 4)
                : name;
    }

    private static List<Command> expand(List<String> all, int line, int depth) {
        List<String> words = all.stream()
                .dropWhile(word -> KEYWORDS.contains(word) || Assignments.isAssignment(word))
                .toList();
        List<Command> found = new ArrayList<>();
        if (!words.isEmpty()) {
            found.add(new Command(line, words));
        }
        boolean afterShell = false;
        for (String word : words) {
            if (afterShell && word.chars().anyMatch(Character::isWhitespace)) {
                found.addAll(nested(word, line, depth));
            }
            afterShell |= SHELLS.contains(program(word));
        }
        return found;
    }

    private static List<Command> nested(String script, int line, int depth) {
        List<Command> inner = depth < DEEPEST ? new ShellScript(script, depth + 1).read() : List.of();
        return inner.stream().map(command -> new Command(line, command.words())).toList();
    }

    private List<Command> read() {
        while (position < text.length()) {
            char c = next();
            switch (c) {
                case '\\' -> escaped();
                case '\'', '"' -> quoted(c);
                case ' ', '\t', '\uFEFF' -> endWord();
                case '\n', ';', '|', '(', ')', '`' -> endCommand();
                case '&' -> separatorOrRedirection();
                case '#' -> commentOrText();
                default -> word.append(c);
            }
        }
        endCommand();
        return commands;
    }

    private char next() {
        char c = text.charAt(position++);
        line += c == '\n' ? 1 : 0;
        return c;
    }

    private void escaped() {
        char c = position < text.length() ? next() : '\n';
        if (c != '\n') {
            word.append(c);
        }
    }

    private void quoted(char quote) {
        int start = word.length();
        while (position < text.length()) {
            char c = next();
            if (c == quote) {
                break;
            } else if (c == '\\' && quote == '"') {
                escaped();
            } else {
                word.append(c);
            }
        }
        // "$(...)" and "`...`" run even though they are quoted.
        String content = word.substring(start).replace("`", "$(");
        if (quote == '"' && content.contains("$(")) {
            commands.addAll(nested(content.substring(content.indexOf("$(") + 2), commandLine, depth));
        }
    }

    private void separatorOrRedirection() {
        if (!word.isEmpty() && word.charAt(word.length() - 1) == '>') {
            word.append('&');
        } else {
            endCommand();
        }
    }

    private void commentOrText() {
        if (word.isEmpty()) {
            int end = text.indexOf('\n', position);
            position = end < 0 ? text.length() : end;
        } else {
            word.append('#');
        }
    }

    private void endWord() {
        if (!word.isEmpty()) {
            words.add(word.toString());
            word.setLength(0);
        }
    }

    /** As in {@code $NPM publish} and {@code eval "$SHIP"}. */
    private void addKeptInVariables(Command command) {
        List<String> given = command.words();
        for (String value : assignments.expansionsOf(given.get(0))) {
            List<String> call = new ArrayList<>(List.of(value.split("\\s+", -1)));
            call.removeIf(String::isEmpty);
            call.addAll(given.subList(1, given.size()));
            commands.addAll(expand(call, commandLine, depth));
        }
        if (SHELLS.contains(command.program())) {
            for (String script : assignments.expansionsOf(given.get(given.size() - 1))) {
                commands.addAll(nested(script, commandLine, depth));
            }
        }
    }

    private void endCommand() {
        endWord();
        List<Command> found = expand(words, commandLine, depth);
        commands.addAll(found);
        if (!found.isEmpty()) {
            addKeptInVariables(found.get(0));
        }
        assignments.note(words.stream().dropWhile(KEYWORDS::contains).toList());
        words.clear();
        commandLine = line;
    }
}
