package dev.mulligan.app.classify;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Picks the logs out of a zip. GitHub's holds each job twice: whole as {@code 0_build.txt}, and by step in {@code build/}. */
final class ZippedLogs {
    private static final int MOST_ENTRIES = 50_000;
    private static final Pattern WHOLE_JOB = Pattern.compile("-?\\d+_([^/]+)\\.txt");

    private ZippedLogs() {}

    static List<? extends ZipEntry> in(ZipFile zip, long packedSize) throws IOException {
        if (zip.size() > MOST_ENTRIES) {
            throw new IOException("it holds more than the limit of " + MOST_ENTRIES + " files");
        }
        Set<String> repeats = new HashSet<>(Set.of("__MACOSX/"));
        zip.stream()
                .map(entry -> WHOLE_JOB.matcher(entry.getName()))
                .filter(Matcher::matches)
                .forEach(job -> repeats.add(job.group(1) + "/"));
        List<? extends ZipEntry> logs = zip.stream()
                .filter(entry -> !entry.isDirectory() && !repeats.contains(topFolder(entry.getName())))
                .sorted(Comparator.comparing(ZipEntry::getName))
                .toList();
        if (logs.isEmpty()) {
            throw new IOException("there are no files in this archive");
        }
        UnpackLimit.check(
                packedSize, (long) logs.stream().mapToDouble(ZipEntry::getSize).sum());
        return logs;
    }

    private static String topFolder(String name) {
        return name.substring(0, name.indexOf('/') + 1);
    }
}
