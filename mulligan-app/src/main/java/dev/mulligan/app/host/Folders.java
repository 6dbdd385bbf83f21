package dev.mulligan.app.host;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Making and removing whole folders. */
public final class Folders {
    private Folders() {}

    /** Creates the folder and its missing parents for this user alone, since what commands print can be private. */
    public static Path createPrivate(Path folder) throws IOException {
        if (folder.toFile().isDirectory()) {
            return folder;
        }
        return Platform.WINDOWS
                ? Files.createDirectories(folder)
                : Files.createDirectories(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    /** Removes a file or a folder with all that is in it. Links are removed, not followed. */
    public static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
                for (Path entry : entries) {
                    delete(entry);
                }
            }
        }
        Files.deleteIfExists(path);
    }
}
