package dev.precast.operations;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.precast.net.server.CharacterStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Characters as files. It takes no lock that a paused process could keep, and leaves the fencing to the file system.
 *
 * <pre>
 * NAME.json                      a character
 * leases/NAME/HOLDER.FENCE/      its lease, while it is held
 * holders/HOLDER/                a server's {@link FolderPresence}, and other servers' requests
 * </pre>
 *
 * A holder writes a draft inside its lease's folder, and renames it over the character. Taking a character away deletes that folder
 * first. So a former holder's rename either came before the new holder's read, or fails.
 */
final class FolderStore implements CharacterStore {
    /** One more byte than a server accepts, so that a huge file is refused without being read whole. */
    private static final int MOST_BYTES_READ = (16 << 20) + 1;

    private static final int READABLE_LENGTH = 24;
    private static final Duration STARTING_TIME = Duration.ofMinutes(1);
    private static final String LOGIN = ".login";
    private static final String TRANSFER = ".transfer";

    private final Path folder;
    private final Path leases;
    private final Path holders;
    private final Duration lease;

    FolderStore(Path folder, Duration lease) throws IOException {
        this.folder = Files.createDirectories(folder).toRealPath();
        this.lease = lease;
        leases = Files.createDirectories(this.folder.resolve("leases"));
        holders = Files.createDirectories(this.folder.resolve("holders"));
        if (!Files.isWritable(this.folder)) {
            throw new AccessDeniedException(folder.toString());
        }
        Disk.flushFolder(this.folder.resolve(".."));
        sweepHolders();
    }

    /** Clears up after servers that crashed. Their leases go as their characters are next taken. */
    private void sweepHolders() throws IOException {
        Instant started = Instant.now().minus(STARTING_TIME);
        for (Path holder : Disk.list(holders)) {
            try {
                if (Files.isDirectory(holder)
                        && Files.getLastModifiedTime(holder).toInstant().isBefore(started)
                        && !FolderPresence.isRunning(holder)) {
                    Disk.deleteWithContents(holder);
                }
            } catch (NoSuchFileException sweptByAnother) {
                // Another server has deleted it already.
            }
        }
    }

    /** A readable start, and a digest that no file system confuses with another. */
    static String nameOf(String identity) {
        String readable = identity.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "_");
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(identity.getBytes(StandardCharsets.UTF_8));
            return readable.substring(0, Math.min(READABLE_LENGTH, readable.length())) + "-"
                    + HexFormat.of().formatHex(digest, 0, 20);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java runtime has SHA-256", e);
        }
    }

    private Path fileOf(String identity) {
        return folder.resolve(nameOf(identity) + ".json");
    }

    @Override
    public Duration lease() {
        return lease;
    }

    @Override
    public byte @Nullable [] read(String identity) throws IOException {
        try (InputStream in = Files.newInputStream(fileOf(identity))) {
            return in.readNBytes(MOST_BYTES_READ);
        } catch (NoSuchFileException absent) {
            // With its disk unmounted, every character would seem to be new.
            if (!Files.isDirectory(leases)) {
                throw new NoSuchFileException(folder.toString(), null, "the store's folder is gone");
            }
            return null;
        }
    }

    @Override
    public Holder newHolder() {
        return new FolderHolder();
    }

    private final class FolderHolder implements Holder {
        private final String id = UUID.randomUUID().toString();
        private final FolderPresence presence = new FolderPresence(holders.resolve(id));
        private final AtomicLong lastFence = new AtomicLong();

        /** By the name of its file, each identity that this holder may have. */
        private final Map<String, String> identities = new ConcurrentHashMap<>();

        @Override
        public boolean renew() throws IOException {
            if (!Files.isDirectory(leases)) {
                throw new NoSuchFileException(folder.toString(), null, "the store's folder is gone");
            }
            boolean hadEnded = presence.renew(lease);
            return !hadEnded;
        }

        @Override
        public Map<String, String> requests() throws IOException {
            Map<String, String> requests = new HashMap<>();
            for (Path marker : Disk.list(presence.folder)) {
                // NAME.FENCE.login, or NAME.FENCE.transfer.REQUEST
                String[] parts = marker.getFileName().toString().split("\\.", 4);
                if (parts.length < 3) {
                    continue;
                }
                String identity = identities.get(parts[0]);
                if (identity == null || Files.notExists(leases.resolve(parts[0]).resolve(id + "." + parts[1]))) {
                    Files.deleteIfExists(marker);
                } else if (parts.length == 3) {
                    requests.put(identity, "");
                } else {
                    // Whoever waits asks again, so the request of a cancelled transfer does not hide the next.
                    requests.putIfAbsent(identity, parts[3]);
                    Files.deleteIfExists(marker);
                }
            }
            return requests;
        }

        @Override
        public OptionalLong acquire(String identity, String request) throws IOException {
            String name = nameOf(identity);
            Path place = leases.resolve(name);
            for (Path held : Disk.list(place)) {
                String[] holderAndFence = held.getFileName().toString().split("\\.", 2);
                Path holder = holders.resolve(holderAndFence[0]);
                if (holderAndFence.length == 2
                        && !holderAndFence[0].isEmpty()
                        && !holderAndFence[0].equals(id)
                        && FolderPresence.isThere(holder)) {
                    ask(holder.resolve(
                            name + "." + holderAndFence[1] + (request.isEmpty() ? LOGIN : TRANSFER + "." + request)));
                    return OptionalLong.empty();
                } else if (!(Files.isDirectory(held) ? Disk.deleteWithContents(held) : Disk.deleteIfEmpty(held))) {
                    return OptionalLong.empty();
                }
            }
            long fence = lastFence.incrementAndGet();
            identities.put(name, identity);
            return claim(place, fence) ? OptionalLong.of(fence) : OptionalLong.empty();
        }

        private void ask(Path marker) throws IOException {
            try {
                Files.write(marker, new byte[0]);
            } catch (NoSuchFileException holderHasClosed) {
                // The next attempt finds the character free.
            }
        }

        /** A folder can be renamed only onto one that is absent or empty, so of two claims exactly one works. */
        private boolean claim(Path place, long fence) throws IOException {
            Path draft = presence.folder.resolve("claim-" + fence);
            try {
                Files.createDirectory(draft);
                Files.createDirectory(draft.resolve(id + "." + fence));
                return Disk.deleteIfEmpty(place) && rename(draft, place);
            } finally {
                Disk.deleteWithContents(draft);
            }
        }

        private boolean rename(Path draft, Path place) throws IOException {
            try {
                Files.move(draft, place, ATOMIC_MOVE);
                return true;
            } catch (FileSystemException e) {
                if (Files.isDirectory(place)) {
                    return false;
                }
                throw e;
            }
        }

        @Override
        public boolean write(String identity, long fence, byte[] character) throws IOException {
            Path held = leases.resolve(nameOf(identity)).resolve(id + "." + fence);
            Path draft = held.resolve("draft");
            try {
                Disk.writeAndFlush(draft, character);
                Files.move(draft, fileOf(identity), ATOMIC_MOVE);
            } catch (NoSuchFileException e) {
                if (Files.isDirectory(leases) && Files.notExists(held)) {
                    return false;
                }
                throw e;
            }
            Disk.flushFolder(folder);
            return true;
        }

        @Override
        public void release(String identity) throws IOException {
            String name = nameOf(identity);
            Path place = leases.resolve(name);
            for (Path held : Disk.list(place)) {
                if (held.getFileName().toString().startsWith(id + ".")) {
                    Disk.deleteWithContents(held);
                    Disk.deleteIfEmpty(place);
                }
            }
            identities.remove(name);
        }

        @Override
        public void close() throws IOException {
            presence.close();
        }
    }
}
