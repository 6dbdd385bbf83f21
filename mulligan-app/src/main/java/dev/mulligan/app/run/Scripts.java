package dev.mulligan.app.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mulligan.app.host.Json;
import dev.mulligan.classify.effect.ShellScript;
import dev.mulligan.classify.effect.ShellScript.Command;
import dev.mulligan.classify.effect.SideEffects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Follows a command into the shell scripts and {@code package.json} scripts that it names. */
final class Scripts {
    private static final Set<String> SHELLS = Set.of("sh", "bash", "dash", "zsh", "ksh", "source", ".");
    private static final Set<String> PACKAGE_MANAGERS = Set.of("npm", "pnpm", "yarn", "bun");
    private static final Pattern SHELL_SHEBANG = Pattern.compile("#![^\\n]*\\b(?:ba|da|z|k)?sh\\b");
    private static final long LARGEST_SCRIPT = 1 << 20;

    private final Path folder;
    private final Set<String> followed = new HashSet<>();

    Scripts(Path folder) {
        this.folder = folder;
    }

    /** The simple commands that could run. A shell that only runs a script is replaced by the script's commands. */
    List<Command> commandsRunBy(List<String> words) {
        return follow(ShellScript.commandsOf(words, 0));
    }

    private List<Command> follow(List<Command> commands) {
        List<Command> all = new ArrayList<>();
        for (Command command : commands) {
            boolean shell = SHELLS.contains(command.program());
            List<String> scripts =
                    PACKAGE_MANAGERS.contains(command.program()) ? packageScripts(command) : scriptFiles(command);
            boolean inline = shell && command.words().stream().anyMatch(word -> word.matches("-[a-z]*c"));
            // A script's name can be a sign of its own, as in deploy.sh.
            boolean replaced = inline
                    || (!scripts.isEmpty()
                            && !PACKAGE_MANAGERS.contains(command.program())
                            && SideEffects.inCommands(List.of(command)).isEmpty());
            if (!replaced) {
                all.add(command);
            }
            for (String script : scripts) {
                all.addAll(followed.add(script) ? follow(ShellScript.commands(script)) : List.of(command));
            }
        }
        return all;
    }

    private List<String> scriptFiles(Command command) {
        if (SHELLS.contains(command.program())) {
            return command.words().stream()
                    .skip(1)
                    .flatMap(word -> read(word).stream())
                    .limit(1)
                    .toList();
        }
        String program = command.words().get(0);
        return program.contains("/")
                ? read(program)
                        .filter(text -> SHELL_SHEBANG.matcher(text).lookingAt() || program.endsWith(".sh"))
                        .stream()
                        .toList()
                : List.of();
    }

    private List<String> packageScripts(Command command) {
        Optional<String> name = command.words().stream()
                .skip(1)
                .filter(word -> !word.startsWith("-") && !word.startsWith("run"))
                .findFirst();
        Optional<String> manifest = read("package.json");
        if (name.isEmpty() || manifest.isEmpty()) {
            return List.of();
        }
        try {
            JsonNode scripts =
                    Json.mapper().readTree(manifest.get().replace("\uFEFF", "")).path("scripts");
            return Stream.of("pre", "", "post")
                    .map(when -> scripts.path(when + name.get()))
                    .filter(JsonNode::isString)
                    .map(JsonNode::asString)
                    .toList();
        } catch (JacksonException notJson) {
            // Then the package manager ran no script either.
            return List.of();
        }
    }

    private Optional<String> read(String name) {
        try {
            Path file = folder.resolve(name);
            return Files.isRegularFile(file) && Files.size(file) <= LARGEST_SCRIPT
                    ? Optional.of(new String(Files.readAllBytes(file), UTF_8))
                    : Optional.empty();
        } catch (IOException | InvalidPathException noScript) {
            return Optional.empty();
        }
    }
}
