package dev.mulligan.ledger;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/** SQLite's native library, which ships inside the driver's jar. */
public final class SqliteLibrary {
    private SqliteLibrary() {}

    /** Unpacks it for {@code -Dorg.sqlite.lib.path=folder}. Processes that have the old file open keep it. */
    public static void unpackInto(Path folder) throws IOException {
        String name = LibraryLoaderUtil.getNativeLibName();
        String resource = LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name;
        try (InputStream library = LibraryLoaderUtil.class.getResourceAsStream(resource)) {
            if (library != null) {
                Path partial = folder.resolve(name + ".partial");
                Files.copy(library, partial, StandardCopyOption.REPLACE_EXISTING);
                Files.move(partial, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    /** Starts loading it, which takes as long as all else that a short run does. Not a lambda: the first one is slow. */
    public static void loadInBackground() {
        Thread loading = new Thread("sqlite") {
            @Override
            public void run() {
                try {
                    // Its date formats cost as much as the library, although the ledger uses none.
                    var unused = new SQLiteConfig();
                    SQLiteJDBCLoader.initialize();
                } catch (Exception reportedWhenTheLedgerOpens) {
                    // That tries again.
                }
            }
        };
        loading.setDaemon(true);
        loading.start();
    }
}
