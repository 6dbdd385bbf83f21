package dev.mulligan.app.setup.check;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares two file patterns, either of which may hold variables whose values are unknown. */
final class Globs {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{\\{.*?}}|\\$\\{?\\w+}?|\\{[^}]*}|\\[[^]]*]|\\?");

    private Globs() {}

    /** Whether this file, folder or pattern could take in the report. */
    static boolean covers(String path, String report) {
        if (path.isEmpty()) {
            return true;
        }
        // A report at any depth is not thereby in every folder: its own folder has to be named.
        boolean anyDepth = report.contains("**/") && !report.endsWith("**/*.xml");
        if (anyDepth) {
            return path.matches("(.*/)?(\\*\\*?|target)")
                    || path.contains("TEST-")
                    || path.contains("-reports")
                    || path.endsWith("**/*.xml");
        }
        List<String> wanted = names(path);
        boolean isFile = path.endsWith(".xml");
        return overlap(
                isFile ? wanted : names(path + "/**"),
                names(report),
                "**",
                (a, b) -> overlap(List.of(a.split("", -1)), List.of(b.split("", -1)), "*", String::equals));
    }

    static String withWildcards(String path) {
        return VARIABLE.matcher(path).replaceAll("*");
    }

    private static List<String> names(String path) {
        // A variable at the start may stand for several folders.
        String wild = (path.startsWith("$") ? "**/" : "") + withWildcards(path);
        return Stream.of(wild.split("/", -1)).filter(name -> !name.isEmpty()).toList();
    }

    /** Whether some sequence fits both patterns, in which {@code any} stands for any run of items. */
    private static boolean overlap(List<String> a, List<String> b, String any, BiPredicate<String, String> fit) {
        boolean[][] restFits = new boolean[a.size() + 2][b.size() + 2];
        restFits[a.size()][b.size()] = true;
        for (int i = a.size(); i >= 0; i--) {
            for (int j = b.size(); j >= 0; j--) {
                if ((i < a.size() && a.get(i).equals(any))
                        || (j < b.size() && b.get(j).equals(any))) {
                    restFits[i][j] = restFits[i + 1][j] || restFits[i][j + 1];
                } else if (i < a.size() && j < b.size()) {
                    restFits[i][j] = restFits[i + 1][j + 1] && fit.test(a.get(i), b.get(j));
                }
            }
        }
        return restFits[0][0];
    }
}
